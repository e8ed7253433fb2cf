/** The Figma tab that reviews every frame of the page. */

import { useEffect, useState } from "preact/hooks";
import { type Call, ApiError } from "./api";
import { BarView } from "./BarView";
import { Findings } from "./Findings";
import { useReply, useSession } from "./hooks";
import { tellFigma, useFigma } from "./host";
import type { Frame } from "./messages";
import { Awaited, Section, count } from "./parts";

async function reviewAll(call: Call, frames: Frame[]) {
  const unread: string[] = [];
  const reviewOne = async (frame: Frame) => {
    try {
      const [bar] = (await call("ReadBars", { file: frame.file })).bars ?? [];
      return bar ? [{ frame, bar, findings: (await call("Review", { bar })).findings ?? [] }] : [];
    } catch (error) {
      if (!(error instanceof ApiError) || error.code !== "invalid_argument") throw error;
      unread.push(`${frame.name}: ${error.message}`);
      return [];
    }
  };
  const reviews = (await Promise.all(frames.map(reviewOne))).flat();
  const { disagreements = [] } = await call("CompareBars", { bars: reviews.map(({ bar }) => bar) });
  return { reviews, disagreements, unread };
}

export function Page() {
  const { call } = useSession();
  const [page, setPage] = useState<{ frames?: Frame[]; turn: number }>({ turn: 0 });
  const refresh = () => tellFigma({ type: "read-page" });
  useFigma("page", ({ frames }) => setPage(({ turn }) => ({ frames, turn: turn + 1 })));
  useEffect(refresh, []);
  const reply = useReply(() => page.frames && reviewAll(call, page.frames), [page.turn]);
  const show = (frames: Frame[]) => tellFigma({ type: "show", ids: frames.map(({ id }) => id) });

  return (
    <Awaited reply={{ ...reply, loading: reply.loading || !page.frames }}>
      {({ reviews, disagreements, unread }) => (
        <>
          <Section title="Disagreements" aside={<button onClick={refresh}>Review again</button>}>
            <p class="hint" role="status">
              {reviews.length
                ? `${count(reviews.length, "bar")} in ${count(page.frames!.length, "frame")}. ${disagreements.length ? "Choose a way to select its frames." : "They agree."}`
                : "No frame on this page has a bar. Make one under Build."}
            </p>
            {disagreements.map(({ topic, choices = [] }) => (
              <div>
                <h3>{topic}</h3>
                <div class="row wrap">
                  {choices.map(({ description, bars = [] }) => (
                    <button onClick={() => show(bars.map((i) => reviews[i]!.frame))}>
                      {description} <span class="hint">{count(bars.length, "frame")}</span>
                    </button>
                  ))}
                </div>
              </div>
            ))}
          </Section>
          <Section title="Findings">
            {unread.map((problem) => (
              <p class="problem">{problem}</p>
            ))}
            {reviews.every(({ findings }) => !findings.length) && <p class="hint">None.</p>}
            <ul class="cards">
              {reviews
                .filter(({ findings }) => findings.length)
                .map(({ frame, bar, findings }) => (
                  <li class="card">
                    <h3>{frame.name}</h3>
                    <button
                      class="use"
                      aria-label={`Select ${frame.name}`}
                      onClick={() => show([frame])}
                    >
                      <BarView bar={bar} />
                    </button>
                    <Findings findings={findings} />
                  </li>
                ))}
            </ul>
          </Section>
        </>
      )}
    </Awaited>
  );
}
