"""Puts a clean glyph into the surroundings that a crop from a real screen has."""

import io
import random
import string

from PIL import Image, ImageDraw, ImageFilter, ImageFont

Colour = tuple[int, int, int]


def stage(
    glyph: Image.Image, backdrops: list[Image.Image], rng: random.Random, *, tint: bool = True
) -> Image.Image:
    size = rng.randint(16, 48)
    stretch = rng.uniform(0.9, 1.1)
    glyph = glyph.resize((round(size * stretch), size), Image.Resampling.BILINEAR)
    if rng.random() < 0.15:  # an export trimmed to the ink
        glyph = glyph.crop(glyph.getbbox())
        width, height = glyph.size
    else:
        padding = rng.uniform(1, 2.2)
        width, height = (round(side * padding * rng.uniform(1, 1.15)) for side in glyph.size)

    background, foreground = contrasting_colours(rng)
    scene = Image.new("RGB", (width, height), background)
    if rng.random() < 0.12:  # a gradient or a photo behind the bar
        scene = Image.blend(scene, patch(backdrops, scene.size, rng), rng.uniform(0.1, 0.5))
    draw = ImageDraw.Draw(scene)
    left = round((width - glyph.width) * rng.uniform(0.25, 0.75))
    top = round((height - glyph.height) * rng.uniform(0.25, 0.75))
    if rng.random() < 0.15:  # a filled button
        grow = size * rng.uniform(0.05, 0.35)
        box = (left - grow, top - grow, left + glyph.width + grow, top + glyph.height + grow)
        inverted = rng.random() < 0.6
        fill = foreground if inverted else mix(background, foreground, rng.uniform(0.1, 0.4))
        draw.rounded_rectangle(box, rng.choice([size, size, size / 5]), fill)
        foreground = background if inverted else foreground
    scene.paste(foreground if tint else glyph, (left, top), glyph)
    if rng.random() < 0.06:  # an unread badge
        x, y, radius = left + glyph.width * 0.85, top + size * 0.15, size * rng.uniform(0.12, 0.28)
        draw.circle((x, y), radius, rng.choice([(230, 40, 40), (255, 150, 0), foreground]))
    if rng.random() < 0.08:  # a divider, or the edge of a neighbour
        strips = [(0, height - 2, width, height), (0, 0, width, 1), (0, 0, 1, height)]
        strip = rng.choice([*strips, (width - 2, 0, width, height)])
        draw.rectangle(strip, mix(background, foreground, rng.uniform(0.1, 0.9)))
    return degrade(scene, rng)


def lettering(rng: random.Random) -> Image.Image:
    """A scrap of text, which is no icon."""
    text = "".join(rng.choices(string.ascii_letters + string.digits, k=rng.randint(2, 5)))
    glyph = Image.new("RGBA", (64, 64))
    font = ImageFont.load_default(min(44, 110 // len(text)))
    ImageDraw.Draw(glyph).text((32, 32), text, "black", font, anchor="mm")
    return glyph


def noise(rng: random.Random) -> Image.Image:
    side = rng.randint(24, 96)
    return Image.frombytes("RGB", (side, side), rng.randbytes(3 * side * side))


def patch(backdrops: list[Image.Image], size: tuple[int, int], rng: random.Random) -> Image.Image:
    """A random piece of a real screen."""
    screen = rng.choice(backdrops)
    side = rng.randint(8, min(screen.size) // 2)
    left, top = rng.randint(0, screen.width - side), rng.randint(0, screen.height - side)
    return screen.resize(size, Image.Resampling.BILINEAR, (left, top, left + side, top + side))


def jitter(crop: Image.Image, rng: random.Random) -> Image.Image:
    """A real crop, as someone else might have cut it."""
    left, top, right, bottom = (side * rng.uniform(0, 0.1) for side in crop.size * 2)
    scale = rng.uniform(0.6, 1.1)
    size = (max(8, round(crop.width * scale)), max(8, round(crop.height * scale)))
    box = (left, top, crop.width - right, crop.height - bottom)
    return degrade(crop.resize(size, Image.Resampling.BILINEAR, box), rng)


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
