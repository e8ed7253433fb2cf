/** Small pieces that several tabs use. */

import type { ComponentChildren } from "preact";
import type { Bar, RealBar } from "./api";
import { BarView, Glyph, useNames } from "./BarView";
import { elementsOf } from "./bars";
import type { Reply } from "./hooks";

export const percent = (share: number | string = 0) =>
  Number(share) < 0.005 ? "<1%" : `${Math.round(100 * Number(share))}%`;
export const count = (n: number, noun: string) =>
  `${n.toLocaleString("en")} ${noun}${n === 1 ? "" : "s"}`;
export const hueOf = (group = 0) => ({ "--hue": `${(group * 137.5 + 110) % 360}` });

export function Section(props: {
  title: string;
  aside?: ComponentChildren;
  children: ComponentChildren;
}) {
  return (
    <section aria-label={props.title}>
      <header>
        <h2>{props.title}</h2>
        {props.aside}
      </header>
      {props.children}
    </section>
  );
}

export function Awaited<T>(props: { reply: Reply<T>; children: (value: T) => ComponentChildren }) {
  const { value, error, loading, retry } = props.reply;
  if (error && !loading) {
    return (
      <p class="problem" role="alert">
        {error} <button onClick={retry}>Try again</button>
      </p>
    );
  }
  if (value === undefined) return <p class="hint">{loading && "Loading…"}</p>;
  const leftOut = (value as { leftOut?: string[] }).leftOut;
  return (
    <div aria-busy={loading}>
      {props.children(value)}
      {leftOut && <p class="hint">{leftOut.join(" ")}</p>}
    </div>
  );
}

export function IconButton(props: { icon: string; label: string; onClick?: () => void }) {
  return (
    <button
      class="icon"
      title={props.label}
      aria-label={props.label}
      disabled={!props.onClick}
      onClick={props.onClick}
    >
      <Glyph token={props.icon} />
    </button>
  );
}

export function FilePicker(props: {
  label: string;
  multiple?: boolean;
  onFiles: (files: File[]) => void;
}) {
  return (
    <label class="button">
      {props.label}
      <input
        class="unseen"
        type="file"
        multiple={props.multiple}
        onChange={({ currentTarget: input }) => {
          props.onFiles([...(input.files ?? [])]);
          input.value = "";
        }}
      />
    </label>
  );
}

export function BarCard(props: {
  bar: Bar;
  onUse: (bar: Bar) => void;
  children?: ComponentChildren;
}) {
  const names = elementsOf(props.bar).map(useNames()).join(", ");
  return (
    <li class="card">
      <button
        class="use"
        aria-label={`Use this bar: ${names}`}
        onClick={() => props.onUse(props.bar)}
      >
        <BarView bar={props.bar} />
      </button>
      {props.children && <p class="caption">{props.children}</p>}
    </li>
  );
}

export function Examples({ bars = [], onUse }: { bars?: RealBar[]; onUse: (bar: Bar) => void }) {
  return (
    <ul class="cards">
      {bars.map(({ bar = {}, appName, category, source = "", inLibrary }) => (
        <BarCard bar={bar} onUse={onUse}>
          {inLibrary && <span class="badge">Yours</span>}
          {[appName, category].filter(Boolean).join(" · ")}
          {" · "}
          {!inLibrary && source.startsWith("https://github.com/") ? (
            <a href={source} target="_blank" rel="noreferrer">
              source
            </a>
          ) : (
            source.split("/").pop()
          )}
        </BarCard>
      ))}
    </ul>
  );
}
