"""How well a shot's tags are recovered from its other tags, by designers not learned from."""

import random
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import combinations

import numpy as np
from PIL import Image, ImageColor
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import LogisticRegression
from tqdm import tqdm

from barsmith_models.tags.classifier import Classifier
from barsmith_models.tags.colors import color_names, color_odds
from barsmith_models.tags.features import Observed
from barsmith_models.tags.fitting import Flags
from barsmith_models.tags.suggesting import Tagger
from barsmith_models.tags.vocabulary import CATEGORY_OF
from barsmith_models.training.report import Figure
from barsmith_models.training.tags.labelled import Labelled
from barsmith_models.training.tags.learning import FEWEST_SHOTS, Task, even_odds, tasks
from barsmith_models.training.tags.scoring import Outcome, Scoreboard

PAPERS_TAGS = """
    mobile website black blue green pink red white yellow ecommerce finance food game music sport
    travel weather checkout landing profile signup chart dashboard form grid list
""".split()  # noqa: SIM905
_COMMON = 100  # shots
_QUERY_MATCHES = 3


def score_shots(
    shots: Sequence[Labelled], tagger: Tagger, folds: Sequence[str]
) -> Iterator[Figure]:
    """The data names no designers, so the folds are its splits, which share none."""
    protocol, in_use = Scoreboard(), Scoreboard()
    learned: dict[str, dict[str, Classifier]] = {fold: {} for fold in folds}
    for task in tqdm(list(tasks(shots, tagger, FEWEST_SHOTS)), desc="Scoring shots"):
        splits = np.array([shot.split for shot in task.designs])
        table, odds = task.table(), np.full(len(splits), np.nan)
        for fold in folds:
            learned[fold][task.name] = task.fit(table, splits != fold)
            odds[splits == fold] = table[splits == fold].log_odds(learned[fold][task.name])
        held_out = np.isin(splits, folds)
        in_use.add("Shots at the default threshold", task.outcome(odds >= 0, held_out))
        if task.name in PAPERS_TAGS:
            shipped = task.outcome(odds > even_odds(task.has_tag), held_out & task.rivals())
            protocol.add("trained on all shots, for real use", shipped)
            for method, outcome in _by_protocol(task.among_rivals(), folds):
                protocol.add(method, outcome)

    uses = Counter(name for shot in shots for name in shot.tags)
    yield from protocol.accuracies("Shots, the paper's tags", PAPERS_TAGS)
    common = [name for name in PAPERS_TAGS if uses[name] >= _COMMON]
    yield from protocol.accuracies(f"Shots, those with {_COMMON} shots", common)
    yield from in_use.precisions()
    yield from _queries([shot for shot in shots if shot.split in folds], tagger, learned)


def _by_protocol(task: Task, folds: Sequence[str]) -> Iterator[tuple[str, Outcome]]:
    splits = np.array([shot.split for shot in task.designs])
    held_out, vocabulary, has_tag = np.isin(splits, folds), task.tagger.vocabulary, task.has_tag

    def is_rival(tag: str) -> bool:
        return CATEGORY_OF.get(vocabulary.name_of(tag)) == CATEGORY_OF[task.name]

    def keeping(shot: Labelled, rivals: bool) -> Labelled:
        tags = (tag for tag in shot.design.tags if not vocabulary.mentions(tag, task.name))
        return replace(shot, design=Observed(tags=[t for t in tags if rivals or not is_rival(t)]))

    strict = replace(task, designs=[keeping(shot, rivals=False) for shot in task.designs])
    for method, variant in (("other tags", task), ("with its whole category hidden", strict)):
        table, said = variant.table(), np.zeros(len(splits), bool)
        for fold in folds:
            odds = table[splits == fold].log_odds(variant.fit(table, splits != fold))
            said[splits == fold] = odds > even_odds(has_tag[splits != fold])
        yield method, task.outcome(said, held_out)

    visible = [keeping(shot, rivals=True).design.tags for shot in task.designs]
    bags, said = CountVectorizer(analyzer=list).fit_transform(visible), np.zeros(len(splits), bool)
    for fold in folds:
        plain = LogisticRegression(C=0.3, class_weight="balanced", solver="liblinear")
        plain.fit(bags[splits != fold], has_tag[splits != fold])
        said[splits == fold] = plain.predict(bags[splits == fold])
    yield "plain regression", task.outcome(said, held_out)
    # Every negative has a rival tag by construction, and few positives do.
    lacks_rivals = np.array([not any(map(is_rival, tags)) for tags in visible])
    yield "has no other tag of the category", task.outcome(lacks_rivals, held_out)
    if CATEGORY_OF[task.name] == "color":
        yield "colour rule on the palette", task.outcome(_by_palette(task), held_out)


def _by_palette(task: Task) -> Flags:
    """A palette has no shares, so each colour is taken to cover half as much as the one before."""
    said = []
    for shot in task.designs:
        swatches = np.array([[ImageColor.getrgb(c) for c in shot.palette or ["white"]]], np.uint8)
        names = color_names(Image.fromarray(swatches))[0]
        said.append(color_odds(names, 0.5 ** np.arange(len(names)))[task.name] >= 0)
    return np.array(said)


def _queries(
    shots: Sequence[Labelled], tagger: Tagger, learned: Mapping[str, Mapping[str, Classifier]]
) -> Iterator[Figure]:
    """A platform and two tags of other categories. Half of the known tags are hidden first."""
    rng, left, recovered = random.Random(0), [], []
    for shot in shots:
        hidden = [name for name in sorted(shot.tags) if rng.random() < 0.5]
        tags = [
            t for t in shot.design.tags if not any(tagger.vocabulary.mentions(t, h) for h in hidden)
        ]
        found = replace(tagger, classifiers=learned[shot.split]).likely(
            Observed(tags=tags), None, False
        )
        left.append(set(shot.tags).difference(hidden))
        recovered.append(left[-1].union(found))

    triples = Counter(triple for shot in shots for triple in combinations(sorted(shot.tags), 3))
    board, ids = Scoreboard(), [shot.id for shot in shots]
    for query, count in triples.items():
        categories = {CATEGORY_OF[name] for name in query}
        if count >= _QUERY_MATCHES and len(categories) == 3 and "platform" in categories:
            truth = np.array([set(query) <= set(shot.tags) for shot in shots])
            for method, known in (("tags left", left), ("tags recovered", recovered)):
                said = np.array([set(query) <= tags for tags in known])
                board.add(
                    f"Three-tag queries, {method}", Outcome(" ".join(query), ids, truth, said)
                )
    yield from board.precisions()
