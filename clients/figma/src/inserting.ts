/** Puts one element into a bar that the designer drew. */

import type { Element } from "../../panel/src/api";
import { elementsOf, isIcon, slotsOf, spliced } from "../../panel/src/bars";
import type { ToDocument } from "../../panel/src/messages";
import { type Look, autoLayout, descendants, drawElement, inkOf, target } from "./drawing";
import { isIconSized } from "./exporting";

type Container = FrameNode | ComponentNode | GroupNode | InstanceNode;
interface Placed {
  element: Element;
  layers: SceneNode[];
  box: Rect;
}

const STEP = 48;
const EDGE_TO_MIDDLE = 28;

export async function insertElement(
  { frameId, bar, element, position, kit }: Extract<ToDocument, { type: "insert" }>,
  made: SceneNode[],
): Promise<void> {
  const screen = (await figma.getNodeByIdAsync(frameId)) as Container | null;
  const placed = await Promise.all(elementsOf(bar).map(locate));
  if (!screen || screen.removed) throw new Error("That frame is gone. Select it again.");
  const isAction = position >= slotsOf(elementsOf(spliced(bar, position, 0, element))).actions;
  const firstAction = slotsOf(elementsOf(bar)).actions;
  const actions = placed.slice(firstAction);
  const neighbour = isAction ? (placed[position] ?? actions[actions.length - 1]) : undefined;

  const icons = [neighbour, ...actions, ...placed].filter(
    (p): p is Placed => !!p && isIcon(p.element),
  );
  const model = icons.find(({ element }) => !["avatar", "national_flag"].includes(element.token!));
  const scale = Number(bar.pixelsPerDp) || 1;
  const drawn = await drawElement(element, lookOf(model, placed, scale), kit, made);
  const plate = model?.layers[0];
  let layer: FrameNode | InstanceNode | TextNode = drawn;
  if (
    plate &&
    model.layers.length === 1 &&
    "cornerRadius" in plate &&
    "children" in plate &&
    plate.height > drawn.height + 4
  ) {
    layer = target(drawn, plate.width, plate.height, made);
    layer.fills = plate.fills;
    if (plate.cornerRadius !== figma.mixed) layer.cornerRadius = plate.cornerRadius;
  }

  const anchor = (neighbour ?? placed[Math.max(0, position - 1)]!).layers[0]!;
  const locked = outermostInstance(anchor);
  if (neighbour && !locked && flows(anchor)) {
    const row = actionRow(anchor, Math.max(0, STEP * scale - 8 - layer.width));
    row.insertChild(row.children.indexOf(anchor) + (neighbour === placed[position] ? 0 : 1), layer);
    return;
  }

  // With no auto layout to make room, it takes its place by hand.
  const frame = screen.absoluteBoundingBox!;
  const step = Math.max(spacing(actions) ?? STEP * scale, layer.width + 8 * scale);
  const movable = actions.every(({ layers }) =>
    layers.every((l) => !outermostInstance(l) && !flows(l)),
  );
  const earlier = movable ? placed.slice(firstAction, position) : [];
  let middle =
    frame.x + frame.width - EDGE_TO_MIDDLE * scale - Math.max(0, layer.width - STEP * scale) / 2;
  if (!isAction) {
    const before = placed[position - 1]?.box;
    middle = (before ? before.x + before.width : frame.x) + 16 * scale + layer.width / 2;
  } else if (earlier.length) {
    middle = middleOf(earlier[earlier.length - 1]!.box);
  } else if (actions[0]) {
    middle = middleOf(actions[0].box) - step;
  }
  const level = (model ?? placed[0]!).box;
  if (isAction) for (const { layers } of earlier) for (const moved of layers) moved.x -= step;

  const parent = (locked ? locked.parent : sharedParent(placed, screen)) as Container | PageNode;
  parent.appendChild(layer);
  if ("layoutMode" in parent && parent.layoutMode !== "NONE") layer.layoutPositioning = "ABSOLUTE";
  layer.x += middle - layer.width / 2 - layer.absoluteTransform[0][2];
  layer.y += level.y + (level.height - layer.height) / 2 - layer.absoluteTransform[1][2];
  if (locked)
    figma.notify(
      "This bar is an instance, so the new layer sits on top of it. To add it everywhere, select the main component.",
    );
}

async function locate(element: Element): Promise<Placed> {
  const found = await Promise.all((element.layerIds ?? []).map((id) => figma.getNodeByIdAsync(id)));
  const layers = found.filter((node): node is SceneNode => !!node && !node.removed);
  if (!layers.length) throw new Error("The bar has changed since it was read. Try again.");
  const boxes = layers.map((layer) => layer.absoluteBoundingBox!);
  const [x, y] = [Math.min(...boxes.map((b) => b.x)), Math.min(...boxes.map((b) => b.y))];
  const width = Math.max(...boxes.map((b) => b.x + b.width)) - x;
  return {
    element,
    layers,
    box: { x, y, width, height: Math.max(...boxes.map((b) => b.y + b.height)) - y },
  };
}

function lookOf(model: Placed | undefined, placed: Placed[], scale: number): Look {
  const layers = [...(model?.layers ?? []), ...placed.flatMap((p) => p.layers)];
  const text = layers
    .flatMap(descendants)
    .find(
      (node): node is TextNode =>
        node.type === "TEXT" && !model?.layers.flatMap(descendants).includes(node),
    );
  // An icon's own frame gives its size. A bare shape shows only its ink, which is smaller.
  const frames = (model?.layers ?? [])
    .flatMap(descendants)
    .filter(
      (node) =>
        node.type !== "GROUP" &&
        "children" in node &&
        isIconSized(node) &&
        node.width <= 32 * scale,
    );
  const ink = layers.map(inkOf).find(Boolean) ?? { paints: [figma.util.solidPaint("#1d1b20")] };
  return {
    ...ink,
    iconSize: frames[0]?.width ?? 24 * scale,
    font: text && text.fontName !== figma.mixed ? text.fontName : undefined,
    titleSize: 22 * scale,
  };
}

const middleOf = (box: Rect) => box.x + box.width / 2;

function spacing([first, second]: Placed[]): number | undefined {
  return first && second && middleOf(second.box) - middleOf(first.box);
}

/** Whether a row's auto layout places the layer. */
function flows(layer: SceneNode): boolean {
  const row = layer.parent as Container;
  const isRow = "layoutMode" in row && row.layoutMode === "HORIZONTAL";
  return isRow && "layoutPositioning" in layer && layer.layoutPositioning === "AUTO";
}

/** The action's own row; or a new one around it, where its row would spread a newcomer out. */
function actionRow(action: SceneNode, gap: number): FrameNode {
  const outer = action.parent as FrameNode;
  if (outer.primaryAxisAlignItems !== "SPACE_BETWEEN") return outer;
  // Not among the layers that a failure removes, since it holds the designer's.
  const row = autoLayout("Actions", "HORIZONTAL", []);
  row.primaryAxisSizingMode = row.counterAxisSizingMode = "AUTO";
  row.itemSpacing = gap;
  outer.insertChild(outer.children.indexOf(action), row);
  row.appendChild(action);
  return row;
}

/** Nothing can be added to an instance, or moved within one. */
function outermostInstance({ parent }: BaseNode): InstanceNode | undefined {
  if (!parent) return undefined;
  return outermostInstance(parent) ?? (parent.type === "INSTANCE" ? parent : undefined);
}

/** The innermost container that holds the whole bar and is about as wide as the screen. */
function sharedParent(placed: Placed[], screen: Container): Container {
  const holds = (outer: BaseNode, node: BaseNode | null): boolean =>
    !!node && (node === outer || holds(outer, node.parent));
  let parent = placed[0]!.layers[0]!.parent as Container;
  while (
    parent !== screen &&
    (parent.width < 0.85 * screen.width || !placed.every(({ layers }) => holds(parent, layers[0]!)))
  ) {
    parent = parent.parent as Container;
  }
  return parent;
}
