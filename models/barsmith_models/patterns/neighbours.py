"""Exact nearest neighbours among structures that come and go."""

from collections.abc import Collection

import numpy as np

from barsmith_models.bars.bar import Structure
from barsmith_models.sequences.model import SequenceModel
from barsmith_models.text_encoder import Vector


class Neighbours:
    def __init__(self, model: SequenceModel) -> None:
        self._model = model
        self._row_of: dict[Structure, int] = {}
        self._structures: list[Structure] = []
        self._vectors: Vector = np.empty((0, len(model.embed(()))), np.float32)

    def __getitem__(self, structure: Structure) -> Vector:
        vector: Vector = self._vectors[self._row_of[structure]].copy()
        return vector

    def add(self, structures: Collection[Structure]) -> None:
        new = [structure for structure in structures if structure not in self._row_of]
        count = len(self._structures) + len(new)
        if count > len(self._vectors):
            self._vectors = np.resize(self._vectors, (count + count // 4, self._vectors.shape[1]))
        for row, structure in enumerate(new, len(self._structures)):
            self._row_of[structure] = row
            self._vectors[row] = self._model.embed(structure)
        self._structures += new

    def discard(self, structure: Structure) -> None:
        if (row := self._row_of.pop(structure, None)) is not None:
            last = self._structures.pop()
            if last != structure:
                self._structures[row], self._row_of[last] = last, row
                self._vectors[row] = self._vectors[len(self._structures)]

    def nearest(self, query: Vector, limit: int) -> dict[Structure, float]:
        """With their cosine similarity."""
        similarities = self._vectors[: len(self._structures)] @ query
        best = (
            np.argpartition(-similarities, limit)[:limit]
            if limit < len(similarities)
            else range(len(similarities))
        )
        return {self._structures[row]: min(1, float(similarities[row])) for row in best}
