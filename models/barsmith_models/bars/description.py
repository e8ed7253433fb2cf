"""What the text model is told about a bar's page."""

from typing import NamedTuple

import numpy as np

from barsmith_models.bars.bar import Bar
from barsmith_models.bars.vocabulary import words
from barsmith_models.text_encoder import Vector

_PAGE_WORDS = 40
_BACKGROUND_WEIGHT = 0.5
_CODE_WORDS = frozenset(
    """
    screen page view content top app bar topbar appbar toolbar scaffold fragment activity menu
    options actions action route ui composable impl internal layout pane frag cab frame screenshot
    img image
    """.split()  # noqa: SIM905
)


class Description(NamedTuple):
    subject: str
    background: str = ""


def page_name(identifier: str) -> str:
    """`AlbumDetailScreen` gives `album detail`."""
    return " ".join(w for w in words(identifier) if w not in _CODE_WORDS and not w.isdigit())


def describe(bar: Bar, context: str = "", page_text: str = "") -> Description:
    """Its title, with what the user says of the page or else with what the page itself does."""
    if context.strip():
        return Description(_joined(bar.title, context), first_words(page_text))
    background = first_words(page_text) or first_words(bar.page_text)
    return Description(_joined(bar.title, page_name(bar.name)), background)


def first_words(page_text: str) -> str:
    return " ".join(page_text.split(maxsplit=_PAGE_WORDS)[:_PAGE_WORDS])


def blend(subject: Vector, background: Vector) -> Vector:
    """Embedded as one text, a page's many words would drown its title."""
    mixed: Vector = subject + _BACKGROUND_WEIGHT * background
    return mixed / float(np.linalg.norm(mixed))


def _joined(*parts: str) -> str:
    return ", ".join(filter(None, map(str.strip, parts)))
