"""Embeds a screen, patch by patch, with a pretrained vision model."""

from pathlib import Path

import numpy as np
from PIL import Image
from safetensors import SafetensorError
from safetensors.numpy import load_file

from barsmith_models.onnx_model import SHIPPED, open_session
from barsmith_models.pretrained import PretrainedModel
from barsmith_models.text_encoder import Vector

WEIGHTS = "model.safetensors"
GRAPH = SHIPPED / "dinov2_graph.onnx"
DINOV2 = PretrainedModel(
    repository="facebook/dinov2-small",
    revision="ed25f3a31f01632728cabb09d1542f84ab7b0056",
    files=(WEIGHTS,),
    dimensions=384,
    licence="Apache-2.0",
)
PATCH, ROWS, COLUMNS = 14, 21, 12
_MEAN = np.array([0.485, 0.456, 0.406], np.float32)
_DEVIATION = np.array([0.229, 0.224, 0.225], np.float32)


class ImageEncoder:
    def __init__(self, folder: Path | None = None) -> None:
        """Open a copy of the model's repository, or download it when no folder is named."""
        path = (folder or DINOV2.download()) / WEIGHTS
        try:
            weights = load_file(path)
        except SafetensorError as error:
            raise OSError(f"{path} cannot be read: {error}") from None
        del weights["embeddings.mask_token"]  # only its training uses it
        self._session = open_session(GRAPH, weights)

    def embed(self, screen: Image.Image) -> Vector:
        """Each patch's embedding: (ROWS, COLUMNS, 384)."""
        small = screen.resize((COLUMNS * PATCH, ROWS * PATCH), Image.Resampling.BICUBIC)
        pixels = (np.asarray(small, np.float32) / 255 - _MEAN) / _DEVIATION
        [tokens] = self._session.run(None, {"pixels": pixels.transpose(2, 0, 1)[None]})
        return np.reshape(tokens[1:], (ROWS, COLUMNS, -1))
