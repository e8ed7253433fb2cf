"""The plain build: Barsmith's command line, with its models in eager PyTorch and scikit-learn.

The transport and all logic are the product's. Only what runs the models is swapped, and nothing
that a request gave is remembered.
"""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any
from unittest.mock import patch

import numpy as np
import torch
from safetensors.torch import load_file
from sklearn.neighbors import NearestNeighbors
from threadpoolctl import threadpool_limits
from torch import Tensor, nn

from barsmith_cli.main import main
from barsmith_models.bars.bar import Structure
from barsmith_models.onnx_model import SHIPPED, open_session
from barsmith_models.patterns.index import PAGE_SCALE, BarIndex, Scores
from barsmith_models.pretrained import PretrainedModel
from barsmith_models.text_encoder import MINILM, Vector
from barsmith_models.training.icon_network import eager_network
from barsmith_models.training.sequence_network import load_networks
from barsmith_models.training.structures import load_structures

_MINILM_WEIGHTS = PretrainedModel(
    "sentence-transformers/all-MiniLM-L6-v2", "main", ("model.safetensors",), 384, "Apache-2.0"
)
_LAYER_PARTS = {
    "self_attn.out_proj": "attention.output.dense",
    "norm1": "attention.output.LayerNorm",
    "linear1": "intermediate.dense",
    "linear2": "output.dense",
    "norm2": "output.LayerNorm",
}


class MiniLM(nn.Module):
    """On torch's own fused layers, which are quicker than those of `transformers`."""

    def __init__(self) -> None:
        super().__init__()
        self.stored = load_file(_MINILM_WEIGHTS.download() / "model.safetensors")
        self.layers = nn.Sequential(*map(self._layer, range(6)))

    def forward(self, input_ids: Tensor, **_: Tensor) -> Tensor:
        words, places, kinds, scale, shift = (
            self.stored[f"embeddings.{name}"]
            for name in (
                "word_embeddings.weight",
                "position_embeddings.weight",
                "token_type_embeddings.weight",
                "LayerNorm.weight",
                "LayerNorm.bias",
            )
        )
        summed = words[input_ids] + places[: input_ids.shape[1]] + kinds[0]
        states: Tensor = self.layers(torch.layer_norm(summed, kinds[0].shape, scale, shift, 1e-12))
        return states

    def _layer(self, number: int) -> nn.Module:
        layer = nn.TransformerEncoderLayer(384, 12, 1536, 0, "gelu", 1e-12, batch_first=True)
        own, weights = f"encoder.layer.{number}", {}
        for kind in ("weight", "bias"):
            parts = [
                self.stored[f"{own}.attention.self.{p}.{kind}"] for p in ("query", "key", "value")
            ]
            weights[f"self_attn.in_proj_{kind}"] = torch.cat(parts)
            for ours, theirs in _LAYER_PARTS.items():
                weights[f"{ours}.{kind}"] = self.stored[f"{own}.{theirs}.{kind}"]
        layer.load_state_dict(weights)
        return layer


_MODULES: dict[str, Callable[[], nn.Module]] = {
    Path(MINILM.files[1]).name: MiniLM,
    "icons.onnx": lambda: eager_network(SHIPPED),
    "structures.onnx": lambda: load_structures(SHIPPED),
    "pages.onnx": lambda: load_networks(SHIPPED)[0],
    "sequences.onnx": lambda: load_networks(SHIPPED)[1],
}


class EagerSession:
    def __init__(self, path: Path) -> None:
        self._module = _MODULES[path.name]().eval()
        self.get_modelmeta = open_session(path).get_modelmeta

    @torch.inference_mode()
    def run(self, _: None, feed: Mapping[str, Any]) -> list[Any]:
        outputs = self._module(**{name: torch.tensor(array) for name, array in feed.items()})
        return [part.numpy() for part in (outputs if isinstance(outputs, tuple) else [outputs])]


class PlainIndex(BarIndex):
    def __init__(self, folder: Path) -> None:
        super().__init__(folder)
        self._float_pages = self._pages / np.float32(PAGE_SCALE)
        self._neighbours = NearestNeighbors(metric="cosine").fit(self._embeddings)

    def relevance(self, page: Vector | None) -> Scores:
        if page is None:
            return self._bonus
        similarities = np.asarray(self._float_pages @ page, np.float32)
        return similarities[self._page_of_row] + self._bonus

    def nearest(self, embedding: Vector, limit: int) -> dict[Structure, float]:
        [distances], [rows] = self._neighbours.kneighbors(embedding[None], limit)
        return {self._structures[row]: 1 - far for row, far in zip(rows, distances, strict=True)}


def _uncached(*_: object) -> Callable[[Any], Any]:
    return lambda function: function


_SWAPS = {
    "barsmith_models.text_encoder.open_session": EagerSession,
    "barsmith_models.icons.classifier.open_session": EagerSession,
    "barsmith_models.sequences.model.open_session": EagerSession,
    "barsmith_services.pattern_service.BarIndex": PlainIndex,
    "barsmith_services.pattern_service.lru_cache": _uncached,
    "barsmith_services.sequence_service.lru_cache": _uncached,
    "barsmith_services.cache.EmbeddingCache.get": lambda _, __, ___, embed: embed().tobytes(),
}

if __name__ == "__main__":
    # As for the product: calls run side by side already, and more threads only spin.
    torch.set_num_threads(1)
    threadpool_limits(1)
    for name, swapped in _SWAPS.items():
        patch(name, swapped).start()
    main()
