"""The icon network, and its way into an ONNX file of 8-bit integers and back."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import onnx
import torch
from numpy.typing import NDArray
from onnxruntime import quantization
from torch import Tensor, nn

from barsmith_models.bars.vocabulary import ICONS
from barsmith_models.icons.classifier import FILE_NAME
from barsmith_models.icons.ink import STRONGEST
from barsmith_models.onnx_model import open_session, tokens_of
from barsmith_models.training.export import export_onnx
from barsmith_models.training.layers import convolution

CLASSES = (*ICONS, "other")


class IconNetwork(nn.Module):
    def __init__(self, tokens: Sequence[str] = CLASSES) -> None:
        super().__init__()
        self.tokens = tokens
        self.layers = nn.Sequential(
            *convolution(3, 32, stride=2),  # (B, 32, 20, 20)
            *convolution(32, 64),
            *convolution(64, 96, stride=2),  # (B, 96, 10, 10)
            *convolution(96, 96),
            *convolution(96, 192, stride=2),  # (B, 192, 5, 5)
            *convolution(192, 192),
            *convolution(192, 256, stride=2),  # (B, 256, 3, 3)
            nn.Flatten(),
            nn.Linear(256 * 3 * 3, 384),
            nn.ReLU(),
            nn.Dropout(0.2),
            nn.Linear(384, len(tokens)),
        )

    def forward(self, ink: Tensor) -> Tensor:
        """Probabilities (B, classes) from a batch of `ink_of`'s maps."""
        logits: Tensor = self.layers(ink.float() / STRONGEST)
        return logits.softmax(-1)


class _Calibration(quantization.CalibrationDataReader):  # type: ignore[misc]
    def __init__(self, inks: Tensor) -> None:
        self._batches = ({"ink": batch.numpy()} for batch in torch.split(inks, 64))

    def get_next(self) -> dict[str, NDArray[np.int8]] | None:
        return next(self._batches, None)


def export_icons(network: IconNetwork, typical_inks: Tensor, folder: Path) -> None:
    """`typical_inks` set the range of each layer's integers."""
    path = folder / FILE_NAME
    export_onnx(
        network,
        path,
        inputs={"ink": typical_inks[:2]},
        outputs=["probabilities"],
        varying_axes={"ink": [0], "probabilities": [0]},
        tokens=network.tokens,
    )
    quantization.quant_pre_process(path, path, skip_optimization=True, skip_symbolic_shape=True)
    quantization.quantize_static(
        path,
        path,
        _Calibration(typical_inks),
        quantization.QuantFormat.QOperator,
        op_types_to_quantize=["Conv", "Gemm", "Relu"],
        # Rounded scores would tie.
        nodes_to_exclude=[_weighted_nodes(onnx.load(path))[-1].name],
        per_channel=True,
        reduce_range=True,  # full 8-bit weights overflow on processors without VNNI
        activation_type=quantization.QuantType.QUInt8,
    )


def eager_network(folder: Path) -> IconNetwork:
    """The exported network as a plain torch module again: the same weights, in floating point."""
    model = onnx.load(folder / FILE_NAME)
    arrays = {a.name: torch.tensor(onnx.numpy_helper.to_array(a)) for a in model.graph.initializer}
    network = IconNetwork(tokens_of(open_session(folder / FILE_NAME))).requires_grad_(False)
    places = [i for i, part in enumerate(network.layers) if isinstance(part, nn.Conv2d | nn.Linear)]
    for place, node in zip(places, _weighted_nodes(model), strict=True):
        if node.op_type == "Gemm":
            weight, bias = (arrays[name] for name in node.input[1:])
        else:
            input_scale, scales = arrays[node.input[1]], arrays[node.input[4]]
            weight = (arrays[node.input[3]].movedim(0, -1) * scales).movedim(-1, 0)
            bias = arrays[node.input[6 if node.op_type == "QGemm" else 8]] * scales * input_scale
        # Export folds each batch norm into its convolution, which leaves it only a bias to add.
        biased = network.layers[place + (node.op_type == "QLinearConv")]
        network.layers[place].get_parameter("weight").copy_(weight)
        biased.get_parameter("bias").copy_(bias)
    return network.eval()


def _weighted_nodes(model: onnx.ModelProto) -> list[onnx.NodeProto]:
    return [node for node in model.graph.node if node.op_type.endswith(("Conv", "Gemm"))]
