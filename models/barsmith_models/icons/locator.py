"""Finds the elements of the top app bar in a screenshot, without yet naming its icons."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from barsmith_models.bars.geometry import Box
from barsmith_models.icons.decoding import decode
from barsmith_models.onnx_model import open_session, tokens_of

FILE_NAME = "locator.onnx"
WIDTH = 384  # about one pixel a dp on a phone
TALLEST_STRIP = 192
THUMBNAIL = (48, 80)
COLUMN = 8
ANY_ICON = "icon"
PADDING = (128, 128, 128)

_BAR_HEIGHT = 56
_WIDEST = 4 * WIDTH


@dataclass(frozen=True)
class Sighting:
    kind: str
    box: Box
    icons: dict[str, float]
    """If it is an icon: how likely each of the commonest is, and any other."""


class Locator:
    def __init__(self, folder: Path) -> None:
        self._session = open_session(folder / FILE_NAME)
        self._kinds = tokens_of(self._session)

    def locate(self, image: Image.Image) -> tuple[float, list[Sighting]]:
        """The probability that a bar is visible, and its elements from left to right."""
        scale = pixels_per_dp(image)
        top = (0, 0, image.width, min(image.height, TALLEST_STRIP * scale))
        size = (max(1, round(image.width / scale)), max(1, round(top[3] / scale)))
        strip = image.resize(size, Image.Resampling.BILINEAR, top, reducing_gap=2)
        feed = {
            "strip": padded(strip, max(strip.width, 2 * COLUMN), TALLEST_STRIP)[None],
            "thumbnail": thumbnail(image)[None],
        }
        [visible], [scores], [boxes] = self._session.run(None, feed)
        # A bar is the same bar in negative, and two looks err less than one.
        negative = {name: 255 - pixels for name, pixels in feed.items()}
        _, [more_scores], [more_boxes] = self._session.run(None, negative)
        probabilities = (np.exp(scores) + np.exp(more_scores)) / 2
        boxes = (boxes + more_boxes) / 2

        # Which icon it is can wait, so the icons' kinds pool their probability.
        first_icon = self._kinds.index(ANY_ICON)
        coarse = np.add.reduceat(probabilities, range(first_icon + 1), axis=1)
        sightings = []
        for kind, column in decode(coarse):
            box = Box(*boxes[column].tolist()).scaled(scale) & Box(0, 0, *image.size)
            shares = probabilities[column, first_icon:] / (coarse[column, first_icon] + 1e-9)
            icons = dict(zip(self._kinds[first_icon:], shares.tolist(), strict=True))
            if box.area:
                sightings.append(Sighting(self._kinds[kind], box, icons))
        return float(1 / (1 + np.exp(-visible))), sightings


def pixels_per_dp(image: Image.Image) -> float:
    """Takes a screen's shorter side for a phone's width, and a thin crop for a bar's height."""
    width, height = image.size
    if 0.4 * width < height < 0.8 * width and height >= WIDTH:
        return height / WIDTH
    return max(min(width / WIDTH, height / (0.75 * _BAR_HEIGHT)), width / _WIDEST)


def padded(image: Image.Image, width: int, height: int) -> NDArray[np.uint8]:
    canvas = Image.new("RGB", (width, height), PADDING)
    canvas.paste(image)
    return np.asarray(canvas)


def thumbnail(image: Image.Image) -> NDArray[np.uint8]:
    """The whole screen, small: enough to see a dialog or a drawer."""
    width, height = THUMBNAIL
    size = (width, min(height, max(1, round(width * image.height / image.width))))
    return padded(image.resize(size, Image.Resampling.BILINEAR, reducing_gap=2), width, height)
