"""Figma's REST and `JSON_REST_V1` JSON: a whole file, a `/nodes` reply or one node."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from barsmith_models import limits
from barsmith_models.bars.bar import Bar, Element
from barsmith_models.bars.color import hex_color, is_dark
from barsmith_models.bars.geometry import Box
from barsmith_models.bars.vocabulary import words
from barsmith_models.formats.readers import layout
from barsmith_models.formats.readers.design_file import (
    DesignFile,
    one_line,
    page_text,
    silenced_rules,
)
from barsmith_models.formats.readers.figma_icons import (
    Node,
    box_of,
    descendants,
    name_icon,
    text_icon,
    visible,
)
from barsmith_models.formats.readers.layout import Piece
from barsmith_models.icons.sight import Sight

_CONTAINERS = frozenset({"FRAME", "COMPONENT", "INSTANCE", "GROUP"})
_STATUS_BAR = re.compile(r"status[ _-]?bar|notch|dynamic island", re.IGNORECASE)
_BAR_NAME = re.compile(r"(app|top|tool|nav|navigation|title)[ _-]?bar|header", re.IGNORECASE)
# Frames drawn at a phone's full resolution: their width, and pixels per dp.
_DENSE_WIDTHS = {720: 2, 750: 2, 828: 2, 1080: 3, 1125: 3, 1170: 3, 1179: 3, 1242: 3, 1290: 3}
_LARGEST_ICON = 58
_MOST_PIECES = 400


def accepts(file: DesignFile) -> bool:
    return bool({"document", "nodes", "absoluteBoundingBox"} & file.json.keys())


def read(file: DesignFile, sight: Sight, with_page_text: bool) -> list[Bar]:
    bars: list[Bar] = []
    for export in filter(None, file.json.get("nodes", {"": file.json}).values()):
        root = export.get("document", export)
        _check_nesting(root)
        components = _component_names(export)
        frames = list(_phone_frames(root)) or ([root] if box_of(root).width >= 280 else [])
        limits.require_within(limits.BARS_PER_FILE, len(frames), "frames")
        bars += filter(None, (_Frame(frame, components, sight).bar() for frame in frames))
    return bars


def _check_nesting(root: Node) -> None:
    level, depth = [root], 0
    while level := [child for node in level for child in node.get("children") or ()]:
        depth += 2  # an object and an array
        limits.require_within(limits.NESTING, depth, "levels of nesting")


def _component_names(export: Node) -> dict[str, str]:
    """A variant's own name is only its properties, so its set's name goes first."""
    sets = export.get("componentSets") or {}
    return {
        key: f"{sets.get(component.get('componentSetId'), {}).get('name', '')} {component['name']}"
        for key, component in (export.get("components") or {}).items()
    }


def _phone_frames(node: Node) -> Iterator[Node]:
    box = box_of(node)
    is_dense = round(box.width) in _DENSE_WIDTHS and 1.7 < box.height / box.width < 2.3
    is_phone = 280 <= box.width <= 600 and box.height > 1.3 * box.width
    if node["type"] in _CONTAINERS and (is_phone or is_dense):
        yield node
    # A wide frame may be a board of screens, or a desktop page whose cards are not screens.
    elif node["type"] != "FRAME" or box.width > 1920 or not node.get("layoutMode"):
        for child in visible(node.get("children")):
            yield from _phone_frames(child)


class _Frame:
    def __init__(self, root: Node, components: Mapping[str, str], sight: Sight) -> None:
        self._root, self._components, self._sight = root, components, sight
        self._origin = box_of(root)
        self._scale = _DENSE_WIDTHS.get(round(self._origin.width), 1)
        self._screen = self._box(root)
        self._pieces: list[Piece] = []
        self._papers: list[tuple[Box, str]] = []  # bottom first; no colour for pictures

    def bar(self) -> Bar | None:
        self._paint(self._root)
        for child in self._children(self._root):
            self._collect(child)
        row = layout.top_row(self._clustered(), self._screen.width)
        elements = [
            self._element(piece, role, leads=piece is row[0] and piece.box.centre_x < 64)
            for piece, role in zip(row, layout.roles(row, self._screen.width), strict=True)
        ]
        # Unknown shapes with nothing else beside them are decoration.
        if all(element.token == "other" for element in elements):
            return None
        bar = layout.placed_bar(elements, self._origin.width, self._scale)
        under = [
            color
            for box, color in self._papers
            if all(box.holds_centre_of(p.box) for p in row) and box.width > 0.9 * self._screen.width
        ]
        background = under[-1] if under else ""
        colors = [e.color for e in sorted(elements, key=lambda e: e.token != "title") if e.color]
        foreground = colors[0] if colors and background else ""
        dark = bool(background) and is_dark(background)
        nodes = list(descendants(self._root))
        below = [
            n
            for n in nodes
            if n["type"] == "TEXT"
            and self._box(n).top > max(p.box.bottom for p in row)
            and not text_icon(n)
        ]
        below.sort(key=lambda node: box_of(node).top)
        return replace(
            bar,
            name=one_line(self._root.get("name", "")),
            style=replace(bar.style, background=background, foreground=foreground, dark=dark),
            page_text=page_text([node.get("characters", "") for node in below]),
            silenced=silenced_rules("\n".join(node.get("name", "") for node in nodes)),
        )

    def _box(self, node: Node) -> Box:
        return box_of(node).moved(-self._origin.left, -self._origin.top).scaled(1 / self._scale)

    def _children(self, node: Node) -> list[Node]:
        """Bottom first."""
        children = visible(node.get("children"))
        return children[::-1] if node.get("itemReverseZIndex") else children

    def _collect(self, node: Node) -> None:
        box = self._box(node)
        name = f"{node.get('name', '')} {self._components.get(node.get('componentId', ''), '')}"
        is_status_bar = _STATUS_BAR.search(name) and box.height < 64 and not _BAR_NAME.search(name)
        outside = box.top > layout.LOWEST_BAR or box.left > self._screen.right or box.right < 0
        if is_status_bar or outside or node.get("isMask"):
            return
        limits.require_within(_MOST_PIECES, len(self._pieces), "layers at the top of a frame")
        if node["type"] == "TEXT" and not text_icon(node):
            self._add_text(node, box)
        elif self._is_graphic(node, box):
            self._pieces.append(Piece("graphic", box, source=[node]))
        else:
            self._paint(node)
            painted = visible(node.get("fills")) or visible(node.get("strokes"))
            is_inset = 140 <= box.width < self._screen.width - 8 and 28 <= box.height <= 58
            if painted and is_inset:
                self._pieces.append(Piece("field", box, source=[node]))
            for child in self._children(node):
                self._collect(child)

    def _is_graphic(self, node: Node, box: Box) -> bool:
        if box.height > _LARGEST_ICON or box.width > 220:
            return False
        parts = list(descendants(node))
        is_picture = any(p["type"] == "IMAGE" for p in visible(node.get("fills")))
        if box.width > _LARGEST_ICON:
            return "logo" in words(node.get("name", "")) or (
                is_picture and box.centre_y > 24 and not node.get("children")
            )
        texts = (p.get("characters", "") for p in parts if p["type"] == "TEXT" and not text_icon(p))
        has_shape = any(p["type"] in {"VECTOR", "BOOLEAN_OPERATION"} for p in parts)
        # A number on an icon is its badge.
        if any(not (has_shape and text.strip("+").isdigit()) for text in texts):
            return False
        return any(visible(p.get("fills")) or visible(p.get("strokes")) for p in parts)

    def _add_text(self, node: Node, box: Box) -> None:
        style = node.get("style") or node
        text = one_line(node.get("characters", ""))
        size = style.get("fontSize", 16) / self._scale
        # A text box may be far wider than its text.
        if ink := node.get("absoluteRenderBounds"):
            drawn = self._box({"absoluteBoundingBox": ink})
            box = Box(drawn.left, box.top, drawn.right, box.bottom)
        if (
            text
            and box.height < 3 * size
            and not ("\n" in node["characters"].strip() and size >= 24)
        ):
            self._pieces.append(Piece("text", box, text, size, source=[node]))

    def _paint(self, node: Node) -> None:
        """Notes a background, and forgets what it hides or a scrim dims."""
        paints = visible(node.get("fills"))
        if not paints:
            return
        box, paint = self._box(node), paints[-1]
        opacity = (
            node.get("opacity", 1) * paint.get("opacity", 1) * paint.get("color", {}).get("a", 1)
        )
        self._papers.append((box, _color(node) if opacity > 0.95 else ""))
        is_scrim = opacity >= 0.15 and (box & self._screen).area > 0.8 * self._screen.area
        if paint["type"] in {"SOLID", "IMAGE"} and (is_scrim or opacity > 0.95):
            self._pieces = [
                p for p in self._pieces if (p.box & box).area < 0.95 * p.box.area or not p.box.area
            ]

    def _clustered(self) -> list[Piece]:
        """Joins loose shapes that touch, and keeps the fields that hold a hint."""
        graphics: list[Piece] = []
        for piece in (p for p in self._pieces if p.kind == "graphic"):
            near = [g for g in graphics if _belong_together(g.box, piece.box)]
            graphics = [g for g in graphics if not any(g is n for n in near)]
            box = Box.around(p.box for p in (*near, piece))
            graphics.append(
                Piece("graphic", box, source=[n for p in (*near, piece) for n in p.source])
            )
        # Dashes and dots are progress marks and dividers.
        graphics = [
            g
            for g in graphics
            if max(g.box.width, g.box.height) >= 10
            and (g.box.height >= 8 or len(g.source) > 1 or g.box.width < 22)
        ]
        texts = [piece for piece in self._pieces if piece.kind == "text"]
        fields: list[Piece] = []
        for frame in (p for p in self._pieces if p.kind == "field"):
            inside = [text for text in texts if frame.box.holds_centre_of(text.box)]
            if (
                len(inside) == 1
                and inside[0].font_size <= 18
                and not any(f.text == inside[0].text for f in fields)
            ):
                fields.append(replace(inside[0], kind="field"))
        plates = [
            g
            for g in graphics
            if any(
                g.box.holds_centre_of(t.box) and len(t.text) > 1 and g.box.area > t.box.area
                for t in texts
            )
        ]
        return [g for g in graphics if not any(g is p for p in plates)] + texts + fields

    def _is_on_plate(self, piece: Piece) -> bool:
        under = [box for box, _ in self._papers if box.holds_centre_of(piece.box)]
        under += [
            p.box
            for p in self._pieces
            if piece.kind == "text" and p.kind == "graphic" and p.box.holds_centre_of(piece.box)
        ]
        return bool(under) and under[-1].width < 0.9 * self._screen.width

    def _element(self, piece: Piece, role: str | None, leads: bool) -> Element:
        nodes: Sequence[Node] = piece.source
        token = role or name_icon(nodes, self._components, leads, self._sight.icons)
        parts = [part for node in nodes for part in descendants(node)]
        painted = [part for part in parts if _color(part)]
        # On a plate of its own, an icon's colour says nothing about the bar's contrast.
        colors = {_color(part) for part in painted if part["type"] != "FRAME"}
        color = colors.pop() if len(colors) == 1 and not self._is_on_plate(piece) else ""
        ids = tuple(str(node["id"]) for node in nodes if "id" in node)
        box = piece.box.scaled(self._scale)
        return Element(token, piece.text, box=box, color=color, layer_ids=ids)


def _belong_together(first: Box, second: Box) -> bool:
    both = Box.around([first, second])
    gap = 4 if max(min(first.width, first.height), min(second.width, second.height)) < 8 else -2
    touch = (first.grown(gap, gap) & second).area > 0 or first.holds_centre_of(second)
    return touch and max(both.width, both.height) <= _LARGEST_ICON


def _color(node: Node) -> str:
    paints = visible(node.get("fills")) or visible(node.get("strokes"))
    color = paints[-1].get("color") if paints else None
    return hex_color(255 * color[channel] for channel in "rgb") if color else ""
