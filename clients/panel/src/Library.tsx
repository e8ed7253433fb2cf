/** The tab for the user's own designs. */

import { useState } from "preact/hooks";
import { type Bar, type Call, type Design, type RealBar, messageOf } from "./api";
import { DesignCard } from "./DesignCard";
import { contentOf, useIncomingFiles } from "./FileSource";
import { TYPING_PAUSE_MS, useReply, useSession } from "./hooks";
import { Awaited, Examples, FilePicker, Section, count } from "./parts";

const RESULTS = 12;

interface Listing {
  designs: Design[];
  bundled?: RealBar[];
  summary?: string;
  nextStart?: number | false;
}

async function list(call: Call, afterId: number): Promise<Listing> {
  const { designs = [] } = await call("ListDesigns", { afterId });
  const last = designs[designs.length - 1]?.id;
  return {
    designs,
    nextStart: last && (await call("ListDesigns", { afterId: last })).designs && last,
  };
}

async function search(call: Call, query: string, offset: number): Promise<Listing> {
  const found = await call("FindDesigns", { query, offset, limit: RESULTS });
  const { terms = [], designs = [], designCount = 0, bars = [], barCount = 0 } = found;
  const asked = terms.map(({ name, isTag }) => (isTag ? name : `“${name}”`)).join(" + ");
  return {
    designs,
    bundled: bars.map(({ real }) => real!),
    summary: `${asked}: ${count(designCount, "design")} of yours, and ${count(barCount, "bundled bar")}.`,
    nextStart: offset + RESULTS < Math.max(designCount, barCount) && offset + RESULTS,
  };
}

export function Library({ onUse }: { onUse: (bar: Bar) => void }) {
  const { call } = useSession();
  const [starts, setStarts] = useState([0]); // where each page visited starts
  const [progress, setProgress] = useState("");
  const [problems, setProblems] = useState<string[]>([]);
  const [removed, setRemoved] = useState<Design>();
  const [changes, setChanges] = useState(0);
  const [query, setQuery] = useState("");
  const start = starts[starts.length - 1]!;
  const isSearch = /[^\p{P}\p{Z}]/u.test(query);

  const page = useReply(
    () => (isSearch ? search(call, query, start) : list(call, start)),
    [query, start, changes],
    isSearch ? TYPING_PAUSE_MS : 0,
  );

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
      <input
        type="search"
        aria-label="Search by tags and words"
        placeholder="Search by tags and words: mobile dark music"
        value={query}
        onInput={(event) => (setQuery(event.currentTarget.value), setStarts([0]))}
      />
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
        {({ designs, bundled, summary, nextStart }) => (
          <>
            <p class="hint" role="status">
              {summary ||
                (!designs.length && (
                  <>
                    Nothing here yet. Drop screenshots, Figma exports or source files, and they join
                    search and recommendations. For a whole folder, run <code>barsmith import</code>
                    .
                  </>
                ))}
            </p>
            {designs.map((design) => (
              <DesignCard
                key={design.id}
                design={design}
                onUse={onUse}
                onRemove={() => remove(design)}
                onJudge={(tag, accepted) =>
                  attempt(tag, () => call("JudgeTag", { designId: design.id, tag, accepted }))
                }
              />
            ))}
            {!!bundled?.length && (
              <>
                <h3>Bars that ship with Barsmith</h3>
                <Examples bars={bundled} onUse={onUse} />
              </>
            )}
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
