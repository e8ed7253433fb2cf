"""Embeds a page's description with a pretrained sentence model."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
import platformdirs
from numpy.typing import NDArray
from tokenizers import Tokenizer, Truncation

from barsmith_models.onnx_model import fingerprint, open_session

Vector = NDArray[np.float32]


@dataclass(frozen=True)
class PretrainedModel:
    repository: str
    revision: str
    graph: str
    tokenizer: str
    dimensions: int
    licence: str

    @property
    def folder(self) -> Path:
        return platformdirs.user_cache_path("barsmith") / self.repository / self.revision

    def is_downloaded(self) -> bool:
        return all((self.folder / name).is_file() for name in (self.tokenizer, self.graph))

    def download(self) -> Path:
        if not self.is_downloaded():
            from huggingface_hub import hf_hub_download  # slow to import, and needed once

            for name in (self.tokenizer, self.graph):
                hf_hub_download(
                    self.repository, name, revision=self.revision, local_dir=self.folder
                )
        return self.folder


MINILM = PretrainedModel(
    repository="Xenova/all-MiniLM-L6-v2",
    revision="751bff37182d3f1213fa05d7196b954e230abad9",
    graph="onnx/model_quantized.onnx",
    tokenizer="tokenizer.json",
    dimensions=384,
    licence="Apache-2.0",
)
_LONGEST_INPUT = 128  # word pieces; what the model was trained on


class TextEncoder:
    def __init__(self, folder: Path | None = None) -> None:
        """Open a copy of the model's repository, or download it when no folder is named."""
        folder = folder or MINILM.download()
        self.version = fingerprint(folder / MINILM.graph)
        self._session = open_session(folder / MINILM.graph)
        tokenizer = Tokenizer.from_file(str(folder / MINILM.tokenizer))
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
