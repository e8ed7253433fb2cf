/** Makes the layer for one element, in the look of its neighbours. */

import type { Element } from "../../panel/src/api";
import { isWorded, wording } from "../../panel/src/bars";
import type { Kit } from "../../panel/src/messages";

export interface Look {
  /** With any colour variables bound to them. */
  paints: readonly Paint[];
  styleId?: string;
  iconSize: number;
  font?: FontName;
  titleSize: number;
  mirrored?: boolean;
}

const FALLBACK_FONTS: FontName[] = [
  { family: "Roboto", style: "Regular" },
  { family: "Inter", style: "Regular" },
];

export function descendants(node: SceneNode): SceneNode[] {
  return [node, ...("findAll" in node ? node.findAll() : [])];
}

const shown = (paints: readonly Paint[] | PluginAPI["mixed"]) =>
  paints === figma.mixed
    ? []
    : paints.filter(({ type, visible }) => type === "SOLID" && visible !== false);

/** The shapes that carry an icon's colour: not its frames, nor a plate or bounding box behind it. */
function inkedShapes(icon: SceneNode) {
  const shapes = descendants(icon).filter(
    (node): node is SceneNode & GeometryMixin =>
      "fillGeometry" in node &&
      node.visible &&
      (node.type === "BOOLEAN_OPERATION" || !("children" in node)) &&
      !("isMask" in node && node.isMask),
  );
  const inked = shapes.filter((shape) => shown(shape.fills).length || shown(shape.strokes).length);
  const glyph = inked.filter(
    ({ type, width }) => !["ELLIPSE", "RECTANGLE"].includes(type) || width < 20,
  );
  return glyph.length ? glyph : inked;
}

export function inkOf(layer: SceneNode): Pick<Look, "paints" | "styleId"> | undefined {
  const shape = inkedShapes(layer)[0];
  if (!shape) return undefined;
  const fills = shown(shape.fills);
  const styleId = fills.length ? shape.fillStyleId : shape.strokeStyleId;
  return {
    paints: fills.length ? fills : shown(shape.strokes),
    styleId: typeof styleId === "string" ? styleId : "",
  };
}

async function paint(layer: SceneNode, { paints, styleId }: Look): Promise<void> {
  for (const shape of inkedShapes(layer)) {
    if (shape.type === "TEXT" && shape.hasMissingFont) continue;
    if (shown(shape.fills).length) {
      if (styleId) await shape.setFillStyleIdAsync(styleId);
      else shape.fills = paints;
    }
    if (shown(shape.strokes).length) {
      if (styleId) await shape.setStrokeStyleIdAsync(styleId);
      else shape.strokes = paints;
    }
  }
}

async function firstFont(wanted?: FontName): Promise<FontName> {
  for (const font of [...(wanted ? [wanted] : []), ...FALLBACK_FONTS]) {
    if (
      await figma.loadFontAsync(font).then(
        () => true,
        () => false,
      )
    )
      return font;
  }
  throw new Error("No font could be loaded for the text.");
}

async function drawText(element: Element, look: Look, made: SceneNode[]): Promise<TextNode> {
  const font = await firstFont(look.font);
  const text = figma.createText();
  made.push(text);
  text.fontName = font;
  text.characters = wording(element);
  text.fontSize = element.token === "title" ? look.titleSize : element.token === "field" ? 16 : 14;
  return text;
}

async function drawIcon(token: string, look: Look, kit: Kit): Promise<FrameNode | InstanceNode> {
  const id = kit.components[token];
  const component = id ? await figma.getNodeByIdAsync(id) : null;
  if (component?.type === "COMPONENT") return component.createInstance();

  const { outlines = [], directional } = kit.tokens[token] ?? {};
  const flip = look.mirrored && directional ? ' transform="matrix(-1 0 0 1 24 0)"' : "";
  const paths = outlines.map((outline) => `<path d="${outline.replace(/[<>&"]/g, "")}"${flip}/>`);
  const icon = figma.createNodeFromSvg(
    `<svg xmlns="http://www.w3.org/2000/svg" width="24" height="24" viewBox="0 0 24 24">${paths.join("")}</svg>`,
  );
  icon.fills = [];
  return icon;
}

/** `made` gathers each new layer, so that a failed edit can be cleared away. */
export async function drawElement(element: Element, look: Look, kit: Kit, made: SceneNode[]) {
  const token = element.token ?? "other";
  const layer = isWorded(element)
    ? await drawText(element, look, made)
    : await drawIcon(token, look, kit);
  if (layer.type !== "TEXT") {
    made.push(layer);
    if (Math.abs(layer.width - look.iconSize) > 0.01) layer.rescale(look.iconSize / layer.width);
  }
  if (layer.type !== "INSTANCE") layer.name = kit.tokens[token]?.label ?? token;
  await paint(layer, look);
  return layer;
}

export function autoLayout(
  name: string,
  direction: "HORIZONTAL" | "VERTICAL",
  made: SceneNode[],
): FrameNode {
  const frame = figma.createFrame();
  made.push(frame);
  frame.name = name;
  frame.fills = [];
  frame.layoutMode = direction;
  frame.counterAxisAlignItems = direction === "HORIZONTAL" ? "CENTER" : "MIN";
  frame.primaryAxisSizingMode = frame.counterAxisSizingMode = "FIXED";
  return frame;
}

/** A touch target with the layer in its middle. */
export function target(
  layer: SceneNode,
  width: number,
  height: number,
  made: SceneNode[],
): FrameNode {
  const frame = autoLayout(`${layer.name} button`, "HORIZONTAL", made);
  frame.primaryAxisAlignItems = "CENTER";
  frame.resize(
    Math.max(width, layer.width + (layer.type === "TEXT" ? 24 : 0)),
    Math.max(height, layer.height),
  );
  frame.appendChild(layer);
  return frame;
}
