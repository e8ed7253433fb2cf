"""The navigation bars of a SwiftUI file, as an iPhone shows them."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial

from barsmith_models.bars.bar import Bar, Element, Style, Variant
from barsmith_models.bars.grammar import OVERFLOW
from barsmith_models.formats.readers.code import swift
from barsmith_models.formats.readers.code.screens import Found, Screen, Toolkit, bars_of
from barsmith_models.formats.readers.code.translations import Translations, holds_translations
from barsmith_models.formats.readers.code.tree import Code
from barsmith_models.formats.readers.code.values import Value
from barsmith_models.formats.readers.design_file import DesignFile
from barsmith_models.formats.readers.swiftui_views import SwiftUIReader
from barsmith_models.icons.sight import Sight

_LOOKS_LIKE_SWIFT = re.compile(
    r"^import (SwiftUI|UIKit|Foundation)\b|\bsome (View|ToolbarContent)\b"
    r"|\.toolbar\s*\{\s*(Toolbar|Button)|\.navigationTitle\(",
    re.M,
)
_TITLES = frozenset({"navigationTitle", "navigationBarTitle"})
_ITEMS = frozenset({"toolbar", "navigationBarItems"})
_SETTINGS = frozenset(
    {
        "searchable",
        "navigationBarTitleDisplayMode",
        "navigationBarBackButtonHidden",
        "navigationBarHidden",
    }
)
_STACKS = frozenset({"NavigationStack", "NavigationView", "NavigationSplitView"})
_PUSHES = frozenset({"NavigationLink", "navigationDestination"})
_PRESENTS = frozenset({"sheet", "fullScreenCover", "popover", "inspector", "Tab"})
_OWN_MODIFIER = re.compile(r"(?i)nav|bar|title|button")
_LINK = re.compile(r"NavigationLink\s*(?:\([^(){}]{0,80}destination:\s*\{?|\{)\s*([A-Z]\w*)\(")
_MOST_STEPS = 50_000
_DEEPEST = 200


@dataclass
class _Page:
    """SwiftUI gathers one bar from modifiers anywhere in a page."""

    is_root: bool = False
    is_pushed: bool = False
    modifiers: list[Value] = field(default_factory=list)
    own_code: list[Code] = field(default_factory=list)
    """The calls in the user's file that those came from."""

    def last(self, *names: str) -> Value | None:
        return next((m for m in reversed(self.modifiers) if m.code.name in names), None)


def accepts(file: DesignFile) -> bool:
    return file.is_code and bool(_LOOKS_LIKE_SWIFT.search(file.text))


def read(file: DesignFile, sight: Sight, with_page_text: bool) -> list[Bar]:
    return bars_in(file)


def bars_in(file: DesignFile) -> list[Bar]:
    translations = Translations(filter(holds_translations, file.companions))
    sources = [f for f in file.companions if f.is_code and not holds_translations(f)]
    reader = partial(SwiftUIReader, translations)
    linked = {name for source in (file, *sources) for name in _LINK.findall(source.text)}

    def find(screen: Screen) -> Iterator[Found]:
        for body in (member for member in screen.members if member.within.name == "body"):
            walk = _Walk(_Page(is_pushed=screen.name in linked))
            walk.visit(body, walk.pages[0], None, 0)
            for page in walk.pages:
                if page.own_code and (bar := _bar(page, reader())):
                    code = [argument for call in page.own_code for argument in call.arguments]
                    first = min(page.own_code, key=lambda call: call.line)
                    yield Found(bar, first, code, frozenset(walk.modifier_types))

    return bars_of(file, sources, Toolkit(swift.module, swift.snippet, reader, find))


class _Walk:
    """Goes through a view's body, its other members and the app's own modifiers."""

    def __init__(self, first: _Page) -> None:
        self.pages = [first]
        self.modifier_types: set[str] = set()
        self._entered: set[Code] = set()
        self._steps = 0

    def visit(self, value: Value, page: _Page, origin: Code | None, depth: int) -> None:
        """The `origin` is the call that led into one of the app's own modifiers."""
        self._steps += 1
        code = value.code
        if depth > _DEEPEST or self._steps > _MOST_STEPS:
            return
        if code.kind == "choice":
            count = len(page.modifiers)
            for branch in value.branches():
                # Once one state has given its bar, the others only matter for their own pages.
                self.visit(
                    branch, page if len(page.modifiers) == count else _Page(), origin, depth + 1
                )
            return
        if code.kind in {"name", "call"} and self._follows(value, page, origin, depth):
            return
        for inner in value.inner():
            opens = code.kind == "call" and inner.code is not code.receiver
            if opens and code.name in _PUSHES | _PRESENTS:
                self.pages.append(opened := _Page(is_pushed=code.name in _PUSHES))
                self.visit(inner, opened, origin, depth + 1)
            else:
                count = len(page.modifiers)
                self.visit(inner, page, origin, depth + 1)
                page.is_root |= code.name in _STACKS and len(page.modifiers) > count

    def _follows(self, value: Value, page: _Page, origin: Code | None, depth: int) -> bool:
        code, receiver = value.code, value.receiver
        if code.kind == "call" and code.name in _TITLES | _ITEMS | _SETTINGS:
            if receiver:
                self.visit(receiver, page, origin, depth + 1)
            page.modifiers.append(value)
            page.own_code.append(origin or code)
            return True
        body = None
        if code.name == "modifier" and code.parts:
            body, origin = value.at(code.parts[0]).body(), origin or code
            self.modifier_types.add(code.parts[0].name)
        elif not receiver or receiver.code.is_word("self"):
            if code.name in value.owner.by_name:
                body = value.body() if code.kind == "call" else value.meaning()
        elif code.kind == "call" and _OWN_MODIFIER.search(code.name):
            body, origin = value.body(extension=True), origin or code
        if body and body.code not in self._entered:
            self._entered.add(body.code)
            self.visit(body, page, origin, depth + 1)
        return False


def _bar(page: _Page, reader: SwiftUIReader) -> Bar | None:
    if _is_set(page.last("navigationBarHidden")):
        return None
    for modifier in page.modifiers:
        if modifier.code.name == "toolbar":
            reader.place(modifier.argument(r"content|\{\}"))
        elif modifier.code.name == "navigationBarItems":
            reader.placed["leading"].append(modifier.argument("leading"))
            reader.placed["trailing"].append(modifier.argument("trailing"))
    leading = reader.actions(reader.placed["leading"])
    content = _content(page, reader)
    trailing = reader.actions(reader.placed["trailing"])
    overflow = [*leading.overflow, *trailing.overflow]
    if secondary := reader.items(reader.placed["overflow"], 0):
        overflow += secondary
        trailing.elements.append(Element(OVERFLOW))
    if not (leading.elements or content or trailing.elements):
        return None

    has_no_back = page.is_root or _is_set(page.last("navigationBarBackButtonHidden"))
    back = [Element("arrow_backward")] * (page.is_pushed and not has_no_back)
    elements = (*(leading.elements or back), *content, *trailing.elements)
    is_known = has_no_back or page.is_pushed or bool(leading.elements)
    return Bar(elements, tuple(overflow), _style(page, elements), is_known)


def _is_set(modifier: Value | None) -> bool:
    flag = modifier and modifier.argument("", position=0)
    return bool(modifier) and (not flag or flag.truth({}) is True)


def _content(page: _Page, reader: SwiftUIReader) -> list[Element]:
    for principal in reader.placed["principal"]:
        if content := reader.content(principal):
            return content
    title = page.last(*_TITLES)
    if title and (content := reader.content(title.argument("", position=0))):
        return content
    # Under a title, the search field is a row of its own.
    if search := page.last("searchable"):
        return [
            Element("field", reader.string(search.argument("prompt")) or "", line=search.own_line)
        ]
    return []


def _style(page: _Page, elements: Sequence[Element]) -> Style:
    if any(element.token == "field" for element in elements):
        return Style(Variant.SEARCH)
    modes = (code.name for modifier in page.modifiers for code in modifier.code.arguments)
    return Style(Variant.CENTERED if "inline" in modes else Variant.LARGE)
