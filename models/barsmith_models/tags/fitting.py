"""Learns one tag's classifier from designs that have it and designs that do not."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import StratifiedGroupKFold

from barsmith_models.tags.classifier import COMBINATIONS, Classifier
from barsmith_models.tags.features import PIXELS, STARTS, VIEWS, WIDTH, WIDTHS, Sparse
from barsmith_models.text_encoder import Vector

Flags = NDArray[np.bool_]

FEWEST_EXAMPLES = 3
_FOLDS = 3
_FREEDOM = 0.5  # the inverse of the penalty on weights


@dataclass(frozen=True)
class Table:
    """Designs as rows."""

    features: sparse.csr_array
    has_view: Flags

    @classmethod
    def of(cls, designs: Sequence[Mapping[int, Sparse]]) -> "Table":
        parts = [part for views in designs for part in views.values()]
        ends = np.cumsum([sum(len(part.columns) for part in views.values()) for views in designs])
        values = np.concatenate([[], *(part.values for part in parts)])
        columns = np.concatenate([[], *(part.columns for part in parts)]).astype(np.int32)
        features = sparse.csr_array(
            (values, columns, np.r_[0, ends].astype(np.int32)), (len(designs), WIDTH)
        )
        has_view = np.array([[view in views for view in VIEWS] for views in designs], bool)
        return cls(features, has_view.reshape(-1, len(VIEWS)))

    def __add__(self, other: "Table") -> "Table":
        features = sparse.vstack([self.features, other.features], "csr")
        return Table(features, np.r_[self.has_view, other.has_view])

    def __getitem__(self, rows: Flags) -> "Table":
        return Table(self.features[rows], self.has_view[rows])

    def scores(self, weights: Vector) -> NDArray[np.float64]:
        """(designs, views)"""
        by_view = np.repeat(np.eye(len(VIEWS)), WIDTHS, axis=0) * weights[:, None]
        return np.asarray(self.features @ by_view)

    def log_odds(self, classifier: Classifier, views: Sequence[int] = VIEWS) -> NDArray[np.float64]:
        """From these views alone. NaN for a design that has none that the classifier uses."""
        scores, found = self.scores(classifier.weights), np.full(len(self.has_view), np.nan)
        for has in np.unique(self.has_view, axis=0):
            if (mix := classifier.mix([view for view in views if has[view]])) is not None:
                rows = (self.has_view == has).all(1)
                found[rows] = scores[rows] @ mix[:-1] + mix[-1]
        return found


def fit(table: Table, has_tag: Flags, groups: Sequence[object] = ()) -> Classifier:
    """All views are fitted together. Designs of one group, such as an app, resemble each other."""
    unseen = np.zeros((len(has_tag), len(VIEWS)))
    weights, offsets = [], []
    for _, rows in StratifiedGroupKFold(_FOLDS, shuffle=True, random_state=0).split(
        has_tag, has_tag, groups or range(len(has_tag))
    ):
        held_out = np.isin(np.arange(len(has_tag)), rows)
        fold_weights, offset = _regression(table[~held_out], has_tag[~held_out])
        unseen[held_out] = table[held_out].scores(fold_weights) - offset
        weights.append(fold_weights)
        offsets.append(offset)

    # Calibrated on scores of designs that were not learned from, at the tag's real frequency.
    mixes = np.full((len(COMBINATIONS), len(VIEWS) + 1), np.nan, np.float32)
    for mix, views in zip(mixes, map(sorted, COMBINATIONS), strict=True):
        rows = table.has_view[:, views].all(1)
        if min(has_tag[rows].sum(), (~has_tag[rows]).sum()) >= FEWEST_EXAMPLES:
            calibration = LogisticRegression(C=10).fit(unseen[rows][:, views], has_tag[rows])
            mix[:] = 0
            mix[views] = calibration.coef_[0]
            mix[-1] = calibration.intercept_[0] - mix[:-1] @ np.mean(offsets, 0)
    return Classifier(np.mean(weights, 0).astype(np.float32), mixes)


def _regression(table: Table, has_tag: Flags) -> tuple[Vector, NDArray[np.float64]]:
    """The weights, and each view's mean score."""
    # Screens' appearances have much in common, and it must not count against designs without one.
    has_pixels = table.has_view[:, [PIXELS]]
    pixels = table.features[:, : STARTS[PIXELS + 1]].toarray()
    pixels -= has_pixels * pixels.sum(0) / max(1, has_pixels.sum())
    features = sparse.hstack([sparse.csr_array(pixels), table.features[:, STARTS[PIXELS + 1] :]])
    regression = LogisticRegression(
        C=_FREEDOM,
        class_weight="balanced",
        solver="liblinear",
        dual=True,
        tol=0.05,
        random_state=0,
    )
    weights: Vector = regression.fit(features, has_tag).coef_[0]
    return weights, table.scores(weights).sum(0) / np.maximum(1, table.has_view.sum(0))
