"""Made-up inputs, new on every call."""

import io
import json
import random
from functools import cache

from PIL import Image, ImageDraw

from barsmith import Bar, DesignFile, Element
from barsmith_models.bars.bar import Element as ModelElement
from barsmith_models.bars.vocabulary import ICONS, VOCABULARY
from barsmith_models.formats.writers.glyphs import outlines
from barsmith_models.formats.writers.output import icon_of
from barsmith_models.formats.writers.registry import write_bar
from barsmith_models.images import rasterise
from barsmith_models.tags.picture import encoded
from barsmith_models.tags.vocabulary import CATEGORY_OF
from barsmith_services.messages import read_bar

rng = random.Random(0)
_WORDS = sorted({word for entry in VOCABULARY.values() for word in entry.synonyms})
_ACTIONS = [icon for icon in ICONS if icon != "more"]


def new_page(length: int = 4) -> str:
    return " ".join(rng.choices(_WORDS, k=length))


def new_tags(count: int = 5) -> list[str]:
    return [*rng.sample(list(CATEGORY_OF), 2), *rng.sample(_WORDS, count - 2)]


def new_bar(actions: int = 2) -> Bar:
    tokens = ["back", "title", *rng.sample(_ACTIONS, actions)]
    return Bar(elements=[Element(token=token) for token in tokens])


def new_icon(size: int = 72) -> bytes:
    paper, ink = (tuple(base + rng.randrange(90) for _ in "rgb") for base in (165, 0))
    icon = Image.new("RGB", (size, size), paper)
    icon.paste(ink, (size // 4, size // 4), _glyph(rng.choice(_ACTIONS), size // 2))
    return encoded(icon, "PNG")


@cache
def _glyph(token: str, size: int) -> Image.Image:
    paths = "".join(f'<path d="{path}"/>' for path in outlines(icon_of(ModelElement(token))))
    return rasterise(
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 24 24">{paths}</svg>', size
    )


def new_code(lines: int = 0) -> DesignFile:
    rows = (f'@Composable\nfun Row{n}() {{\n    Text("{n}")\n}}\n' for n in range(lines // 4))
    code = write_bar(read_bar(new_bar()), "compose")[0].content
    return DesignFile(content=code + "".join(rows).encode())


def new_screenshot() -> bytes:
    """1080 x 2400, with a dozen lines of text."""
    bar = new_bar()
    bar.elements[1].text = new_page(2)
    screen = Image.new("RGB", (1080, 2400), "white")
    screen.paste(Image.open(io.BytesIO(write_bar(read_bar(bar), "png")[0].content)), (0, 72))
    for row in range(12):
        ImageDraw.Draw(screen).text((48, 400 + 150 * row), new_page(), "black", font_size=44)
    return encoded(screen, "PNG")


def new_hierarchy() -> bytes:
    children = [{"class": "TextView", "bounds": [56, 130, 600, 230], "text": new_page(3)}]
    for place, icon in enumerate(rng.sample(_ACTIONS, 3)):
        bounds = [936 + 168 * place, 98, 1104 + 168 * place, 266]
        children.append({"class": "ImageView", "bounds": bounds, "iconClass": icon})
    toolbar = {"class": "Toolbar", "bounds": [0, 84, 1440, 280], "children": children}
    screen = {"class": "View", "bounds": [0, 0, 1440, 2560], "children": [toolbar]}
    return json.dumps(screen).encode()
