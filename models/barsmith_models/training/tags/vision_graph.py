"""DINOv2 as an ONNX graph without weights, since its publisher offers no ONNX copy."""

from collections.abc import Sequence
from pathlib import Path

import onnx
import torch
from safetensors.torch import load_file
from torch import Tensor
from torch.nn import functional

from barsmith_models.image_encoder import COLUMNS, PATCH, ROWS, WEIGHTS
from barsmith_models.training.export import export_onnx

_LAYERS, _HEADS, _WIDTH = 12, 6, 384
_TRAINED_GRID = 37


class Dinov2(torch.nn.Module):
    def __init__(self, names: Sequence[str]) -> None:
        super().__init__()
        self._names = names

    def forward(self, pixels: Tensor, *weights: Tensor) -> Tensor:
        # As inputs they keep their names; the exporter would fold parameters into new tensors.
        self._weights = dict(zip(self._names, weights, strict=True))
        projection = self._affine("embeddings.patch_embeddings.projection")
        patches = functional.conv2d(pixels, *projection, stride=PATCH)[0].flatten(1).T
        x = torch.cat([self._weights["embeddings.cls_token"][0], patches]) + self._positions()
        for layer in (f"encoder.layer.{number}" for number in range(_LAYERS)):
            attended = self._attend(self._norm(x, f"{layer}.norm1"), f"{layer}.attention")
            x = x + attended * self._weights[f"{layer}.layer_scale1.lambda1"]
            hidden = self._linear(self._norm(x, f"{layer}.norm2"), f"{layer}.mlp.fc1")
            fed = self._linear(functional.gelu(hidden), f"{layer}.mlp.fc2")
            x = x + fed * self._weights[f"{layer}.layer_scale2.lambda1"]
        return self._norm(x, "layernorm")  # (1 + patches, width)

    def _positions(self) -> Tensor:
        stored = self._weights["embeddings.position_embeddings"][0]
        grid = stored[1:].T.reshape(1, _WIDTH, _TRAINED_GRID, _TRAINED_GRID)
        resized = functional.interpolate(grid, (ROWS, COLUMNS), mode="bicubic")
        return torch.cat([stored[:1], resized[0].flatten(1).T])

    def _attend(self, x: Tensor, name: str) -> Tensor:
        query, key, value = (  # each (heads, tokens, width / heads)
            self._linear(x, f"{name}.attention.{part}")
            .view(-1, _HEADS, _WIDTH // _HEADS)
            .transpose(0, 1)
            for part in ("query", "key", "value")
        )
        attention = (query @ key.transpose(1, 2) * (_WIDTH // _HEADS) ** -0.5).softmax(-1)
        return self._linear((attention @ value).transpose(0, 1).flatten(1), f"{name}.output.dense")

    def _linear(self, x: Tensor, name: str) -> Tensor:
        return functional.linear(x, *self._affine(name))

    def _norm(self, x: Tensor, name: str) -> Tensor:
        return functional.layer_norm(x, [_WIDTH], *self._affine(name), eps=1e-6)

    def _affine(self, name: str) -> tuple[Tensor, Tensor]:
        return self._weights[f"{name}.weight"], self._weights[f"{name}.bias"]


def export_vision_graph(repository: Path, path: Path) -> None:
    """Each weight is left as a reference to its name in the repository's safetensors file."""
    weights = load_file(repository / WEIGHTS)
    export_onnx(
        Dinov2(list(weights)),
        path,
        inputs={"pixels": torch.zeros(1, 3, ROWS * PATCH, COLUMNS * PATCH), **weights},
        outputs=["tokens"],
        varying_axes={},
        tokens=(),
    )
    model = onnx.load(path)
    for given in model.graph.input[1:]:
        weight = model.graph.initializer.add(
            name=given.name,
            dims=weights[given.name].shape,
            data_type=onnx.TensorProto.FLOAT,
            data_location=onnx.TensorProto.EXTERNAL,
        )
        weight.external_data.add(key="location", value=WEIGHTS)
    del model.graph.input[1:]
    onnx.save(model, path)
