/** What could come next, and the real bars that say so. */

import { useState } from "preact/hooks";
import type { Bar, Suggestion } from "./api";
import { Glyph } from "./BarView";
import { useSession } from "./hooks";
import { Examples, count, percent } from "./parts";

interface Props {
  suggestions: Suggestion[];
  onAccept: (token: string) => void;
  onUse: (bar: Bar) => void;
}

export function Suggestions({ suggestions, onAccept, onUse }: Props) {
  const [opened, open] = useState<string>();
  const ending = suggestions.find(({ token }) => token === "end");
  const offers = suggestions.filter((suggestion) => suggestion !== ending);
  return (
    <>
      {(ending === suggestions[0] || !offers.length) && (
        <p class="hint">
          {offers.length
            ? `${percent(ending?.probability)} likely to be complete as it is.`
            : "Nothing more fits here."}
        </p>
      )}
      <ul class="suggestions">
        {offers.map(({ token = "", label, probability, evidence }) => (
          <li key={token}>
            <div class="row">
              <button class="offer grow" onClick={() => onAccept(token)}>
                <Glyph token={token} />
                <span class="grow">
                  <span class="unseen">Add </span>
                  {label}
                </span>
                <span class="meter" style={{ "--share": probability ?? 0 }} />
                <span class="figure">{percent(probability)}</span>
              </button>
              <button
                class="quiet apps"
                aria-expanded={opened === token}
                disabled={!evidence?.appCount}
                title={`Real bars with ${label}`}
                onClick={() => open(opened === token ? undefined : token)}
              >
                {count(evidence?.appCount ?? 0, "app")}
              </button>
            </div>
            {opened === token && <Examples bars={evidence?.examples} onUse={onUse} />}
          </li>
        ))}
      </ul>
    </>
  );
}

/** Finds any element by its label or a synonym. */
export function AnyElement({ onAccept }: Pick<Props, "onAccept">) {
  const [typed, setTyped] = useState("");
  const query = typed.trim().toLowerCase();
  const rank = (names: string[]) =>
    names.includes(query) ? 0 : names.some((name) => name.includes(query)) ? 1 : 2;
  const found = Object.values(useSession().tokens)
    .map((token) => ({
      ...token,
      rank: rank([token.token!, token.label!.toLowerCase(), ...(token.synonyms ?? [])]),
    }))
    .filter((token) => query && token.rank < 2)
    .sort((a, b) => a.rank - b.rank)
    .slice(0, 6);
  const accept = (token?: string) => {
    if (token) onAccept(token);
    setTyped("");
  };
  return (
    <>
      <input
        type="search"
        aria-label="Find another element"
        placeholder="Find another: heart, logo, button…"
        value={typed}
        onInput={(event) => setTyped(event.currentTarget.value)}
        onKeyDown={({ key }) => key === "Enter" && accept(found[0]?.token)}
      />
      <div class="row wrap">
        {found.map(({ token = "", label }) => (
          <button onClick={() => accept(token)}>
            <Glyph token={token} /> {label}
          </button>
        ))}
        {query && !found.length && <p class="hint">Nothing is called that. Try another word.</p>}
      </div>
    </>
  );
}
