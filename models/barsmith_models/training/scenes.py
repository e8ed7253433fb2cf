"""The colours, backdrops and wear of made-up screens and icons."""

import io
import random

from PIL import Image, ImageFilter

Colour = tuple[int, int, int]


def patch(backdrops: list[Image.Image], size: tuple[int, int], rng: random.Random) -> Image.Image:
    """A random piece of a real screen."""
    screen = rng.choice(backdrops)
    side = rng.randint(8, min(screen.size) // 2)
    left, top = rng.randint(0, screen.width - side), rng.randint(0, screen.height - side)
    return screen.resize(size, Image.Resampling.BILINEAR, (left, top, left + side, top + side))


def degrade(scene: Image.Image, rng: random.Random) -> Image.Image:
    if rng.random() < 0.2:
        scene = scene.filter(ImageFilter.GaussianBlur(rng.uniform(0.3, 0.9)))
    if rng.random() < 0.3:
        compressed = io.BytesIO()
        scene.save(compressed, "JPEG", quality=rng.randint(35, 90))
        scene = Image.open(compressed)
    return scene


def contrasting_colours(rng: random.Random) -> tuple[Colour, Colour]:
    while True:
        first, second = _colour(rng), _colour(rng)
        if abs(sum(first) - sum(second)) > 150:
            return first, second


def _colour(rng: random.Random) -> Colour:
    grey = rng.randint(0, 255)
    vivid = (rng.randint(0, 255), rng.randint(0, 255), rng.randint(0, 255))
    return rng.choice([(255, 255, 255), (grey, grey, grey), vivid])


def mix(first: Colour, second: Colour, share: float) -> Colour:
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(first, second, strict=True))
    return red, green, blue
