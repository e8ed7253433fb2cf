"""Writing a torch module as one ONNX file."""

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
) -> None:
    with warnings.catch_warnings(action="ignore"):
        # The tracing exporter keeps a GRU as one operator for any length; dynamo's unrolls it.
        torch.onnx.export(
            module.eval(),
            tuple(inputs.values()),
            path,
            input_names=list(inputs),
            output_names=outputs,
            dynamic_axes=varying_axes,
            dynamo=False,
        )
    model = onnx.load(path)
    onnx.helper.set_model_props(model, {"tokens": " ".join(tokens)})
    onnx.save(model, path)
