/** Draws a whole bar as an auto-layout frame. */

import type { Element } from "../../panel/src/api";
import { colorsOf, elementsOf, isTall, slotsOf } from "../../panel/src/bars";
import type { ToDocument } from "../../panel/src/messages";
import { type Look, autoLayout, drawElement, target } from "./drawing";

const ROW = 64;
const TALL = { medium: { height: 112, titleSize: 28 }, large: { height: 120, titleSize: 36 } };
const STATUS_BAR = /status[ _-]?bar/i;

export async function insertBar(
  { frameId, hasBar, bar, kit }: Extract<ToDocument, { type: "insert-bar" }>,
  made: SceneNode[],
): Promise<void> {
  const screen = (frameId ? await figma.getNodeByIdAsync(frameId) : null) as SceneNode | null;
  const { variant, rightToLeft } = bar.style ?? {};
  const elements = elementsOf(bar);
  const { content, actions } = slotsOf(elements);
  const tall =
    isTall(bar) && !elements.some(({ token }) => token === "field")
      ? TALL[variant as keyof typeof TALL]
      : undefined;
  const { paper, ink } = colorsOf(bar);
  const look: Look = {
    paints: [figma.util.solidPaint(ink)],
    iconSize: 24,
    titleSize: tall?.titleSize ?? 22,
    mirrored: rightToLeft,
  };

  const group = async (name: string, members: Element[]) => {
    const frame = autoLayout(name, "HORIZONTAL", made);
    frame.primaryAxisSizingMode = "AUTO";
    frame.counterAxisSizingMode = "AUTO";
    for (const element of rightToLeft ? [...members].reverse() : members) {
      const layer = await drawElement(element, look, kit, made);
      frame.appendChild(
        element.token === "title"
          ? layer
          : element.token === "field"
            ? field(layer, look, made)
            : target(layer, 48, 48, made),
      );
    }
    return frame;
  };

  const root = autoLayout("Top app bar", "VERTICAL", made);
  root.fills = [figma.util.solidPaint(paper)];
  root.resize(screen?.width ?? bar.style?.width ?? 360, tall?.height ?? ROW);
  const row = autoLayout("Row", "HORIZONTAL", made);
  root.appendChild(row);
  row.resize(root.width, ROW);
  row.layoutSizingHorizontal = "FILL";
  row.paddingLeft = row.paddingRight = 4;
  row.primaryAxisAlignItems = "SPACE_BETWEEN";

  const middle = await group("Content", elements.slice(content, actions));
  const leading = await group("Navigation", elements.slice(0, content));
  const trailing = await group("Actions", elements.slice(actions));
  for (const side of [leading, trailing]) if (!side.children.length) side.resize(12, 48);
  const parts = tall ? [leading, trailing] : [leading, middle, trailing];
  for (const part of rightToLeft ? parts.reverse() : parts) row.appendChild(part);
  if (tall) root.appendChild(middle);
  middle.layoutSizingHorizontal = "FILL";
  middle.paddingLeft = middle.paddingRight = tall ? 16 : 4;
  middle.primaryAxisAlignItems = rightToLeft ? "MAX" : "MIN";
  for (const child of middle.children) {
    if (child.name === "Field" && child.type === "FRAME") child.layoutSizingHorizontal = "FILL";
    if (child.type === "TEXT" && middle.children.length === 1)
      fill(child, variant === "centered", !!rightToLeft);
  }
  if (variant === "centered") {
    // Equal sides keep the title in the middle of the bar.
    const width = Math.max(leading.width, trailing.width);
    for (const side of [leading, trailing]) side.resize(width, 48);
    (rightToLeft ? leading : trailing).primaryAxisAlignItems = "MAX";
    middle.primaryAxisAlignItems = "CENTER";
  }

  place(root, screen, hasBar);
  figma.currentPage.selection = [root];
}

function field(hint: SceneNode, look: Look, made: SceneNode[]): FrameNode {
  const frame = autoLayout("Field", "HORIZONTAL", made);
  frame.resize(200, 48);
  frame.cornerRadius = 24;
  frame.paddingLeft = frame.paddingRight = 16;
  frame.primaryAxisAlignItems = look.mirrored ? "MAX" : "MIN";
  frame.fills = look.paints.map((paint) => ({ ...paint, opacity: 0.08 }));
  frame.appendChild(hint);
  return frame;
}

/** A long title then ends in an ellipsis, and does not run under the actions. */
function fill(title: TextNode, centred: boolean, rightToLeft: boolean): void {
  title.layoutSizingHorizontal = "FILL";
  title.textAlignHorizontal = centred ? "CENTER" : rightToLeft ? "RIGHT" : "LEFT";
  title.textTruncation = "ENDING";
  title.maxLines = 1;
}

/** At the top of a frame that has no bar. It never replaces one: then it goes above the frame. */
function place(root: FrameNode, screen: SceneNode | null, hasBar: boolean): void {
  if (!screen) {
    root.x = figma.viewport.center.x - root.width / 2;
    root.y = figma.viewport.center.y;
  } else if (hasBar || (screen.type !== "FRAME" && screen.type !== "COMPONENT")) {
    root.x = screen.absoluteTransform[0][2];
    root.y = screen.absoluteTransform[1][2] - root.height - 48;
    figma.viewport.scrollAndZoomIntoView([root, screen]);
  } else {
    const status = screen.children.find(({ name, y }) => STATUS_BAR.test(name) && y < 10);
    if (screen.layoutMode === "VERTICAL" && !screen.paddingLeft) {
      screen.insertChild(status ? screen.children.indexOf(status) + 1 : 0, root);
      root.layoutSizingHorizontal = "FILL";
      return;
    }
    screen.appendChild(root);
    if (screen.layoutMode !== "NONE") root.layoutPositioning = "ABSOLUTE";
    root.x = 0;
    root.y = status?.height ?? 0;
    root.constraints = { horizontal: "STRETCH", vertical: "MIN" };
  }
}
