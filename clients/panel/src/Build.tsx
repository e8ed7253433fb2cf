/** The tab in which a bar is made. */

import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import type { Bar, Suggestion } from "./api";
import { MOST_ELEMENTS, type Surroundings, elementsOf, isContent, nextPosition } from "./bars";
import { Editor } from "./Editor";
import { Findings } from "./Findings";
import { type History, TYPING_PAUSE_MS, useReply, useSession } from "./hooks";
import { Appearance, Export } from "./Output";
import { Awaited, BarCard, IconButton, Section, count } from "./parts";
import { AnyElement, Suggestions } from "./Suggestions";

interface Props {
  history: History<Bar>;
  surroundings: Surroundings;
  onRestart: () => void;
  onAccept: (token: string) => void;
  onUse: (bar: Bar) => void;
  /** Where the bar comes from and goes to: a file, or Figma. */
  source: ComponentChildren;
}

function ghostOf(suggestions: Suggestion[] = []): string | undefined {
  const isComplete = suggestions.some(
    ({ token, probability = 0 }) => token === "end" && Number(probability) > 0.5,
  );
  return isComplete ? undefined : suggestions.find(({ token }) => token !== "end")?.token;
}

export function Build({ history, surroundings, onRestart, onAccept, onUse, source }: Props) {
  const { call } = useSession();
  const [text, setText] = useState("");
  const bar = history.now;
  const elements = elementsOf(bar);
  const { seen, otherBars } = surroundings;
  const context = {
    ...seen,
    text: [text.trim(), seen?.text].filter(Boolean).join(", "),
    otherBars,
  };

  const next = useReply(
    () => call("Complete", { bar, context, position: nextPosition(bar), limit: 6 }),
    [bar, context],
  );
  const review = useReply(() => call("Review", { bar }), [bar]);
  // Skeletons are fresh starts: they keep what the page is called, and not its actions.
  const kept = { ...bar, overflow: [], elements: elements.filter((e) => isContent(e) && e.text) };
  const isDescribed = !!(context.text || seen || kept.elements.length || bar.context?.text);
  const skeletons = useReply(
    () => (isDescribed ? call("Generate", { bar: kept, context, limit: 4 }) : undefined),
    [kept, context],
    TYPING_PAUSE_MS,
  );

  return (
    <div class="columns">
      <div>
        <Section
          title="Bar"
          aside={
            <div class="row">
              <IconButton icon="undo" label="Undo" onClick={history.undo} />
              <IconButton icon="redo" label="Redo" onClick={history.redo} />
              <IconButton
                icon="close"
                label="Start again"
                onClick={elements[0] || seen ? onRestart : undefined}
              />
            </div>
          }
        >
          <input
            aria-label="What the page is about"
            placeholder="Describe the page, such as: a recipe"
            maxLength={5_000}
            value={text}
            onInput={(event) => setText(event.currentTarget.value)}
          />
          {seen?.text && <p class="hint">From the screenshot: {seen.text}</p>}
          <Editor
            bar={bar}
            ghost={ghostOf(next.value?.suggestions)}
            waiting={next.loading}
            onAccept={onAccept}
            onChange={history.set}
          />
          <Awaited reply={review}>
            {({ findings }) =>
              findings && (
                <Findings findings={findings} onFix={review.loading ? undefined : history.set} />
              )
            }
          </Awaited>
          <Appearance bar={bar} onChange={history.set} />
          {source}
        </Section>
        <Section title="Next">
          <Awaited reply={next}>
            {({ suggestions = [] }) => (
              <Suggestions
                suggestions={suggestions}
                onAccept={(token) => next.loading || onAccept(token)}
                onUse={onUse}
              />
            )}
          </Awaited>
          {elements.length < MOST_ELEMENTS && <AnyElement onAccept={onAccept} />}
        </Section>
      </div>
      <div>
        <Section title="Whole bars">
          {isDescribed ? (
            <Awaited reply={skeletons}>
              {({ skeletons = [] }) => (
                <ul class="cards">
                  {skeletons.map(({ bar: skeleton = {}, evidence }) => (
                    <BarCard bar={skeleton} onUse={history.set}>
                      {evidence?.appCount
                        ? `Like bars in ${count(evidence.appCount, "app")}`
                        : "A new combination"}
                    </BarCard>
                  ))}
                </ul>
              )}
            </Awaited>
          ) : (
            <p class="hint">Describe the page, and whole bars for it appear here.</p>
          )}
        </Section>
        <Section title="Export">
          <Export bar={bar} />
        </Section>
      </div>
    </div>
  );
}
