"""Reduces an icon to its ink, so that the network never sees size, background or padding."""

import math
from functools import cache

import numpy as np
from numpy.typing import NDArray
from PIL import Image

Ink = NDArray[np.int8]
"""(3, SIZE, SIZE): how far red, green and blue are from the background, framed on the glyph."""

SIZE = 40
STRONGEST = 127
_WORKING_SIZE = 128
_SAMPLES = 4  # of a large image, along each side of a working pixel
_INK_THRESHOLD = 0.4
_FRAME_THRESHOLD = 0.25  # lower, so that a bright badge does not leave a faint glyph outside
_MARGIN = 1.15
_FAINTEST_INK = 16  # of 255; anything weaker is compression noise


def ink_of(image: Image.Image) -> Ink:
    contrast = _contrast(_working_copy(image))
    distance = np.abs(contrast).max(0)
    if distance.max() < _FAINTEST_INK:
        return np.zeros((3, SIZE, SIZE), np.int8)

    left, top, right, bottom = _bounds(distance, _FRAME_THRESHOLD)
    side = round((max(right - left, bottom - top) - 1) * _MARGIN + 2)
    rows, down = _framing(top + bottom, side, distance.shape[0])
    columns, across = _framing(left + right, side, distance.shape[1])
    ink = down.T @ contrast[:, rows, columns] @ across
    # Dark on light becomes light on dark. Unlike a distance, this keeps a glyph apart from its
    # plate when the background lies between their colours.
    signs = np.copysign(STRONGEST, ink.sum((1, 2), keepdims=True))
    ink *= signs / np.abs(ink).max(initial=1)
    return np.asarray(ink, np.int8)


def ink_bounds(image: Image.Image) -> tuple[int, int, int, int] | None:
    """The part of the image that is not background."""
    distance = np.abs(_contrast(image)).max(0)
    return _bounds(distance, _INK_THRESHOLD) if distance.max() >= _FAINTEST_INK else None


def inked_columns(image: Image.Image) -> NDArray[np.intp]:
    distance = np.abs(_contrast(image)).max(0)
    return np.flatnonzero((distance > _INK_THRESHOLD * distance.max()).any(0))


def _working_copy(image: Image.Image) -> Image.Image:
    """At most _WORKING_SIZE a side, in a time that does not grow with the image."""
    scale = _SAMPLES * _WORKING_SIZE / max(image.size)
    if scale < 1:
        size = (max(1, round(image.width * scale)), max(1, round(image.height * scale)))
        image = image.resize(size, Image.Resampling.NEAREST)
    factor = math.ceil(max(image.size) / _WORKING_SIZE)
    return image.reduce(factor) if factor > 1 else image


def _contrast(image: Image.Image) -> NDArray[np.float32]:
    """(3, height, width) of an RGB or RGBA image: each pixel less the background."""
    planes = np.asarray(image).transpose(2, 0, 1).astype(np.float32, order="C")
    colour, alpha = planes[:3], planes[3:]
    if alpha.min(initial=255) < 128 and alpha.mean() < 0.95 * 255:
        # Transparency is the background, so stand it in with whichever the glyph is not.
        is_light = (colour * alpha).sum() > 3 * 128 * alpha.sum()
        return np.asarray((colour if is_light else colour - 255) * (alpha / 255), np.float32)
    border = np.concatenate([colour[:, 0], colour[:, -1], colour[:, :, 0], colour[:, :, -1]], 1)
    border.sort()
    colour -= border[:, border.shape[1] // 2, None, None]
    return colour


def _bounds(distance: NDArray[np.float32], threshold: float) -> tuple[int, int, int, int]:
    inked = distance > threshold * distance.max()
    [rows], [columns] = inked.any(1).nonzero(), inked.any(0).nonzero()
    return int(columns[0]), int(rows[0]), int(columns[-1]) + 1, int(rows[-1]) + 1


def _framing(twice_centre: int, side: int, length: int) -> tuple[slice, NDArray[np.float32]]:
    """Along one axis: the pixels that the frame holds, and their shares in each ink pixel."""
    start = (twice_centre - side) // 2
    first, last = max(start, 0), min(start + side, length)
    return slice(first, last), _resampling(side)[first - start : last - start]


@cache
def _resampling(side: int) -> NDArray[np.float32]:
    """Bilinear resizing as a (side, SIZE) matrix, which is quicker than a call for each channel."""
    identity = Image.fromarray(np.eye(side, dtype=np.float32))
    return np.asarray(identity.resize((SIZE, side), Image.Resampling.BILINEAR))
