from collections.abc import Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from barsmith_models.bars.names import icon_named
from barsmith_models.icons.ink import Ink
from barsmith_models.onnx_model import open_session, tokens_of

FILE_NAME = "icons.onnx"
_BATCH = 32
_NAME_WEIGHT = 0.8  # so that only a very clear drawing overrules a name


class IconClassifier:
    def __init__(self, folder: Path) -> None:
        self._session = open_session(folder / FILE_NAME)
        self.tokens = tokens_of(self._session)

    def probabilities(self, inks: Sequence[Ink]) -> NDArray[np.float32]:
        """One row per ink map, one column per token."""
        if not inks:
            return np.empty((0, len(self.tokens)), np.float32)
        batches = (np.stack(inks[i : i + _BATCH]) for i in range(0, len(inks), _BATCH))
        return np.concatenate([self._session.run(None, {"ink": batch})[0] for batch in batches])

    def classify(
        self, inks: Sequence[Ink], limit: int, names: Sequence[str] = ()
    ) -> list[list[tuple[str, float]]]:
        """The likeliest tokens for each ink map, best first. `names` may hint at each."""
        rows = self.probabilities(inks)
        for row, token in zip(rows, map(icon_named, names), strict=False):
            if token in self.tokens:
                row[self.tokens.index(token)] += _NAME_WEIGHT
                row /= row.sum()
        best = np.argsort(-rows)[:, :limit]
        ranked = zip(best.tolist(), np.take_along_axis(rows, best, 1).tolist(), strict=True)
        return [[(self.tokens[i], p) for i, p in zip(*row, strict=True)] for row in ranked]
