/** The panel's side of the Figma plugin: it follows the selection, and sends edits back. */

import { useEffect, useRef, useState } from "preact/hooks";
import type { Bar } from "./api";
import { type Surroundings, asOtherBars, elementsOf, nextPosition } from "./bars";
import { type History, useReply, useSession } from "./hooks";
import { tellFigma, useFigma } from "./host";
import type { Frame, Kit } from "./messages";

const SURE = 0.45;

/** The file's own icon components, by the token that each most surely is. */
function useComponents(): Kit["components"] {
  const { call } = useSession();
  const [components, setComponents] = useState<Kit["components"]>({});
  useFigma("icons", async ({ icons }) => {
    if (!icons.length) return;
    const request = {
      images: icons.map((i) => i.image),
      names: icons.map((i) => i.name),
      limit: 1,
    };
    const reply = await call("ClassifyIcons", request).catch(() => undefined); // vectors will do
    const guesses = (reply?.icons ?? []).map(({ candidates }, i) => ({
      token: candidates![0]!.token,
      probability: Number(candidates![0]!.probability),
      id: icons[i]!.id,
    }));
    const sure = guesses.filter(
      ({ token, probability }) => probability > SURE && token !== "other",
    );
    sure.sort((a, b) => a.probability - b.probability);
    setComponents(Object.fromEntries(sure.map(({ token, id }) => [token, id])));
  });
  return components;
}

export function useDocument(
  history: History<Bar>,
  start: (bar: Bar, around: Surroundings) => void,
) {
  const { call, tokens } = useSession();
  const kit = { tokens, components: useComponents() };
  const [{ frame, count, turn }, select] = useState<{ frame?: Frame; count: number; turn: number }>(
    { count: 0, turn: 0 },
  );
  const [isEditing, setEditing] = useState(false);
  useFigma("selection", ({ frame, count }) =>
    select((last) => ({ frame, count, turn: last.turn + 1 })),
  );

  const read = useReply(() => frame && call("ReadBars", { file: frame.file }), [turn]);
  const barOfFrame = useRef(new Map<string, Bar>()).current; // of those selected so far
  const found = frame && read.value?.bars?.[0];
  useEffect(() => {
    setEditing(false);
    if (!frame || !read.value) return;
    barOfFrame.delete(frame.id);
    start(found ?? { name: frame.name }, { otherBars: asOtherBars([...barOfFrame.values()]) });
    if (found) barOfFrame.set(frame.id, found);
  }, [read.value, read.error]);

  const bar = history.now;
  // Until it is changed in the panel, the bar on show is the one in the document.
  const isLinked = !!found && bar === found;
  const status = !frame
    ? count > 1
      ? `${count} frames are selected. Select one, or review them all under Page.`
      : "Select a frame to read its bar."
    : read.loading
      ? `Reading ${frame.name}…`
      : (read.error ??
        (isLinked
          ? `Suggestions go into the bar of ${frame.name}.`
          : found
            ? "This is now a draft. Insert it, or undo to go back to the frame's bar."
            : `${frame.name} has no bar yet. Make one here, and insert it.`));

  return {
    /** False if the bar is a draft, which the panel edits itself. */
    accept(token: string): boolean {
      if (isLinked && !isEditing && !read.loading) {
        setEditing(true);
        tellFigma({
          type: "insert",
          frameId: frame!.id,
          bar,
          element: { token },
          position: nextPosition(bar),
          kit,
        });
      }
      return isLinked;
    },
    controls: (
      <div class="row">
        <span class="hint grow" role="status">
          {status}
        </span>
        <button
          class="primary"
          disabled={isLinked || !elementsOf(bar).length}
          onClick={() =>
            tellFigma({ type: "insert-bar", frameId: frame?.id, hasBar: !!found, bar, kit })
          }
        >
          Insert bar
        </button>
      </div>
    ),
  };
}
