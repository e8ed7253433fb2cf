"""What is read from a screenshot once, for all its tags."""

import io
import statistics
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from barsmith_models.icons.ocr import Line, TextReader
from barsmith_models.image_encoder import ImageEncoder
from barsmith_models.tags.colors import color_names
from barsmith_models.text_encoder import Vector

_SCREENFUL = 2  # widths; the rest of a long page is not read
_THUMBNAIL = (160, 320)
_COLOR_GRID = (54, 96)
_PHONE_TEXT = 0.022  # of the width: a line is about 4% of a phone's, and 1% of a desktop's


@dataclass(frozen=True)
class Picture:
    size: tuple[int, int]
    patches: Vector | None
    """Of the first screenful; none without the image model."""
    lines: Sequence[Line]
    colors: NDArray[np.str_]
    thumbnail: Image.Image

    @classmethod
    def read(cls, image: Image.Image, encoder: ImageEncoder | None, with_text: bool) -> "Picture":
        screen = image.crop((0, 0, image.width, min(image.height, _SCREENFUL * image.width)))
        thumbnail = screen.copy()
        thumbnail.thumbnail(_THUMBNAIL)
        return cls(
            image.size,
            encoder.embed(screen) if encoder else None,
            TextReader().placed_lines(screen) if with_text else (),
            color_names(screen.resize(_COLOR_GRID, Image.Resampling.NEAREST)),
            thumbnail,
        )

    @property
    def appearance(self) -> Vector | None:
        return None if self.patches is None else self.patches.mean((0, 1))

    @property
    def screenful(self) -> int:
        """The height of what was read."""
        return min(self.size[1], _SCREENFUL * self.size[0])

    @property
    def is_phone(self) -> bool:
        width, height = self.size
        heights = [line.box.height for line in self.lines] or [width]
        return height >= 1.45 * width and statistics.median(heights) >= _PHONE_TEXT * width


def encoded(image: Image.Image, format: str) -> bytes:
    buffer = io.BytesIO()
    image.save(buffer, format)
    return buffer.getvalue()
