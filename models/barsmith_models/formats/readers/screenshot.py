"""A screenshot or a cropped bar, from its pixels alone."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from barsmith_models.bars.bar import Bar, Element
from barsmith_models.bars.color import hex_color, is_dark
from barsmith_models.bars.geometry import Box
from barsmith_models.formats.readers.design_file import DesignFile, one_line, page_text
from barsmith_models.formats.readers.layout import placed_bar
from barsmith_models.icons.ink import ink_of, inked_columns
from barsmith_models.icons.locator import ANY_ICON, Sighting, pixels_per_dp
from barsmith_models.icons.sight import Sight
from barsmith_models.images import decode_image, flattened

_WORDED = frozenset({"title", "button", "field"})
_STATUS_MIDDLE = 14  # dp
_BRIGHTNESS = np.array([0.299, 0.587, 0.114])
_EVEN_BACKGROUND = 0.4  # the share of pixels near the median; less is a photo or a gradient


def accepts(file: DesignFile) -> bool:
    return file.is_image


def read(file: DesignFile, sight: Sight, with_page_text: bool) -> list[Bar]:
    image = flattened(decode_image(file.content))
    elements = find_elements(image, sight)
    if not elements:
        return []
    scale = pixels_per_dp(image)
    elements = [with_text(element, image, scale, sight) for element in elements]
    bar = with_colors(placed_bar(elements, image.width, scale), image)
    if with_page_text and bar.box and image.height > bar.box.bottom + 40 * scale:
        page = image.crop((0, bar.box.bottom, *image.size))
        bar = replace(bar, page_text=page_text(sight.text.page(page)))
    return [replace(bar, name=file.stem)]


def find_elements(image: Image.Image, sight: Sight) -> list[Element]:
    """Tokens and boxes, without text. Empty if no bar is visible."""
    visible, sightings = sight.locator.locate(image)
    if visible < 0.5:
        return []
    scale = pixels_per_dp(image)
    if image.height > image.width:  # nothing so high up is more than the status bar
        sightings = [s for s in sightings if s.box.centre_y > _STATUS_MIDDLE * scale]
    icons = [s for s in sightings if s.kind == ANY_ICON]
    inks = [ink_of(icon_crop(image, sighting.box, scale)) for sighting in icons]
    shapes = iter(sight.icons.probabilities(inks))
    elements = []
    for sighting in sightings:
        if sighting.kind == ANY_ICON:
            elements.append(
                Element(_icon(sighting, next(shapes), sight.icons.tokens), box=sighting.box)
            )
        elif sighting.kind in {"title", "button"}:
            box = _whole_line(image, sighting.box, [s.box.grown(3 * scale, 0) for s in sightings])
            elements.append(Element(sighting.kind, box=box))
        else:
            elements.append(Element(sighting.kind, box=sighting.box))
    return elements


def icon_crop(image: Image.Image, ink: Box, scale: float) -> Image.Image:
    return image.crop(ink.grown(5 * scale, 5 * scale) & Box(0, 0, *image.size))


def with_text(element: Element, image: Image.Image, scale: float, sight: Sight) -> Element:
    if element.token not in _WORDED or not element.box:
        return element
    margin = 0 if element.token == "field" else 6 * scale
    line = element.box.grown(1.5 * margin, margin * 0.7) & Box(0, 0, *image.size)
    return replace(element, text=one_line(sight.text.line(image.crop(line))))


def with_colors(bar: Bar, image: Image.Image) -> Bar:
    """Leaves them out where the bar has no one background, since a ratio would then mislead."""
    whole = Box(0, 0, *image.size)
    if not bar.box or (bar.box & whole).area < 4:
        return bar
    pixels = _pixels(image, bar.box & whole)
    paper = np.median(pixels, axis=0)
    if (np.abs(pixels - paper).max(1) < 12).mean() < _EVEN_BACKGROUND:
        return bar
    elements = tuple(
        replace(e, color=_ink_color(_pixels(image, e.box.grown(3, 3) & whole), paper))
        if e.box and (e.box & whole).area >= 4 and e.token not in {"logo", "field"}
        else e
        for e in bar.elements
    )
    colors = Counter(element.color for element in elements if element.color)
    background = hex_color(paper)
    foreground = colors.most_common(1)[0][0] if colors else ""
    style = replace(
        bar.style, background=background, foreground=foreground, dark=is_dark(background)
    )
    return replace(bar, elements=elements, style=style)


def _whole_line(image: Image.Image, guess: Box, elements: Sequence[Box]) -> Box:
    """The locator's box may cut a word; this follows the ink to a gap, or to a neighbour."""
    beside = [box for box in elements if box.top < guess.centre_y < box.bottom]
    start = max((box.right for box in beside if box.right < guess.centre_x), default=0)
    end = min((box.left for box in beside if box.left > guess.centre_x), default=image.width)
    band = Box(max(0, start), guess.top, min(image.width, end), guess.bottom)
    if band.width < 2 or band.height < 2:
        return guess
    columns = band.left + inked_columns(image.crop(band))
    runs = np.split(columns, np.flatnonzero(np.diff(columns) > 0.9 * guess.height) + 1)
    own = [run for run in runs if len(run) and run[0] < guess.right and run[-1] > guess.left]
    return guess._replace(left=own[0][0], right=own[-1][-1] + 1) if own else guess


def _icon(sighting: Sighting, shape: NDArray[np.float32], tokens: Sequence[str]) -> str:
    """Joins what the crop looks like with what the locator made of it in its place."""
    place = np.array([sighting.icons.get(token, sighting.icons[ANY_ICON]) for token in tokens])
    return tokens[int(((shape + 0.01) * (place + 0.01)).argmax())]


def _pixels(image: Image.Image, box: Box) -> NDArray[np.int16]:
    size = (max(1, min(400, round(box.width))), max(1, min(100, round(box.height))))
    return np.asarray(image.resize(size, Image.Resampling.NEAREST, box), np.int16).reshape(-1, 3)


def _ink_color(pixels: NDArray[np.int16], paper: NDArray[np.float64]) -> str:
    """Empty for an element that sits on a plate of its own."""
    if (np.abs(pixels - paper).max(1) < 40).mean() < 0.2:
        return ""
    # Compression smears colour but keeps brightness, so brightness finds the core of the strokes.
    lift = (pixels - paper) @ _BRIGHTNESS
    strongest = lift[np.abs(lift).argmax()]
    # A thin stroke never quite reaches its colour, which is mostly plain white.
    if strongest > 0.8 * (255 - paper @ _BRIGHTNESS):
        return "#ffffff"
    return hex_color(np.median(pixels[lift * strongest >= 0.92 * strongest**2], axis=0))
