"""Embeds a page's description with a pretrained sentence model."""

from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from tokenizers import Tokenizer, Truncation

from barsmith_models.onnx_model import fingerprint, open_session
from barsmith_models.pretrained import PretrainedModel

Vector = NDArray[np.float32]


_GRAPH, _TOKENIZER = "onnx/model_quantized.onnx", "tokenizer.json"
MINILM = PretrainedModel(
    repository="Xenova/all-MiniLM-L6-v2",
    revision="751bff37182d3f1213fa05d7196b954e230abad9",
    files=(_TOKENIZER, _GRAPH),
    dimensions=384,
    licence="Apache-2.0",
)
_LONGEST_INPUT = 128  # word pieces; what the model was trained on


class TextEncoder:
    def __init__(self, folder: Path | None = None) -> None:
        """Open a copy of the model's repository, or download it when no folder is named."""
        folder = folder or MINILM.download()
        self.version = fingerprint(folder / _GRAPH)
        self._session = open_session(folder / _GRAPH)
        tokenizer = Tokenizer.from_file(str(folder / _TOKENIZER))
        tokenizer.padding = None
        tokenizer.truncation = Truncation(max_length=_LONGEST_INPUT)
        self._tokenizer = tokenizer.compile()

    def embed(self, text: str) -> Vector:
        # One text a run: the quantised graph scales by the batch, so neighbours would change it.
        ids = np.array([self._tokenizer.encode(text).ids], np.int64)
        feed = {
            "input_ids": ids,
            "attention_mask": np.ones_like(ids),
            "token_type_ids": np.zeros_like(ids),
        }
        vector: Vector = self._session.run(None, feed)[0][0].mean(0)
        return vector / np.linalg.norm(vector)

    def knows(self, word: str) -> bool:
        """Whether it is one of the model's 22,000 or so whole words, which no misspelling is."""
        return len(self._tokenizer.encode(word).ids) == 3  # with the marks of start and end
