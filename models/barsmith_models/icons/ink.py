"""Reduces an icon to its ink, so that the network never sees size, colour or padding."""

import numpy as np
from numpy.typing import NDArray
from PIL import Image

SIZE = 32
_WORKING_SIZE = 96
_INK_THRESHOLD = 0.4
_MARGIN = 1.15
_FAINTEST_INK = 16  # of 255; anything weaker is compression noise


def ink_of(image: Image.Image) -> NDArray[np.uint8]:
    """A SIZE x SIZE map of how far each pixel is from the background, framed on the glyph."""
    if max(image.size) > _WORKING_SIZE:
        scale = _WORKING_SIZE / max(image.size)
        size = (max(1, round(image.width * scale)), max(1, round(image.height * scale)))
        image = image.resize(size, Image.Resampling.BILINEAR)
    distance = _distance_from_background(np.asarray(image.convert("RGBA")))
    strongest = float(distance.max())
    if strongest < _FAINTEST_INK:
        return np.zeros((SIZE, SIZE), np.uint8)

    left, top, right, bottom = _bounds(distance)
    side = (max(right - left, bottom - top) - 1) * _MARGIN + 2
    left, top = round((left + right - side) / 2), round((top + bottom - side) / 2)
    ink = Image.fromarray((distance * (255 / strongest)).astype(np.uint8))
    framed = ink.crop((left, top, left + round(side), top + round(side)))
    return np.asarray(framed.resize((SIZE, SIZE), Image.Resampling.BILINEAR))


def ink_bounds(image: Image.Image) -> tuple[int, int, int, int] | None:
    """The part of the image that is not background."""
    distance = _distance_from_background(np.asarray(image.convert("RGBA")))
    return _bounds(distance) if distance.max() >= _FAINTEST_INK else None


def inked_columns(image: Image.Image) -> NDArray[np.intp]:
    distance = _distance_from_background(np.asarray(image.convert("RGBA")))
    return np.flatnonzero((distance > _INK_THRESHOLD * distance.max()).any(0))


def _bounds(distance: NDArray[np.float32]) -> tuple[int, int, int, int]:
    inked = distance > _INK_THRESHOLD * distance.max()
    rows, columns = np.flatnonzero(inked.any(1)), np.flatnonzero(inked.any(0))
    return int(columns[0]), int(rows[0]), int(columns[-1]) + 1, int(rows[-1]) + 1


def _distance_from_background(rgba: NDArray[np.uint8]) -> NDArray[np.float32]:
    planes = rgba.transpose(2, 0, 1).astype(np.float32, order="C")
    colour, opacity = planes[:3], planes[3] / 255
    if opacity.min() < 0.5 and opacity.mean() < 0.95:
        # Transparency is the background, so stand it in with whichever the glyph is not.
        is_light = (colour * opacity).sum() > 3 * 128 * opacity.sum()
        distance = (colour if is_light else 255 - colour) * opacity
    else:
        edges = [colour[:, 0], colour[:, -1], colour[:, :, 0], colour[:, :, -1]]
        border = np.sort(np.concatenate(edges, axis=1))
        distance = np.abs(colour - border[:, border.shape[1] // 2, None, None])
    return np.asarray(distance.max(0), np.float32)
