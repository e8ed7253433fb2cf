/** The tabs, and the bar that they share. */

import { useState } from "preact/hooks";
import type { Bar } from "./api";
import { type Surroundings, elementsOf, nextPosition, spliced } from "./bars";
import { Build } from "./Build";
import { Explore } from "./Explore";
import { useDocument } from "./figma";
import { FileSource } from "./FileSource";
import { useHistory } from "./hooks";
import { inFigma } from "./host";
import { Library } from "./Library";
import { Page } from "./Page";
import { Tags } from "./Tags";

const TABS = ["Build", ...(inFigma ? ["Page"] : []), "Explore", "Tags", "Library"];

export function Workspace() {
  const [tab, setTab] = useState("Build");
  const history = useHistory<Bar>({});
  const [surroundings, setSurroundings] = useState<Surroundings>({});
  const start = (bar: Bar, around: Surroundings = {}) => {
    history.set(bar);
    setSurroundings(around);
  };
  const figma = useDocument(history, start);
  const bar = history.now;

  const accept = (token: string) => {
    if (!figma.accept(token)) history.set(spliced(bar, nextPosition(bar), 0, { token }));
  };
  const use = (example: Bar) => {
    const elements = elementsOf(example).map(({ token, text }) => ({ token, text }));
    history.set({ ...bar, elements, overflow: example.overflow });
    setTab("Build");
  };
  const onKeyDown = (event: KeyboardEvent) => {
    const isUndo = (event.ctrlKey || event.metaKey) && event.key.toLowerCase() === "z";
    if (!isUndo || tab !== "Build" || event.target instanceof HTMLInputElement) return;
    event.preventDefault();
    (event.shiftKey ? history.redo : history.undo)?.();
  };
  const onTabKey = ({ key }: KeyboardEvent) => {
    const step = { ArrowLeft: TABS.length - 1, ArrowRight: 1 }[key];
    const next = step && TABS[(TABS.indexOf(tab) + step) % TABS.length];
    if (!next) return;
    setTab(next);
    document.getElementById(`tab-${next}`)?.focus();
  };

  return (
    <div onKeyDown={onKeyDown}>
      <header class="top">
        <h1 class={inFigma ? "unseen" : ""}>Barsmith</h1>
        <div role="tablist" aria-label="Views" onKeyDown={onTabKey}>
          {TABS.map((name) => (
            <button
              id={`tab-${name}`}
              role="tab"
              aria-selected={name === tab}
              tabIndex={name === tab ? 0 : -1}
              onClick={() => setTab(name)}
            >
              {name}
            </button>
          ))}
        </div>
      </header>
      <main>
        <div role="tabpanel" aria-labelledby={`tab-${tab}`}>
          {/* Hidden and not removed, so that the description is still there on return. */}
          <div hidden={tab !== "Build"}>
            <Build
              history={history}
              surroundings={surroundings}
              onRestart={() => start({})}
              onAccept={accept}
              onUse={use}
              source={
                <>
                  {inFigma && figma.controls}
                  <FileSource isActive={tab === "Build"} onRead={start} />
                </>
              }
            />
          </div>
          {tab === "Page" && <Page />}
          {tab === "Explore" && <Explore bar={bar} onUse={use} />}
          {tab === "Tags" && <Tags />}
          {tab === "Library" && <Library onUse={use} />}
        </div>
      </main>
    </div>
  );
}
