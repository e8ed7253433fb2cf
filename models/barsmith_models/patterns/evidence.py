"""Which real bars speak for a suggestion or a skeleton."""

from collections import Counter
from collections.abc import Iterator

import numpy as np

from barsmith_models.bars.bar import Structure
from barsmith_models.bars.grammar import actions_of
from barsmith_models.patterns.index import BarIndex, Group, Scores

_LABEL_VOTERS = 12
_CONVENTION = 3


def support(index: BarIndex, structure: Structure, focus: int | None) -> tuple[Structure, Group]:
    """The most specific part of the structure that real bars hold, and those bars.

    With a `focus`, the part includes the element at that position. Without, it is the whole bar
    that wants support, so identical bars come first.
    """
    if focus is None and (same := index.identical(structure)).app_count:
        return structure, same
    for part in _parts(structure, focus):
        if (group := index.containing(part)).app_count:
            return part, group
    return (), index.identical(())


def usual_label(index: BarIndex, relevance: Scores, *, leading: bool) -> str:
    """What the closest pages write on a text button: one that leads the bar, or an action."""
    votes: Counter[str] = Counter()
    voted = set()
    rows = index.containing(("button", "title") if leading else ("title", "button")).rows
    for row in rows[np.argsort(-relevance[rows], kind="stable")]:
        real = index.bars[row]
        labels = [element.text for element in real.bar.elements if element.token == "button"]
        if (label := labels[0 if leading else -1]).isalpha() and real.app not in voted:
            votes[label.capitalize()] += 1
            voted.add(real.app)
        if len(voted) == _LABEL_VOTERS:
            break
    # Apps made from one template share odd wording, so it takes a few to make a convention.
    return next((label for label, count in votes.most_common(1) if count >= _CONVENTION), "")


def _parts(structure: Structure, focus: int | None) -> Iterator[Structure]:
    yield structure
    if focus is None:
        actions = actions_of(structure)
        yield from (actions[:length] for length in range(len(actions), 0, -1))
    else:
        yield structure[max(0, focus - 1) : focus + 1]
        yield structure[focus : focus + 1]
