"""The token behind an icon's name in somebody's code or design file."""

import re

from barsmith_models.bars.vocabulary import ICONS, VOCABULARY, words

_DECORATION = frozenset(
    """
    ic icon icons ab action toolbar vector drawable baseline outline outlined round rounded sharp
    twotone filled fill solid default dp px white black grey dark light holo cloud
    """.split()  # noqa: SIM905
)
# These open a name without being its subject: `ic_menu_share`, `ic_navigation_close`.
_GROUPS = frozenset({"menu", "navigation", "nav", "content", "editor", "mode", "brand", "new"})
# These qualify another word more often than they name an icon: `arrow_outward_up`, `volume_x`.
_ALONE_ONLY = frozenset({"up", "down", "x", "me", "ok", "page", "file", "read", "tab"})

_ICON_BY_WORDS = {tuple(words(name)): token for token in ICONS for name in VOCABULARY[token].names}
_ICON_BY_PLATFORM_NAME = {
    tuple(words(name.rpartition(".")[2])): token
    for token in ICONS
    for name in (VOCABULARY[token].material, VOCABULARY[token].compose)
}
_ICON_BY_FLUTTER_NAME = {VOCABULARY[token].flutter: token for token in ICONS}
_SYMBOL_STYLES = frozenset({"fill", "filled", "solid", "circle", "circled", "square", "thick"})
# SF Symbols are named after their shapes, in words that mean other things elsewhere.
_SYMBOLS = {
    "add": "plus.app, plus.rectangle, plus.bubble",
    "arrow_backward": "chevron.left, arrow.left, arrow.backward, back",
    "arrow_forward": "chevron.right, arrow.right, arrow.forward",
    "avatar": "person, person.crop, person.alt, profile",
    "close": "multiply, x, clear",
    "dashboard": "rectangle.grid.2x2, grid.2x2, square.grid.3x3, square.grid.3x2",
    "edit": "square.and.pencil, pencil.line, pencil.and.outline, highlighter, pen",
    "file_download": "arrow.down.circle, icloud.and.arrow.down, arrow.down.doc",
    "file_upload": "icloud.and.arrow.up, arrow.up.doc, tray.and.arrow.up",
    "filter_list": "line.horizontal.3.decrease",
    "follow": "person.crop.circle.badge.plus, person.fill.badge.plus",
    "font": "textformat, textformat.alt",
    "group": "person.3",
    "help": "questionmark",
    "history": "clock.arrow.trianglehead.counterclockwise.rotate.90",
    "launch": "arrow.up.right.square, arrow.up.forward.app",
    "location": "mappin",
    "menu": "line.horizontal.3, sidebar.left, sidebar.leading, bars",
    "navigation": "location",
    "refresh": "arrow.triangle.2.circlepath, arrow.2.circlepath, arrow.counterclockwise",
    "repeat": "arrow.2.squarepath",
    "save": "tray.and.arrow.down",
    "scan": "qrcode, barcode.viewfinder, barcode, viewfinder",
    "settings": "gear, gear.alt, gearshape.2",
    "sliders": "slider.vertical.3",
    "wallpaper": "photo.badge.plus, photo.on.rectangle",
}


def _symbol_words(name: str) -> tuple[str, ...]:
    return tuple(word for word in words(name[:200]) if word not in {"and", "fill"})


_ICON_BY_SYMBOL = {_symbol_words(VOCABULARY[token].sf_symbol): token for token in ICONS} | {
    _symbol_words(name): token for token, names in _SYMBOLS.items() for name in names.split(", ")
}
_LONGEST_NAME = max(map(len, _ICON_BY_WORDS))


def icon_for(name: str, label: str = "") -> str:
    """A label says what an icon does, which gives its shape only when it is one plain word."""
    stem = name.rpartition("/")[2]
    exact = _ICON_BY_PLATFORM_NAME.get(tuple(words(stem.removeprefix("ic_"))))
    return exact or icon_named(stem) or (len(words(label)) == 1 and icon_named(label)) or "other"


def symbol_icon(name: str) -> str | None:
    """For an SF Symbol, in whichever style: `plus.circle.fill`."""
    parts = _symbol_words(name)
    while parts not in _ICON_BY_SYMBOL and parts[1:] and parts[-1] in _SYMBOL_STYLES:
        parts = parts[:-1]
    return _ICON_BY_SYMBOL.get(parts)


def flutter_icon(name: str) -> str | None:
    """For `Icons.add_rounded` or `CupertinoIcons.square_arrow_up`."""
    if name.startswith("CupertinoIcons."):
        return symbol_icon(name.removeprefix("CupertinoIcons."))
    return _ICON_BY_FLUTTER_NAME.get(re.sub("_(outlined|rounded|sharp)$", "", name))


def icon_named(name: str) -> str | None:
    """The icon for the longest known phrase in the name; the earliest, among equals."""
    parts = tuple(w for w in words(name[:200]) if w not in _DECORATION and not w.isdigit())
    if parts not in _ICON_BY_WORDS and parts[1:] and parts[0] in _GROUPS:
        parts = parts[1:]
    if parts in _ICON_BY_WORDS:
        return _ICON_BY_WORDS[parts]
    for length in range(min(len(parts), _LONGEST_NAME), 0, -1):
        for start in range(len(parts) - length + 1):
            phrase = parts[start : start + length]
            if phrase in _ICON_BY_WORDS and not (length == 1 and phrase[0] in _ALONE_ONLY):
                return _ICON_BY_WORDS[phrase]
    return None
