"""How well a screen's topic and kind of app are told, cross-validated by app."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import compress

import numpy as np
from numpy.typing import NDArray
from sklearn.svm import SVC
from sklearn.tree import DecisionTreeClassifier
from tqdm import tqdm

from barsmith_models.tags.classifier import fuse
from barsmith_models.tags.features import PIXELS, TAGS, VIEWS, WORDS
from barsmith_models.tags.fitting import Flags
from barsmith_models.tags.suggesting import Tagger
from barsmith_models.tags.vocabulary import CATEGORY_OF
from barsmith_models.training.report import Figure
from barsmith_models.training.tags.labelled import TOPICS, Labelled
from barsmith_models.training.tags.learning import (
    FEWEST_SCREENS,
    Side,
    Task,
    even_odds,
    tags_side,
    tasks,
)
from barsmith_models.training.tags.scoring import Scoreboard

_INPUTS: dict[str, Sequence[int]] = {
    "pixels": [PIXELS],
    "words": [WORDS],
    "other tag": [TAGS],
    "pixels and words": [PIXELS, WORDS],
    "all three": VIEWS,
}


def score_screens(
    screens: Sequence[Labelled], from_shots: Mapping[str, Side], tagger: Tagger
) -> Iterator[Figure]:
    protocol, in_use = Scoreboard(), Scoreboard()
    for task in tqdm(list(tasks(screens, tagger, FEWEST_SCREENS)), desc="Scoring screens"):
        folds = np.array([screen.fold for screen in task.designs])
        is_pictured = np.array([bool(screen.histogram) for screen in task.designs])
        scored = is_pictured & task.rivals()
        threshold = even_odds(task.has_tag)
        for blind in (True, False):
            learning, table = task.table(with_tags=False, blind=blind), task.table(blind=blind)
            odds = {method: np.full(len(folds), np.nan) for method in _INPUTS}
            for fold in np.unique(folds):
                by_sight = task.fit(learning, folds != fold)
                negatives = learning[~task.has_tag & (folds != fold)]
                side = tags_side(by_sight, negatives, from_shots.get(task.name))
                classifier = fuse(by_sight, side.classifier, side.neutral)
                for method, views in _INPUTS.items():
                    odds[method][folds == fold] = table[folds == fold].log_odds(classifier, views)
                odds["other tag"][folds == fold] += threshold - side.neutral  # it has its own scale
            if blind:
                for method, found in odds.items():
                    protocol.add(method, task.outcome(found > threshold, scored))
            else:
                seen = odds["pixels and words"]
                protocol.add("pixels and all the words", task.outcome(seen > threshold, scored))
                in_use.add("Screens at the default threshold", task.outcome(seen >= 0, is_pictured))
        for method, said in _by_histogram(task, folds, scored):
            protocol.add(method, task.outcome(said, scored))

    topics = {name for name, category in CATEGORY_OF.items() if category in TOPICS}
    yield from protocol.accuracies("Screens, topics", topics)
    yield from protocol.accuracies("Screens, apps", CATEGORY_OF.keys() - topics)
    yield from protocol.accuracies("Screens, both", CATEGORY_OF)
    yield from in_use.precisions()


def _by_histogram(
    task: Task, folds: NDArray[np.int_], scored: Flags
) -> Iterator[tuple[str, Flags]]:
    """The paper's baselines, each trained on as many negatives as positives."""
    histograms = np.array([screen.histogram for screen in compress(task.designs, scored)])
    has_tag, fold_of, rng = task.has_tag[scored], folds[scored], np.random.default_rng(0)
    for method, model in (
        ("histogram SVM", SVC()),
        ("histogram decision tree", DecisionTreeClassifier(random_state=0)),
    ):
        said = np.zeros(len(scored), bool)
        for fold in np.unique(fold_of):
            positives = np.flatnonzero(has_tag & (fold_of != fold))
            negatives = rng.permutation(np.flatnonzero(~has_tag & (fold_of != fold)))
            rows = np.r_[positives, negatives[: len(positives)]]
            model.fit(histograms[rows], has_tag[rows])
            said[np.flatnonzero(scored)[fold_of == fold]] = model.predict(
                histograms[fold_of == fold]
            )
        yield method, said
