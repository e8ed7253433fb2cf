"""A Kotlin file with Compose code."""

import re
from dataclasses import replace
from functools import cached_property
from pathlib import Path

from tree_sitter import Node

from barsmith_lsp.compose_slot import slot_after
from barsmith_lsp.kotlin_header import Header
from barsmith_lsp.language import Span, Spot
from barsmith_lsp.project import Module
from barsmith_lsp.text import Change, Edit, Needs, Text
from barsmith_models.bars.arrangement import spoken
from barsmith_models.bars.bar import Bar, Element
from barsmith_models.bars.vocabulary import Entry
from barsmith_models.formats.readers import compose as reader
from barsmith_models.formats.readers import kotlin
from barsmith_models.formats.readers.design_file import DesignFile
from barsmith_models.formats.writers import compose as writer

# Stands at the cursor while the bar is read, to show where in the bar the cursor is.
_CURSOR = "\ue000"
_SILENCER = re.compile(r"//\s*barsmith:ignore")
_FUNCTION = re.compile(r"^(?: {0,4}|\t?)(?:(?:private|internal|public|override) )*fun [^\n]*", re.M)


class _ProjectResources(writer.Resources):
    def __init__(self, module: Module, r: str) -> None:
        """`r` is how the file can name the module's R class; empty if it has none."""
        self._module, self._r = module, r
        self.needs = Needs()

    def icon(self, icon: Entry) -> str:
        if self._r:
            lacking = Needs()
            name = self._module.drawable_for(icon, lacking)
            if not (lacking.drawables and self._module.has_every_icon):
                self.needs.drawables.update(lacking.drawables)
                return f"painterResource({self._r}.drawable.{name})"
        return super().icon(icon)

    def string(self, text: str) -> str:
        if not self._r:
            return super().string(text)
        return f"stringResource({self._r}.string.{self._module.string_for(text, self.needs)})"


class ComposeFile:
    def __init__(self, text: Text, path: Path, module: Module) -> None:
        self._text, self._path, self._module = text, path, module
        self._source = text.source

    def bars(self) -> list[Bar]:
        return self._read(self._source) if reader.WRAPPER_NAME.search(self._source) else []

    def spot(self, offset: int) -> Spot | None:
        # Reading only the function around the cursor keeps a long file as quick as a short one.
        heads = [match.start() for match in _FUNCTION.finditer(self._source)]
        start = max((head for head in heads if head <= offset), default=0)
        end = min((head for head in heads if head > offset), default=len(self._source))
        word = re.search(r"(?<![\w.@])\w*$", self._source[max(start, offset - 80) : offset])
        typed = offset - len(word[0]) if word else offset
        kind = slot_after(self._source[start:typed]) if word else None
        if not kind:
            return None

        marker = f'\nText("{_CURSOR}")\n'
        if kind == "bar":
            marker = f"\nTopAppBar(title = {{{marker}}})\n"
        function = self._source[start:typed] + marker + self._source[offset:end]
        bars = self._read(function, others=self._source[:start] + self._source[end:])
        for bar in bars:
            for position, element in enumerate(bar.elements):
                if element.text == _CURSOR:
                    rest = bar.elements[:position] + bar.elements[position + 1 :]
                    if kind == "bar" and not self._is_empty_slot(typed, offset):
                        return None
                    return Spot(kind, (typed, offset), replace(bar, elements=rest), position)
        # The cursor is in a branch that the bar does not show at rest.
        if kind == "action" and len(bars) == 1:
            shown = len(bars[0].elements) - ("more" in bars[0].structure[-1:])
            return Spot(kind, (typed, offset), bars[0], shown)
        return None

    def with_element(self, spot: Spot, element: Element) -> Change:
        named = self._resources()
        return self._change(spoken(element), spot.typed, writer.action(element, named), named)

    def with_bar(self, spot: Spot, bar: Bar) -> Change:
        named = self._resources()
        lines = writer.statements(bar, named)
        call = next(i for i, line in enumerate(lines) if line.endswith("Bar("))
        lines.insert(call, writer.OPT_IN)
        return self._change(", ".join(map(spoken, bar.elements)), spot.typed, lines, named)

    def span_of(self, element: Element) -> Span | None:
        statement = self._statement(element)
        return self._span(statement) if statement else None

    def labelling(self, element: Element, label: str) -> Change | None:
        for call in self._calls_of(element):
            description = call.named.get("contentDescription") or next(
                iter(call.positional[1:]), None
            )
            if (
                call.name in {"Icon", "Image"}
                and description
                and kotlin.text_of(description) in {"null", '""'}
            ):
                named = self._resources()
                return self._change(
                    f'Label it "{label}"', self._span(description), [named.string(label)], named
                )
        return None

    def overflowing(self, elements: list[Element]) -> Change | None:
        statements = [self._statement(element) for element in elements]
        items = []
        for element, statement in zip(elements, statements, strict=True):
            call = kotlin.as_call(statement) if statement else None
            handler = call.named.get("onClick", *call.positional[:1]) if call else None
            # An action with a condition, a label of its own or more settings is left to its author.
            if not (call and handler and len(call.arguments) == 2 and element.token != "more"):
                return None
            is_name = handler.type == "identifier"
            code = f"{kotlin.text_of(handler)}()" if is_name else f"run({kotlin.text_of(handler)})"
            items.append((spoken(element), code))
        *earlier, last = (self._span(statement) for statement in statements if statement)
        named = self._resources()
        lines = writer.overflow_menu(Element("more"), items, named)
        change = self._change("Move them to an overflow menu", last, lines, named)
        return replace(change, edits=change.edits + [self._text.removal(*span) for span in earlier])

    def silencing(self, bar: Bar, rule: str) -> Edit:
        # Only the line right above counts, so a second rule joins the first.
        above, end = self._text.span_of_line(bar.line - 1)
        if bar.line > 1 and (found := _SILENCER.match(self._source, above, end)):
            return Edit(found.end(), found.end(), f" {rule},")
        start = self._text.span_of_line(bar.line)[0]
        return Edit(start, start, self._text.joined([f"// barsmith:ignore {rule}", ""], start))

    def _read(self, source: str, others: str = "") -> list[Bar]:
        companions = self._module.companions(self._path, self._source)
        if others and any(
            f"fun {name}(" in others for name in re.findall(r"\b[A-Z]\w+(?=\s*[({])", source)
        ):
            companions.insert(0, DesignFile(others.encode()))
        return reader.bars_in(DesignFile(source.encode(), self._path.name, companions))

    def _is_empty_slot(self, start: int, end: int) -> bool:
        return (
            self._source[:start].rstrip().endswith("{") and self._source[end:].lstrip()[:1] in "}"
        )

    def _resources(self) -> _ProjectResources:
        if not self._module.package:
            return _ProjectResources(self._module, "")
        # The name may be taken by another module's R, which would lack what is added to this one.
        own = f"{self._module.package}.R"
        is_taken = any(path.endswith(".R") for path in self._header.imports - {own})
        return _ProjectResources(self._module, own if is_taken else "R")

    def _change(self, title: str, span: Span, lines: list[str], named: _ProjectResources) -> Change:
        paths = writer.imports(lines)
        if any("(R." in line for line in lines):
            paths.append(f"{self._module.package}.R")
        main = Edit(*span, self._text.joined(lines, span[0]))
        return Change(title, [main, *self._header.importing(paths)], named.needs)

    @cached_property
    def _header(self) -> Header:
        return Header(self._text)

    @cached_property
    def _root(self) -> Node | None:
        """None while the file does not parse, since an edit could then land in the wrong place."""
        return kotlin.parse_whole(self._source)

    def _span(self, node: Node) -> Span:
        encoded = self._source.encode()
        return len(encoded[: node.start_byte].decode()), len(encoded[: node.end_byte].decode())

    def _statement(self, element: Element) -> Node | None:
        """The one statement of an `actions` or `navigationIcon` lambda that holds the line."""
        row = element.line - 1
        found = [
            statement
            for node in (kotlin.descendants(self._root) if self._root else ())
            if node.start_point.row <= row <= node.end_point.row and (call := kotlin.as_call(node))
            if reader.WRAPPER_NAME.fullmatch(call.name)
            for slot in (
                call.named.get("actions"),
                call.named.get("navigationIcon"),
                call.trailing if reader.BAR_NAME.fullmatch(call.name) else None,
            )
            if slot and slot.type == "lambda_literal"
            for statement in kotlin.parts(slot)
            if statement.start_point.row <= row <= statement.end_point.row
        ]
        call = kotlin.as_call(found[0]) if len(found) == 1 else None
        return found[0] if call and call.name.endswith(("Button", "Icon")) else None

    def _calls_of(self, element: Element) -> list[kotlin.Call]:
        nodes = kotlin.descendants(self._root) if self._root else ()
        return [
            call
            for n in nodes
            if n.start_point.row == element.line - 1 and (call := kotlin.as_call(n))
        ]
