"""What the other bars of a document do, as counts that the networks read."""

from collections.abc import Collection, Sequence
from functools import lru_cache

import numpy as np

from barsmith_models.bars.bar import Bar, Structure
from barsmith_models.bars.grammar import actions_of
from barsmith_models.bars.vocabulary import END
from barsmith_models.sequences.tokens import START, Floats, Tokens

_UNSEEN = "other"
_UNSEEN_PLACES = 2  # where the navigation icon is not known, nor is the title's place


@lru_cache(8192)
def steps_of(structure: Structure, navigation_known: bool) -> list[tuple[Structure, str]]:
    """Each prefix that is known, with the token that follows it."""
    structure = structure if navigation_known else (_UNSEEN, *structure)
    steps = [(structure[:place], token) for place, token in enumerate((*structure, END))]
    return steps if navigation_known else steps[_UNSEEN_PLACES:]


class Habits:
    def __init__(self, bars: Collection[Bar], tokens: Tokens) -> None:
        # Each prefix, and each last token, has a row of counts. Row 0 is for those never seen.
        self._rows: dict[Structure | str, int] = {}
        cells, width = [], len(tokens)
        held = [tokens.id_of(END)] * len(bars)
        for bar in bars:
            structure = bar.structure
            held += map(tokens.id_of, set(actions_of(structure)))
            for prefix, token in steps_of(structure, bar.navigation_known):
                for key in (_last(prefix), prefix):
                    row = self._rows.setdefault(key, len(self._rows) + 1)
                    cells.append(row * width + tokens.id_of(token))
        self._counts = _counted(cells, (len(self._rows) + 1) * width).reshape(-1, width)
        self.held = _counted(held, len(tokens))
        """How many of the bars have each action. Every bar has `end`."""

    def following(self, prefixes: Sequence[Structure]) -> Floats:
        """How often each token follows a prefix's last token, and the whole: (rows, 2, tokens)."""
        if not self._rows:
            return np.zeros((len(prefixes), 2, len(self.held)), np.float32)
        rows = [self._rows.get(key, 0) for prefix in prefixes for key in (_last(prefix), prefix)]
        return self._counts[rows].reshape(len(prefixes), 2, self._counts.shape[1])


def _last(prefix: Structure) -> str:
    return prefix[-1] if prefix else START


def _counted(numbers: Sequence[int], count: int) -> Floats:
    return np.bincount(np.array(numbers, np.intp), minlength=count).astype(np.float32)
