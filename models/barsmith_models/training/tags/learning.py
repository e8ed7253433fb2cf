"""Learns each side of every tag's classifier on its own data, and fuses them."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property
from itertools import compress
from typing import NamedTuple

import numpy as np
from tqdm import tqdm

from barsmith_models.tags.classifier import Classifier, fuse, words_as_tags
from barsmith_models.tags.features import WORDS, Observed
from barsmith_models.tags.fitting import Flags, Table, fit
from barsmith_models.tags.suggesting import Tagger
from barsmith_models.tags.teaching import table_without
from barsmith_models.tags.vocabulary import CATEGORY_OF
from barsmith_models.training.tags.labelled import TOPICS, Labelled
from barsmith_models.training.tags.scoring import Outcome

FEWEST_SCREENS, FEWEST_SHOTS = 20, 10  # that have a tag, for it to be learned
_FEWEST_GROUPS = 6


class Side(NamedTuple):
    classifier: Classifier
    neutral: float
    """Its log-odds for a typical design without the tag."""
    examples: int


@dataclass(frozen=True)
class Task:
    """One tag, and the designs that are known to have or to lack it."""

    name: str
    designs: Sequence[Labelled]
    tagger: Tagger

    @cached_property
    def has_tag(self) -> Flags:
        return np.array([self.name in labelled.tags for labelled in self.designs])

    def rivals(self) -> Flags:
        """The paper's protocol keeps the designs that have any tag of this one's category."""
        category = CATEGORY_OF[self.name]
        is_screens = any(labelled.histogram for labelled in self.designs)
        kinds = TOPICS if is_screens and category in TOPICS else {category}
        return np.array([any(CATEGORY_OF[tag] in kinds for tag in d.tags) for d in self.designs])

    def among_rivals(self) -> "Task":
        return replace(self, designs=list(compress(self.designs, self.rivals())))

    def outcome(self, said: Flags, rows: Flags) -> Outcome:
        groups = [labelled.group for labelled in compress(self.designs, rows)]
        return Outcome(self.name, groups, self.has_tag[rows], said[rows])

    def table(self, *, with_tags: bool = True, blind: bool = False) -> Table:
        """`blind` is for screens. It also drops the lines that name the tag, and its rivals: a
        screen has one label of a kind, so a rival would give the answer away."""
        mentions = cache(lambda line: self.tagger.vocabulary.mentions(line, self.name))
        kinds = TOPICS if CATEGORY_OF[self.name] in TOPICS else {CATEGORY_OF[self.name]}

        def seen(design: Observed) -> Observed:
            lines = [line for line in design.lines if not (blind and mentions(line))]
            tags = [tag for tag in design.tags if not (blind and CATEGORY_OF[tag] in kinds)]
            return replace(design, lines=lines, tags=tags if with_tags else ())

        return table_without(self.name, [seen(d.design) for d in self.designs], self.tagger)

    def fit(self, table: Table, rows: Flags | None = None) -> Classifier:
        kept = np.asarray(table.has_view.any(1) & (True if rows is None else rows))
        groups = [labelled.group for labelled in compress(self.designs, kept)]
        return fit(table[kept], self.has_tag[kept], groups)


def even_odds(has_tag: Flags) -> float:
    """The log-odds that would be even if half of all designs had the tag."""
    return float(np.log(has_tag.sum() / (~has_tag).sum()))


def tasks(designs: Sequence[Labelled], tagger: Tagger, fewest: int) -> Iterator[Task]:
    for name, category in CATEGORY_OF.items():
        groups = [labelled.group for labelled in designs if name in labelled.tags]
        if len(groups) >= fewest and len(set(groups)) >= _FEWEST_GROUPS:
            mentions = cache(lambda tag, name=name: tagger.vocabulary.mentions(tag, name))
            # A shot tagged `travel agency` and not `travel` is no example either way.
            known = [
                d
                for d in designs
                if name in d.tags
                or (category in d.categories and not any(map(mentions, d.design.tags)))
            ]
            yield Task(name, known, tagger)


def learn_from_shots(shots: Sequence[Labelled], tagger: Tagger) -> dict[str, Side]:
    sides = {}
    for task in tqdm(list(tasks(shots, tagger, FEWEST_SHOTS)), desc="Learning from shots"):
        table = task.table()
        classifier = task.fit(table)
        neutral = np.nanmedian(table[~task.has_tag].log_odds(classifier))
        sides[task.name] = Side(classifier, neutral, task.has_tag.sum())
    return sides


def learn_from_screens(
    screens: Sequence[Labelled], from_shots: Mapping[str, Side], tagger: Tagger
) -> dict[str, Classifier]:
    """Every tag's classifier, with both sides where it has both."""
    classifiers = {name: side.classifier for name, side in from_shots.items()}
    for task in tqdm(list(tasks(screens, tagger, FEWEST_SCREENS)), desc="Learning from screens"):
        table = task.table(with_tags=False)
        by_sight = task.fit(table)
        side = tags_side(by_sight, table[~task.has_tag], from_shots.get(task.name))
        classifiers[task.name] = fuse(by_sight, side.classifier, side.neutral)
    return classifiers


def tags_side(by_sight: Classifier, negatives: Table, from_shots: Side | None) -> Side:
    """A handful of shots teach less of a tag than the words on its screens do."""
    if from_shots and from_shots.examples >= FEWEST_SCREENS:
        return from_shots
    return Side(words_as_tags(by_sight), np.nanmedian(negatives.log_odds(by_sight, [WORDS])), 0)
