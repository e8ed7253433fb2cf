"""Runs the GRU: embeds a bar, and scores what may come next."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from barsmith_models.bars.bar import Structure
from barsmith_models.bars.grammar import insertable
from barsmith_models.bars.vocabulary import END
from barsmith_models.onnx_model import fingerprint, open_session, tokens_of
from barsmith_models.text_encoder import MINILM, Vector

FILE_NAME = "sequences.onnx"
NO_PAGE: Vector = np.zeros(MINILM.dimensions, np.float32)
START = END  # one symbol bounds a bar on both sides

Floats = NDArray[np.float32]


class SequenceModel:
    def __init__(self, folder: Path) -> None:
        self.version = fingerprint(folder / FILE_NAME)
        self._session = open_session(folder / FILE_NAME)
        self.tokens = tokens_of(self._session)
        self._ids = {token: i for i, token in enumerate(self.tokens)}
        layers, _, width = self._session.get_inputs()[1].shape
        self._blank = np.zeros((layers, 1, width), np.float32)

    def id_of(self, token: str) -> int:
        """`other` stands in for icons added to the vocabulary since training."""
        return self._ids[token if token in self._ids else "other"]

    def read(
        self, rows: Sequence[Structure], page: Vector = NO_PAGE, states: Floats | None = None
    ) -> tuple[Floats, Floats]:
        """Feed rows of equal length, carrying on from `states` (layers, rows, width).

        Returns the log-probabilities after each token (rows, length, tokens), and the new states.
        """
        feed = {
            "tokens": np.array([[self.id_of(token) for token in row] for row in rows]),
            "states": self._blank.repeat(len(rows), 1) if states is None else states,
            "page": page[None],
        }
        scores, states = self._session.run(None, feed)
        return scores, np.asarray(states)

    def embed(self, structure: Structure) -> Vector:
        """The top layer's last state, at unit length. The page never reaches it."""
        state: Vector = self.read([(START, *structure)])[1][-1, 0]
        return state / np.linalg.norm(state)

    def complete(
        self, before: Structure, after: Structure, page: Vector
    ) -> list[tuple[str, float]]:
        """Every token that may go between the two parts, with its probability, best first."""
        allowed = insertable(before, after)
        candidates = [token for token in self.tokens if token in allowed]
        if not candidates:
            return []
        next_scores, state = self.read([(START, *before)], page)
        scores = next_scores[0, -1, [self._ids[token] for token in candidates]]
        if after:
            # Weigh each candidate by how well the rest of the bar follows it.
            rows = [(token, *after[:-1]) for token in candidates]
            following, _ = self.read(rows, page, state.repeat(len(rows), 1))
            rest = [self.id_of(token) for token in after]
            scores = scores + following[:, range(len(rest)), rest].sum(1)
        shares = np.exp(scores - scores.max())
        shares /= shares.sum()
        return sorted(zip(candidates, shares.tolist(), strict=True), key=lambda pair: -pair[1])
