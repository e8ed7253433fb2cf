"""Opening the ONNX files that serving runs."""

import hashlib
from collections.abc import Mapping
from pathlib import Path

import numpy as np
import onnxruntime
from numpy.typing import NDArray

SHIPPED = Path(__file__).with_name("assets")


def missing_models(folder: Path) -> list[str]:
    return sorted(path.name for path in SHIPPED.iterdir() if not (folder / path.name).is_file())


def open_session(
    path: Path, weights: Mapping[str, NDArray[np.float32]] | None = None
) -> onnxruntime.InferenceSession:
    """`weights` are for a graph that is stored without its own."""
    options = onnxruntime.SessionOptions()
    values = [onnxruntime.OrtValue.ortvalue_from_numpy(array) for array in (weights or {}).values()]
    if weights:
        options.add_external_initializers(list(weights), values)
    # Calls already run side by side in the server's threads; a pool per model would only spin.
    options.intra_op_num_threads = 1
    options.inter_op_num_threads = 1
    # By path, since a session keeps a copy of any bytes that it is given.
    return onnxruntime.InferenceSession(
        path.resolve(strict=True), options, providers=["CPUExecutionProvider"]
    )


def tokens_of(session: onnxruntime.InferenceSession) -> tuple[str, ...]:
    """The classes a model was trained on. The vocabulary may have grown since."""
    return tuple(session.get_modelmeta().custom_metadata_map["tokens"].split())


def fingerprint(path: Path) -> str:
    """A model's version: it changes whenever the weights do."""
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()[:16]
