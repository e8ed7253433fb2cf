"""The top app bars of a Jetpack Compose file, through the app's own wrappers."""

import re
from collections.abc import Iterator, Sequence
from functools import partial

from barsmith_models.bars.bar import Bar, Element, Style, Variant
from barsmith_models.formats.readers.android_strings import Strings
from barsmith_models.formats.readers.code import kotlin_tree
from barsmith_models.formats.readers.code.screens import (
    Found,
    Screen,
    Toolkit,
    bars_of,
    code_of_the_bar,
    first_within,
    navigation_by_handler,
    styled,
)
from barsmith_models.formats.readers.code.tree import TRAILING
from barsmith_models.formats.readers.code.values import Value
from barsmith_models.formats.readers.compose_widgets import ComposeReader
from barsmith_models.formats.readers.design_file import DesignFile
from barsmith_models.icons.sight import Sight

BAR_NAME = re.compile(r"(?=[A-Z])(?!\w*(Bottom|Floating))\w*((Top|App|Title)Bar|Tool[bB]ar|Topbar)")
# A function with such a name may hold a bar for its callers.
WRAPPER_NAME = re.compile(r"(?=[A-Z])\w*(Top[bB]ar|AppBar|TitleBar|Tool[bB]ar|Scaffold)\w*")

_LOOKS_LIKE_KOTLIN = re.compile(r"\bfun\s|(App|Top|Tool)[bB]ar\s*[({]|^(package|import) \w", re.M)
_VARIANTS = {"Center": Variant.CENTERED, "Medium": Variant.MEDIUM, "Large": Variant.LARGE}


def accepts(file: DesignFile) -> bool:
    return file.is_code and bool(_LOOKS_LIKE_KOTLIN.search(file.text))


def read(file: DesignFile, sight: Sight, with_page_text: bool) -> list[Bar]:
    return bars_in(file)


def bars_in(file: DesignFile) -> list[Bar]:
    reader = partial(ComposeReader, Strings(file.resources()))

    def find(screen: Screen) -> Iterator[Found]:
        for call in screen.calls(WRAPPER_NAME):
            if bar := _bar(reader(), call, 0):
                name = call.code.name
                code = code_of_the_bar(call.code, "Scaffold" not in name)
                yield Found(bar, call.code, code, frozenset({name}))

    toolkit = Toolkit(kotlin_tree.module, kotlin_tree.snippet, reader, find)
    return bars_of(file, list(filter(accepts, file.companions)), toolkit)


def _bar(reader: ComposeReader, call: Value, depth: int) -> Bar | None:
    if not WRAPPER_NAME.fullmatch(call.code.name):
        return None
    # A bar that is only passed to a wrapper is not in its body, and is read where it stands.
    if (body := call.body()) and (
        bar := first_within(body, reader, depth + 1, partial(_bar, reader))
    ):
        return bar
    if not BAR_NAME.fullmatch(call.code.name):
        return None

    title = call.argument(r"title(Text|Res\w*|Id|Content)?|text|label", position=0)
    slot = call.argument(r"actions?|actionButtons?|trailing\w*|menu\w*")
    elements = _navigation(reader, call) + reader.content(title)
    actions = reader.actions([slot or call.argument(re.escape(TRAILING))])
    elements += actions.elements
    return (
        Bar(tuple(elements), tuple(actions.overflow), _style(call, elements)) if elements else None
    )


def _navigation(reader: ComposeReader, call: Value) -> list[Element]:
    if slot := call.argument(r"nav(igation)?(Icon|Button|Content)\w*|leading\w*"):
        if elements := reader.actions([slot]).elements:
            return elements
        name = reader.icon_name(slot)
        return [Element(reader.token_for(name), line=slot.own_line)] if name else []
    return navigation_by_handler(call)


def _style(call: Value, elements: Sequence[Element]) -> Style:
    variant = next((v for word, v in _VARIANTS.items() if word in call.code.name), Variant.SMALL)
    if any(element.token == "field" for element in elements):
        variant = Variant.SEARCH
    colors = (call.argument("colors") or call).resolved()
    return styled(variant, colors.argument("containerColor"), colors.argument("titleContentColor"))
