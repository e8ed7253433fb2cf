"""A `res/menu` file."""

import re
from contextlib import suppress
from pathlib import Path

from barsmith_lsp.language import Span, Spot
from barsmith_lsp.project import Module
from barsmith_lsp.text import Change, Edit, Needs, Text
from barsmith_models.bars.arrangement import arrange, spoken
from barsmith_models.bars.bar import Bar, Element
from barsmith_models.bars.vocabulary import words
from barsmith_models.errors import InvalidInputError
from barsmith_models.formats.readers import menu_xml as reader
from barsmith_models.formats.readers.design_file import DesignFile
from barsmith_models.formats.writers.menu_xml import NAMESPACES
from barsmith_models.formats.writers.output import icon_of, wording

_MARKUP = re.compile(
    r"""<!--.*?(?:-->|\Z)|<(/?)([\w:]+)(?:"[^"<]*"|'[^'<]*'|[^<>"'])*+(>?)""", re.DOTALL
)


class MenuFile:
    def __init__(self, text: Text, path: Path, module: Module) -> None:
        self._text, self._path, self._module = text, path, module
        self._source = text.source

    def bars(self) -> list[Bar]:
        # Menus also fill drawers and pop-ups, which are no bars.
        return self._read(self._source) if "showAsAction" in self._source else []

    def spot(self, offset: int) -> Spot | None:
        word = re.search(r"(?<![^\s>])<?\w*$", self._source[max(0, offset - 80) : offset])
        typed = offset - len(word[0]) if word else offset
        before = self._source[:typed]
        opened = _open_tags(before)
        if not word or not opened or opened[0] != "menu" or {*opened[1:]} - {"group"}:
            return None
        closed = before + "".join(f"</{tag}>" for tag in reversed(opened))
        empty = Bar((Element("title"),), navigation_known=False, name=self._path.stem)
        [so_far] = self._read(closed) or [empty]
        [bar] = self._read(before + self._source[offset:]) or [so_far]
        position = sum(element.token != "more" for element in so_far.elements)
        is_empty = "<item" not in before + self._source[offset:]
        return Spot(
            "bar" if is_empty else "action", (typed, offset), bar, min(position, len(bar.elements))
        )

    def with_element(self, spot: Spot, element: Element) -> Change:
        return self._change(spoken(element), spot, [element])

    def with_bar(self, spot: Spot, bar: Bar) -> Change:
        actions = arrange(bar).actions
        return self._change(", ".join(map(spoken, actions)), spot, list(actions))

    def span_of(self, element: Element) -> Span | None:
        items = (m for m in _MARKUP.finditer(self._source) if m[2] == "item" and not m[1])
        # libxml2 gives an element the line on which its opening tag ends.
        found = [m for m in items if self._text.line_at(m.end() - 1) == element.line]
        return found[0].span() if len(found) == 1 and found[0][0].endswith("/>") else None

    def labelling(self, element: Element, label: str) -> Change | None:
        span, needs = self.span_of(element), Needs()
        if not span:
            return None
        title = f'android:title="@string/{self._module.string_for(label, needs)}"'
        empty = re.compile(r'android:title=""').search(self._source, *span)
        after_name = span[0] + len("<item")
        edit = Edit(*empty.span(), title) if empty else Edit(after_name, after_name, f" {title}")
        return Change(f'Label it "{label}"', [edit], needs)

    def overflowing(self, elements: list[Element]) -> Change | None:
        spans = filter(None, map(self.span_of, elements))
        flags = (
            re.compile(r'showAsAction="[^"]*?(always|ifRoom)').search(self._source, *s)
            for s in spans
        )
        edits = [Edit(*flag.span(1), "never") for flag in flags if flag]
        return Change("Move them to the overflow menu", edits) if edits else None

    def silencing(self, bar: Bar, rule: str) -> Edit:
        root = next(match for match in _MARKUP.finditer(self._source) if match[2])
        return Edit(
            root.end(), root.end(), f"{self._text.newline}    <!-- barsmith:ignore {rule} -->"
        )

    def _read(self, source: str) -> list[Bar]:
        file = DesignFile(source.encode(), self._path.name, self._module.companions(self._path))
        with suppress(InvalidInputError):  # it is half-typed
            return reader.bars_in(file) if reader.accepts(file) else []
        return []

    def _change(self, title: str, spot: Spot, elements: list[Element]) -> Change:
        needs, lines = Needs(), []
        prefixes = {
            uri: prefix for prefix, uri in re.findall(r'xmlns:(\w+)="([^"]*)"', self._source)
        }
        android, app = (prefixes.get(NAMESPACES[name], name) for name in ("android", "app"))
        for element in elements:
            said = wording(element) if element.token == "button" else spoken(element)
            name = "_".join(["action", *(word for word in words(said) if word.isascii())])
            while f'/{name}"' in self._source.replace("@string/", ""):
                name += "_2"
            lines += ["<item", f'    {android}:id="@+id/{name}"']
            if element.token != "button":
                drawable = self._module.drawable_for(icon_of(element), needs)
                lines.append(f'    {android}:icon="@drawable/{drawable}"')
            lines.append(f'    {android}:title="@string/{self._module.string_for(said, needs)}"')
            lines.append(f'    {app}:showAsAction="ifRoom" />')
        edits = [Edit(*spot.typed, self._text.joined(lines, spot.typed[0]))]
        lacking = [name for name in ("android", "app") if NAMESPACES[name] not in prefixes]
        if lacking:
            at = next(m for m in _MARKUP.finditer(self._source) if m[2]).end(2)
            edits.append(
                Edit(at, at, "".join(f' xmlns:{name}="{NAMESPACES[name]}"' for name in lacking))
            )
        return Change(title, edits, needs)


def _open_tags(source: str) -> list[str] | None:
    """None if the source ends inside a tag or a comment."""
    opened: list[str] = []
    for match in _MARKUP.finditer(source):
        if match.end() == len(source) and not match[0].endswith(">"):
            return None
        if match[1]:
            del opened[-1:]
        elif match[3] and not match[0].endswith("/>"):
            opened.append(match[2])
    return opened
