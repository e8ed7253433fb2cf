"""Names an icon in a Figma file, by its component, its drawing, its layers' names or its size."""

import math
import re
from collections.abc import Iterator, Mapping, Sequence

import numpy as np
from lxml import etree
from numpy.typing import NDArray

from barsmith_models.bars.geometry import Box
from barsmith_models.bars.names import icon_named
from barsmith_models.bars.vocabulary import words
from barsmith_models.formats.readers.figma_nodes import (
    Node,
    box_of,
    descendants,
    is_picture,
    paints_of,
    text_icon,
    visible,
)
from barsmith_models.icons.classifier import IconClassifier
from barsmith_models.icons.ink import ink_of
from barsmith_models.images import rasterise

_SURE = 0.7
_MOST_SHAPES = 200
# The names that Figma and SVG imports give to layers say nothing: `Group 4` is not people.
_DEFAULT_NAME = re.compile(
    r"(mask |clip path )?(group|frame|vector|rectangle|ellipse|line|arrow|star|polygon|image|layer)"
    r"[ _\d]*",
    re.IGNORECASE,
)
# The ink of Material's 24 dp icons, for the sizes that no other common one shares.
_MATERIAL_INK = {(18, 12): "menu", (4, 16): "more", (16, 4): "more", (16, 20): "notifications"}


def name_icon(
    roots: Sequence[Node], components: Mapping[str, str], leads: bool, classifier: IconClassifier
) -> str:
    """`roots` are the layers that together draw it; it `leads` if it opens the bar."""
    nodes = [node for root in roots for node in descendants(root)][:_MOST_SHAPES]
    inner_first = nodes[::-1]
    component_names = [components.get(node.get("componentId", ""), "") for node in inner_first]
    layer_names = [n for node in nodes if not _DEFAULT_NAME.fullmatch(n := node.get("name", ""))]
    if any("logo" in words(name) for name in component_names + layer_names):
        return "logo"

    typed = (text_icon(node) for node in inner_first if node["type"] == "TEXT")
    # A swapped instance keeps its old layer name, so names rank below a clear drawing.
    if certain := next(filter(None, (*typed, *map(icon_named, component_names))), None):
        return certain
    shapes = _without_backdrop([node for node in nodes if _is_shape(node)])
    drawn, sureness = _recognise(roots, shapes, classifier)
    if sureness >= _SURE and drawn != "other":
        return drawn
    named = next(filter(None, map(icon_named, layer_names)), None)
    return named or (drawn if drawn != "other" else _by_outline(nodes, shapes, leads))


def _is_shape(node: Node) -> bool:
    is_leaf = node["type"] == "BOOLEAN_OPERATION" or not node.get("children")
    return bool(is_leaf and paints_of(node) and node["type"] != "TEXT" and not node.get("isMask"))


def _without_backdrop(shapes: list[Node]) -> list[Node]:
    """Drops a button's disc or plate, unless it is all there is."""
    largest = max((box_of(shape).area for shape in shapes), default=0)
    glyph = [
        shape
        for shape in shapes
        if box_of(shape).area < largest or not _primitive(shape) or box_of(shape).width < 24
    ]
    return glyph or shapes


def _primitive(node: Node) -> bool:
    return node["type"] in {"ELLIPSE", "RECTANGLE", "FRAME"} or node.get("name", "").startswith(
        "Rectangle"
    )


def _recognise(
    roots: Sequence[Node], shapes: Sequence[Node], classifier: IconClassifier
) -> tuple[str, float]:
    has_path = [bool(s.get("fillGeometry") or s.get("strokeGeometry")) for s in shapes]
    if not shapes or not all(
        path or _primitive(s) for path, s in zip(has_path, shapes, strict=True)
    ):
        return "other", 0
    ink = Box.around(map(box_of, shapes))
    side = max(ink.width, ink.height, 1) * 1.4
    view = f"{ink.centre_x - side / 2} {ink.centre_y - side / 2} {side} {side}"
    svg = etree.Element("svg", xmlns="http://www.w3.org/2000/svg", viewBox=view)
    turns = {id(node): turn for root in roots for node, turn in _turns(root, np.eye(2))}
    for shape, path in zip(shapes, has_path, strict=True):
        (_draw_paths if path else _draw_primitive)(svg, shape, turns[id(shape)])
    image = rasterise(etree.tostring(svg, encoding="unicode"), width=64)
    return classifier.classify([ink_of(image)], limit=1)[0][0]


def _turns(node: Node, outer: NDArray[np.float64]) -> Iterator[tuple[Node, NDArray[np.float64]]]:
    """Each layer's rotation and flip on the canvas."""
    if "absoluteTransform" in node:
        turn = np.array(node["absoluteTransform"], float)[:, :2]
    elif "relativeTransform" in node:
        turn = outer @ np.array(node["relativeTransform"], float)[:, :2]
    else:
        cos, sin = math.cos(node.get("rotation", 0)), math.sin(node.get("rotation", 0))
        turn = outer @ np.array([[cos, -sin], [sin, cos]])
    yield node, turn
    for child in visible(node.get("children")):
        yield from _turns(child, turn)


def _draw_paths(svg: etree._Element, node: Node, turn: NDArray[np.float64]) -> None:
    box = box_of(node)
    size = node.get("size") or {
        "x": node.get("width", box.width),
        "y": node.get("height", box.height),
    }
    x, y = (box.centre_x, box.centre_y) - turn @ (size["x"] / 2, size["y"] / 2)
    matrix = " ".join(map(str, [*turn.T.flat, x, y]))
    for paints, geometry in (("fills", "fillGeometry"), ("strokes", "strokeGeometry")):
        for path in node.get(geometry, ()) if visible(node.get(paints)) else ():
            attributes = {
                "d": path.get("path") or path.get("data", ""),
                "fill-rule": "evenodd" if path.get("windingRule") == "EVENODD" else "nonzero",
                "fill": _grey(visible(node[paints])[-1]),
                "transform": f"matrix({matrix})",
            }
            etree.SubElement(svg, "path", attributes)


def _draw_primitive(svg: etree._Element, node: Node, turn: NDArray[np.float64]) -> None:
    """Without paths, ellipses and rectangles can still be drawn from their boxes."""
    box = box_of(node)
    fills = visible(node.get("fills"))
    if min(abs(turn[0, 0]), abs(turn[0, 1])) > 0.3:  # a slanted bar: a diagonal of its box
        top, bottom = (
            (box.top, box.bottom) if turn[0, 0] * turn[1, 0] > 0 else (box.bottom, box.top)
        )
        outline = {
            "d": f"M{box.left} {top}L{box.right} {bottom}",
            "stroke-width": str(box.width / 7),
        }
        etree.SubElement(svg, "path", outline, stroke="black")
        return
    radius = box.width if node["type"] == "ELLIPSE" else 0
    sizes = {"x": box.left, "y": box.top, "width": box.width, "height": box.height, "rx": radius}
    paint = {"fill": _grey(fills[-1])} if fills else {"fill": "none", "stroke": "black"}
    etree.SubElement(svg, "rect", {name: str(value) for name, value in sizes.items()} | paint)


def _grey(paint: Node) -> str:
    color = paint.get("color") or dict.fromkeys("rgb", 0)
    return "rgb({0},{0},{0})".format(round(85 * sum(color[channel] for channel in "rgb")))


def _by_outline(nodes: Sequence[Node], shapes: Sequence[Node], leads: bool) -> str:
    ink = Box.around(map(box_of, shapes or nodes))
    paints = [paint for shape in shapes for paint in visible(shape.get("fills"))]
    if any(map(is_picture, shapes)):
        is_round = any(
            n["type"] == "ELLIPSE" or n.get("cornerRadius", 0) >= ink.width / 3 for n in nodes
        )
        return (
            "avatar" if is_round else "logo" if leads or ink.width > 1.5 * ink.height else "other"
        )
    if ink.width > 56:
        return "logo"
    size = round(ink.width), round(ink.height)
    if size in _MATERIAL_INK:
        return _MATERIAL_INK[size]
    if (
        len({str(paint.get("color")) for paint in paints}) >= 3
        and 0.9 < ink.width / ink.height < 1.6
    ):
        return "logo" if leads else "national_flag"
    is_chevron = 0.4 < ink.width / max(1, ink.height) < 0.72
    return "arrow_backward" if leads and (is_chevron or size == (16, 16)) else "other"
