"""Groups distinct structures into named patterns."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from barsmith_models.bars.bar import Structure
from barsmith_models.errors import InvalidInputError
from barsmith_models.patterns.naming import name_clusters
from barsmith_models.text_encoder import Vector

METHODS = ("kmeans", "gmm", "birch", "spectral")
# Spectral clustering compares every pair, so only the commonest structures shape the clusters.
_MOST_FITTED = 2000


@dataclass(frozen=True)
class Cluster:
    name: str
    structures: list[Structure]
    """The commonest first."""


def cluster(
    weights: Mapping[Structure, int],
    embeddings: Mapping[Structure, Vector],
    method: str,
    count: int,
    seed: int = 0,
) -> list[Cluster]:
    """At most `count` clusters, the heaviest first. By default, ten from K-means."""
    method, count = method or "kmeans", count or 10
    if method not in METHODS:
        raise InvalidInputError(f"unknown method {method[:20]!r}: choose from {', '.join(METHODS)}")
    structures = sorted(weights, key=lambda structure: (-weights[structure], structure))
    points = np.array([embeddings[structure] for structure in structures], np.float64)
    fitted = points[:_MOST_FITTED]
    labels = np.arange(len(fitted))
    if len(fitted) > count:
        labels = fit_clusters(
            fitted, [weights[s] for s in structures[:_MOST_FITTED]], method, count, seed
        )
    rest = (labels[(fitted @ point).argmax()] for point in points[_MOST_FITTED:])

    groups: dict[int, dict[Structure, int]] = {}
    for structure, label in zip(structures, [*labels, *rest], strict=True):
        groups.setdefault(label, {})[structure] = weights[structure]
    by_weight = sorted(groups.values(), key=lambda group: -sum(group.values()))
    names = name_clusters(by_weight)
    return [Cluster(name, list(group)) for name, group in zip(names, by_weight, strict=True)]


def fit_clusters(
    points: NDArray[np.float64], weights: list[int] | None, method: str, count: int, seed: int
) -> NDArray[np.int64]:
    """K-means weighs each structure; the other methods see each once."""
    from sklearn import cluster, mixture  # slow to import

    if method == "kmeans":
        model = cluster.KMeans(count, n_init=20, random_state=seed)
        return np.asarray(model.fit_predict(points, sample_weight=weights))
    models = {
        "gmm": mixture.GaussianMixture(count, covariance_type="diag", random_state=seed),
        "birch": cluster.Birch(n_clusters=count, threshold=0.05),
        "spectral": cluster.SpectralClustering(count, gamma=3, random_state=seed),
    }
    return np.asarray(models[method].fit_predict(points))


def flatten(embeddings: Sequence[Vector]) -> NDArray[np.float64]:
    """Places on a unit square, along the two directions in which the embeddings vary most."""
    centred = np.array(embeddings, np.float64) - np.mean(embeddings, axis=0)
    places = np.zeros((len(centred), 2))
    directions = np.linalg.svd(centred, full_matrices=False)[2][:2]
    places[:, : len(directions)] = centred @ directions.T
    middle, span = (places.min(0) + places.max(0)) / 2, np.ptp(places, axis=0)
    return np.asarray(0.5 + (places - middle) / np.maximum(span, 1e-6))
