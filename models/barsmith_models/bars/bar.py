from collections.abc import Iterable
from dataclasses import dataclass

from barsmith_models import limits
from barsmith_models.bars.vocabulary import resolve
from barsmith_models.errors import InvalidInputError

Structure = tuple[str, ...]
"""A bar's tokens, left to right, without its text."""


@dataclass(frozen=True, slots=True)
class Element:
    token: str
    text: str = ""


Bar = tuple[Element, ...]


def parse_bar(typed: Iterable[tuple[str, str]]) -> Bar:
    """Check the (name, text) pairs that a caller sent, and resolve synonyms to tokens."""
    elements: list[Element] = []
    for name, text in typed:
        if len(elements) == limits.BAR_ELEMENTS:
            raise InvalidInputError(f"a bar holds at most {limits.BAR_ELEMENTS} elements")
        longest = max(len(name), len(text))
        limits.require_within(limits.ELEMENT_TEXT_CHARACTERS, longest, "characters in an element")
        elements.append(Element(resolve(name), text))
    return tuple(elements)


def structure_of(bar: Bar) -> Structure:
    return tuple(element.token for element in bar)


def title_of(bar: Bar) -> str:
    return next((element.text for element in bar if element.token == "title"), "")


def contains_in_order(structure: Iterable[str], wanted: Iterable[str]) -> bool:
    remaining = iter(structure)
    return all(token in remaining for token in wanted)
