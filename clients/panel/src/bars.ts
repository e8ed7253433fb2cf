/** Plain functions over bars, shared with the Figma plugin. */

import type { Bar, Element } from "./api";

/** What a file or a Figma page says about a bar, beyond the bar itself. */
export interface Surroundings {
  /** Of the page, from its screenshot. */
  seen?: { text?: string; pageText?: string };
  otherBars?: Bar[];
}

const MOST_OTHER_BARS = 200;
export const MOST_ELEMENTS = 12;
export const PLACEHOLDERS: Record<string, string> = {
  title: "Title",
  button: "Action",
  field: "Search",
};
const CONTENT = new Set(["title", "field", "logo"]);
const NAVIGATION = new Set(["arrow_backward", "menu", "close"]);

export const elementsOf = (bar: Bar | undefined): Element[] => bar?.elements ?? [];
export const isWorded = (element: Element): boolean => (element.token ?? "") in PLACEHOLDERS;
export const isContent = (element: Element): boolean => CONTENT.has(element.token ?? "");
export const isIcon = (element: Element): boolean => !isWorded(element) && !isContent(element);
export const isTall = (bar: Bar): boolean => ["medium", "large"].includes(bar.style?.variant ?? "");

/** As little of each as suggestions need, since they go with every request. */
export function asOtherBars(bars: Bar[]): Bar[] {
  return bars.slice(0, MOST_OTHER_BARS).map((bar) => ({
    name: bar.name,
    navigationUnknown: bar.navigationUnknown,
    elements: elementsOf(bar).map(({ token, text }) => ({ token, text })),
  }));
}

export function wording(element: Element): string {
  return element.text || (PLACEHOLDERS[element.token ?? ""] ?? "");
}

/** Where the content starts, and where the actions do. */
export function slotsOf(elements: Element[]): { content: number; actions: number } {
  const first = elements.findIndex(isContent);
  if (first < 0) {
    const start = NAVIGATION.has(elements[0]?.token ?? "") ? 1 : 0;
    return { content: start, actions: start };
  }
  const end = elements.map(isContent).lastIndexOf(true) + 1;
  return { content: first, actions: elements[end]?.token === "expand_more" ? end + 1 : end };
}

/** Where the next element goes: last, but before an overflow. */
export function nextPosition(bar: Bar): number {
  const elements = elementsOf(bar);
  return elements.length - (elements[elements.length - 1]?.token === "more" ? 1 : 0);
}

export function spliced(bar: Bar, start: number, removed: number, ...added: Element[]): Bar {
  const elements = [...elementsOf(bar)];
  elements.splice(start, removed, ...added);
  return { ...bar, elements };
}

export function moved(bar: Bar, from: number, to: number): Bar {
  // Measured boxes would now be in the wrong order.
  const elements = elementsOf(bar).map(({ box, ...element }) => element);
  elements.splice(to, 0, ...elements.splice(from, 1));
  return { ...bar, elements };
}

export function colorsOf(bar: Bar): { paper: string; ink: string } {
  const { background, foreground, dark } = bar.style ?? {};
  if (!background) {
    return dark ? { paper: "#141218", ink: "#e6e0e9" } : { paper: "#fef7ff", ink: "#1d1b20" };
  }
  return { paper: background, ink: foreground || (dark ? "#ffffff" : "#000000") };
}
