"""A bar drawn to Material 3's measures, with live text and named groups."""

from collections.abc import Sequence
from functools import cache
from importlib.resources import files

from lxml import etree
from PIL import ImageFont

from barsmith_models.bars.arrangement import arrange, spoken
from barsmith_models.bars.bar import Bar, Element, Variant
from barsmith_models.formats.writers.glyphs import outlines
from barsmith_models.formats.writers.output import (
    Output,
    colors_of,
    icon_of,
    is_tall,
    name_words,
    wording,
)

FONTS = {400: "Roboto-Regular.ttf", 500: "Roboto-Medium.ttf"}

_ROW, _TARGET, _EDGE = 64, 48, 4
_HEIGHTS = {Variant.MEDIUM: 112, Variant.LARGE: 120}
_TITLE_SIZES = {Variant.MEDIUM: 28, Variant.LARGE: 36}
_LIGHT, _DARK = ("#fef7ff", "#1d1b20"), ("#141218", "#e6e0e9")
_ACCENTS = {False: "#6750a4", True: "#d0bcff"}


def write(bar: Bar) -> list[Output]:
    return [Output("-".join([*name_words(bar), "top-bar.svg"]), draw(bar).encode())]


def draw(bar: Bar) -> str:
    return _Drawing(bar).markup()


def font_path(weight: int) -> str:
    return str(files("font_roboto") / "files" / FONTS[weight])


@cache
def _font(weight: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(font_path(weight), 100)


def _length(text: str, size: float, weight: int) -> float:
    # Roboto lacks these, and the fonts that stand in draw them about a square wide.
    wide = sum(ord(character) >= 0x2600 for character in text)
    narrow = "".join(character for character in text if ord(character) < 0x2600)
    return size * (_font(weight).getlength(narrow) / 100 + 1.15 * wide)


def _shortened(text: str, size: float, weight: int, room: float) -> str:
    if _length(text, size, weight) <= room:
        return text
    text = text[: max(0, int(room / size * 6))]
    while text and _length(text + "…", size, weight) > room:
        text = text[:-1]
    return text.rstrip() + "…"


class _Drawing:
    """Lays out from the leading edge; `_x` mirrors that for right-to-left."""

    def __init__(self, bar: Bar) -> None:
        self._style = style = bar.style
        self._arranged = arrange(bar)
        own = colors_of(style)
        self._paper, self._ink = own or (_DARK if style.dark else _LIGHT)
        self._accent = self._ink if own else _ACCENTS[style.dark]
        self._height = _HEIGHTS.get(style.variant, _ROW)
        size = {"width": str(style.width), "height": str(self._height)}
        view = {"viewBox": f"0 0 {style.width} {self._height}", "font-family": "Roboto, sans-serif"}
        self._svg = etree.Element("svg", {"xmlns": "http://www.w3.org/2000/svg", **size, **view})
        etree.SubElement(self._svg, "title").text = f"Top app bar: {bar.title or 'untitled'}"
        etree.SubElement(self._svg, "rect", size, id="Background", fill=self._paper)

    def markup(self) -> str:
        start: float = _EDGE
        for element in self._arranged.leading:
            start += self._action(element, start)
        end = self._style.width - _EDGE - sum(map(self._width, self._arranged.trailing))
        self._content(
            self._arranged.content,
            max(16, start + 4),
            end - 4 if self._arranged.trailing else end - 12,
        )
        for element in self._arranged.trailing:
            end += self._action(element, end)
        return etree.tostring(self._svg, encoding="unicode", pretty_print=True)

    def _x(self, start: float, width: float = 0) -> float:
        return round(self._style.width - start - width if self._style.right_to_left else start, 2)

    def _width(self, element: Element) -> float:
        if element.token == "button":
            return min(112, max(_TARGET, _length(wording(element), 14, 500) + 24))
        return _TARGET

    def _action(self, element: Element, start: float) -> float:
        width = self._width(element)
        if element.token == "button":
            text = _shortened(wording(element), 14, 500, width - 23)
            self._text(element, text, start + width / 2, _ROW / 2, 14, 500, centred=True)
        else:
            self._icon(element, start + 12, _ROW / 2)
        return width

    def _content(self, content: Sequence[Element], start: float, end: float) -> None:
        size, middle = _TITLE_SIZES.get(self._style.variant, 22), _ROW / 2
        searches = any(element.token == "field" for element in content)
        if is_tall(self._style) and not searches:
            start, end, middle = 16, self._style.width - 16, self._height - 12 - size * 0.6
        elif searches:
            size = 22
        worded = [element for element in content if element.token in {"title", "field"}]
        room = max(24, end - start - 40 * (len(content) - len(worded))) / max(1, len(worded))
        texts = [
            _shortened(wording(e), size, 400, room) if e.token == "title" else "" for e in content
        ]
        widths = [
            room if e.token == "field" else _length(text, size, 400) if text else 40
            for e, text in zip(content, texts, strict=True)
        ]
        centred = self._style.variant is Variant.CENTERED
        if centred:
            start = max(start, min((self._style.width - sum(widths)) / 2, end - sum(widths)))
        for element, text, width in zip(content, texts, widths, strict=True):
            if element.token == "title":
                self._text(element, text, start + centred * width / 2, middle, size, 400, centred)
            elif element.token == "field":
                self._field(element, start, width)
            elif element.token == "logo":
                self._plate("Logo", start, middle, 32, 32, 8, self._accent)
            else:
                self._icon(element, start + 4, middle)
            start += width

    def _field(self, element: Element, start: float, width: float) -> None:
        self._plate("Field", start, _ROW / 2, width, 48, 24, self._ink).set("fill-opacity", "0.08")
        text = _shortened(wording(element), 16, 400, width - 32)
        self._text(element, text, start + 16, _ROW / 2, 16, 400).set("fill-opacity", "0.75")

    def _plate(
        self,
        name: str,
        start: float,
        middle: float,
        width: float,
        height: int,
        radius: int,
        fill: str,
    ) -> etree._Element:
        box = {
            "x": self._x(start, width),
            "y": middle - height / 2,
            "width": width,
            "height": height,
            "rx": radius,
        }
        return self._add(
            "rect", name, {key: f"{value:g}" for key, value in box.items()} | {"fill": fill}
        )

    def _text(
        self,
        element: Element,
        text: str,
        x: float,
        middle: float,
        size: int,
        weight: int,
        centred: bool = False,
    ) -> etree._Element:
        anchor = "middle" if centred else "end" if self._style.right_to_left else "start"
        attributes = {
            "x": f"{self._x(x):g}",
            "y": f"{middle + 0.35 * size:g}",
            "font-size": str(size),
            "font-weight": str(weight),
            "text-anchor": anchor,
            "fill": element.color or (self._accent if element.token == "button" else self._ink),
        }
        node = self._add(
            "text", element.token.capitalize() + " text" * (element.token == "field"), attributes
        )
        node.text = text
        return node

    def _icon(self, element: Element, start: float, middle: float) -> None:
        icon = icon_of(element)
        transform = f"translate({self._x(start, 24):g} {middle - 12:g})"
        if self._style.right_to_left and icon.is_directional:
            transform += " matrix(-1 0 0 1 24 0)"
        attributes = {"transform": transform, "fill": element.color or self._ink, "role": "img"}
        group = self._add("g", icon.label, attributes | {"aria-label": spoken(element)})
        for outline in outlines(icon):
            etree.SubElement(group, "path", d=outline)

    def _add(self, tag: str, name: str, attributes: dict[str, str]) -> etree._Element:
        """Figma names a layer after its id."""
        name = name.replace(" ", "-")
        taken = sum(node.get("id", "").partition("_")[0] == name for node in self._svg)
        return etree.SubElement(
            self._svg, tag, {"id": f"{name}_{taken + 1}" if taken else name} | attributes
        )
