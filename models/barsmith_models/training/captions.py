"""Turns Screen Annotation's toolbars, whose icons have noisy machine captions, into bars."""

import re

from barsmith_models.bars.bar import Bar, Element
from barsmith_models.bars.names import icon_named
from barsmith_models.training.dataset import Row

# Positions run from 0 to 999 across the screen.
_UP_CARET_END = 40
_FIRST_SLOT_END = 100
_NAVIGATION_END = 150
_ACTIONS_START = 620
_LAST_SLOT_START = 850
_WIDEST_ICON = 170

_CAPTIONS = {
    "search": r"magnif",
    "share": r"share|molecule",
    "cart": r"shopping (cart|basket)",
    "shop": r"shopping bag",
    "settings": r"\bgear\b|settings",
    "favorite": r"\bheart\b",
    "star": r"\bstar\b(?!.*word)",
    "delete": r"trash",
    "save": r"floppy",
    "scan": r"barcode|qr code",
    "refresh": r"circular arrow|refresh",
    "check": r"check ?mark",
    "add": r"plus sign",
    "close": r"\b(cross|x)\b",
    "chat": r"speech bubble",
    "date_range": r"calendar",
    "notifications": r"\bbell\b",
    "edit": r"pencil|\bpen\b",
    "location": r"\bpin\b",
    "build": r"wrench",
    "folder": r"folder",
    "help": r"question mark",
    "info": r"letter i\b|information",
    "microphone": r"microphone",
    "filter": r"funnel|filter",
    "home": r"\bhouse\b|\bhome\b",
    "email": r"envelope",
    "photo": r"\bcamera\b",
    "bookmark": r"bookmark",
    "avatar": r"silhouette of a (person|man)|person icon|icon of a person",
    "expand_more": r"(arrow|triangle).* pointing down",
}
_STRIPES = re.compile(r"hamburger|\b(three|row of)\b.*\b(lines|bars|stripes|squares)|striped")
_DOTS = re.compile(r"\bthree\b.*\b(dots|circles|squares)")


def bar_from_toolbar(toolbar: list[Row]) -> Bar:
    elements: list[Element] = []
    previous_end = -1
    for item in sorted(toolbar, key=lambda item: item["x"]):
        start, end = item["x"]
        if (start + end) / 2 < previous_end:  # a subtitle, or a part of the last element
            continue
        titled = any(element.token in {"title", "field"} for element in elements)
        if element := _element(item, titled):
            elements.append(element)
            previous_end = end
    # The data set often skips the first icon, which leaves its slot empty.
    whole = any(item["x"][0] <= _FIRST_SLOT_END for item in toolbar)
    return Bar(tuple(elements), navigation_known=whole)


def _element(item: Row, titled: bool) -> Element | None:
    text, (start, end) = item["text"], item["x"]
    match item["type"]:
        case "TEXT_INPUT":
            return Element("field")
        case "TEXT" if start >= _ACTIONS_START:
            return Element("button", text) if len(text) > 2 else None  # shorter ones are badges
        case "TEXT":
            return None if titled else Element("title", text)
        case "BUTTON" if len(text) > 1:
            return Element("button", text)
        case "PICTOGRAM" | "IMAGE" | "BUTTON":
            return Element(_icon(text.lower(), start, end, titled))
    return None


def _icon(caption: str, start: int, end: int, titled: bool) -> str:
    if end <= _NAVIGATION_END:
        # The captioner often gets an arrow's direction wrong; its place does not.
        if "arrow" in caption:
            return "arrow_backward"
        if _STRIPES.search(caption):
            return "menu"
        if end <= _UP_CARET_END:
            return "arrow_backward"
    if start >= _LAST_SLOT_START and _DOTS.search(caption):
        return "more"
    if caption == "arrow downward":
        return "expand_more"
    if len(caption.split()) <= 2 and (named := icon_named(caption)):
        return named
    is_brand = not titled and start < _ACTIONS_START
    if end - start > _WIDEST_ICON or (is_brand and start < _NAVIGATION_END and start > 20):
        return "logo" if is_brand else "other"
    described = (token for token, pattern in _CAPTIONS.items() if re.search(pattern, caption))
    return next(described, "logo" if is_brand else "other")
