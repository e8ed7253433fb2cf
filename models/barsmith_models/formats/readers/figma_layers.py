"""What can be seen at the top of a Figma frame, as pieces in dp."""

import re
from collections import deque
from collections.abc import Mapping
from dataclasses import replace

from barsmith_models.bars.geometry import Box
from barsmith_models.bars.vocabulary import words
from barsmith_models.formats.readers.design_file import one_line
from barsmith_models.formats.readers.figma_nodes import (
    Node,
    box_of,
    color_of,
    descendants,
    is_picture,
    is_words,
    paints_of,
    visible,
)
from barsmith_models.formats.readers.layout import LOWEST_BAR, Piece

_STATUS_BAR = re.compile(r"status[ _-]?bar|notch|dynamic island", re.IGNORECASE)
_BAR_NAME = re.compile(r"(app|top|tool|nav|navigation|title)[ _-]?bar|header", re.IGNORECASE)
_LARGEST_ICON = 58
_WIDEST_LOGO = 220
_MOST_PIECES = 400  # an illustration has thousands, and a bar lies on top of it
_OPAQUE = 0.95


class Layers:
    def __init__(self, frame: Node, pixels_per_dp: float, components: Mapping[str, str]) -> None:
        self._origin, self._scale, self._components = box_of(frame), pixels_per_dp, components
        self.screen = self.box(frame)
        self._pieces: deque[Piece] = deque(maxlen=_MOST_PIECES)
        self._papers: list[tuple[Box, str]] = []  # bottom first; no colour for pictures
        self._paint(frame)
        self._collect_children(frame)

    def box(self, node: Node, bounds: str = "absoluteBoundingBox") -> Box:
        moved = box_of(node, bounds).moved(-self._origin.left, -self._origin.top)
        return moved.scaled(1 / self._scale)

    def pieces(self) -> list[Piece]:
        """Each one's source is the list of layers that draw it."""
        texts = [piece for piece in self._pieces if piece.kind == "text"]
        graphics = _joined([piece for piece in self._pieces if piece.kind == "graphic"])
        icons = [g for g in graphics if not _is_mark(g) and not _is_plate(g, texts)]
        fields: dict[str, Piece] = {}
        for frame in (piece for piece in self._pieces if piece.kind == "field"):
            hints = [text for text in texts if frame.box.holds_centre_of(text.box)]
            if len(hints) == 1 and hints[0].font_size <= 18:
                fields.setdefault(hints[0].text, replace(hints[0], kind="field"))
        return [*icons, *texts, *fields.values()]

    def background_of(self, row: list[Piece]) -> str:
        wide = (paper for paper in reversed(self._papers) if self._is_wide(paper[0]))
        return next((c for box, c in wide if all(box.holds_centre_of(p.box) for p in row)), "")

    def is_on_plate(self, piece: Piece) -> bool:
        """Whether it has a background of its own, such as a filled button's."""
        under = [box for box, _ in self._papers]
        if piece.kind == "text":
            under += [other.box for other in self._pieces if other.kind == "graphic"]
        nearest = next((box for box in reversed(under) if box.holds_centre_of(piece.box)), None)
        return nearest is not None and not self._is_wide(nearest)

    def _is_wide(self, box: Box) -> bool:
        return box.width > 0.9 * self.screen.width

    def _collect_children(self, node: Node) -> None:
        children = visible(node.get("children"))
        for child in reversed(children) if node.get("itemReverseZIndex") else children:
            self._collect(child)

    def _collect(self, node: Node) -> None:
        box = self.box(node)
        name = f"{node.get('name', '')} {self._components.get(node.get('componentId', ''), '')}"
        is_status_bar = _STATUS_BAR.search(name) and box.height < 64 and not _BAR_NAME.search(name)
        is_outside = box.top > LOWEST_BAR or box.left > self.screen.right or box.right < 0
        if is_status_bar or is_outside or node.get("isMask"):
            return
        if is_words(node):
            self._add_text(node, box)
        elif _is_graphic(node, box):
            self._pieces.append(Piece("graphic", box, source=[node]))
        else:
            self._paint(node)
            is_inset = 140 <= box.width < self.screen.width - 8 and 28 <= box.height <= 58
            if is_inset and paints_of(node):
                self._pieces.append(Piece("field", box, source=[node]))
            self._collect_children(node)

    def _add_text(self, node: Node, box: Box) -> None:
        characters = node.get("characters", "").strip()
        size = (node.get("style") or node).get("fontSize", 16) / self._scale
        is_paragraph = box.height >= 3 * size or ("\n" in characters and size >= 24)
        if node.get("absoluteRenderBounds"):  # a text box may be far wider than its text
            ink = self.box(node, "absoluteRenderBounds")
            box = box._replace(left=ink.left, right=ink.right)
        if characters and not is_paragraph:
            self._pieces.append(Piece("text", box, one_line(characters), size, source=[node]))

    def _paint(self, node: Node) -> None:
        """Notes a background, and forgets what it hides or a scrim dims."""
        if not (fills := visible(node.get("fills"))):
            return
        box, fill = self.box(node), fills[-1]
        opacity = (
            node.get("opacity", 1) * fill.get("opacity", 1) * fill.get("color", {}).get("a", 1)
        )
        self._papers.append((box, color_of(node) if opacity > _OPAQUE else ""))
        is_scrim = opacity >= 0.15 and (box & self.screen).area > 0.8 * self.screen.area
        if fill["type"] in {"SOLID", "IMAGE"} and (is_scrim or opacity > _OPAQUE):
            left = (p for p in self._pieces if (p.box & box).area <= 0.95 * p.box.area)
            self._pieces = deque(left, _MOST_PIECES)


def _is_graphic(node: Node, box: Box) -> bool:
    if box.height > _LARGEST_ICON or box.width > _WIDEST_LOGO:
        return False
    if box.width > _LARGEST_ICON:
        is_bare_picture = is_picture(node) and not node.get("children")
        # Higher up, a picture is a pasted status bar.
        return "logo" in words(node.get("name", "")) or (is_bare_picture and box.centre_y > 24)
    parts = list(descendants(node))
    has_shape = any(part["type"] in {"VECTOR", "BOOLEAN_OPERATION"} for part in parts)
    texts = [part.get("characters", "") for part in parts if is_words(part)]
    only_badges = all(has_shape and text.strip("+").isdigit() for text in texts)
    return only_badges and any(map(paints_of, parts))


def _joined(loose: list[Piece]) -> list[Piece]:
    """Shapes that touch are one icon: a glyph on its disc, or the overflow's three dots."""
    icons: list[Piece] = []
    for piece in loose:
        near = [icon for icon in icons if _belong_together(icon.box, piece.box)]
        icons = [icon for icon in icons if not _belong_together(icon.box, piece.box)]
        layers = [node for part in (*near, piece) for node in part.source]
        icons.append(Piece("graphic", Box.around(p.box for p in (*near, piece)), source=layers))
    return icons


def _belong_together(first: Box, second: Box) -> bool:
    both = Box.around([first, second])
    are_thin = all(min(box.width, box.height) < 8 for box in (first, second))
    gap = 4 if are_thin else -2
    touch = (first.grown(gap, gap) & second).area > 0 or first.holds_centre_of(second)
    return touch and max(both.width, both.height) <= _LARGEST_ICON


def _is_mark(graphic: Piece) -> bool:
    """A lone dot or dash, such as shows progress."""
    box = graphic.box
    is_dash = box.height < 8 and box.width >= 22 and len(graphic.source) == 1
    return is_dash or max(box.width, box.height) < 10


def _is_plate(graphic: Piece, texts: list[Piece]) -> bool:
    on_top = (text for text in texts if graphic.box.holds_centre_of(text.box))
    return any(len(text.text) > 1 and text.box.area < graphic.box.area for text in on_top)
