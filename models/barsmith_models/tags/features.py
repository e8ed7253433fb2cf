"""A design as numbers, from three views. Libraries store classifiers of these: see docs/tags.md."""

import zlib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from barsmith_models.image_encoder import DINOV2
from barsmith_models.tags.spelling import tag_words
from barsmith_models.text_encoder import MINILM, TextEncoder, Vector

PIXELS, WORDS, TAGS = VIEWS = range(3)
BUCKETS = 2**14
WIDTHS = (DINOV2.dimensions, MINILM.dimensions + BUCKETS, MINILM.dimensions + BUCKETS)
STARTS = (0, WIDTHS[0], WIDTHS[0] + WIDTHS[1])
WIDTH = sum(WIDTHS)

PIXEL_SCALE = 16  # about how far a screen's appearance lies from the mean of all
_MOST_LINES = 40


@dataclass(frozen=True)
class Observed:
    """What is known of a design. Any part may be missing."""

    appearance: Vector | None = None
    """The mean embedding of its screenshot's patches."""
    lines: Sequence[str] = ()
    tags: Sequence[str] = ()


class Sparse(NamedTuple):
    columns: NDArray[np.intp]
    values: Vector


class Features:
    def __init__(self, encoder: TextEncoder | None, remembered: int | None = 4096) -> None:
        """Without an encoder, only pixels have features."""
        self._encoder = encoder
        self._phrase = lru_cache(remembered)(self._read_phrase)

    def views(self, design: Observed) -> dict[int, Sparse]:
        found = {}
        if design.appearance is not None:
            scaled = design.appearance / np.float32(PIXEL_SCALE)
            found[PIXELS] = Sparse(np.arange(WIDTHS[PIXELS]), scaled)
        for view, phrases in ((WORDS, worded(design.lines)), (TAGS, design.tags)):
            if phrases and self._encoder:
                found[view] = self.of_phrases(view, phrases)
        return found

    def of_phrases(self, view: int, phrases: Iterable[str]) -> Sparse:
        """What they mean together, and which words they hold; each part at unit length."""
        meanings, buckets = zip(*(self._phrase(phrase.lower()) for phrase in phrases), strict=True)
        meaning, held = np.sum(meanings, 0), sorted(set().union(*buckets))
        columns = np.r_[: MINILM.dimensions, np.array(held, np.intp) + MINILM.dimensions]
        values = np.r_[meaning / np.linalg.norm(meaning), [max(1, len(held)) ** -0.5] * len(held)]
        return Sparse(STARTS[view] + columns, values.astype(np.float32))

    def _read_phrase(self, phrase: str) -> tuple[Vector, set[int]]:
        assert self._encoder
        buckets = {zlib.crc32(word.encode()) % BUCKETS for word in tag_words(phrase)}
        return self._encoder.embed(phrase), buckets


def worded(lines: Iterable[str]) -> list[str]:
    """Without the clock, prices and stray marks."""
    return [line for line in lines if sum(map(str.isalpha, line)) > 2][:_MOST_LINES]
