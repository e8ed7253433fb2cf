"""The app bars of a Flutter file, through the app's own widgets."""

import re
from collections.abc import Iterator, Sequence
from functools import partial

from barsmith_models.bars.bar import Bar, Element, Style, Variant
from barsmith_models.formats.readers.code import dart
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
from barsmith_models.formats.readers.code.translations import Translations, holds_translations
from barsmith_models.formats.readers.code.values import Value
from barsmith_models.formats.readers.design_file import DesignFile
from barsmith_models.formats.readers.flutter_widgets import FlutterReader
from barsmith_models.icons.sight import Sight

_LOOKS_LIKE_DART = re.compile(
    r"""^(import|part|export) (of )?['"]|\bBuildContext\b|\bclass \w+ extends \w"""
    r"|(AppBar|NavigationBar)(\.\w+)?\(\s*\w+:",
    re.M,
)
_FLUTTERS_OWN = re.compile(r"(Sliver|Platform)?AppBar|Cupertino(Sliver)?NavigationBar")
_BAR_NAME = re.compile(
    r"(?!\w*Bottom)\w*([aA]pp[bB]ar|TopBar|TitleBar)(Widget)?|\w*Cupertino\w*nBar"
)
_WRAPPER_NAME = re.compile(r"(?!\w*Bottom)\w*([aA]pp[bB]ar|TopBar|TitleBar|Nav\w*Bar|Scaffold)\w*")
_PUSH = re.compile(
    r"(?:\.push(?:<\w*\??>)?\([^;]{0,120}?Route\b|Get\.to\()[^;]{0,120}?"
    r"(?:=>|return)\s*(?:const |new )?([A-Z]\w*)\(([^;]{0,200})"
)


def accepts(file: DesignFile) -> bool:
    return file.is_code and bool(_LOOKS_LIKE_DART.search(file.text))


def read(file: DesignFile, sight: Sight, with_page_text: bool) -> list[Bar]:
    return bars_in(file)


def bars_in(file: DesignFile) -> list[Bar]:
    translations = Translations(filter(holds_translations, file.companions))
    sources = [f for f in file.companions if f.is_code and not holds_translations(f)]
    reader = partial(FlutterReader, translations)

    def find(screen: Screen) -> Iterator[Found]:
        # A method of the same widget is read where it is written.
        calls = [call for call in screen.calls(_WRAPPER_NAME) if not _is_to_a_method(call)]
        implied = _drawer(calls) or _way_back(screen.name, [file, *sources]) if calls else []
        for call in calls:
            if bar := _bar(reader(), implied, call, 0):
                name = call.code.subject
                code = code_of_the_bar(call.code, "Scaffold" not in name)
                yield Found(bar, call.code, code, frozenset({name}))

    return bars_of(file, sources, Toolkit(dart.module, dart.snippet, reader, find))


def _is_to_a_method(call: Value) -> bool:
    return bool(call.owner.name) and call.code.name in call.owner.by_name


def _drawer(calls: Sequence[Value]) -> list[Element]:
    drawers = (call.argument("drawer") for call in calls if "Scaffold" in call.code.name)
    return [Element("menu")] if any(drawer and not drawer.is_null() for drawer in drawers) else []


def _way_back(page: str, sources: Sequence[DesignFile]) -> list[Element]:
    """Flutter adds it to a page that was pushed, which only the code that opens it can show."""
    for source in (source for source in sources if page in source.text):
        for push in _PUSH.finditer(source.text):
            if push[1] == page:
                return [Element("close" if "fullscreenDialog: t" in push[0] else "arrow_backward")]
    return []


def _bar(reader: FlutterReader, implied: list[Element], call: Value, depth: int) -> Bar | None:
    name = call.code.subject[:100]
    implied = _drawer([call]) or implied
    if not _WRAPPER_NAME.fullmatch(name):
        return None
    if body := call.body():
        # A bar that is only passed to a wrapper is not in its body, and is read where it stands.
        return first_within(body, reader, depth + 1, partial(_bar, reader, implied))
    if depth and (held := call.argument("appBar")) and _drawer([call]):
        return first_within(held, reader, depth + 1, partial(_bar, reader, implied))
    if not _BAR_NAME.fullmatch(name):
        return None

    is_flutters = _FLUTTERS_OWN.fullmatch(name)
    leading, is_known = _navigation(reader, implied, call)
    title = call.argument(
        r"title(Text|Widget|String)?|middle|largeTitle|text", None if is_flutters else 0
    )
    if not title and (space := call.argument("flexibleSpace")):
        title = space.resolved().argument("title")
    content = reader.content(title)
    actions = reader.actions([call.argument(r"actions?|trailing\w*")])
    if not (content or actions.elements or (leading and leading is not implied)):
        return None
    elements = (*leading, *content, *actions.elements)
    return Bar(elements, tuple(actions.overflow), _style(call, elements), is_known)


def _navigation(
    reader: FlutterReader, implied: list[Element], call: Value
) -> tuple[list[Element], bool]:
    """With whether the source shows it."""
    if (slot := call.argument("leading(Widget)?")) and not slot.is_null():
        elements = reader.actions([slot]).elements
        is_empty = slot.resolved().code.subject in {"SizedBox", "Container"}
        return elements, bool(elements) or is_empty
    if handled := navigation_by_handler(call):
        return handled, True
    implies = call.argument("automaticallyImplyLeading")
    if implies and implies.truth({}) is False:
        return [], True
    return implied, bool(implied)


def _style(call: Value, elements: Sequence[Element]) -> Style:
    centres = call.argument("centerTitle")
    variant = Variant.SMALL
    if any(element.token == "field" for element in elements):
        variant = Variant.SEARCH
    elif call.code.name in {"medium", "large"}:
        variant = Variant(call.code.name)
    elif "largeTitle" in call.code.named:
        variant = Variant.LARGE
    elif "Cupertino" in call.code.name or (centres and centres.truth({})):
        variant = Variant.CENTERED
    return styled(variant, call.argument("backgroundColor"), call.argument("foregroundColor"))
