"""The numbers by which a trained network knows its tokens."""

from collections.abc import Collection, Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from barsmith_models.bars.bar import Structure
from barsmith_models.bars.vocabulary import END, VOCABULARY

Floats = NDArray[np.float32]

START = END  # one symbol bounds a bar on both sides


class Tokens:
    def __init__(self, names: Sequence[str]) -> None:
        self.names = tuple(names)
        # `other` stands in for icons added to the vocabulary since training.
        self._ids = dict.fromkeys(VOCABULARY, names.index("other"))
        self._ids |= {token: i for i, token in enumerate(names)}

    def __len__(self) -> int:
        return len(self.names)

    def __iter__(self) -> Iterator[str]:
        return iter(self.names)

    def id_of(self, token: str) -> int:
        return self._ids[token]

    def ids_of(self, prefixes: Sequence[Structure]) -> NDArray[np.int64]:
        """A row for each prefix, filled from the left with at least one START."""
        start, length = self._ids[START], max(map(len, prefixes)) + 1
        ids = self._ids.__getitem__
        return np.array([[*[start] * (length - len(p)), *map(ids, p)] for p in prefixes], np.int64)

    def mask(self, chosen: Collection[str]) -> NDArray[np.bool_]:
        return np.frombuffer(bytearray(map(chosen.__contains__, self.names)), np.bool_)
