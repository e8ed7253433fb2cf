"""Exact nearest neighbours among structures that come and go."""

from collections.abc import Collection, Iterator
from itertools import groupby

import numpy as np

from barsmith_models.bars.bar import Structure
from barsmith_models.patterns.index import highest
from barsmith_models.sequences.model import SequenceModel
from barsmith_models.text_encoder import Vector

_BATCH = 512
_ALWAYS_SCANNED = 4096  # rows; a tree of fewer is no quicker
_SCANNED_SHARE = 1 / 16


class _Tree:
    """A k-d tree along the vectors' principal axes, few of which hold most of the distance."""

    def __init__(self, vectors: Vector) -> None:
        from scipy.spatial import KDTree  # slow to import, and only large libraries need it

        self._axes = np.linalg.eigh(np.cov(vectors.T))[1][:, ::-1].copy()
        self._tree = KDTree(vectors @ self._axes, leafsize=32, balanced_tree=False)

    def nearest(self, query: Vector, count: int) -> list[int]:
        count = min(count, self._tree.n)
        return list(np.atleast_1d(self._tree.query(query @ self._axes, count)[1]).tolist())


class Neighbours:
    """The older rows are in a tree, and the newer are scanned."""

    def __init__(self, model: SequenceModel) -> None:
        self._model = model
        self._structures: list[Structure] = []
        self._vectors: Vector = np.empty((0, len(model.embed(()))), np.float32)
        self._row_of: dict[Structure, int] = {}
        """Any other row was discarded, and stays until the tree is next built."""
        self._tree: _Tree | None = None
        self._in_tree = 0

    def __getitem__(self, structure: Structure) -> Vector:
        vector: Vector = self._vectors[self._row_of[structure]].copy()
        return vector

    def add(self, structures: Collection[Structure]) -> None:
        new = sorted((s for s in structures if s not in self._row_of), key=len)
        count = len(self._structures) + len(new)
        if count > len(self._vectors):
            self._vectors = np.resize(self._vectors, (count + count // 8, self._vectors.shape[1]))
        for batch in _batches(new):
            start = len(self._structures)
            self._vectors[start : start + len(batch)] = self._model.embed_alike(batch)
            self._row_of.update(zip(batch, range(start, count), strict=False))
            self._structures += batch

    def discard(self, structure: Structure) -> None:
        self._row_of.pop(structure, None)

    def nearest(self, query: Vector, limit: int) -> dict[Structure, float]:
        """With their cosine similarity."""
        total = len(self._structures)
        untidy = (total - self._in_tree) + (total - len(self._row_of))
        if untidy > max(_ALWAYS_SCANNED, _SCANNED_SHARE * total):
            self._rebuild()
        wanted = limit
        while len(rows := self._nearest_rows(query, wanted)) < min(limit, len(self._row_of)):
            wanted *= 4  # discarded rows took their places
        similarities = (self._vectors[rows[:limit]] @ query).tolist()
        return {self._structures[r]: min(1, s) for r, s in zip(rows, similarities, strict=False)}

    def _nearest_rows(self, query: Vector, count: int) -> list[int]:
        """Of the `count` nearest, those not discarded."""
        scanned = self._vectors[self._in_tree : len(self._structures)] @ query
        rows = (highest(scanned, count) + self._in_tree).tolist()
        if self._tree:
            rows += self._tree.nearest(query, count)
            rows = [rows[place] for place in highest(self._vectors[rows] @ query, count).tolist()]
        return [row for row in rows if self._row_of.get(self._structures[row]) == row]

    def _rebuild(self) -> None:
        self._structures = list(self._row_of)
        self._vectors = self._vectors[list(self._row_of.values())]
        self._row_of = {structure: row for row, structure in enumerate(self._structures)}
        self._tree = _Tree(self._vectors) if len(self._vectors) > _ALWAYS_SCANNED else None
        self._in_tree = len(self._vectors) if self._tree else 0


def _batches(structures: list[Structure]) -> Iterator[list[Structure]]:
    for _, group in groupby(structures, len):
        alike = list(group)
        yield from (alike[start : start + _BATCH] for start in range(0, len(alike), _BATCH))
