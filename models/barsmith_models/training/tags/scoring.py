"""Per-tag outcomes, and the figures that sum them up."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from barsmith_models.tags.fitting import Flags
from barsmith_models.training.report import Figure

_RESAMPLES = 500


class Outcome(NamedTuple):
    tag: str
    groups: Sequence[str]
    has_tag: Flags
    said: Flags


class Scoreboard:
    def __init__(self) -> None:
        self._outcomes: dict[str, list[Outcome]] = defaultdict(list)

    def add(self, method: str, outcome: Outcome) -> None:
        if outcome.has_tag.any() and not outcome.has_tag.all():
            self._outcomes[method].append(outcome)

    def accuracies(self, title: str, tags: Collection[str]) -> Iterator[Figure]:
        """As with equally many negatives as positives, averaged over tags, which it counts."""
        for method, outcomes in self._outcomes.items():
            if chosen := [outcome for outcome in outcomes if outcome.tag in tags]:
                hit, miss, false_alarm, passed = _tallies(chosen)
                with np.errstate(invalid="ignore"):  # a resample may have no design with a tag
                    each = (hit / (hit + miss) + passed / (passed + false_alarm)) / 2
                yield _figure(f"{title}, {method}", np.nanmean(each, 0), len(chosen))

    def precisions(self) -> Iterator[Figure]:
        """Over all tags together."""
        for method, outcomes in self._outcomes.items():
            hit, miss, false_alarm, _ = _tallies(outcomes).sum(1)
            for name, total in (("precision", hit + false_alarm), ("recall", hit + miss)):
                yield _figure(f"{method}, {name}", hit / np.maximum(total, 1), int(total[0]))


def _tallies(outcomes: Sequence[Outcome]) -> NDArray[np.float64]:
    """(hits, misses, false alarms, right refusals; outcomes; the data and then its resamples)"""
    names = sorted({group for outcome in outcomes for group in outcome.groups})
    number = {name: i for i, name in enumerate(names)}
    chances = np.full(len(names), 1 / len(names))
    draws = np.random.default_rng(0).multinomial(len(names), chances, _RESAMPLES)
    weights = np.vstack([np.ones(len(names)), draws]).T  # (groups, resamples)
    tallies = []
    for _, groups, has, said in outcomes:
        rows = np.array([number[group] for group in groups])
        cells = (has & said, has & ~said, ~has & said, ~has & ~said)
        tallies.append([np.bincount(rows, cell, len(names)) @ weights for cell in cells])
    return np.array(tallies).swapaxes(0, 1)


def _figure(name: str, values: NDArray[np.float64], count: int) -> Figure:
    low, high = np.nanpercentile(values[1:], [2.5, 97.5])
    return Figure(name, values[0], low, high, count)
