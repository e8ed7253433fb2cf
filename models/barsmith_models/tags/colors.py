"""Colour tags, by rule, from the share of a picture that each colour covers."""

import numpy as np
from numpy.typing import NDArray
from PIL import Image

# Where each colour's hues end, in degrees.
_HUES = {
    14: "red",
    42: "orange",
    68: "yellow",
    172: "green",
    252: "blue",
    315: "purple",
    345: "pink",
}
_HUE_NAMES = np.array([*_HUES.values(), "red"])
# The share at which a tag is as likely as not. A background must fill more than an accent.
_EVEN_ODDS = {"black": 0.45, "white": 0.55, "gray": 0.5, "brown": 0.2}
_ACCENT = 0.08
COLORS = (*_EVEN_ODDS, *_HUES.values())


def color_names(image: Image.Image) -> NDArray[np.str_]:
    """Of each pixel."""
    hue, saturation, value = np.moveaxis(np.asarray(image.convert("HSV")) / 255, -1, 0)
    names: NDArray[np.str_] = _HUE_NAMES[np.searchsorted(list(_HUES), 360 * hue)]
    is_warm = np.isin(names, ("red", "orange", "yellow"))
    names[is_warm & (value < 0.6) & ((names != "red") | (saturation < 0.6))] = "brown"
    names[(names == "red") & (saturation < 0.5) & (value > 0.8)] = "pink"
    is_neutral = saturation * value < 0.15
    names[is_neutral] = np.where(value > 0.85, "white", "gray")[is_neutral]
    names[value < np.where(is_neutral, 0.3, 0.22)] = "black"
    return names


def color_odds(
    names: NDArray[np.str_], weights: NDArray[np.floating] | None = None
) -> dict[str, float]:
    """Each colour's log-odds."""
    odds = {}
    for color in COLORS:
        share = np.average(names == color, weights=weights) + 1e-3
        steepness = 6 if color in _EVEN_ODDS else 2
        odds[color] = float(steepness * np.log(share / _EVEN_ODDS.get(color, _ACCENT)))
    return odds
