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

    def complete(
        self, before: Structure, after: Structure = (), limit: int | None = None
    ) -> list[tuple[str, float]]:
        """The tokens that may go between the two parts, with their probabilities, best first."""
        names = self.tokens.names
        [allowed] = self.tokens.mask(insertable(before, after)).nonzero()
        if not len(allowed):
            return []
        scores = self.scores([before])[0][allowed]
        # Weigh each candidate by how well the rest of the bar follows it.
        for place, token in enumerate(after):
            following = self.scores([(*before, names[i], *after[:place]) for i in allowed.tolist()])
            scores += following[:, self.tokens.id_of(token)]
        order = (-scores).argsort(kind="stable")
        weights = np.exp(scores - scores[order[0]])
        shares = weights[order[:limit]] / weights.sum()
        return [
            (names[i], p)
            for i, p in zip(allowed[order[:limit]].tolist(), shares.tolist(), strict=True)
        ]


class SequenceModel:
    def __init__(self, folder: Path) -> None:
        self.version = fingerprint(folder / STRUCTURES_FILE)
        """Of the embeddings."""
        self._structures = open_session(folder / STRUCTURES_FILE)
        self._pages = open_session(folder / PAGES_FILE)
        self._sequences = open_session(folder / SEQUENCES_FILE)
        self.tokens = Tokens(tokens_of(self._sequences))

    def embed(self, structure: Structure) -> Vector:
        vector: Vector = self.embed_alike([structure])[0]
        return vector

    def embed_alike(self, structures: Sequence[Structure]) -> Floats:
        """The GRU's last states, at unit length, for structures of one length."""
        states: Floats = self._structures.run(None, {"tokens": self.tokens.ids_of(structures)})[0]
        return np.asarray(states[:, -1] / np.linalg.norm(states[:, -1], axis=1, keepdims=True))

    def on_page(
        self, subject: Vector = NO_TEXT, background: Vector = NO_TEXT, others: Collection[Bar] = ()
    ) -> Predictor:
        """Does the work that all of a page's calls share. `others` are the document's bars."""
        habits = Habits(others, self.tokens)
        backgrounds = background[None][: int(background.any())]
        page = {"subject": subject[None], "background": backgrounds, "held": habits.held[None]}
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
