"""From a source file to its bars: the steps that are the same in every toolkit."""

import re
import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from cachetools import LRUCache, cached

from barsmith_models import limits
from barsmith_models.bars.bar import Bar, Element, Style, Variant
from barsmith_models.bars.color import is_dark
from barsmith_models.formats.readers.code import tree
from barsmith_models.formats.readers.code.page_words import page_words
from barsmith_models.formats.readers.code.slots import SlotReader
from barsmith_models.formats.readers.code.tree import Code, Module
from barsmith_models.formats.readers.code.values import Program, Value
from barsmith_models.formats.readers.design_file import DesignFile, silenced_rules

# Where a wrapper's code is not at hand, the names of its parameters have to tell.
_NAVIGATION_HANDLERS = {
    "close": r"onClose\w*|onDismiss\w*",
    "menu": r"on\w*(Menu|Drawer)\w*|openDrawer",
    "arrow_backward": r"(?!show|has|is|hide|no)\w*(Back|Up)([A-Z]\w*)?|onNav\w*",
}
_PAGE_CONTENT = re.compile(
    r"body\w*|child(ren)?|content|slivers|builder|floating\w*|bottom\w*|\{\}"
)


@dataclass(frozen=True)
class Screen:
    """A widget with all its members, or a function on its own."""

    name: str
    members: Sequence[Value]

    def calls(self, names: re.Pattern[str]) -> Iterator[Value]:
        def is_wanted(code: Code) -> bool:
            return code.kind == "call" and bool(names.fullmatch(code.subject[:100]))

        for member in self.members:
            if any(map(is_wanted, member.code.descendants())):  # far quicker than with values
                yield from (value for value in member.descendants() if is_wanted(value.code))


@dataclass(frozen=True)
class Found:
    bar: Bar
    call: Code
    """Where it stands in the user's file."""
    code: Sequence[Code]
    """What of the screen belongs to it."""
    through: frozenset[str] = frozenset()
    """The wrappers that it was read through."""


@dataclass(frozen=True)
class Toolkit:
    module: Callable[[str], Module]
    snippet: Callable[[str], Module]
    reader: Callable[[], SlotReader]
    find: Callable[[Screen], Iterable[Found]]


def bars_of(file: DesignFile, sources: Sequence[DesignFile], toolkit: Toolkit) -> list[Bar]:
    for source in (file, *sources):
        limits.require_within(limits.SOURCE_BYTES, len(source.content), "bytes of source code")
    own = toolkit.module(file.text)
    if not own.types and not own.top.members:
        own = toolkit.snippet(file.text)
    program = Program(own, [_module(toolkit.module, source.text)[0] for source in sources])
    lines = file.text.split("\n")

    bars: list[Bar] = []
    wrappers: set[str] = set()
    for screen in _screens(program, file.stem):
        found: list[Found] = []
        for one in toolkit.find(screen):
            found.append(one)
            limits.require_within(limits.BARS_PER_FILE, len(bars) + len(found), "bars")
        own_code = {code for one in found for code in one.code}
        context = page_words(screen.members, own_code, toolkit.reader().string) if found else ""
        for one in found:
            first = one.call.line
            last = max(code.last_line for code in (one.call, *one.code))
            silenced = silenced_rules("\n".join(lines[max(0, first - 2) : last]))
            elements = one.bar.elements[: limits.BAR_ELEMENTS]
            placed = replace(one.bar, name=screen.name[:200], line=first, silenced=silenced)
            bars.append(replace(placed, elements=elements, page_text=context))
            wrappers |= one.through - {screen.name}
    # A wrapper that this file uses is read where it is used, with its arguments.
    return [bar for bar in bars if bar.name not in wrappers]


# Every file of a project comes with the same companions.
@cached(LRUCache(4 * limits.SOURCE_BYTES, getsizeof=lambda entry: entry[1]), lock=threading.Lock())
def _module(parse: Callable[[str], Module], source: str) -> tuple[Module, int]:
    return parse(source), len(source) + 1


def _screens(program: Program, file_name: str) -> Iterator[Screen]:
    top = program.own.top
    for member in top.members:
        name = file_name if member.name in {"", "_", "body"} else member.name
        yield Screen(name, [Value(member.body, program, top, member)])
    for owner in program.own.types:
        if not re.search(r"_?Previews$", owner.name):
            members = (*owner.constructors, *owner.members)
            yield Screen(owner.name, [Value(m.body, program, owner, m) for m in members])


def first_within(
    value: Value, reader: SlotReader, depth: int, bar_at: Callable[[Value, int], Bar | None]
) -> Bar | None:
    """The first bar that a wrapper's body shows."""
    if not reader.may_go_on(depth):
        return None
    if value.code.kind == "call" and (bar := bar_at(value, depth)):
        return bar
    inner = value.branches() if value.code.kind == "choice" else value.inner()
    return next(filter(None, (first_within(v, reader, depth + 1, bar_at) for v in inner)), None)


def code_of_the_bar(call: Code, is_bar: bool) -> list[Code]:
    """A scaffold's arguments are its bar's, but for those that hold the page."""
    if is_bar:
        return [call]
    named = (code for name, code in call.named.items() if not _PAGE_CONTENT.fullmatch(name))
    return [code for code in (*call.parts, *named) if code is not tree.NULL]


def navigation_by_handler(call: Value) -> list[Element]:
    for token, pattern in _NAVIGATION_HANDLERS.items():
        if (handler := call.argument(pattern)) and not handler.is_null():
            return [Element(token, line=handler.own_line)]
    return []


def styled(variant: Variant, background: Value | None, foreground: Value | None) -> Style:
    paper, ink = (value.color() if value else "" for value in (background, foreground))
    return Style(variant, bool(paper) and is_dark(paper), background=paper, foreground=ink)
