"""The top app bars of a Jetpack Compose file, through the app's own wrappers."""

import re
import threading
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from cachetools import LRUCache, cached
from tree_sitter import Node

from barsmith_models import limits
from barsmith_models.bars.bar import Bar, Element, Style, Variant
from barsmith_models.bars.color import is_dark
from barsmith_models.bars.grammar import CONTENT
from barsmith_models.bars.names import icon_for
from barsmith_models.formats.readers import kotlin
from barsmith_models.formats.readers.android_strings import Strings
from barsmith_models.formats.readers.compose_slots import Definitions, Drawn, SlotReader
from barsmith_models.formats.readers.compose_values import Value
from barsmith_models.formats.readers.design_file import DesignFile, page_text, silenced_rules
from barsmith_models.formats.readers.kotlin import Call, Function, as_call, calls, parts, text_of
from barsmith_models.icons.sight import Sight

BAR_NAME = re.compile(r"(?=[A-Z])(?!\w*(Bottom|Floating))\w*((Top|App|Title)Bar|Tool[bB]ar|Topbar)")
# A function with such a name may hold a bar for its callers.
WRAPPER_NAME = re.compile(r"(?=[A-Z])\w*(Top[bB]ar|AppBar|TitleBar|Tool[bB]ar|Scaffold)\w*")

_LOOKS_LIKE_KOTLIN = re.compile(r"\bfun\s|(App|Top|Tool)[bB]ar\s*[({]|^(package|import) \w", re.M)
_VARIANTS = {"Center": Variant.CENTERED, "Medium": Variant.MEDIUM, "Large": Variant.LARGE}
# Where a wrapper's code is not at hand, the names of its parameters have to tell.
_NAVIGATION_HANDLERS = {
    "close": r"onClose\w*|onDismiss\w*",
    "menu": r"on\w*(Menu|Drawer)\w*|openDrawer",
    "arrow_backward": r"(?!show|has|is)\w*(Back|Up)([A-Z]\w*)?|onNav\w*",
}
_PAGE_TEXTS = 60


def accepts(file: DesignFile) -> bool:
    return file.opening not in {"", "<", "{", "["} and bool(_LOOKS_LIKE_KOTLIN.search(file.text))


def read(file: DesignFile, sight: Sight, with_page_text: bool) -> list[Bar]:
    return bars_in(file)


def bars_in(file: DesignFile) -> list[Bar]:
    companions = list(filter(accepts, file.companions))
    for source in (file, *companions):
        limits.require_within(limits.SOURCE_BYTES, len(source.content), "bytes of source code")
    root = kotlin.parse(file.text)
    own = list(kotlin.functions(root))
    definitions = defaultdict(list)
    for function in own:
        definitions[function.name].append((function, False))
    for function in (
        f for companion in companions for f in kotlin.functions(_parsed(companion.text))
    ):
        definitions[function.name].append((function, True))
    strings, lines = Strings(file.resources()), file.text.split("\n")

    found: list[tuple[Call, Bar]] = []
    # A snippet has no function.
    scopes = [(f.name, Value(f.node, function=f)) for f in own if not _is_preview(f)]
    for name, scope in scopes if own else [(file.stem, Value(root))]:
        for call, bar in _bars_of(scope, definitions, strings):
            first, last = call.node.start_point.row, call.node.end_point.row
            silenced = bar.silenced | silenced_rules("\n".join(lines[max(0, first - 1) : last + 1]))
            found.append((call, replace(bar, name=name[:200], line=first + 1, silenced=silenced)))
            limits.require_within(limits.BARS_PER_FILE, len(found), "bars")
    # A wrapper that this file uses is read where it is used, with its arguments.
    used = {call.name for call, bar in found if call.name != bar.name}
    return [bar for _, bar in found if bar.name not in used]


# Every file of a project comes with the same companions.
@cached(
    LRUCache(2 * limits.SOURCE_BYTES, getsizeof=lambda root: root.end_byte + 1),
    lock=threading.Lock(),
)
def _parsed(source: str) -> Node:
    return kotlin.parse(source)


def _is_preview(function: Function) -> bool:
    return bool(re.search(r"@\w*Preview", text_of(function.node).partition("fun ")[0]))


def _bars_of(
    scope: Value, definitions: Definitions, strings: Strings
) -> Iterator[tuple[Call, Bar]]:
    every_call = list(calls(scope.node))
    context = None
    for call in (call for call in every_call if WRAPPER_NAME.fullmatch(call.name)):
        if bar := _bar(call, scope.at(call.node), SlotReader(definitions, strings)):
            if context is None:
                context = _page_text(every_call, scope, SlotReader(definitions, strings))
            yield call, replace(bar, page_text=context)


def _page_text(every_call: Sequence[Call], scope: Value, reader: SlotReader) -> str:
    """The function's texts outside its bars, so that a bar is never its own context."""
    bars = [range(*call.node.byte_range) for call in every_call if BAR_NAME.fullmatch(call.name)]
    texts = [call for call in every_call if call.name == "Text"][:_PAGE_TEXTS]
    outside = (call for call in texts if not any(call.node.start_byte in bar for bar in bars))
    return page_text([reader.text(call, scope) or "" for call in outside])


def _bar(call: Call, at: Value, reader: SlotReader, depth: int = 0) -> Bar | None:
    # A bar that is only passed to a wrapper is not in its body, and is read where it stands.
    if (body := reader.body_of(call, at)) and (bar := _first_bar(body, reader, depth + 1)):
        return replace(bar, silenced=bar.silenced | silenced_rules(text_of(body.node)))
    if not BAR_NAME.fullmatch(call.name):
        return None

    title = at.argument(call, r"title(Text|Res\w*|Id|Content)?|text|label", position=0)
    actions = at.argument(call, r"actions?|actionButtons?|trailing\w*|menu\w*")
    if call.trailing and not actions:
        actions = at.at(call.trailing)
    elements = _navigation(call, at, reader) + _content(title, reader)
    trailing = reader.drawn(actions) if actions else Drawn()
    elements += trailing.elements
    if not elements:
        return None
    overflow = tuple(trailing.overflow[: limits.OVERFLOW_ITEMS])
    return Bar(tuple(elements[: limits.BAR_ELEMENTS]), overflow, _style(call, elements))


def _first_bar(value: Value, reader: SlotReader, depth: int) -> Bar | None:
    if not reader.may_go_on(depth):
        return None
    call = as_call(value.node)
    if call and WRAPPER_NAME.fullmatch(call.name) and (bar := _bar(call, value, reader, depth)):
        return bar
    nodes = call.arguments if call else parts(value.node)
    inner = value.branches() if value.is_choice else map(value.at, nodes)
    return next(filter(None, (_first_bar(part, reader, depth + 1) for part in inner)), None)


def _navigation(call: Call, at: Value, reader: SlotReader) -> list[Element]:
    if slot := at.argument(call, r"nav(igation)?(Icon|Button|Content)\w*|leading\w*"):
        if name := slot.icon_name():
            return [Element(icon_for(name), line=slot.own_line)]
        return reader.drawn(slot).elements
    for token, pattern in _NAVIGATION_HANDLERS.items():
        if (handler := at.argument(call, pattern)) and not handler.is_null():
            return [Element(token, line=handler.own_line)]
    return []


def _content(slot: Value | None, reader: SlotReader) -> list[Element]:
    if not slot or slot.is_null():
        return []
    value = slot.resolved()
    if value.node.type != "lambda_literal":
        return [Element("title", value.string(reader.strings) or "", line=value.own_line)]

    content: dict[str, Element] = {}
    for element in reader.drawn(value).elements:
        if element.token == "button":
            element = replace(element, token="title", label=None)
        elif element.token == "other" and element.label is not None:
            element = replace(element, token="logo", label=None)
        if element.token in {*CONTENT, "avatar", "expand_more"}:
            content.setdefault(element.token, element)  # later texts are subtitles
    if "field" in content:
        content.pop("title", None)
    texts = {reader.text(call, value) for call in calls(value.node) if call.name == "Text"}
    if content or not parts(value.node) or texts == {""}:
        return list(content.values())
    return [Element("title", line=value.own_line)]  # what could not be followed is most likely that


def _style(call: Call, elements: Sequence[Element]) -> Style:
    variant = next((v for word, v in _VARIANTS.items() if word in call.name), Variant.SMALL)
    if any(element.token == "field" for element in elements):
        variant = Variant.SEARCH
    literal = r"\b(\w+) = Color\(0x[fF]{2}([0-9a-fA-F]{6})\)"
    colors = {k: f"#{v.lower()}" for k, v in re.findall(literal, text_of(call.named.get("colors")))}
    paper, ink = colors.get("containerColor", ""), colors.get("titleContentColor", "")
    return Style(variant, bool(paper) and is_dark(paper), background=paper, foreground=ink)
