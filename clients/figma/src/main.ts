/** The plugin's entry: a panel in the design editor, and code generation in Dev Mode. */

import { messageOf } from "../../panel/src/api";
import type { ToDocument, ToPanel } from "../../panel/src/messages";
import { generateCode } from "./codegen";
import { exported, framesOfPage, iconComponents, picture, selectedScreens } from "./exporting";
import { insertElement } from "./inserting";
import { insertBar } from "./skeleton";

const tell = (message: ToPanel) => figma.ui.postMessage(message);
let selections = 0;

async function sendSelection(): Promise<void> {
  const turn = ++selections;
  const screens = selectedScreens();
  const frame = screens.length === 1 ? await exported(screens[0]!) : undefined;
  // Exporting takes a while, and the designer may have moved on.
  if (turn === selections) tell({ type: "selection", frame, count: screens.length });
}

/** Runs an edit as one undo step, and leaves nothing behind if it fails. */
async function edit(change: (made: SceneNode[]) => Promise<void>): Promise<void> {
  const made: SceneNode[] = [];
  try {
    await change(made);
  } catch (error) {
    for (const node of made) if (!node.removed) node.remove();
    throw error;
  } finally {
    figma.commitUndo();
    await sendSelection();
  }
}

async function handle(message: ToDocument): Promise<void> {
  switch (message.type) {
    case "ready":
      return tell({
        type: "start",
        url: GATEWAY,
        token: (await figma.clientStorage.getAsync(GATEWAY)) ?? "",
      });
    case "connected":
      await figma.clientStorage.setAsync(GATEWAY, message.token);
      await sendSelection();
      return tell({ type: "icons", icons: await iconComponents() });
    case "insert":
      return edit((made) => insertElement(message, made));
    case "insert-bar":
      return edit((made) => insertBar(message, made));
    case "read-page":
      return tell({ type: "page", frames: await Promise.all(framesOfPage().map(exported)) });
    case "read-picture": {
      const [screen, another] = selectedScreens();
      return tell({
        type: "picture",
        image: screen && !another ? await picture(screen) : undefined,
      });
    }
    case "show": {
      const frames = framesOfPage().filter(({ id }) => message.ids.includes(id));
      figma.currentPage.selection = frames;
      return figma.viewport.scrollAndZoomIntoView(frames);
    }
  }
}

const report = (error: unknown) => void figma.notify(messageOf(error), { error: true });

if (figma.mode === "codegen") {
  figma.codegen.on("generate", generateCode);
} else {
  figma.showUI(__html__, { width: 360, height: 680, themeColors: true });
  figma.ui.onmessage = (message: ToDocument) => handle(message).catch(report);
  figma.on("selectionchange", () => sendSelection().catch(report));
}
