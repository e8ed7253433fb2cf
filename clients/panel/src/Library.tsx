/** The tab for the user's own designs. */

import { useState } from "preact/hooks";
import { type Bar, type Design, messageOf } from "./api";
import { contentOf, useIncomingFiles } from "./FileSource";
import { useReply, useSession } from "./hooks";
import { Awaited, BarCard, FilePicker, IconButton, Section, count } from "./parts";

export function Library({ onUse }: { onUse: (bar: Bar) => void }) {
  const { call } = useSession();
  const [starts, setStarts] = useState([0]); // the id before each page visited
  const [progress, setProgress] = useState("");
  const [problems, setProblems] = useState<string[]>([]);
  const [removed, setRemoved] = useState<Design>();
  const [changes, setChanges] = useState(0);
  const afterId = starts[starts.length - 1];

  const page = useReply(async () => {
    const { designs = [] } = await call("ListDesigns", { afterId });
    const last = designs[designs.length - 1]?.id;
    return {
      designs,
      nextStart: last && (await call("ListDesigns", { afterId: last })).designs && last,
    };
  }, [afterId, changes]);

  const attempt = async (name: string, change: () => Promise<unknown>) => {
    await change().catch((error) =>
      setProblems((known) => [...known, `${name}: ${messageOf(error)}`]),
    );
    setChanges((n) => n + 1);
  };
  const importAll = async (files: File[]) => {
    let [bars, skipped] = [0, 0];
    setProblems([]);
    for (const [done, file] of files.entries()) {
      setProgress(`Importing ${done + 1} of ${files.length}…`);
      await attempt(file.name, async () => {
        const reply = await call("ImportDesign", {
          file: { name: file.name, content: await contentOf(file) },
        });
        bars += reply.barCount ?? 0;
        skipped += reply.skipped ? 1 : 0;
      });
    }
    setProgress(
      `Added ${count(bars, "bar")}.${skipped ? ` Already there: ${count(skipped, "file")}.` : ""}`,
    );
  };
  const remove = (design: Design) =>
    attempt(design.name ?? "", () =>
      call("RemoveDesigns", { ids: [design.id!] }).then(() => setRemoved(design)),
    );
  const restore = (design: Design) =>
    attempt(design.name ?? "", () =>
      call("ImportDesign", { design }).then(() => setRemoved(undefined)),
    );
  useIncomingFiles(true, importAll);

  return (
    <Section
      title="Your designs"
      aside={<FilePicker label="Import files" multiple onFiles={importAll} />}
    >
      <p class="hint" role="status">
        {removed ? (
          <>
            Removed {removed.name}. <button onClick={() => restore(removed)}>Undo</button>
          </>
        ) : (
          progress
        )}
      </p>
      {problems.map((problem) => (
        <p class="problem" role="alert">
          {problem}
        </p>
      ))}
      <Awaited reply={page}>
        {({ designs, nextStart }) => (
          <>
            {!designs.length && (
              <p class="hint">
                Nothing here yet. Drop screenshots, Figma exports or source files, and they join
                search and recommendations. For a whole folder, run <code>barsmith import</code>.
              </p>
            )}
            {designs.map((design) => (
              <div key={design.id}>
                <div class="row">
                  <h3 class="grow">
                    {design.name?.split("/").pop()}{" "}
                    <span class="hint">
                      {[design.app, design.kind].filter(Boolean).join(" · ")}
                    </span>
                  </h3>
                  <IconButton
                    icon="delete"
                    label={`Remove ${design.name}`}
                    onClick={() => remove(design)}
                  />
                </div>
                <ul class="cards">
                  {design.bars?.map((bar) => (
                    <BarCard bar={bar} onUse={onUse}>
                      {bar.name}
                    </BarCard>
                  ))}
                </ul>
              </div>
            ))}
            <div class="row">
              {starts.length > 1 && (
                <button onClick={() => setStarts(starts.slice(0, -1))}>Previous</button>
              )}
              {!!nextStart && (
                <button onClick={() => setStarts([...starts, nextStart])}>Next</button>
              )}
            </div>
          </>
        )}
      </Awaited>
    </Section>
  );
}
