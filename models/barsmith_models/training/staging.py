"""Puts a clean glyph into the surroundings that a crop from a real screen has."""

import random
from functools import cache

from PIL import Image, ImageDraw, ImageFilter, ImageOps

from barsmith_models.bars.geometry import Box
from barsmith_models.training import scenes
from barsmith_models.training.lettering import TEXT_FONTS, font
from barsmith_models.training.scenes import mix
from barsmith_models.training.sketches import Backdrops, scrap_of_text

_BADGES = [(230, 40, 40), (255, 150, 0), (60, 140, 240)]


def stage(glyph: Image.Image, backdrops: Backdrops, rng: random.Random) -> Image.Image:
    """`glyph` is a mask to be tinted, or RGBA in colours of its own."""
    if glyph.mode == "L" and rng.random() < 0.12:  # bolder strokes
        glyph = glyph.filter(ImageFilter.BoxBlur(1)).point(lambda level: min(255, 3 * level))
    size = rng.randint(16, 52)
    glyph = glyph.resize((round(size * rng.uniform(0.88, 1.12)), size), Image.Resampling.BILINEAR)
    glyph = glyph.crop(glyph.getbbox())
    scene = _Scene(glyph, size, backdrops, rng)
    for chance, draw in [
        (0.15, scene.backdrop),
        (0.08, scene.edge),
        (0.16, scene.plate),
        (0.06, scene.shadow),
        (1.00, scene.glyph),
        (0.06, scene.badge),
        (0.04, scene.caption),
        (0.08, scene.neighbour),
    ]:
        if rng.random() < chance:
            draw()
    return scenes.degrade(scene.image, rng)


def recut(crop: Image.Image, rng: random.Random) -> Image.Image:
    """A real crop, as someone else might have cut and coloured it."""
    if rng.random() < 0.25:
        crop = ImageOps.expand(crop, rng.randint(2, 12), tuple(crop.tobytes()[:3]))
    left, top, right, bottom = (side * rng.uniform(0, 0.12) for side in crop.size * 2)
    scale = rng.uniform(0.6, 1.2)
    size = (max(8, round(crop.width * scale)), max(8, round(crop.height * scale)))
    box = (left, top, crop.width - right, crop.height - bottom)
    crop = crop.resize(size, Image.Resampling.BILINEAR, box)
    return scenes.degrade(Image.merge("RGB", rng.sample(crop.split(), 3)), rng)


def no_icon(backdrops: Backdrops, rng: random.Random) -> Image.Image:
    """A piece of a page, noise or a blank."""
    side = rng.randint(24, 96)
    if rng.random() < 0.15:
        return Image.frombytes("RGB", (side, side), rng.randbytes(3 * side * side))
    return scenes.patch(backdrops, (side, side), rng)


class _Scene:
    def __init__(
        self, glyph: Image.Image, size: int, backdrops: Backdrops, rng: random.Random
    ) -> None:
        self._glyph, self._size, self._backdrops, self._rng = glyph, size, backdrops, rng
        self._paper, self._ink = scenes.contrasting_colours(rng)
        if rng.random() < 0.1:  # disabled
            self._ink = mix(self._paper, self._ink, rng.uniform(0.4, 0.7))
        width, height = glyph.size
        if rng.random() < 0.9:  # otherwise an export, trimmed to the ink
            padding = size * rng.uniform(0.1, 1.5)
            width, height = (
                round(rng.choice([side, size, size]) + padding * rng.uniform(0.7, 1.2))
                for side in glyph.size
            )
        self.image = Image.new("RGB", (width, height), self._paper)
        self._pen = ImageDraw.Draw(self.image)
        left = round((width - glyph.width) * rng.triangular(0.1, 0.9))
        top = round((height - glyph.height) * rng.triangular(0.2, 0.8))
        self._corner = (left, top)
        self._box = Box(left, top, left + glyph.width, top + glyph.height)

    def backdrop(self) -> None:
        """A gradient or a photo behind the bar."""
        picture = scenes.patch(self._backdrops, self.image.size, self._rng)
        if self._rng.random() < 0.5:
            picture = picture.filter(ImageFilter.BoxBlur(self._rng.uniform(1, 8)))
        self.image.paste(Image.blend(self.image, picture, self._rng.uniform(0.1, 0.6)))

    def edge(self) -> None:
        """A divider, or the end of the bar."""
        (width, height), box, share = self.image.size, self._box, self._rng.uniform(0.1, 0.9)
        x, y = box.right + (width - box.right) * share, box.bottom + (height - box.bottom) * share
        depth = self._rng.choice([0, 1, width + height])
        below, above = (
            (0, y, width, y + depth),
            (0, box.top * share - depth, width, box.top * share),
        )
        after, before = (x, 0, x + depth, height), (0, 0, box.left * share, height)
        other = self._rng.choice([self._ink, scenes.contrasting_colours(self._rng)[0]])
        colour = mix(self._paper, other, self._rng.uniform(0.2, 1))
        self._pen.rectangle(self._rng.choice([below, below, above, after, before]), colour)

    def plate(self) -> None:
        """A filled or outlined button."""
        rng, box = self._rng, self._box
        side = round(max(box.width, box.height, 0.6 * self._size) * rng.uniform(1.35, 2.3))
        fill = mix(self._paper, self._ink, rng.uniform(0.1, 0.4))
        rim, kind = 0, rng.random()
        if kind < 0.2:
            fill, rim = self._ink, rng.randint(3, 8)
        elif kind < 0.5:
            fill, self._ink = self._ink, self._paper
        elif kind < 0.8:
            fill, self._ink = scenes.contrasting_colours(rng)
        mask = _plate(rng.choice([48, 48, 48, 18, 8]), rim).resize((side, side))
        corner = (round(box.centre_x - side / 2), round(box.centre_y - side / 2))
        self.image.paste(fill, corner, mask)

    def shadow(self) -> None:
        left, top = self._corner
        corner = (left + self._rng.randint(0, 1), top + self._rng.choice([-1, 1, 1, 2]))
        shade = mix(self._paper, (0, 0, 0), self._rng.uniform(0.3, 0.8))
        self.image.paste(shade, corner, self._glyph)

    def glyph(self) -> None:
        paint = self._ink if self._glyph.mode == "L" else self._glyph
        self.image.paste(paint, self._corner, self._glyph)

    def badge(self) -> None:
        rng, radius = self._rng, self._size * self._rng.uniform(0.1, 0.3)
        centre = (self._box.right - radius * rng.random(), self._box.top + radius * rng.random())
        self._pen.circle(centre, radius, rng.choice([*_BADGES, self._ink]))
        if radius > 5:
            face = font(TEXT_FONTS[0], round(1.4 * radius))
            self._pen.text(centre, str(rng.randint(0, 12)), "white", face, anchor="mm")

    def caption(self) -> None:
        self._write((self._box.centre_x, self._box.bottom + 0.12 * self._size), 0.42, "mt")

    def neighbour(self) -> None:
        """The start of the title or the app's icon, or the end of a label."""
        box, gap = self._box, self._size * self._rng.uniform(0.1, 0.5)
        kind = self._rng.random()
        if kind < 0.4:
            side = round(self._size * self._rng.uniform(1, 2))
            mask = _plate(self._rng.choice([48, 12]), 0).resize((side, side))
            corner = (round(box.right + gap), round(box.centre_y - side / 2))
            self.image.paste(scenes.patch(self._backdrops, mask.size, self._rng), corner, mask)
        elif kind < 0.8:
            self._write((box.right + gap, box.centre_y), 0.8, "lm")
        else:
            self._write((box.left - gap, box.centre_y), 0.8, "rm")

    def _write(self, place: tuple[float, float], height: float, anchor: str) -> None:
        face = font(self._rng.choice(TEXT_FONTS), round(self._size * height))
        self._pen.text(place, scrap_of_text(self._rng, 3, 6), self._ink, face, anchor=anchor)


@cache
def _plate(radius: int, rim: int) -> Image.Image:
    """Drawn large, since Pillow does not smooth a shape's edge."""
    mask = Image.new("L", (96, 96))
    ImageDraw.Draw(mask).rounded_rectangle((0, 0, 95, 95), radius, 0 if rim else 255, 255, rim)
    return mask
