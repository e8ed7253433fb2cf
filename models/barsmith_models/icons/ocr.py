"""Reads text in pictures, with the models that rapidocr ships."""

import threading
from functools import cached_property
from typing import Any

import numpy as np
from PIL import Image

_PAGE_WIDTH = 448
_SURE = 0.6


class TextReader:
    def __init__(self) -> None:
        self._lock = threading.Lock()  # rapidocr keeps each call's options on the engine

    @cached_property
    def _engine(self) -> Any:
        from rapidocr import RapidOCR  # slow to import, and large

        return RapidOCR(
            params={
                "Global.log_level": "critical",
                "Global.use_cls": False,
                "Det.limit_type": "max",
                "Rec.rec_batch_num": 1,  # a batch is padded to its longest line
                "Rec.rec_img_shape": [3, 48, 48],
            }
        )

    def line(self, crop: Image.Image) -> str:
        return " ".join(self._read(crop, find_lines=False))

    def page(self, screen: Image.Image) -> list[str]:
        """The lines of the first screenful, from the top."""
        screen = screen.crop((0, 0, screen.width, min(screen.height, 2 * screen.width)))
        screen.thumbnail((_PAGE_WIDTH, 2 * _PAGE_WIDTH), Image.Resampling.LANCZOS)
        return self._read(screen, find_lines=True)

    def _read(self, image: Image.Image, find_lines: bool) -> list[str]:
        if min(image.size) < 4 or max(image.size) > 50 * min(image.size):
            return []
        with self._lock:
            result = self._engine(np.asarray(image)[:, :, ::-1], use_det=find_lines)
        lines = zip(
            getattr(result, "txts", None) or (), getattr(result, "scores", ()), strict=False
        )
        return [text for text, score in lines if score >= _SURE]
