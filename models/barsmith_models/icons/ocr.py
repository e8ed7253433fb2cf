"""Reads text in pictures, with the models that rapidocr ships."""

import threading
from functools import cache
from typing import Any, NamedTuple

import numpy as np
from PIL import Image

from barsmith_models.bars.geometry import Box

_PAGE_WIDTH = 448
_SURE = 0.6

_lock = threading.Lock()  # rapidocr keeps each call's options on the engine


class Line(NamedTuple):
    text: str
    box: Box


class TextReader:
    def line(self, crop: Image.Image) -> str:
        return " ".join(line.text for line in _read(crop, find_lines=False))

    def page(self, screen: Image.Image) -> list[str]:
        return [line.text for line in self.placed_lines(screen)]

    def placed_lines(self, screen: Image.Image) -> list[Line]:
        """The lines of the first screenful, from the top."""
        small = screen.crop((0, 0, screen.width, min(screen.height, 2 * screen.width)))
        small.thumbnail((_PAGE_WIDTH, 2 * _PAGE_WIDTH), Image.Resampling.LANCZOS)
        scale = screen.width / small.width
        lines = _read(small, find_lines=True)
        return [Line(text, Box(*(edge * scale for edge in box))) for text, box in lines]


def _read(image: Image.Image, find_lines: bool) -> list[Line]:
    if min(image.size) < 4 or max(image.size) > 50 * min(image.size):
        return []
    with _lock:
        result = _engine()(np.asarray(image)[:, :, ::-1], use_det=find_lines)
    if not getattr(result, "txts", None):
        return []
    corners = result.boxes if find_lines else np.array([[(0, 0), image.size]])
    return [
        Line(text, Box(*points.min(0).tolist(), *points.max(0).tolist()))
        for text, score, points in zip(result.txts, result.scores, corners, strict=True)
        if score >= _SURE
    ]


@cache
def _engine() -> Any:
    from rapidocr import RapidOCR  # slow to import, and large

    return RapidOCR(
        params={
            "Global.log_level": "critical",
            "Global.use_cls": False,
            "Det.limit_type": "max",
            "Rec.rec_batch_num": 1,  # a batch is padded to its longest line
            "Rec.rec_img_shape": [3, 48, 48],
            # As for the other models: a pool would take the cores from the quick calls.
            "EngineConfig.onnxruntime.intra_op_num_threads": 1,
        }
    )
