/** A bar, drawn. It scales with its container, as if that were a phone's width. */

import type { ComponentChildren } from "preact";
import type { Bar, Element } from "./api";
import { colorsOf, elementsOf, isTall, isWorded, slotsOf, wording } from "./bars";
import { useSession } from "./hooks";

export function Glyph({ token }: { token: string }) {
  const { outlines, directional } = useSession().tokens[token] ?? {};
  if (!outlines || token === "logo") {
    const letter = { title: "T", button: "Aa", field: "I", logo: "◆" }[token];
    return <span class="glyph lettered" aria-hidden="true" data-letter={letter} />;
  }
  return (
    <svg class={directional ? "glyph directional" : "glyph"} viewBox="0 0 24 24" aria-hidden="true">
      {outlines.map((outline) => (
        <path d={outline} />
      ))}
    </svg>
  );
}

export function Face({ element }: { element: Element }) {
  if (element.token === "logo") return <span class="mark" />;
  // As generated content, since this is a picture of a bar in an app's colours, not page text.
  if (isWorded(element)) return <span class="words" data-text={wording(element)} />;
  return <Glyph token={element.token ?? ""} />;
}

export function useNames(): (element: Element) => string {
  const { tokens } = useSession();
  return ({ token = "", text }) => `${tokens[token]?.label ?? token}${text ? `: ${text}` : ""}`;
}

export function BarFrame(props: {
  bar: Bar;
  draw: (element: Element, i: number) => ComponentChildren;
}) {
  const elements = elementsOf(props.bar);
  const { variant = "small", rightToLeft } = props.bar.style ?? {};
  const { content, actions } = slotsOf(elements);
  const { paper, ink } = colorsOf(props.bar);
  const drawn = elements.map(props.draw);
  const tall = isTall(props.bar) && !elements.some(({ token }) => token === "field");
  return (
    <span
      class={`bar ${variant}${tall ? " tall" : ""}`}
      dir={rightToLeft ? "rtl" : "ltr"}
      style={{ background: paper, color: ink }}
    >
      <span class="leading">{drawn.slice(0, content)}</span>
      <span class="content">{drawn.slice(content, actions)}</span>
      <span class="trailing">{drawn.slice(actions)}</span>
    </span>
  );
}

export function BarView({ bar }: { bar: Bar }) {
  const nameOf = useNames();
  return (
    <span class="phone" role="img" aria-label={elementsOf(bar).map(nameOf).join(", ")}>
      <BarFrame
        bar={bar}
        draw={(element) => (
          <span class={`slot is-${element.token}`} style={{ color: element.color }}>
            <Face element={element} />
          </span>
        )}
      />
    </span>
  );
}
