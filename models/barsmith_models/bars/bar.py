from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum

from barsmith_models.bars.geometry import Box

Structure = tuple[str, ...]
"""A bar's tokens, left to right, without its text."""

PHONE_WIDTH = 360


class Variant(StrEnum):
    SMALL = "small"
    CENTERED = "centered"
    MEDIUM = "medium"
    LARGE = "large"
    SEARCH = "search"


@dataclass(frozen=True, slots=True)
class Element:
    token: str
    text: str = ""
    label: str | None = None
    """What a screen reader says. Empty if there is nothing; None if the source cannot tell."""
    box: Box | None = None
    tappable: bool = False
    """Whether `box` is the element's touch target, and not just its outline."""
    color: str = ""
    line: int = 0
    layer_ids: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Style:
    variant: Variant = Variant.SMALL
    dark: bool = False
    right_to_left: bool = False
    width: int = PHONE_WIDTH
    """In dp."""
    background: str = ""
    """`#rrggbb`, as all colours are; empty for the theme's."""
    foreground: str = ""


@dataclass(frozen=True, slots=True)
class Bar:
    elements: tuple[Element, ...] = ()
    overflow: tuple[str, ...] = ()
    """The items of the overflow menu."""
    style: Style = Style()
    navigation_known: bool = True
    """False where the source does not show the first icon, as a menu file does not."""
    name: str = ""
    """Of the frame, function or screen that it tops."""
    page_text: str = ""
    box: Box | None = None
    pixels_per_dp: float = 1
    line: int = 0
    silenced: frozenset[str] = frozenset()
    """The review rules that its source turns off."""

    @classmethod
    def of(cls, tokens: Iterable[str]) -> "Bar":
        return cls(tuple(map(Element, tokens)))

    @property
    def structure(self) -> Structure:
        return tuple([element.token for element in self.elements])

    @property
    def title(self) -> str:
        return next((element.text for element in self.elements if element.token == "title"), "")


def contains_in_order(structure: Iterable[str], wanted: Iterable[str]) -> bool:
    remaining = iter(structure)
    return all(token in remaining for token in wanted)
