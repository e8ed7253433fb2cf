/** The tags as a graph of those used together, and the user's corrections to them. */

import { useState } from "preact/hooks";
import { type Tag, type TagRule, messageOf } from "./api";
import { useReply, useSession } from "./hooks";
import { Awaited, IconButton, Section, count, hueOf } from "./parts";

const CATEGORIES = ["platform", "color", "app", "screen", "layout"];
const [WIDTH, HEIGHT] = [340, 460];
const SHOWN_FORMS = 24;

const fold = (tag: string) => tag.toLowerCase().replace(/[\p{P}\p{Z}]/gu, "");

function Graph(props: {
  tags: Tag[];
  rules: TagRule[];
  chosen?: string;
  onChoose: (name: string) => void;
}) {
  const placed = props.tags.filter(({ x }) => x !== undefined);
  const most = Math.max(...placed.map(({ count = 1 }) => count));
  const at = new Map(placed.map((t) => [t.name, [Number(t.x) * WIDTH, Number(t.y) * HEIGHT]]));
  return (
    <svg
      class="map graph"
      viewBox={`-45 -22 ${WIDTH + 90} ${HEIGHT + 48}`}
      role="img"
      aria-label="The commonest tags, linked where they are used together"
    >
      {props.rules.map(({ given, implied }) => (
        <path
          class={[given, implied].includes(props.chosen) ? "lit" : ""}
          d={`M${at.get(given)}L${at.get(implied)}`}
        />
      ))}
      {placed.map(({ name = "", count = 1, community }) => (
        <g transform={`translate(${at.get(name)})`} onClick={() => props.onChoose(name)}>
          <circle r={2.5 + 9 * Math.sqrt(count / most)} style={hueOf(community)} />
          <text y={13} class={name === props.chosen ? "lit" : ""}>
            {name}
          </text>
        </g>
      ))}
    </svg>
  );
}

type Correction = { tag: string } & ({ means: string } | { category: string });

function TagEditor({ tag, onCorrect }: { tag: Tag; onCorrect: (change: Correction) => void }) {
  const { name = "", category = "", forms = [] } = tag;
  const [spelling, setSpelling] = useState("");
  const merge = () => {
    if (spelling.trim()) onCorrect({ tag: spelling, means: name });
    setSpelling("");
  };
  return (
    <>
      <div class="row">
        <h3 class="grow">
          {name} <span class="hint">{count(tag.count ?? 0, "design")}</span>
        </h3>
        <select
          aria-label={`Category of ${name}`}
          value={category}
          onChange={({ currentTarget }) => onCorrect({ tag: name, category: currentTarget.value })}
        >
          <option value="">no category</option>
          {CATEGORIES.map((each) => (
            <option>{each}</option>
          ))}
        </select>
      </div>
      <ul class="row wrap">
        {forms.slice(0, SHOWN_FORMS).map((form) => (
          <li class="chip" key={form}>
            {form}
            <IconButton
              icon="close"
              label={`Make ${form} a tag of its own`}
              onClick={() => onCorrect({ tag: form, means: form })}
            />
          </li>
        ))}
        {forms.length > SHOWN_FORMS && <li class="hint">and {forms.length - SHOWN_FORMS} more</li>}
      </ul>
      <div class="row">
        <input
          class="grow"
          aria-label={`Another spelling of ${name}`}
          placeholder="Another spelling or synonym"
          value={spelling}
          onInput={(event) => setSpelling(event.currentTarget.value)}
          onKeyDown={({ key }) => key === "Enter" && merge()}
        />
        <button onClick={merge}>Merge</button>
      </div>
    </>
  );
}

export function Vocabulary() {
  const { call } = useSession();
  const [sought, seek] = useState("");
  const [{ problem, changes }, setOutcome] = useState({ problem: "", changes: 0 });
  const reply = useReply(() => call("ListTags", { withGraph: true }), [changes]);
  const change = async (attempt: Promise<unknown>) => {
    const problem = await attempt.then(() => "", messageOf);
    setOutcome(({ changes }) => ({ problem, changes: changes + 1 }));
  };
  const key = fold(sought);
  const chosen = reply.value?.tags?.find(
    ({ name = "", forms = [] }) => key && [name, ...forms].some((form) => fold(form) === key),
  );

  return (
    <Section
      title="Vocabulary"
      aside={<button onClick={() => change(call("MineTags", {}))}>Mine my library</button>}
    >
      <input
        type="search"
        aria-label="Look up a tag"
        placeholder="Look up or correct a tag"
        value={sought}
        onInput={(event) => seek(event.currentTarget.value)}
      />
      {problem && (
        <p class="problem" role="alert">
          {problem}
        </p>
      )}
      {chosen ? (
        <TagEditor tag={chosen} onCorrect={(fix) => change(call("CorrectTag", fix))} />
      ) : (
        key && <p class="hint">No tag is spelled like that.</p>
      )}
      <Awaited reply={reply}>
        {({ tags = [], rules, own }) => (
          <>
            {rules && <Graph tags={tags} rules={rules} chosen={chosen?.name} onChoose={seek} />}
            <p class="caption">
              {count(tags.length, "tag")}, mined from {own ? "your designs" : "Dribbble shots"}.{" "}
              {rules
                ? "Lines join tags that are used together, and colours mark their groups."
                : "Too few are used together for a graph."}
            </p>
          </>
        )}
      </Awaited>
    </Section>
  );
}
