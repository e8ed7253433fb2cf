"""CTC's prefix beam search: the likeliest sequence, summed over the columns it could use.

Taking each column's best answer instead would lose a wide element whose probability is spread
thinly over its columns.
"""

import heapq
from collections import defaultdict
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

_BEAM = 8
_NEGLIGIBLE = 0.003


@dataclass
class _Prefix:
    closed: float = 0
    """The probability of the paths that end in a blank column."""
    open: float = 0
    peaks: tuple[tuple[float, int], ...] = ()
    """Each label's strongest probability and its column, along the best path."""
    best: float = 0

    def add(self, share: float, peaks: tuple[tuple[float, int], ...], is_open: bool) -> None:
        self.open += share * is_open
        self.closed += share * (not is_open)
        if share > self.best:
            self.best, self.peaks = share, peaks


def decode(probabilities: NDArray[np.float32]) -> list[tuple[int, int]]:
    """(label, column) pairs from a row of probabilities for each column. Label 0 is the blank."""
    beam: list[tuple[tuple[int, ...], _Prefix]] = [((), _Prefix(closed=1))]
    for column, row in enumerate(probabilities.tolist()):
        grown: dict[tuple[int, ...], _Prefix] = defaultdict(_Prefix)
        likely = [(label, p) for label, p in enumerate(row) if label and p > _NEGLIGIBLE]
        for labels, prefix in beam:
            total = prefix.closed + prefix.open
            grown[labels].add(total * row[0], prefix.peaks, is_open=False)
            for label, p in likely:
                repeats = labels[-1:] == (label,)
                if repeats:
                    peaks = (*prefix.peaks[:-1], max(prefix.peaks[-1], (p, column)))
                    grown[labels].add(prefix.open * p, peaks, is_open=True)
                share = (prefix.closed if repeats else total) * p
                grown[(*labels, label)].add(share, (*prefix.peaks, (p, column)), is_open=True)
        possible = (item for item in grown.items() if item[1].best)
        beam = heapq.nlargest(_BEAM, possible, key=lambda item: item[1].closed + item[1].open)
    labels, prefix = beam[0]
    return [(label, column) for label, (_, column) in zip(labels, prefix.peaks, strict=True)]
