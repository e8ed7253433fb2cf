/** Real bars: those like the current one, a map of the clusters, and each pattern's gallery. */

import { useState } from "preact/hooks";
import type { Bar, Pattern } from "./api";
import { useNames } from "./BarView";
import { elementsOf } from "./bars";
import { useReply, useSession } from "./hooks";
import { Awaited, Examples, Section, hueOf, percent } from "./parts";

interface MapProps {
  patterns: Pattern[];
  chosen?: number;
  onChoose: (id?: number) => void;
  onUse: (bar: Bar) => void;
}

function ClusterMap({ patterns, chosen, onChoose, onUse }: MapProps) {
  const nameOf = useNames();
  const points = patterns.flatMap((pattern) =>
    (pattern.points ?? []).map((point) => ({ ...point, pattern })),
  );
  const most = Math.max(...points.map(({ count = 1 }) => count));
  return (
    <div class="columns">
      <svg
        class="map"
        viewBox="-20 -20 440 300"
        role="img"
        aria-label="A map of the patterns, on which similar bars lie close together"
      >
        {points
          .sort((a, b) => b.count! - a.count!)
          .map(({ x = 0, y = 0, count = 1, tokens = [], pattern }) => {
            const elements = tokens.map((token) => ({ token }));
            return (
              <circle
                cx={400 * Number(x)}
                cy={260 * Number(y)}
                r={2.5 + 14 * Math.sqrt(count / most)}
                class={chosen && chosen !== pattern.id ? "faded" : ""}
                style={hueOf(pattern.id)}
                onClick={() => onUse({ elements })}
              >
                <title>{elements.map(nameOf).join(" · ")}</title>
              </circle>
            );
          })}
      </svg>
      <ul>
        {patterns.map((pattern) => (
          <li>
            <button
              class="offer"
              aria-pressed={chosen === pattern.id}
              onClick={() => onChoose(chosen === pattern.id ? undefined : pattern.id)}
            >
              <span class="dot" style={hueOf(pattern.id)} />
              <span class="grow">{pattern.name}</span>
              <span class="figure">{percent(pattern.share)}</span>
            </button>
          </li>
        ))}
      </ul>
    </div>
  );
}

export function Explore({ bar, onUse }: { bar: Bar; onUse: (bar: Bar) => void }) {
  const { call } = useSession();
  const [bundled, setBundled] = useState(true);
  const [chosen, choose] = useState<number>();
  const isEmpty = !elementsOf(bar).length;
  const similar = useReply(() => (isEmpty ? undefined : call("Search", { bar, limit: 4 })), [bar]);
  const listed = useReply(() => call("ListPatterns", { bundled, withMap: true }), [bundled]);

  return (
    <>
      <Section title="Like your bar">
        {isEmpty ? (
          <p class="hint">Start a bar under Build, and real ones like it appear here.</p>
        ) : (
          <Awaited reply={similar}>
            {({ matches = [] }) => (
              <Examples
                bars={matches.flatMap(
                  ({ evidence }, i) => evidence?.examples?.slice(0, i ? 1 : 3) ?? [],
                )}
                onUse={onUse}
              />
            )}
          </Awaited>
        )}
      </Section>
      <Section
        title="Patterns"
        aside={
          <select
            aria-label="Whose patterns"
            onChange={(e) => (setBundled(!e.currentTarget.selectedIndex), choose(undefined))}
          >
            <option>Real apps</option>
            <option>Your library</option>
          </select>
        }
      >
        <Awaited reply={listed}>
          {({ patterns = [], fromLibrary }) =>
            !bundled && !fromLibrary && !listed.loading ? (
              <p class="hint">Your library is empty. Import designs under Library.</p>
            ) : (
              <>
                <ClusterMap patterns={patterns} chosen={chosen} onChoose={choose} onUse={onUse} />
                {patterns
                  .filter(({ id }) => !chosen || id === chosen)
                  .map((pattern) => (
                    <>
                      <h3>
                        <span class="dot" style={hueOf(pattern.id)} /> {pattern.name}
                      </h3>
                      <Examples bars={pattern.examples} onUse={onUse} />
                    </>
                  ))}
              </>
            )
          }
        </Awaited>
      </Section>
    </>
  );
}
