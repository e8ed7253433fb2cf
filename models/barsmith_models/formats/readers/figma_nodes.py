"""The nodes of a Figma export."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from barsmith_models.bars.color import hex_color
from barsmith_models.bars.geometry import Box
from barsmith_models.bars.names import icon_named

Node = Mapping[str, Any]

_ICON_FONT = re.compile("icon|symbols|awesome", re.IGNORECASE)
_PRIVATE_USE = re.compile("[\ue000-\uf8ff\U00100000-\U0010fffd]")
_SYMBOLS = {
    "add": "+",
    "arrow_backward": "←\N{SINGLE LEFT-POINTING ANGLE QUOTATION MARK}",
    "check": "✓",
    "close": "✕\N{MULTIPLICATION SIGN}",
    "menu": "☰",
    "more": "⋮⋯",
}
_TOKEN_OF_SYMBOL = {symbol: token for token, symbols in _SYMBOLS.items() for symbol in symbols}


def box_of(node: Node, bounds: str = "absoluteBoundingBox") -> Box:
    rectangle = node.get(bounds) or dict.fromkeys(("x", "y", "width", "height"), 0)
    return Box(0, 0, rectangle["width"], rectangle["height"]).moved(rectangle["x"], rectangle["y"])


def visible(nodes: Sequence[Node] | None) -> list[Node]:
    """Of layers or paints."""
    return [n for n in nodes or () if n.get("visible", True) and n.get("opacity", 1) > 0]


def descendants(node: Node) -> Iterator[Node]:
    stack = [node]
    while stack:
        yield (node := stack.pop())
        stack += reversed(visible(node.get("children")))


def paints_of(node: Node) -> list[Node]:
    """Its fills, or its strokes if it has none."""
    return visible(node.get("fills")) or visible(node.get("strokes"))


def color_of(node: Node) -> str:
    paints = paints_of(node)
    color = paints[-1].get("color") if paints else None
    return hex_color(255 * color[channel] for channel in "rgb") if color else ""


def is_picture(node: Node) -> bool:
    return any(paint["type"] == "IMAGE" for paint in visible(node.get("fills")))


def is_words(node: Node) -> bool:
    return node["type"] == "TEXT" and not text_icon(node)


def text_icon(node: Node) -> str | None:
    """The icon that a text layer stands for, in an icon font or as a lone symbol."""
    characters = node.get("characters", "").strip()
    # The first is the REST API's field, and the second the plugin API's.
    family = node.get("style", {}).get("fontFamily") or node.get("fontName", {}).get("family", "")
    if _ICON_FONT.search(family) or _PRIVATE_USE.fullmatch(characters):
        return icon_named(characters) or icon_named(node.get("name", "")) or "other"
    return _TOKEN_OF_SYMBOL.get(characters)
