"""How well embedded bars cluster: on their own, and against labels."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from sklearn import metrics

from barsmith_models.bars.bar import Structure
from barsmith_models.patterns.clustering import METHODS, fit_clusters
from barsmith_models.patterns.corpus import RealBar
from barsmith_models.text_encoder import Vector
from barsmith_models.training.evaluation.rows import fold_of
from barsmith_models.training.report import Figure

_GROUPS = 20  # of apps, left out in turn for the intervals
_T_95 = 2.09

Numbers = NDArray[np.int64]


@dataclass(frozen=True)
class Clustering:
    bars: Sequence[RealBar]
    points: NDArray[np.float64]
    clusters: Numbers

    def figures(self, labels: Mapping[str, str]) -> Iterator[Figure]:
        """`labels` are by the bars' `source`, and may be of only some of them."""
        groups = np.array([fold_of(real.app, _GROUPS) for real in self.bars])
        whole = self._scores(np.arange(len(self.bars)), labels)
        parts = [self._scores(np.flatnonzero(groups != g), labels) for g in np.unique(groups)]
        for name, (value, count) in whole.items():
            # The jackknife. Resampling would repeat bars, and duplicates inflate these scores.
            others = [part[name][0] for part in parts if name in part] or [value]
            margin = _T_95 * float(np.sqrt((len(others) - 1) * np.var(others)))
            yield Figure(name, value, value - margin, value + margin, count)

    def _scores(self, rows: Numbers, labels: Mapping[str, str]) -> dict[str, tuple[float, int]]:
        distinct: Numbers = np.array([*{self.bars[r].bar.structure: r for r in rows}.values()])
        internal = {
            "Silhouette": (metrics.silhouette_score, rows),
            "Silhouette, distinct": (metrics.silhouette_score, distinct),
            "Calinski-Harabasz": (metrics.calinski_harabasz_score, rows),
            "Davies-Bouldin": (metrics.davies_bouldin_score, rows),
        }
        scores = {
            name: (float(score(self.points[scored], self.clusters[scored])), len(scored))
            for name, (score, scored) in internal.items()
            if 1 < len(set(self.clusters[scored])) < len(scored)
        }
        labelled = [row for row in rows if self.bars[row].source in labels]
        if len(labelled) > 1:
            found = agreement(
                [labels[self.bars[r].source] for r in labelled], self.clusters[labelled]
            )
            scores |= {name: (value, len(labelled)) for name, value in found.items()}
        return scores


def agreement(labels: Sequence[str], clusters: Numbers) -> dict[str, float]:
    """All but purity count pairs of bars, by whether they share a label and share a cluster."""
    (apart, joined), (parted, together) = metrics.pair_confusion_matrix(labels, clusters)
    wrong = joined + parted
    return {
        "Jaccard": together / max(1, together + wrong),
        "Fowlkes-Mallows": metrics.fowlkes_mallows_score(labels, clusters),
        "Purity": metrics.cluster.contingency_matrix(labels, clusters).max(0).sum() / len(labels),
        "Rand": (together + apart) / (together + apart + wrong),
        "F-1": 2 * together / max(1, 2 * together + wrong),
    }


def clusterings(
    bars: Sequence[RealBar], embed: Callable[[Structure], Vector], count: int, seed: int
) -> dict[str, Clustering]:
    """By each method, of every bar, duplicates included. Empty if too few of them differ."""
    if len({real.bar.structure for real in bars}) <= count:
        return {}
    points = np.array([embed(real.bar.structure) for real in bars], np.float64)
    return {
        method: Clustering(bars, points, fit_clusters(points, None, method, count, seed))
        for method in METHODS
    }


def shuffled(clustering: Clustering, seed: int) -> Clustering:
    """Clusters of the same sizes, drawn by chance."""
    clusters = np.random.default_rng(seed).permutation(clustering.clusters)
    return Clustering(clustering.bars, clustering.points, clusters)
