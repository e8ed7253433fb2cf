"""A binary classifier for each tag, which works with whichever views a design has."""

import io
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from itertools import combinations

import numpy as np

from barsmith_models import limits
from barsmith_models.tags.features import STARTS, TAGS, VIEWS, WIDTH, WORDS, Sparse
from barsmith_models.text_encoder import Vector

FILE_NAME = "tags.npz"
THRESHOLD = 0.5
# Tags often repeat what the image shows, and no data here has both to say how often.
_TAGS_SHARE = 0.5
COMBINATIONS = [set(c) for size in (3, 2, 1) for c in combinations(VIEWS, size)]


@dataclass(frozen=True)
class Classifier:
    weights: Vector
    """One for each feature of every view."""
    mixes: Vector
    """For each of `COMBINATIONS`, what turns the views' scores into calibrated log-odds: a factor
    for each view, and then a bias. A row is NaN where no examples had those views."""

    def mix(self, views: Collection[int]) -> Vector | None:
        """For as many of these views as it can use."""
        for combination, mix in zip(COMBINATIONS, self.mixes, strict=True):
            if combination <= set(views) and not np.isnan(mix[-1]):
                return np.asarray(mix)
        return None

    def uses(self, view: int) -> bool:
        return self.mix([view]) is not None

    def score(self, features: Sparse) -> float:
        return float(self.weights[features.columns] @ features.values)

    def log_odds(self, views: Mapping[int, Sparse]) -> float | None:
        if (mix := self.mix(views)) is None:
            return None
        return float(mix[-1] + sum(mix[view] * self.score(views[view]) for view in views))


def fuse(screens: Classifier, tags: Classifier, neutral: float) -> Classifier:
    """Joins two that learned apart.

    `neutral` is the log-odds that `tags` gives a typical design without the tag. Only what lies
    beyond that is evidence, so an owner's unrelated tags do not count against what the image shows.
    """
    start, alone = STARTS[TAGS], tags.mixes[COMBINATIONS.index({TAGS})]
    evidence = _TAGS_SHARE * (alone - np.array([0, 0, 0, neutral], np.float32))
    mixes = screens.mixes.copy()
    for row, views in enumerate(COMBINATIONS):
        if TAGS in views:
            rest = views - {TAGS}
            mixes[row] = screens.mixes[COMBINATIONS.index(rest)] + evidence if rest else alone
    return Classifier(np.r_[screens.weights[:start], tags.weights[start:]], mixes)


def words_as_tags(screens: Classifier) -> Classifier:
    """Reads a design's tags as it would the words on a screen. The two have the same features."""
    words, start = screens.weights[STARTS[WORDS] : STARTS[TAGS]], STARTS[TAGS]
    factor, bias = screens.mixes[COMBINATIONS.index({WORDS})][[WORDS, -1]]
    mixes = np.full_like(screens.mixes, np.nan)
    mixes[COMBINATIONS.index({TAGS})] = 0, 0, factor, bias
    return Classifier(np.r_[np.zeros(start, np.float32), words], mixes)


def probability(log_odds: float) -> float:
    return float(0.5 + 0.5 * np.tanh(log_odds / 2))


def pack(classifiers: Mapping[str, Classifier]) -> bytes:
    packed, each = io.BytesIO(), classifiers.values()
    np.savez_compressed(
        packed,
        names=list(classifiers),
        weights=np.array([classifier.weights for classifier in each], np.float16),
        mixes=np.array([classifier.mixes for classifier in each], np.float32),
    )
    return packed.getvalue()


def unpack(packed: bytes) -> dict[str, Classifier]:
    with np.load(io.BytesIO(packed)) as stored:
        size = sum(member.file_size for member in stored.zip.infolist())
        limits.require_within(limits.FILE_BYTES, size, "bytes of classifiers")
        names = list(map(str, stored["names"]))
        weights = stored["weights"].astype(np.float32).reshape(len(names), WIDTH)
        mixes = (
            stored["mixes"]
            .astype(np.float32)
            .reshape(len(names), len(COMBINATIONS), len(VIEWS) + 1)
        )
        return dict(zip(names, map(Classifier, weights, mixes), strict=True))
