"""Made-up bars over real pages. They teach the locator where elements are, and today's styles."""

import random
from collections.abc import Mapping, Sequence

from PIL import Image, ImageDraw, ImageFont

from barsmith_models.bars.geometry import Box
from barsmith_models.bars.grammar import CONTENT
from barsmith_models.icons.locator import WIDTH
from barsmith_models.patterns.corpus import RealBar
from barsmith_models.training import lettering, scenes
from barsmith_models.training.scenes import Colour
from barsmith_models.training.screens import Screen

_SCALE = 1.5  # drawn larger and then shrunk, as real screens are
_PAGE_TOP = 84


class MockScreens:
    def __init__(
        self,
        bars: Sequence[RealBar],
        pages: Sequence[Screen],
        glyphs: Mapping[str, Sequence[Image.Image]],
        logos: Sequence[Image.Image],
    ) -> None:
        self.pages = [page.image for page in pages if page.state == "bar"]
        self.glyphs = {token: drawn for token, drawn in glyphs.items() if drawn}
        self.logos = logos or self.glyphs["other"]
        self.marks = [
            logo for logo in self.logos if 0.8 < logo.width / logo.height < 1.3
        ] or self.glyphs["other"]
        self.wordmarks = [logo for logo in self.logos if logo.width > 2 * logo.height] or self.logos
        self.titles = [title for real in bars if (title := real.bar.title)]
        labels = (e.text for real in bars for e in real.bar.elements if e.token == "button")
        self.labels = [label for label in labels if 0 < len(label) < 10] or ["Save"]
        self._structures = [real.bar.structure for real in bars if len(real.bar.elements) < 7]
        self._distinct = list(dict.fromkeys(self._structures))
        self._hardest = [s for s in self._structures if {"logo", "field"} & {*s}] or self._distinct

    def draw(self, rng: random.Random) -> Screen:
        structure = rng.choice(rng.choice([self._distinct, self._structures, self._hardest]))
        return _Mock(self, rng).screen(structure)


class _Mock:
    """One drawing. Lengths are in dp."""

    def __init__(self, stock: MockScreens, rng: random.Random) -> None:
        self.stock, self.rng = stock, rng
        self.width = rng.choice([360, 360, 375, 393, 412, 412])
        self.paper, self.ink = scenes.contrasting_colours(rng)
        if rng.random() < 0.7:
            self.ink = (255, 255, 255) if sum(self.paper) < 480 else (30, 30, 30)
        self.font = rng.choice(lettering.TEXT_FONTS)
        self.status = rng.choice([24, 24, 24, 24, 0, 32, 44, 54])
        self.row = rng.choice([44, 48, 56, 56, 56, 64, 64])
        self.middle = self.status + self.row / 2
        self.found: list[tuple[str, Box]] = []

    def screen(self, structure: Sequence[str]) -> Screen:
        rng, page = self.rng, self.rng.choice(self.stock.pages)
        is_tall = [t for t in structure if t in CONTENT] == ["title"] and rng.random() < 0.12
        self.title_drop = rng.uniform(44, 72) if is_tall else 0
        height = self.status + self.row + self.title_drop
        self.canvas = Image.new("RGB", _pixels(self.width, height), self.paper)
        if rng.random() < 0.15:
            backdrop = scenes.patch(self.stock.pages, self.canvas.size, rng)
            self.canvas = Image.blend(self.canvas, backdrop, rng.uniform(0.1, 0.5))
        self.pen = ImageDraw.Draw(self.canvas)
        self._status_bar(page)
        self._elements(structure)

        scale = WIDTH / self.width
        bar = self.canvas.resize((WIDTH, round(height * scale)), Image.Resampling.BILINEAR)
        image = page.copy()
        image.paste(page.crop((0, _PAGE_TOP, *page.size)), (0, bar.height))
        image.paste(scenes.degrade(bar, rng))
        tokens, boxes = zip(*self.found, strict=True)
        return Screen(image, "bar", tokens, [box.scaled(scale) for box in boxes])

    def _status_bar(self, page: Image.Image) -> None:
        if self.status == 24 and self.rng.random() < 0.7:
            self.canvas.paste(page.resize(_pixels(self.width, 24), box=(0, 0, page.width, 22)))
        elif self.status:
            middle = self.status * 0.52
            time = f"{self.rng.randint(1, 12)}:{self.rng.randint(10, 59)}"
            self._text(time, self.rng.uniform(14, 52), middle, self.rng.uniform(13, 17), self.ink)
            for x in range(self.width - 24, self.width - self.rng.randint(50, 110), -21):
                self._picture(self._glyph("network_wifi" if x % 2 else "other"), x, middle, 17)
            if self.status > 40 and self.rng.random() < 0.5:  # a notch
                notch = Box(0.34 * self.width, 10, 0.66 * self.width, self.status - 10)
                self.pen.rounded_rectangle(notch.scaled(_SCALE), 24, "black")

    def _elements(self, structure: Sequence[str]) -> None:
        rng = self.rng
        places = [i for i, token in enumerate(structure) if token in CONTENT]
        first = places[0] if places else 1
        last = places[-1] + 1 if places else 1
        if structure[last - 2 : last] == ("title", "logo"):  # such a logo sits at the far end
            last -= 1
        attached = structure[last : last + 1] == ("expand_more",)
        slot = rng.choice([40, 44, 48, 48, 48, 56])
        trailing = structure[last + attached :]
        x, limit = rng.uniform(0, 6), self.width - rng.uniform(0, 6) - slot * len(trailing)
        limit -= 24 * trailing.count("button")
        if "field" in structure and rng.random() < 0.75:
            self._field_frame(first * slot, limit)

        if structure[:2] in {("arrow_backward", "logo"), ("menu", "logo")} and rng.random() < 0.5:
            self._icon(structure[0], 6, 16)  # Holo's caret beside the app's icon
            x, structure, first, last = 13, structure[1:], 0, last - 1
        else:
            for token in structure[:first]:
                x = self._action(token, x, slot)
            x += rng.choice([4, 8, 20]) if first else 12
        for token in structure[first:last]:
            room = max(30, limit - x - 24 * attached - (90 if token != structure[last - 1] else 6))
            x = self._content(token, x, room, alone=last - first == 1) + rng.uniform(6, 14)
        if attached:
            self._icon("expand_more", x + 4, rng.uniform(12, 22))
        for token in trailing:
            limit = self._action(token, limit, slot)

    def _field_frame(self, left: float, right: float) -> None:
        left = self.rng.choice([8, left + 8])
        right = max(left + 40, self.rng.choice([self.width - 8, right]))
        half = self.row * self.rng.uniform(0.3, 0.45)
        frame = Box(left, self.middle - half, right, self.middle + half).scaled(_SCALE)
        fill = scenes.mix(self.paper, self.ink, self.rng.uniform(0, 0.2))
        outline = self.ink if self.rng.random() < 0.25 else None
        self.pen.rounded_rectangle(frame, self.rng.choice([3, 10, 40]), fill, outline)

    def _action(self, token: str, x: float, slot: float) -> float:
        if token == "logo":
            mark = self.rng.choice(self.stock.marks)
            box = self._picture(mark, x + slot / 2, self.middle, self.rng.uniform(26, 36), False)
            self.found.append((token, box))
            return x + slot
        if token != "button":
            self._icon(token, x + slot / 2, self.rng.uniform(20, 28))
            return x + slot
        label = self.rng.choice([str.upper, str.title])(self.rng.choice(self.stock.labels))
        size = self.rng.uniform(13, 17)
        box = self._text(self._fitted(label, size, slot + 14), x + 8, self.middle, size, self.ink)
        self.found.append((token, box))
        return x + slot + 24

    def _content(self, token: str, x: float, room: float, alone: bool) -> float:
        rng = self.rng
        if token not in CONTENT:
            return self._action(token, x, 32)
        centred = alone and rng.random() < 0.3
        if token == "logo":
            box = self._logo(x, room, centred, alone)
        elif token == "field":
            box = self._field(x, room)
        else:
            box = self._title(x, room, centred)
        self.found.append((token, box))
        return box.right

    def _field(self, x: float, room: float) -> Box:
        rng, size = self.rng, self.rng.uniform(15, 19)
        typed = rng.choice(self.stock.titles).lower()
        if rng.random() < 0.5:
            hint = rng.choice(
                ["Search", "Search…", f"Search {typed}", f"Find {typed}", "Where to?"]
            )
            faded = scenes.mix(self.paper, self.ink, rng.uniform(0.35, 0.7))
            caret = self._text(self._fitted(hint, size, room), x + 4, self.middle, size, faded).left
        else:
            typed = rng.choice([typed, typed, f"https://www.{typed.replace(' ', '')}.com/index"])
            caret = self._text(
                self._fitted(typed, size, room), x + 4, self.middle, size, self.ink
            ).right
        if rng.random() < 0.4:
            line = Box(caret, self.middle - 11, caret + 1, self.middle + 11)
            self.pen.rectangle(line.scaled(_SCALE), self.ink)
        if rng.random() < 0.15:
            line = Box(x, self.middle + 17, x + room, self.middle + 17.5)
            self.pen.rectangle(line.scaled(_SCALE), self.ink)
        return Box(x, self.middle - 18, x + room, self.middle + 18)

    def _title(self, x: float, room: float, centred: bool) -> Box:
        rng = self.rng
        text, size, y = rng.choice(self.stock.titles), rng.uniform(16, 23), self.middle
        if self.title_drop:
            x, y, size, room = 16, y + self.title_drop - 4, rng.uniform(24, 34), self.width - 32
            text, centred = text if len(text) > 6 else f"All {text}", False
        text = self._fitted(text.upper() if rng.random() < 0.1 else text, size, room)
        length = _font(self.font, size).getlength(text) / _SCALE
        if centred:
            x = max(x, min((self.width - length) / 2, x + room - length))
        if not self.title_drop and self.row >= 56 and rng.random() < 0.1:
            subtitle = self._fitted(rng.choice(self.stock.titles), 13, room)
            self._text(subtitle, x, y + 12, 13, scenes.mix(self.paper, self.ink, 0.7))
            y -= 9
        return self._text(text, x, y, size, self.ink)

    def _logo(self, x: float, room: float, centred: bool, alone: bool) -> Box:
        rng = self.rng
        mark = rng.choice(self.stock.marks)
        if alone and rng.random() < 0.5:
            mark = lettering.wordmark(
                rng.choice(self.stock.titles), self.ink, self.stock.marks, rng
            )
        elif alone and rng.random() < 0.7:
            mark = rng.choice(self.stock.wordmarks)
        height = min(
            rng.uniform(22, 36), (min(room, 170) if alone else 48) * mark.height / mark.width
        )
        width = height * mark.width / mark.height
        centre = min(self.width / 2, x + room - width / 2) if centred else 0
        centre = max(centre, x + width / 2)
        if width < 40 and rng.random() < 0.5:  # an app's icon
            tile = Box(centre, self.middle, centre, self.middle).grown(17, 17)
            self.pen.rounded_rectangle(tile.scaled(_SCALE), 8, scenes.contrasting_colours(rng)[0])
            self._picture(mark, centre, self.middle, height * 0.7, tint=False)
            return tile
        return self._picture(mark, centre, self.middle, height, tint=rng.random() < 0.25)

    def _icon(self, token: str, x: float, size: float) -> None:
        if token not in self.stock.glyphs or (token == "other" and self.rng.random() < 0.5):
            token = self.rng.choice(list(self.stock.glyphs))
        if token == "avatar" and self.rng.random() < 0.5:
            glyph = scenes.patch(self.stock.pages, (48, 48), self.rng)
            if self.rng.random() < 0.5:  # an initial on a disc
                disc, letter = scenes.contrasting_colours(self.rng)
                glyph.paste(disc, (0, 0, 48, 48))
                initial = self.rng.choice(self.stock.titles)[0].upper()
                ImageDraw.Draw(glyph).text((24, 24), initial, letter, _font(self.font, 16), "mm")
            glyph.putalpha(
                Image.radial_gradient("L").resize((48, 48)).point(lambda v: 255 * (v < 178))
            )
            box = self._picture(glyph, x, self.middle, size * 1.3, tint=False)
        else:
            tint = token != "national_flag"
            box = self._picture(self._glyph(token), x, self.middle, size, tint=tint)
        self.found.append((token, box))

    def _glyph(self, token: str) -> Image.Image:
        return self.rng.choice(self.stock.glyphs.get(token) or self.stock.glyphs["other"])

    def _picture(
        self, image: Image.Image, x: float, y: float, size: float, tint: bool = True
    ) -> Box:
        image = image.resize(_pixels(size * image.width / image.height, size))
        left, top = round(x * _SCALE - image.width / 2), round(y * _SCALE - image.height / 2)
        self.canvas.paste(self.ink if tint else image, (left, top), image)
        return Box(*image.getbbox() or (0, 0, *image.size)).moved(left, top).scaled(1 / _SCALE)

    def _text(self, text: str, x: float, y: float, size: float, colour: Colour) -> Box:
        font, origin = _font(self.font, size), (x * _SCALE, y * _SCALE)
        self.pen.text(origin, text, colour, font, anchor="lm")
        return Box(*self.pen.textbbox(origin, text, font, anchor="lm")).scaled(1 / _SCALE)

    def _fitted(self, text: str, size: float, room: float) -> str:
        length = _font(self.font, size).getlength(text) / _SCALE
        return text if length <= room else text[: max(2, int(len(text) * room / length) - 1)]


def _pixels(width: float, height: float) -> tuple[int, int]:
    return max(1, round(width * _SCALE)), max(1, round(height * _SCALE))


def _font(name: str, size: float) -> ImageFont.FreeTypeFont:
    return lettering.font(name, round(size * _SCALE))
