"""Icons that real bars have and icon sets lack: older Android's, initials, photos, counters."""

import random
import string
from collections.abc import Callable

from PIL import Image, ImageDraw

from barsmith_models.training import scenes
from barsmith_models.training.lettering import TEXT_FONTS, font

_SIDE = 96

Backdrops = list[Image.Image]


def scrap_of_text(rng: random.Random, shortest: int, longest: int) -> str:
    letters = rng.choices(string.ascii_lowercase, k=rng.randint(shortest, longest))
    return rng.choice([str.upper, str.title])("".join(letters))


def _mask() -> tuple[Image.Image, ImageDraw.ImageDraw]:
    mask = Image.new("L", (_SIDE, _SIDE))
    return mask, ImageDraw.Draw(mask)


def _chevron(_: Backdrops, rng: random.Random) -> Image.Image:
    mask, pen = _mask()
    reach, weight = rng.uniform(9, 24), rng.uniform(5, 22)
    edge = [(42 + reach, 8), (42 - reach, 48), (42 + reach, 88)]
    pen.polygon(edge + [(x + weight, y) for x, y in reversed(edge)], 255)
    return mask


def _lines(_: Backdrops, rng: random.Random) -> Image.Image:
    """Whole, cut short by the screen's edge, or uneven."""
    mask, pen = _mask()
    gap = rng.uniform(17, 32)
    weight, length = gap * rng.uniform(0.1, 0.6), rng.choice([rng.uniform(26, 45), 72, 88])
    shorter = rng.choice([(1, 1, 1)] * 6 + [(1, 0.6, 1), (1, 1, 0.6), (0.7, 1, 0.5), (1, 0.6, 0.8)])
    for y, share in zip((48 - gap, 48, 48 + gap), shorter, strict=True):
        line = (4, y - weight / 2, 4 + length * share, y + weight / 2)
        pen.rounded_rectangle(line, rng.choice([0, 0, weight / 2]), 255)
    return mask


def _dots(_: Backdrops, rng: random.Random) -> Image.Image:
    mask, pen = _mask()
    gap = rng.uniform(22, 34)
    half, roundness = gap * rng.uniform(0.15, 0.36), rng.choice([0, 1])
    for y in (48 - gap, 48, 48 + gap):
        pen.rounded_rectangle((48 - half, y - half, 48 + half, y + half), half * roundness, 255)
    return mask.rotate(rng.choice([0, 0, 90]))


def _drop_down(_: Backdrops, rng: random.Random) -> Image.Image:
    mask, pen = _mask()
    corner = [72.0, 24, 72, 72, 24, 72]
    arrow = [18, 30, 78, 30, 48, rng.uniform(58, 82)]
    pen.polygon(corner if rng.random() < 0.5 else arrow, 255)
    return mask


def _tab_counter(_: Backdrops, rng: random.Random) -> Image.Image:
    mask, pen = _mask()
    pen.rounded_rectangle((10, 10, 86, 86), rng.uniform(4, 20), None, 255, rng.randint(4, 9))
    count = str(rng.choice([1, 2, rng.randint(1, 30)]))
    pen.text((48, 48), count, 255, font(rng.choice(TEXT_FONTS), rng.randint(38, 50)), anchor="mm")
    return mask


def _portrait(backdrops: Backdrops, rng: random.Random) -> Image.Image:
    """An initial or a picture, on a disc."""
    disc, letter = scenes.contrasting_colours(rng)
    portrait = Image.new("RGB", (_SIDE, _SIDE), disc)
    if rng.random() < 0.3:
        portrait = Image.blend(portrait, scenes.patch(backdrops, portrait.size, rng), 0.7)
    else:
        face = font(rng.choice(TEXT_FONTS), rng.randint(36, 56))
        initials = scrap_of_text(rng, 1, rng.choice([1, 1, 2]))
        ImageDraw.Draw(portrait).text((48, 48), initials, letter, face, anchor="mm")
    mask, pen = _mask()
    pen.circle((48, 48), 46, 255)
    portrait.putalpha(mask)
    return portrait


def _word(_: Backdrops, rng: random.Random) -> Image.Image:
    mask, pen = _mask()
    text = rng.choice([scrap_of_text(rng, 2, 5), str(rng.randint(10, 999))])
    pen.text((48, 48), text, 255, font(rng.choice(TEXT_FONTS), 140 // len(text)), anchor="mm")
    return mask


SKETCHES: dict[str, Callable[[Backdrops, random.Random], Image.Image]] = {
    "arrow_backward": _chevron,
    "avatar": _portrait,
    "expand_more": _drop_down,
    "menu": _lines,
    "more": _dots,
    "other": _word,
    "switcher": _tab_counter,
}
