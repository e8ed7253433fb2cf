"""What the writers share."""

from collections.abc import Iterable
from dataclasses import dataclass

from barsmith_models.bars.bar import Bar, Element, Style, Variant
from barsmith_models.bars.color import readable_on
from barsmith_models.bars.vocabulary import VOCABULARY, Entry, words

PLACEHOLDERS = {"title": "Title", "button": "Action", "field": "Search"}
# The platforms have no "some icon", so a neutral one holds its place.
_STAND_IN = Entry(
    "other",
    "Other icon",
    material="category",
    compose="Icons.Filled.Category",
    flutter="Icons.category",
    sf_symbol="square.on.circle",
)

Lines = list[str]


@dataclass(frozen=True)
class Output:
    name: str
    content: bytes


def icon_of(element: Element) -> Entry:
    entry = VOCABULARY[element.token]
    return entry if entry.material else _STAND_IN


def wording(element: Element) -> str:
    return element.text or PLACEHOLDERS[element.token]


def colors_of(style: Style) -> tuple[str, str] | None:
    """The bar's own background and foreground; None leaves them to the theme."""
    if not style.background:
        return None
    return style.background, style.foreground or readable_on(style.background)


def name_words(bar: Bar) -> list[str]:
    """ASCII words to build an identifier from."""
    usable = (w for w in words(bar.title or bar.name) if w.isascii() and w.isalpha())
    return [word for word in usable if word not in {"top", "app", "bar"}][:4] or ["page"]


def type_name(bar: Bar) -> str:
    return "".join(map(str.capitalize, name_words(bar))) + "TopBar"


def is_tall(style: Style) -> bool:
    return style.variant in {Variant.MEDIUM, Variant.LARGE}


def indented(lines: Iterable[str], by: str = "    ") -> Lines:
    return [line and by + line for line in lines]


def source_file(name: str, lines: Iterable[str]) -> Output:
    return Output(name, ("\n".join(lines) + "\n").encode())


def quoted(text: str, special: str = "") -> str:
    """A string literal in the C family; `special` adds the characters that start a template."""
    return '"' + "".join(f"\\{c}" if c in f'\\"{special}' else c for c in text) + '"'
