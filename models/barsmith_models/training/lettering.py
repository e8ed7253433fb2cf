"""Fonts for made-up bars, and wordmarks made of them."""

import random
from collections.abc import Sequence
from functools import cache
from importlib.resources import files

from PIL import Image, ImageDraw, ImageFont

from barsmith_models.training.scenes import Colour

TEXT_FONTS = [
    *["font_roboto/Roboto-Regular"] * 5,
    *["font_roboto/Roboto-Medium"] * 8,
    "font_roboto/Roboto-Bold",
    "font_roboto/Roboto-Light",
    "font_source_sans_pro/SourceSansPro-Regular",
    "font_source_sans_pro/SourceSansPro-Semibold",
    "font_source_serif_pro/SourceSerifPro-Regular",
]
_DISPLAY_FONTS = [
    "font_fredoka_one/FredokaOne-Regular",
    "font_fredoka_one/FredokaOne-Regular",
    "font_roboto/Roboto-Black",
    "font_roboto/Roboto-BlackItalic",
    "font_source_sans_pro/SourceSansPro-Black",
    "font_source_sans_pro/SourceSansPro-BlackIt",
    "font_source_serif_pro/SourceSerifPro-Black",
    "font_source_serif_pro/SourceSerifPro-BoldIt",
    "font_source_serif_pro/SourceSerifPro-It",
]
_THIN_FONTS = ["font_roboto/Roboto-Light", "font_source_sans_pro/SourceSansPro-Light"]


@cache
def font(name: str, pixels: int) -> ImageFont.FreeTypeFont:
    package, face = name.split("/")
    path = files(package) / "files" / f"{face}.ttf"
    return ImageFont.truetype(str(path), pixels, layout_engine=ImageFont.Layout.BASIC)


def wordmark(
    name: str, ink: Colour, marks: Sequence[Image.Image], rng: random.Random
) -> Image.Image:
    """A name set as brands set theirs: heavy, in two tones or weights, often beside a mark."""
    name = rng.choice([str.upper, str.lower, str.title])("".join(name.split()[:2])[:11])
    vivid = (rng.randint(0, 255), rng.randint(0, 255), rng.randint(0, 255))
    cut = rng.randint(1, max(1, len(name) - 1))
    face = rng.choice(_DISPLAY_FONTS)
    runs = [
        (name[:cut], face, rng.choice([ink, ink, vivid])),
        (name[cut:], rng.choice([face, face, *_THIN_FONTS]), rng.choice([ink, vivid])),
    ]
    image = Image.new("RGBA", (560, 96))
    pen, x = ImageDraw.Draw(image), 4.0
    mark_before = rng.choice([0, 0, 0, 1, 2, None, None, None, None])
    runs.append(("", face, ink))  # so that a mark can come last
    for place, (text, face, colour) in enumerate(runs):
        if place == mark_before:
            mark = rng.choice(marks).resize((rng.randint(40, 60),) * 2)
            image.paste(
                mark if rng.random() < 0.5 else ink, (round(x), 40 - mark.height // 2), mark
            )
            x += mark.width + rng.randint(0, 6)
        pen.text((x, 40), text, colour, font(face, 44), anchor="lm")
        x += font(face, 44).getlength(text)
    if rng.random() < 0.2:  # a tagline
        pen.text((x / 2, 72), name.upper()[::-1], ink, font(_THIN_FONTS[0], 16), anchor="mm")
    image = image.crop(image.getbbox())
    return image.resize((round(image.width * rng.uniform(0.7, 1.3)) + 1, image.height))
