/** Starting from a screenshot or design file: picked, dropped or pasted. */

import { useEffect, useState } from "preact/hooks";
import type { Bar, Call } from "./api";
import { type Surroundings, asOtherBars } from "./bars";
import { useReply, useSession } from "./hooks";
import { base64Of } from "./host";
import { Awaited, BarCard, FilePicker } from "./parts";

const LARGEST_FILE = 32_000_000;

export async function contentOf(file: File): Promise<string> {
  if (file.size > LARGEST_FILE) throw new Error("The file is over the limit of 32 MB.");
  return base64Of(file);
}

/** Hands over the files that are dropped or pasted anywhere, while `isActive`. */
export function useIncomingFiles(isActive: boolean, onFiles: (files: File[]) => void): void {
  useEffect(() => {
    if (!isActive) return;
    const receive = (event: DragEvent | ClipboardEvent) => {
      const files = [
        ...(("dataTransfer" in event ? event.dataTransfer : event.clipboardData)?.files ?? []),
      ];
      if (!files.length) return;
      event.preventDefault();
      onFiles(files);
    };
    const listening = new AbortController();
    addEventListener("dragover", (event) => event.preventDefault(), listening);
    addEventListener("drop", receive, listening);
    addEventListener("paste", receive, listening);
    return () => listening.abort();
  });
}

async function readFile(call: Call, opened: File) {
  const file = await contentOf(opened);
  const { bars, kind } = await call("ReadBars", { file, fileName: opened.name });
  // Its bar is worth having even if its page cannot be described.
  const tagged =
    kind === "screenshot"
      ? await call("SuggestTags", { image: file, limit: 1 }).catch(() => undefined)
      : undefined;
  const seen = tagged?.context;
  return { bars, seen: seen?.text || seen?.pageText ? seen : undefined };
}

export function FileSource({
  isActive,
  onRead,
}: {
  isActive: boolean;
  onRead: (bar: Bar, around: Surroundings) => void;
}) {
  const { call } = useSession();
  const [opened, setOpened] = useState<{ file: File; turn: number }>();
  const open = ([file]: File[]) => file && setOpened({ file, turn: (opened?.turn ?? 0) + 1 });
  useIncomingFiles(isActive, open);

  const read = useReply(() => opened && readFile(call, opened.file), [opened?.turn]);
  const { bars = [], seen } = read.value ?? {};
  const take = (bar: Bar) =>
    onRead(bar, { seen, otherBars: asOtherBars(bars.filter((other) => other !== bar)) });
  useEffect(() => {
    if (bars.length === 1 || seen) take(bars[0] ?? {});
  }, [read.value]);

  return (
    <>
      <div class="row">
        <FilePicker label="Start from a file" onFiles={open} />
        <span class="hint grow" role="status">
          {opened && read.loading
            ? `Reading ${opened.file.name}…`
            : "Or drop or paste a screenshot."}
        </span>
      </div>
      {opened && !read.loading && bars.length !== 1 && (
        <Awaited reply={read}>
          {() => (
            <>
              <p class="hint" role="status">
                {bars.length
                  ? `Choose a bar from ${opened.file.name}:`
                  : `No bar is visible in ${opened.file.name}. ${seen ? "These suggestions are for its page." : "Try a crop of just the bar."}`}
              </p>
              <ul class="cards">
                {bars.map((bar) => (
                  <BarCard bar={bar} onUse={() => (take(bar), setOpened(undefined))}>
                    {bar.name}
                  </BarCard>
                ))}
              </ul>
            </>
          )}
        </Awaited>
      )}
    </>
  );
}
