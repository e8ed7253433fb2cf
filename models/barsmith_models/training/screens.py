"""Real screens for the locator, and the ways in which a user's screenshot may differ from them."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from PIL import Image, ImageDraw, ImageEnhance, ImageOps

from barsmith_models.bars.geometry import Box
from barsmith_models.icons.ink import ink_bounds
from barsmith_models.icons.locator import WIDTH
from barsmith_models.training.dataset import Dataset, Row

# In pixels of a screen WIDTH wide.
_STATUS_BAR_END = 24
_BAR_END = 80


@dataclass(frozen=True)
class Screen:
    image: Image.Image
    state: str
    """`bar`, `hidden` or `none`."""
    tokens: Sequence[str] = ()
    boxes: Sequence[Box] = ()
    """Around the ink of each element, where that is known."""


def screenshot_of(row: Row, data: Dataset) -> Image.Image:
    return Image.open(data.folder / "screens" / row["image"]).convert("RGB")


def real_screens(data: Dataset) -> Iterator[Screen]:
    for row in data.rows("screens/screens.jsonl"):
        if data.learns_from(row["split"]):
            image = screenshot_of(row, data)
            scale = WIDTH / image.width
            is_boxed = all("box" in element for element in row["bar"])
            boxes = [_ink_box(image, e).scaled(scale) for e in row["bar"] if is_boxed]
            image = image.resize((WIDTH, round(image.height * scale)), Image.Resampling.BILINEAR)
            yield Screen(image, row["state"], [element["token"] for element in row["bar"]], boxes)


def vary(screen: Screen, rng: random.Random) -> Screen:
    """Other colours, another status bar or none, a crop, or a dialog on top."""
    image = Image.merge("RGB", rng.sample(screen.image.split(), 3))
    if screen.state != "hidden" and rng.random() < 0.25:  # inverted, a scrim would be no scrim
        image = ImageOps.invert(image)
    if screen.state == "bar" and rng.random() < 0.06:
        return Screen(_covered(image, rng), "hidden")

    ink = Box.around(screen.boxes) if screen.boxes else None
    top, bottom = rng.randint(-4, 4), image.height
    if rng.random() < 0.2:  # the taller status bars of newer phones
        top = -rng.randint(4, 30)
    elif screen.state == "bar" and rng.random() < 0.25:
        top = int(min(_STATUS_BAR_END + 3, ink.top - 4) if ink else rng.randint(14, 22))
    if screen.state == "bar" and rng.random() < 0.2:
        bottom = int(ink.bottom + rng.randint(8, 30) if ink else _BAR_END + rng.randint(-4, 16))
    moved = Image.new("RGB", (image.width, bottom - top), image.getpixel((image.width // 2, 1)))
    moved.paste(image, (0, -top))
    return replace(screen, image=moved, boxes=[box.moved(0, -top) for box in screen.boxes])


def _covered(image: Image.Image, rng: random.Random) -> Image.Image:
    dimmed = ImageEnhance.Brightness(image).enhance(rng.uniform(0.35, 0.68))
    width, height = image.size
    margin, top = rng.randint(16, 48), rng.uniform(0.15, 0.45) * height
    dialog = (margin, top, width - margin, height - top)
    sheet = (0, height - top * 1.5, width, height)
    paper = rng.choice([255, 250, 238, 66])
    ImageDraw.Draw(dimmed).rounded_rectangle(rng.choice([dialog, sheet]), 8, (paper,) * 3)
    return dimmed


def _ink_box(image: Image.Image, element: Row) -> Box:
    box = Box(*element["box"])
    ink = ink_bounds(image.crop(box)) if box.area and element["token"] != "field" else None
    return Box(*ink).moved(box.left, box.top) if ink else box
