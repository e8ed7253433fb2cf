"""Writing a torch module as one ONNX file, and reading its weights back."""

import warnings
from collections.abc import Mapping, Sequence
from pathlib import Path

import onnx
import torch


def export_onnx(
    module: torch.nn.Module,
    path: Path,
    *,
    inputs: Mapping[str, torch.Tensor],
    outputs: Sequence[str],
    varying_axes: Mapping[str, Sequence[int]],
    tokens: Sequence[str],
    keep_names: bool = False,
) -> None:
    """`keep_names` stores the weights as the module has them, for `weights_of`."""
    with warnings.catch_warnings(action="ignore"):
        # The tracing exporter keeps a GRU as one operator for any length; dynamo's unrolls it.
        torch.onnx.export(
            module.eval(),
            tuple(inputs.values()),
            path,
            input_names=list(inputs),
            output_names=outputs,
            dynamic_axes=varying_axes,
            do_constant_folding=not keep_names,
            dynamo=False,
        )
    model = onnx.load(path)
    onnx.helper.set_model_props(model, {"tokens": " ".join(tokens)})
    onnx.save(model, path)


def weights_of(path: Path) -> dict[str, torch.Tensor]:
    stored = onnx.load(path).graph.initializer
    return {weight.name: torch.tensor(onnx.numpy_helper.to_array(weight)) for weight in stored}
