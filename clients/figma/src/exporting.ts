/** What the gateway needs to see of the document. */

import type { Frame } from "../../panel/src/messages";

type Screen = FrameNode | ComponentNode | InstanceNode | GroupNode;
interface Exported {
  id: string;
  type: string;
  absoluteBoundingBox?: Rect;
  children?: Exported[];
}

const WIDEST_SCREEN = 1300;
const BAR_REACH = 0.5; // of a screen's width, from its top
const PICTURE_WIDTH = 540;
const LARGEST_ICON = 48;
const MOST_ICONS = 400;

function isScreen(node: BaseNode): node is Screen {
  const isContainer =
    node.type === "FRAME" ||
    node.type === "COMPONENT" ||
    node.type === "INSTANCE" ||
    node.type === "GROUP";
  if (!isContainer || node.width < 280 || node.width > WIDEST_SCREEN) return false;
  // A wide, flat container is a board of screens.
  return node.width <= 600 || node.height > node.width;
}

/** The outermost phone-sized frame around a layer. */
export function screenOf(node: BaseNode | null): Screen | undefined {
  if (!node) return undefined;
  return screenOf(node.parent) ?? (isScreen(node) ? node : undefined);
}

export function selectedScreens(): Screen[] {
  return [...new Set(figma.currentPage.selection.map(screenOf))].filter((screen) => !!screen);
}

export async function picture(screen: Screen): Promise<string> {
  const constraint = { type: "WIDTH", value: PICTURE_WIDTH } as const;
  return figma.base64Encode(await screen.exportAsync({ format: "PNG", constraint }));
}

export function framesOfPage(parent: ChildrenMixin = figma.currentPage): Screen[] {
  return parent.children
    .filter(({ visible }) => visible)
    .flatMap((node) => (isScreen(node) ? [node] : "children" in node ? framesOfPage(node) : []));
}

export async function exported(screen: Screen): Promise<Frame> {
  const json = (await screen.exportAsync({ format: "JSON_REST_V1" })) as { document: Exported };
  addOutlines(json.document, screen, screen.absoluteTransform[1][2] + BAR_REACH * screen.width);
  // The sandbox has no TextEncoder, so the JSON is kept to ASCII.
  const ascii = JSON.stringify(json).replace(
    /[^\0-\x7f]/g,
    (c) => `\\u${c.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
  const bytes = new Uint8Array(ascii.length).map((_, i) => ascii.charCodeAt(i));
  return { id: screen.id, name: screen.name, file: figma.base64Encode(bytes) };
}

/** An export has no vector paths, and unnamed icons are known only by theirs. */
function addOutlines(json: Exported, node: SceneNode, lowest: number): void {
  if ((json.absoluteBoundingBox?.y ?? 0) > lowest) return;
  if ("fillGeometry" in node && node.type !== "TEXT" && node.width < 200) {
    const { fillGeometry, strokeGeometry, absoluteTransform, width, height } = node;
    Object.assign(json, {
      fillGeometry,
      strokeGeometry,
      absoluteTransform,
      size: { x: width, y: height },
    });
  }
  const live = new Map("children" in node ? node.children.map((child) => [child.id, child]) : []);
  for (const child of json.children ?? []) {
    const twin = live.get(child.id);
    if (twin) addOutlines(child, twin, lowest);
  }
}

export function isIconSized({ width, height }: SceneNode): boolean {
  return Math.max(width, height) <= LARGEST_ICON && width >= 12 && Math.abs(width - height) <= 2;
}

/** The library icons that this page uses, then the file's own. */
export async function iconComponents() {
  const instances = figma.currentPage
    .findAllWithCriteria({ types: ["INSTANCE"] })
    .filter(isIconSized);
  const used = await Promise.all(
    instances.slice(0, 2000).map((node) => node.getMainComponentAsync()),
  );
  await figma.loadAllPagesAsync();
  const own = figma.root.findAllWithCriteria({ types: ["COMPONENT"] });
  const icons = [...new Set([...used, ...own])].filter(
    // A component that holds another is a button, not an icon.
    (node): node is ComponentNode =>
      !!node && isIconSized(node) && !node.findOne(({ type }) => type === "INSTANCE"),
  );
  const drawn = await Promise.all(
    icons.slice(0, MOST_ICONS).map(async (icon) => {
      const png = await icon
        .exportAsync({ format: "PNG", constraint: { type: "WIDTH", value: 64 } })
        .catch(() => undefined);
      const name = icon.parent?.type === "COMPONENT_SET" ? icon.parent.name : icon.name;
      return png ? [{ id: icon.id, name, image: figma.base64Encode(png) }] : [];
    }),
  );
  return drawn.flat();
}
