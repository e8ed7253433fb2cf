"""The real bars, indexed by distinct structure and by what their page is about."""

import math
from collections import Counter, defaultdict
from collections.abc import Container, Iterable, Sequence
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache, reduce
from itertools import combinations
from operator import and_
from pathlib import Path

import numkong
import numpy as np
from numpy.typing import NDArray

from barsmith_models.bars.bar import Structure, contains_in_order
from barsmith_models.bars.grammar import actions_of
from barsmith_models.patterns.clustering import Cluster
from barsmith_models.patterns.corpus import RealBar, load_corpus
from barsmith_models.text_encoder import Vector

FILE_NAME = "index.npz"
NO_PATTERN = -1
PAGE_SCALE = 400
"""Page embeddings are stored as bytes; no component of one comes near 127/400."""

Rows = NDArray[np.intp]
Scores = NDArray[np.float32]

EXAMPLES = 3
_FEW = 12
_CLOSEST_PAGES = 60
_VOTE_SHARPNESS = 12
# In cosine similarity: among pages as close, a whole bar of a common kind is the better example.
_PRESENTABLE_BONUS = 0.05
_COMMON_BONUS = 0.002


@dataclass(frozen=True, eq=False)
class Group:
    """Some real bars, as rows of the corpus."""

    rows: Rows
    app_count: int


_NO_BARS = Group(np.empty(0, np.intp), 0)


class BarIndex:
    def __init__(self, folder: Path) -> None:
        self.bars = load_corpus(folder)
        with np.load(folder / FILE_NAME) as stored:
            self.sequence_version = str(stored["sequence_version"])
            self._embeddings: Scores = stored["embeddings"]
            self._pages: NDArray[np.int8] = stored["pages"]
            self._page_of_row: Rows = stored["page_of_row"]
            self._pattern_of_row: Rows = stored["pattern_of_row"]
            names: list[str] = stored["pattern_names"].tolist()

        self._whole = np.flatnonzero(self._pattern_of_row != NO_PATTERN)
        self.dimensions = self._embeddings.shape[1]
        self._rows = rows_by_structure(self.bars)
        self._structures = list(self._rows)
        self._apps = np.unique([real.app for real in self.bars], return_inverse=True)[1]
        # For each token, a bit for each structure.
        self._holding: dict[str, int] = defaultdict(int)
        for number, structure in enumerate(self._structures):
            for token in structure:
                self._holding[token] |= 1 << number
        self.embeddings = dict(zip(self._structures, self._embeddings, strict=True))
        patterns, apps = self._pattern_of_row.tolist(), self._apps.tolist()
        self._pattern_of_structure = np.array(
            [max(map(patterns.__getitem__, rows)) for rows in self._rows.values()]
        )
        self.app_counts = Counter[Structure]()
        bonus = [_PRESENTABLE_BONUS * _is_presentable(real) for real in self.bars]
        for structure, rows in self._rows.items():
            if count := len({apps[row] for row in rows if patterns[row] != NO_PATTERN}):
                self.app_counts[structure] = count
                for row in rows:
                    bonus[row] += _COMMON_BONUS * math.log1p(count)
        self._bonus = np.array(bonus, np.float32)
        self.patterns = [Cluster(name, []) for name in names]
        number_of = dict(zip(self._structures, self._pattern_of_structure, strict=True))
        for structure in sorted(self.app_counts, key=lambda s: (-self.app_counts[s], s)):
            self.patterns[number_of[structure]].structures.append(structure)
        self._held_in_order = lru_cache(4096)(self._group_holding)
        self._identical = cache(lambda structure: self._group(self._rows[structure]))

    def relevance(self, page: Vector | None) -> Scores:
        """How good an example each bar is for this page."""
        if page is None:
            return self._bonus
        return similarities_to(page, self._pages)[self._page_of_row] + self._bonus

    def identical(self, structure: Structure) -> Group:
        return self._identical(structure) if structure in self._rows else _NO_BARS

    def nearest(self, embedding: Vector, limit: int) -> dict[Structure, float]:
        """The closest structures, with their cosine similarity."""
        similarities = self._embeddings @ embedding
        rows = highest(similarities, limit).tolist()
        return {self._structures[row]: min(1, similarities.item(row)) for row in rows}

    def examples(
        self, group: Group, relevance: Scores, shown_apps: Container[str] = ()
    ) -> list[RealBar]:
        """The most relevant bars, one an app; apps in `shown_apps` only if there are no others."""
        chosen: dict[str, RealBar] = {}
        scores = relevance[group.rows]
        # The best few nearly always do, and are far quicker to rank than all.
        for count in (_FEW, len(scores)):
            ranked = [self.bars[row] for row in group.rows[highest(scores, count)].tolist()]
            for real in ranked:
                if real.app not in shown_apps:
                    chosen.setdefault(real.app, real)
                    if len(chosen) == min(EXAMPLES, group.app_count):
                        return list(chosen.values())
        return list(chosen.values()) or ranked[:1]

    def recommend(
        self, relevance: Scores, own: Sequence[tuple[int, float]] = ()
    ) -> list[tuple[int, float]]:
        """Pattern numbers and their share of the vote of the closest pages, one vote an app.

        The user's `own` pages vote too, each as a pattern number and its relevance.
        """
        # This many all but always hold enough apps, and are far quicker to rank than all.
        ranked = self._whole[highest(relevance[self._whole], 15 * _CLOSEST_PAGES)]
        first_of_app = np.sort(np.unique(self._apps[ranked], return_index=True)[1])
        voters = ranked[first_of_app[:_CLOSEST_PAGES]]
        numbers = [*self._pattern_of_row[voters], *(number for number, _ in own)]
        weights = np.exp(_VOTE_SHARPNESS * np.array([*relevance[voters], *(r for _, r in own)]))
        votes = np.bincount(numbers, weights) / weights.sum()
        return [(int(n), float(votes[n])) for n in np.argsort(-votes) if votes[n]]

    def containing(self, wanted: Structure) -> Group:
        """The bars that hold these tokens in this order."""
        holders = reduce(and_, map(self._holding.__getitem__, wanted))
        return self._held_in_order(wanted, holders) if holders else _NO_BARS

    def _group_holding(self, wanted: Structure, holders: int) -> Group:
        bits = np.frombuffer(holders.to_bytes(len(self._structures) // 8 + 1, "little"), np.uint8)
        numbers = np.unpackbits(bits, bitorder="little").nonzero()[0].tolist()
        matching = (s for n in numbers if contains_in_order(s := self._structures[n], wanted))
        return self._group(sorted(row for structure in matching for row in self._rows[structure]))

    def _group(self, rows: Iterable[int]) -> Group:
        array = np.fromiter(rows, np.intp)
        return Group(array, len(set(self._apps[array].tolist())))

    def group_of(self, structures: Iterable[Structure]) -> Group:
        """The whole bars that have any of these structures."""
        rows = (row for structure in structures for row in self._rows[structure])
        return self._group(sorted(row for row in rows if self.bars[row].bar.navigation_known))

    def nearest_pattern(self, embedding: Vector) -> int:
        similarities = self._embeddings @ embedding
        similarities[self._pattern_of_structure == NO_PATTERN] = -2
        return int(self._pattern_of_structure[similarities.argmax()])

    @cached_property
    def order_counts(self) -> dict[tuple[str, str], int]:
        """How many apps put one action before another."""
        uses = {
            (pair, real.app)
            for real in self.bars
            for pair in combinations(actions_of(real.bar.structure), 2)
        }
        return Counter(pair for pair, _ in uses)


def highest(scores: Scores, count: int) -> Rows:
    """Their places, the highest first and the earlier of two equals."""
    if count >= len(scores):
        return (-scores).argsort(kind="stable")
    [places] = (scores >= np.partition(scores, -count)[-count]).nonzero()
    return np.asarray(places[(-scores[places]).argsort(kind="stable")[:count]])


def pack_page(page: Vector) -> NDArray[np.int8]:
    return (page * PAGE_SCALE).round().clip(-127, 127).astype(np.int8)


def similarities_to(page: Vector, packed: NDArray[np.int8]) -> Scores:
    """On the bytes as they are. As floats they would push the text model out of the CPU's cache."""
    products = numkong.cdist(pack_page(page)[None], packed, metric="dot")
    return np.asarray(products, np.float32)[0] / np.float32(PAGE_SCALE**2)  # type: ignore[no-any-return]


def rows_by_structure(bars: Sequence[RealBar]) -> dict[Structure, list[int]]:
    """In order of first appearance, which is the order of the stored embeddings."""
    rows = defaultdict(list)
    for row, real in enumerate(bars):
        rows[real.bar.structure].append(row)
    return dict(rows)


def _is_presentable(real: RealBar) -> bool:
    """Whether the whole bar is known, down to its text."""
    return real.bar.navigation_known and all(
        element.token != "other" and (element.text or element.token not in {"title", "button"})
        for element in real.bar.elements
    )
