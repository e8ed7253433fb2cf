"""Scores the icon classifier's answers."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from barsmith_models.bars.vocabulary import ICONS
from barsmith_models.training.report import Figure, hit_rates

_COMMON = 10  # real crops
_RESAMPLES = 2000


class Answer(NamedTuple):
    owner: str
    """The app or the icon set."""
    truth: str
    given: str


def common_classes(tokens: Iterable[str]) -> set[str]:
    """`other` counts as a class here."""
    return {token for token, count in Counter(tokens).items() if count >= _COMMON} - {"logo"}


def crop_figures(answers: Iterable[Answer], common: Collection[str], how: str = "") -> list[Figure]:
    icons = [answer for answer in answers if answer.truth != "logo"]
    return [
        *hit_rates((f"Icon right{how}", a.owner, a.given == a.truth) for a in icons),
        *class_mean(f"Mean of common classes{how}", [a for a in icons if a.truth in common]),
        *hit_rates(_other_outcomes(icons, how)),
    ]


def set_figures(answers: Sequence[Answer], common: Collection[str]) -> list[Figure]:
    how, rare = ", on unseen icon sets", {*ICONS} - {*common}
    return [
        *class_mean(f"Mean of rare classes{how}", [a for a in answers if a.truth in rare]),
        *hit_rates(_other_outcomes(answers, how)),
    ]


def class_mean(name: str, answers: Sequence[Answer]) -> list[Figure]:
    """Each class that occurs counts the same. The interval resamples owners."""
    if not answers:
        return []
    owners = np.unique([answer.owner for answer in answers], return_inverse=True)[1]
    classes = np.unique([answer.truth for answer in answers], return_inverse=True)[1]
    hits, counts = np.zeros((2, owners.max() + 1, classes.max() + 1))
    np.add.at(hits, (owners, classes), [answer.given == answer.truth for answer in answers])
    np.add.at(counts, (owners, classes), 1)
    evenly = np.full(len(hits), 1 / len(hits))
    draws = np.random.default_rng(0).multinomial(len(hits), evenly, _RESAMPLES)
    with np.errstate(invalid="ignore"):  # a draw may lack a class
        low, high = np.percentile(np.nanmean(draws @ hits / (draws @ counts), 1), [2.5, 97.5])
    return [Figure(name, (hits.sum(0) / counts.sum(0)).mean(), low, high, len(answers))]


def _other_outcomes(answers: Iterable[Answer], how: str) -> Iterator[tuple[str, str, bool]]:
    for owner, truth, given in answers:
        if truth == "other":
            yield f"Unknown icon called `other`{how}", owner, given == "other"
        if given == "other":
            yield f"Answer `other` right{how}", owner, truth == "other"
