"""Exact nearest neighbours among structures that come and go."""

from collections.abc import Collection, Iterator
from itertools import groupby

import numpy as np

from barsmith_models.bars.bar import Structure
from barsmith_models.patterns.index import highest
from barsmith_models.sequences.model import SequenceModel
from barsmith_models.text_encoder import Vector

_BATCH = 512
_AXES = 14
_BLOCK = 256
_ROUNDING = 1e-5


class Neighbours:
    """A search scans short sketches of the vectors, which bound their similarity from above.

    Only the few rows whose bound could beat the best found are then compared in full.
    """

    def __init__(self, model: SequenceModel) -> None:
        self._model = model
        self._row_of: dict[Structure, int] = {}
        self._structures: list[Structure] = []
        self._vectors: Vector = np.empty((0, len(model.embed(()))), np.float32)
        self._axes: Vector = np.eye(self._vectors.shape[1], dtype=np.float32)
        self._sketches = self._sketch(self._vectors)

    def __getitem__(self, structure: Structure) -> Vector:
        vector: Vector = self._vectors[self._row_of[structure]].copy()
        return vector

    def add(self, structures: Collection[Structure]) -> None:
        new = sorted((s for s in structures if s not in self._row_of), key=len)
        if not new:
            return
        start, end = len(self._structures), len(self._structures) + len(new)
        vectors = np.concatenate([self._model.embed_alike(batch) for batch in _batches(new)])
        if end <= len(self._vectors):
            self._vectors[start:end], self._sketches[:, start:end] = vectors, self._sketch(vectors)
        else:
            # Any axes give the right answer, and the principal ones the closest bounds.
            held = np.concatenate([self._vectors[:start], vectors])
            self._axes = np.linalg.eigh(held.T @ held)[1][:, ::-1].copy()
            self._vectors = np.pad(held, ((0, end // 4), (0, 0)))
            self._sketches = self._sketch(self._vectors)
        self._row_of.update(zip(new, range(start, end), strict=True))
        self._structures += new

    def discard(self, structure: Structure) -> None:
        if (row := self._row_of.pop(structure, None)) is not None:
            last = self._structures.pop()
            if last != structure:
                self._structures[row], self._row_of[last] = last, row
                self._vectors[row] = self._vectors[len(self._structures)]
                self._sketches[:, row] = self._sketches[:, len(self._structures)]

    def nearest(self, query: Vector, limit: int) -> dict[Structure, float]:
        """With their cosine similarity."""
        bounds = self._sketch(query[None])[:, 0] @ self._sketches[:, : len(self._structures)]
        rows = np.flatnonzero(bounds >= self._floor(query, bounds, limit) - _ROUNDING)
        similarities = self._vectors[rows] @ query
        best = highest(similarities, limit).tolist()
        return {self._structures[rows[i]]: min(1, similarities.item(i)) for i in best}

    def _floor(self, query: Vector, bounds: Vector, limit: int) -> float:
        """A similarity that `limit` rows reach, judged from the most promising of each block."""
        blocks = bounds[: len(bounds) // _BLOCK * _BLOCK].reshape(-1, _BLOCK)
        if len(blocks) < limit:
            return -1
        rows = blocks.argmax(1) + _BLOCK * np.arange(len(blocks))
        promising = rows[highest(bounds[rows], 4 * limit)]
        return float(np.sort(self._vectors[promising] @ query)[-limit])

    def _sketch(self, vectors: Vector) -> Vector:
        """A column for each: where it lies on the first axes, and the length of the rest."""
        turned = self._axes.T @ vectors.T
        return np.concatenate([turned[:_AXES], np.linalg.norm(turned[_AXES:], axis=0)[None]])


def _batches(structures: list[Structure]) -> Iterator[list[Structure]]:
    for _, group in groupby(structures, len):
        alike = list(group)
        yield from (alike[start : start + _BATCH] for start in range(0, len(alike), _BATCH))
