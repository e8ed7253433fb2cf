// A strict stand-in for Figma's plugin API, loaded from REST exports. It has what the plugin
// uses, and throws where @figma/plugin-typings says that Figma does.

const MIXED = Symbol("mixed");
const CONTAINERS = [
  "DOCUMENT",
  "PAGE",
  "SECTION",
  "FRAME",
  "GROUP",
  "COMPONENT",
  "COMPONENT_SET",
  "INSTANCE",
  "BOOLEAN_OPERATION",
];
const FRAMES = ["FRAME", "COMPONENT", "COMPONENT_SET", "INSTANCE"];
const INSTALLED = ["Inter Regular", "Roboto Regular"];
const LAYOUT = {
  layoutMode: "NONE",
  primaryAxisAlignItems: "MIN",
  counterAxisAlignItems: "MIN",
  primaryAxisSizingMode: "AUTO",
  counterAxisSizingMode: "AUTO",
  paddingLeft: 0,
  paddingRight: 0,
  itemSpacing: 0,
  cornerRadius: 0,
};
const TEXT = {
  characters: "",
  fontSize: 12,
  textAlignHorizontal: "LEFT",
  textTruncation: "DISABLED",
  maxLines: null,
};

function makeFigma(file, { mode = "default", storage = {} } = {}) {
  const nodes = new Map();
  const loadedFonts = new Set();
  const handlers = {};
  const log = { notices: [], undoSteps: [], uncommitted: 0 };
  const fontKey = ({ family, style }) => `${family} ${style}`;
  let serial = 0;
  let allPagesLoaded = false;
  let selection = [];

  const refuse = (message) => {
    throw new Error(message);
  };
  const change = () => (mode === "codegen" ? refuse("Dev Mode is read-only") : log.uncommitted++);
  const lineage = (node) => (node ? [node, ...lineage(node.parent)] : []);
  const inInstance = (node) => lineage(node.parent).some(({ type }) => type === "INSTANCE");
  const below = (node) => (node.children ?? []).flatMap((child) => [child, ...below(child)]);
  const states = new WeakMap();
  const state = (node) => states.get(node);
  const isAuto = (node) => ["HORIZONTAL", "VERTICAL"].includes(node?.layoutMode);

  function shift(node, dx, dy) {
    for (const { box } of [node, ...below(node)].map(state))
      Object.assign(box, { x: box.x + dx, y: box.y + dy });
  }

  /** Auto layout, only for frames that an edit has touched, so that loaded ones keep their boxes. */
  function layOut(frame) {
    if (!isAuto(frame)) return;
    const own = state(frame);
    const [main, size, cross, depth] =
      frame.layoutMode === "HORIZONTAL"
        ? ["x", "width", "y", "height"]
        : ["y", "height", "x", "width"];
    const flow = frame.children
      .filter((c) => c.layoutPositioning === "AUTO" && c.visible)
      .map(state);
    const [before, after] = main === "x" ? [frame.paddingLeft, frame.paddingRight] : [0, 0];
    const used = (items) =>
      items.reduce(
        (sum, { box }) => sum + box[size],
        before + after + frame.itemSpacing * (flow.length - 1),
      );
    const fills = flow.filter((child) => child.layoutSizingHorizontal === "FILL");
    if (
      flow.length &&
      own.primaryAxisSizingMode === "AUTO" &&
      own.layoutSizingHorizontal !== "FILL"
    )
      own.box[size] = used(flow);
    if (
      flow.length &&
      own.counterAxisSizingMode === "AUTO" &&
      (depth === "height" || own.layoutSizingHorizontal !== "FILL")
    )
      own.box[depth] = Math.max(...flow.map(({ box }) => box[depth]));
    for (const child of fills) {
      child.box.width =
        main === "x"
          ? (own.box.width - used(flow.filter((c) => !fills.includes(c)))) / fills.length
          : own.box.width;
    }
    const spare = own.box[size] - used(flow);
    const share = (alignment) => ({ CENTER: 0.5, MAX: 1 })[alignment] ?? 0;
    const gap =
      frame.itemSpacing +
      (frame.primaryAxisAlignItems === "SPACE_BETWEEN" ? spare / Math.max(1, flow.length - 1) : 0);
    let at = own.box[main] + before + spare * share(frame.primaryAxisAlignItems);
    for (const child of flow) {
      const to = {
        [main]: at,
        [cross]:
          own.box[cross] + (own.box[depth] - child.box[depth]) * share(frame.counterAxisAlignItems),
      };
      shift(child.node, to.x - child.box.x, to.y - child.box.y);
      if (fills.includes(child)) layOut(child.node);
      at += child.box[size] + gap;
    }
  }
  const reflow = (node) => lineage(node).forEach(layOut);

  function create(json, parent) {
    const type = json.type === "CANVAS" ? "PAGE" : json.type;
    const node = { id: json.id ?? `new:${++serial}`, type };
    const own = {
      node,
      parent,
      json,
      removed: false,
      box: { x: 0, y: 0, width: 100, height: 100, ...json.absoluteBoundingBox },
    };
    states.set(node, own);
    nodes.set(node.id, node);
    const getter = (name, get) =>
      Object.defineProperty(node, name, { get, set: () => refuse(`${name} is read-only`) });
    const property = (name, initial, check = () => {}) => {
      own[name] = json[name] ?? initial;
      const set = (value) => {
        change();
        check(value);
        own[name] = structuredClone(value);
        if (type === "TEXT" && ["characters", "fontSize"].includes(name)) {
          Object.assign(own.box, {
            width: (own.characters.length * own.fontSize) / 2,
            height: own.fontSize * 1.2,
          });
        }
        if (!["fills", "strokes", "name"].includes(name)) reflow(node);
      };
      Object.defineProperty(node, name, {
        get: () => Object.freeze(structuredClone(own[name])),
        set,
      });
    };

    property("name", type);
    property("visible", true);
    getter("parent", () => own.parent);
    getter("removed", () => own.removed);
    if (CONTAINERS.includes(type)) {
      own.children = (json.children ?? []).map((child) => create(child, node));
      getter("children", () => Object.freeze([...own.children]));
      node.findAll = (test = () => true) => below(node).filter(test);
      node.findOne = (test) => below(node).find(test) ?? null;
      node.findAllWithCriteria = ({ types }) =>
        type === "DOCUMENT" && !allPagesLoaded
          ? refuse("call figma.loadAllPagesAsync() first")
          : below(node).filter((n) => types.includes(n.type));
      node.appendChild = (child) =>
        node.insertChild(own.children.filter((c) => c !== child).length, child);
      node.insertChild = (index, child) => {
        change();
        if (type === "INSTANCE" || inInstance(node) || inInstance(child))
          refuse("Cannot move a node into or out of an instance");
        const { x, y } = child;
        const siblings = state(child.parent).children;
        siblings.splice(siblings.indexOf(child), 1);
        own.children.splice(index, 0, child);
        state(child).parent = node;
        shift(child, x - child.x, y - child.y);
        reflow(node);
      };
    }
    if (type === "PAGE")
      Object.defineProperty(node, "selection", { get: () => selection, set: select });
    if (["DOCUMENT", "PAGE"].includes(type)) return Object.preventExtensions(node);

    // A group has no coordinates of its own.
    const origin = () =>
      lineage(own.parent).find((n) => FRAMES.includes(n.type) || n.type === "SECTION")
        ?.absoluteBoundingBox ?? { x: 0, y: 0 };
    for (const axis of ["x", "y"]) {
      const set = (value) => {
        change();
        if (inInstance(node)) refuse("This property cannot be overridden in an instance");
        if (!Number.isFinite(value)) refuse(`${axis} must be a number`);
        const by = value - node[axis];
        if (!isAuto(own.parent) || own.layoutPositioning === "ABSOLUTE")
          shift(node, axis === "x" ? by : 0, axis === "y" ? by : 0);
      };
      Object.defineProperty(node, axis, { get: () => own.box[axis] - origin()[axis], set });
    }
    getter("width", () => own.box.width);
    getter("height", () => own.box.height);
    getter("absoluteBoundingBox", () => ({ ...own.box }));
    getter(
      "absoluteTransform",
      () =>
        json.absoluteTransform ?? [
          [1, 0, own.box.x],
          [0, 1, own.box.y],
        ],
    );
    const needsAutoParent = (value) =>
      ["ABSOLUTE", "FILL"].includes(value) &&
      !isAuto(own.parent) &&
      refuse(`${value} needs an auto-layout parent`);
    property("layoutPositioning", "AUTO", needsAutoParent);
    property("layoutSizingHorizontal", "FIXED", needsAutoParent);
    property("constraints", {});
    property("isMask", false);
    node.resize = (width, height) => {
      change();
      if (!(width >= 0.01 && height >= 0.01)) refuse("resize needs at least 0.01");
      Object.assign(own, { primaryAxisSizingMode: "FIXED", counterAxisSizingMode: "FIXED" });
      Object.assign(own.box, { width, height });
      reflow(node);
    };
    node.rescale = (by) => {
      change();
      const { x, y } = own.box;
      for (const inner of [node, ...below(node)].map(state)) {
        const { box } = inner;
        Object.assign(box, {
          x: x + (box.x - x) * by,
          y: y + (box.y - y) * by,
          width: box.width * by,
          height: box.height * by,
        });
        inner.scale = (inner.scale ?? 1) * by;
      }
    };
    node.remove = () => {
      change();
      if (inInstance(node)) refuse("Removing this node is not allowed");
      const siblings = state(own.parent).children;
      siblings.splice(siblings.indexOf(node), 1);
      for (const gone of [node, ...below(node)]) state(gone).removed = true;
    };
    node.exportAsync = async ({ format }) =>
      format === "PNG"
        ? png(node)
        : {
            document: exported(node),
            components: file.components ?? {},
            componentSets: file.componentSets ?? {},
          };

    if (type !== "GROUP") {
      for (const [paints, geometry, style] of [
        ["fills", "fillGeometry", "FillStyleId"],
        ["strokes", "strokeGeometry", "StrokeStyleId"],
      ]) {
        property(
          paints,
          [],
          (value) =>
            value.some(({ color }) => color && "a" in color) &&
            refuse("A paint's color has no alpha"),
        );
        own[paints] = own[paints].map(({ color, ...paint }) =>
          color
            ? {
                ...paint,
                color: { r: color.r, g: color.g, b: color.b },
                opacity: (paint.opacity ?? 1) * (color.a ?? 1),
              }
            : paint,
        );
        getter(geometry, () =>
          (json[geometry] ?? []).map(({ path, data, windingRule }) => ({
            data: path ?? data,
            windingRule,
          })),
        );
        getter(style[0].toLowerCase() + style.slice(1), () => own[style] ?? "");
        node[`set${style}Async`] = async (id) => void (change(), (own[style] = id));
      }
    }
    if (FRAMES.includes(type))
      for (const [name, initial] of Object.entries(LAYOUT)) property(name, initial);
    if (type === "TEXT") {
      const needsFont = (font) =>
        loadedFonts.has(fontKey(font)) ||
        refuse(`Cannot write to node with unloaded font "${fontKey(font)}"`);
      property(
        "fontName",
        { family: json.style?.fontFamily ?? "Inter", style: "Regular" },
        needsFont,
      );
      for (const [name, initial] of Object.entries(TEXT))
        property(name, json.style?.[name] ?? initial, () => needsFont(own.fontName));
      getter("hasMissingFont", () => !INSTALLED.includes(fontKey(own.fontName)));
    }
    if (type === "INSTANCE") {
      getter("mainComponent", () => refuse("Cannot call with documentAccess: dynamic-page"));
      node.getMainComponentAsync = async () => nodes.get(json.componentId) ?? null;
    }
    if (type === "COMPONENT") {
      const copy = ({ id, children, ...rest }) => ({ ...rest, children: children?.map(copy) });
      node.createInstance = () =>
        add({ ...copy(exported(node, true)), type: "INSTANCE", componentId: node.id });
    }
    return Object.preventExtensions(node);
  }

  /** As Figma's: without vector paths. */
  function exported(node, withPaths = false) {
    const { json, box, fills, strokes, characters, fontSize, children } = state(node);
    const { fillGeometry, strokeGeometry, ...rest } = json;
    const text = node.type === "TEXT" ? { characters, style: { ...json.style, fontSize } } : {};
    const moved =
      JSON.stringify(box) !== JSON.stringify(json.absoluteBoundingBox)
        ? { absoluteRenderBounds: undefined }
        : {};
    const current = {
      id: node.id,
      name: node.name,
      absoluteBoundingBox: box,
      fills,
      strokes,
      children: children?.map((c) => exported(c, withPaths)),
    };
    return JSON.parse(
      JSON.stringify({ ...(withPaths ? json : rest), ...current, ...text, ...moved }),
    );
  }

  async function png(node) {
    const canvas = new OffscreenCanvas(64, 64);
    const pen = canvas.getContext("2d");
    for (const shape of below(node)) {
      const by = 64 / node.width;
      pen.setTransform(
        by,
        0,
        0,
        by,
        (shape.absoluteBoundingBox.x - node.absoluteBoundingBox.x) * by,
        (shape.absoluteBoundingBox.y - node.absoluteBoundingBox.y) * by,
      );
      for (const { data } of shape.fillGeometry ?? []) pen.fill(new Path2D(data));
    }
    return new Uint8Array(await (await canvas.convertToBlob()).arrayBuffer());
  }

  function add(json) {
    change();
    const node = create(json, figma.currentPage);
    state(figma.currentPage).children.push(node);
    return node;
  }

  function select(chosen) {
    selection = chosen;
    setTimeout(() => handlers.selectionchange?.());
  }

  const root = create(file.document, null);
  const BLACK = [{ type: "SOLID", color: { r: 0, g: 0, b: 0 } }];
  const figma = {
    mode,
    mixed: MIXED,
    root,
    currentPage: root.children[0],
    on: (event, handler) => (handlers[event] = handler),
    codegen: { on: (event, handler) => (handlers[event] = handler) },
    ui: {
      onmessage: undefined,
      postMessage: (message) =>
        document.querySelector("iframe").contentWindow.postMessage({ pluginMessage: message }, "*"),
    },
    showUI(html, { width, height }) {
      const frame = Object.assign(document.createElement("iframe"), {
        srcdoc: html,
        width,
        height,
        title: "Barsmith",
      });
      frame.sandbox = "allow-scripts";
      addEventListener(
        "message",
        ({ data }) => data.pluginMessage && figma.ui.onmessage(data.pluginMessage),
      );
      document.body.append(frame);
    },
    clientStorage: {
      getAsync: async (key) => storage[key],
      setAsync: async (key, value) => void (storage[key] = value),
    },
    viewport: { center: { x: 0, y: 0 }, scrollAndZoomIntoView() {} },
    util: {
      solidPaint: (hex) => ({
        type: "SOLID",
        color: Object.fromEntries(
          [..."rgb"].map((c, i) => [c, parseInt(hex.substr(1 + 2 * i, 2), 16) / 255]),
        ),
      }),
    },
    notify: (text, options) => log.notices.push({ text, ...options }),
    commitUndo: () =>
      void (log.uncommitted && log.undoSteps.push(log.uncommitted), (log.uncommitted = 0)),
    base64Encode: (bytes) => btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join("")),
    base64Decode: (text) => Uint8Array.from(atob(text), (c) => c.charCodeAt(0)),
    getNodeById: () => refuse("Cannot call with documentAccess: dynamic-page"),
    getNodeByIdAsync: async (id) => (nodes.get(id)?.removed ? null : (nodes.get(id) ?? null)),
    loadAllPagesAsync: async () => void (allPagesLoaded = true),
    loadFontAsync: async (font) =>
      void (INSTALLED.includes(fontKey(font))
        ? loadedFonts.add(fontKey(font))
        : refuse("The font could not be loaded")),
    createFrame: () => add({ type: "FRAME", fills: [figma.util.solidPaint("#ffffff")] }),
    createText: () => add({ type: "TEXT", fills: BLACK }),
    createNodeFromSvg(markup) {
      const svg = new DOMParser().parseFromString(markup, "image/svg+xml");
      if (svg.querySelector("parsererror")) refuse("Failed to convert SVG file");
      const absoluteBoundingBox = { x: 0, y: 0, width: 24, height: 24 };
      const children = [...svg.querySelectorAll("path")].map((path) => ({
        type: "VECTOR",
        name: "Vector",
        fills: BLACK,
        absoluteBoundingBox,
        fillGeometry: [{ data: path.getAttribute("d"), windingRule: "NONZERO" }],
      }));
      return add({
        type: "FRAME",
        absoluteBoundingBox,
        children,
        fills: [figma.util.solidPaint("#ffffff")],
      });
    },
  };
  return { figma: Object.preventExtensions(figma), log, handlers, nodes, exported, storage };
}

/** Runs the plugin as Figma's sandbox does, with none of the browser's globals. */
window.startPlugin = ({ file, code, html, options }) => {
  window.host = makeFigma(file, options);
  const absent = [
    "window",
    "document",
    "TextEncoder",
    "TextDecoder",
    "atob",
    "btoa",
    "structuredClone",
    "URL",
  ];
  new Function("figma", "__html__", ...absent, `"use strict";${code}`)(host.figma, html);
};
