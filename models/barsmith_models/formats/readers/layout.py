"""Picks the bar out of placed pieces. Figma frames and view hierarchies both come down to this."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal

from barsmith_models import limits
from barsmith_models.bars.bar import Bar, Element, Style, Variant
from barsmith_models.bars.geometry import Box
from barsmith_models.bars.grammar import navigation_of

# All lengths here are in dp.
LOWEST_BAR = 170
_LOWEST_ROW = 118
_ROW_REACH = 17
_MOST_PIECES = 400
_CLOCK = re.compile(r"\d{1,2}[:.]\d\d( ?[ap]m)?", re.IGNORECASE)
_COMMANDS = re.compile(
    r"(cancel|close|back|done|save|skip|edit|next|add|clear|reset|apply|post|send|select)\b",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Piece:
    kind: Literal["text", "graphic", "field"]
    box: Box
    text: str = ""
    font_size: float = 0
    tappable: bool = False
    source: Any = None
    """The reader's own record of it."""


def top_row(pieces: Sequence[Piece], width: float) -> list[Piece]:
    """The highest row under the status bar that looks like a bar, from left to right."""
    clocks = [p for p in pieces if p.box.centre_y < 42 and _CLOCK.fullmatch(p.text)]
    status_end = max((clock.box.centre_y + 10 for clock in clocks), default=0)
    pieces = sorted(
        (p for p in pieces if p.box.centre_y > status_end), key=lambda p: p.box.centre_y
    )
    del pieces[_MOST_PIECES:]
    for anchor in pieces:
        if anchor.box.centre_y > _LOWEST_ROW:
            break
        if _can_anchor(anchor, width):
            near = [p for p in pieces if abs(p.box.centre_y - anchor.box.centre_y) <= _ROW_REACH]
            middle = sorted(p.box.centre_y for p in near)[len(near) // 2]
            row = _without_subtitles(
                [p for p in pieces if abs(p.box.centre_y - middle) <= _ROW_REACH]
            )
            return sorted(row + _large_title(row, pieces, middle), key=lambda p: p.box.centre_x)
    return []


def roles(row: Sequence[Piece], width: float) -> list[str | None]:
    """`title`, `button` or `field` for each piece, and None for a graphic."""
    titles = [p for p in row if p.kind == "text" and not _is_button(p, row, width)]
    title = max(titles, key=lambda piece: piece.font_size, default=None)
    return [
        {"field": "field", "text": "title" if piece is title else "button"}.get(piece.kind)
        for piece in row
    ]


def placed_bar(elements: Sequence[Element], width: float, pixels_per_dp: float) -> Bar:
    """A bar whose box and variant follow from where its elements are. `width` is in pixels."""
    elements = tuple(elements[: limits.BAR_ELEMENTS])
    boxes = [element.box for element in elements if element.box]
    middles = [box.centre_y for box in boxes]
    reach = 28 * pixels_per_dp
    box = Box(0, max(0, min(middles) - reach), width, max(middles) + reach)
    bar = Bar(elements, box=box, pixels_per_dp=pixels_per_dp)

    in_dp = min(max(round(width / pixels_per_dp), limits.WIDTHS[0]), limits.WIDTHS[-1])
    variant = Variant.SEARCH if "field" in bar.structure else Variant.SMALL
    title = next((element.box for element in elements if element.token == "title"), None)
    if title and variant is Variant.SMALL:
        drop = (title.centre_y - min(middles)) / pixels_per_dp
        is_central = abs(title.centre_x - width / 2) < 0.03 * width
        if drop > 30:
            variant = Variant.LARGE if drop > 56 else Variant.MEDIUM
        elif (
            is_central and title.left > (84 if navigation_of(bar.structure) else 28) * pixels_per_dp
        ):
            variant = Variant.CENTERED
    return replace(bar, style=Style(variant, width=in_dp))


def _can_anchor(piece: Piece, width: float) -> bool:
    box = piece.box
    if piece.kind == "graphic":
        at_edge = box.centre_x < 0.2 * width or box.centre_x > 0.8 * width
        return at_edge and box.height >= 10 and box.width <= 2.2 * box.height + 8
    return piece.kind == "field" or (piece.font_size <= 36 and box.centre_y < 100)


def _without_subtitles(row: Sequence[Piece]) -> list[Piece]:
    """Of texts stacked on each other, the largest stays. So do fields, but not their hints."""
    kept: list[Piece] = []
    by_rank = sorted(row, key=lambda p: (p.kind == "text", -p.font_size, p.box.top))
    for piece in by_rank:
        rivals = (k for k in kept if k.kind != "graphic" or k.box.holds_centre_of(piece.box))
        shared = (
            min(k.box.right, piece.box.right) - max(k.box.left, piece.box.left) for k in rivals
        )
        if piece.kind != "text" or max(shared, default=0) < 0.5 * piece.box.width:
            kept.append(piece)
    return kept


def _large_title(row: Sequence[Piece], pieces: Sequence[Piece], middle: float) -> list[Piece]:
    if any(piece.kind != "graphic" for piece in row):
        return []
    return [
        piece
        for piece in pieces
        if _ROW_REACH < piece.box.centre_y - middle < 76
        and piece.box.left <= 32
        and 24 <= piece.font_size <= 40
        and piece.box.height < 1.7 * piece.font_size
        and not piece.text.endswith("?")
    ][:1]


def _is_button(piece: Piece, row: Sequence[Piece], width: float) -> bool:
    box = piece.box
    if box.left > 0.58 * width:
        return True
    at_start = box.right < 0.32 * width
    has_rival = any(
        p.kind != "graphic" and 0.15 * width < p.box.left < 0.58 * width
        for p in row
        if p is not piece
    )
    commands = bool(_COMMANDS.match(piece.text)) and (piece is row[0] or row[0].box.right < 56)
    return at_start and piece.font_size < 18 and (commands or has_rival)
