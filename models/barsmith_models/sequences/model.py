"""Runs the networks: one embeds a bar, one reads its page, and one scores what may come next."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from barsmith_models.bars.bar import Bar, Structure
from barsmith_models.bars.grammar import insertable
from barsmith_models.onnx_model import fingerprint, open_session, tokens_of
from barsmith_models.sequences.habits import Habits
from barsmith_models.sequences.tokens import Floats, Tokens
from barsmith_models.text_encoder import MINILM, Vector

STRUCTURES_FILE = "structures.onnx"
PAGES_FILE = "pages.onnx"
SEQUENCES_FILE = "sequences.onnx"
NO_TEXT: Vector = np.zeros(MINILM.dimensions, np.float32)


@dataclass(frozen=True)
class Predictor:
    """What is likely in the bar of one page."""

    tokens: Tokens
    scores: Callable[[Sequence[Structure]], Floats]
    """The log-probability of each token after each prefix: (prefixes, tokens)."""

    def complete(self, before: Structure, after: Structure = ()) -> list[tuple[str, float]]:
        """Every token that may go between the two parts, with its probability, best first."""
        allowed = self.tokens.mask(insertable(before, after))
        candidates = [self.tokens.names[i] for i in allowed.nonzero()[0].tolist()]
        if not candidates:
            return []
        scores = self.scores([before])[0, allowed]
        # Weigh each candidate by how well the rest of the bar follows it.
        for place, token in enumerate(after):
            following = self.scores([(*before, c, *after[:place]) for c in candidates])
            scores += following[:, self.tokens.id_of(token)]
        shares = np.exp(scores - scores.max())
        shares /= shares.sum()
        return sorted(zip(candidates, shares.tolist(), strict=True), key=lambda pair: -pair[1])


class SequenceModel:
    def __init__(self, folder: Path) -> None:
        self.version = fingerprint(folder / STRUCTURES_FILE)
        """Of the embeddings."""
        self._structures = open_session(folder / STRUCTURES_FILE)
        self._pages = open_session(folder / PAGES_FILE)
        self._sequences = open_session(folder / SEQUENCES_FILE)
        self.tokens = Tokens(tokens_of(self._sequences))

    def embed(self, structure: Structure) -> Vector:
        """The GRU's last state, at unit length."""
        feed = {"tokens": self.tokens.ids_of([structure])}
        state: Vector = self._structures.run(None, feed)[0][0, -1]
        return state / np.linalg.norm(state)

    def on_page(
        self, subject: Vector = NO_TEXT, background: Vector = NO_TEXT, others: Collection[Bar] = ()
    ) -> Predictor:
        """Does the work that all of a page's calls share. `others` are the document's bars."""
        habits = Habits(others, self.tokens)
        page = {"subject": subject[None], "background": background[None], "held": habits.held[None]}
        context, hints = self._pages.run(None, page)

        def scores(prefixes: Sequence[Structure]) -> Floats:
            feed = {
                "prefixes": self.tokens.ids_of(prefixes),
                "following": habits.following(prefixes),
                "context": context,
                "hints": hints,
            }
            return np.asarray(self._sequences.run(None, feed)[0])

        return Predictor(self.tokens, scores)
