"""A Kotlin file with Compose code."""

import re
from dataclasses import replace
from functools import cached_property
from pathlib import Path

from tree_sitter import Node

from barsmith_lsp.language import Kind, Span, Spot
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
_FUNCTION = re.compile(r"^(?: {0,4}|\t?)(?:(?:private|internal|public|override) )*fun [^\n]*", re.M)
_PASS_THROUGH = frozenset({"if", "else", "when", "->", "let", "Row"})
_SLOTS: dict[str, Kind] = {"actions": "action", "navigationIcon": "navigation", "topBar": "bar"}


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
        kind = _slot_kind(self._source[start:typed]) if word else None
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
        package = self._module.package
        # The name may be taken by another module's R, which would lack what is added to this one.
        is_taken = any(path.endswith(".R") and path != f"{package}.R" for path in self._imports)
        return _ProjectResources(
            self._module, f"{package}.R" if package and is_taken else "R" * bool(package)
        )

    def _change(self, title: str, span: Span, lines: list[str], named: _ProjectResources) -> Change:
        paths = writer.imports(lines)
        if any("(R." in line for line in lines) and self._module.package != self._package[0]:
            paths.append(f"{self._module.package}.R")
        taken = {path.rpartition(".")[2] for path in self._imports}
        starred = {path.removesuffix(".*") for path in self._imports if path.endswith(".*")}
        lacking = [
            path
            for path in paths
            if path not in self._imports
            and path.rpartition(".")[0] not in starred
            # The file's own `Icon` or `Text` stays in charge. An icon's name may come twice.
            and (path.rpartition(".")[2] not in taken or ".material.icons." in path)
        ]
        edits = [Edit(*span, self._text.joined(lines, span[0]))]
        if lacking:
            newline, at = self._text.newline, max([self._package[1], *self._imports.values()])
            added = "".join(f"{newline}import {path}" for path in sorted(lacking))
            added = (
                added.lstrip() + 2 * newline
                if not at
                else added
                if self._imports
                else newline + added
            )
            edits.append(Edit(at, at, added))
        return Change(title, edits, named.needs)

    @cached_property
    def _package(self) -> tuple[str, int]:
        found = re.search(r"^package ([\w.]+)[^\r\n]*", self._source, re.M)
        return (found[1], found.end()) if found else ("", 0)

    @cached_property
    def _imports(self) -> dict[str, int]:
        """With the end of each one's line."""
        return {
            m[1]: m.end() for m in re.finditer(r"^import ([\w.*]+)[^\r\n]*", self._source, re.M)
        }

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


def _slot_kind(before: str) -> Kind | None:
    """The slot that code would go into after this; None in a string, comment or any other block."""
    # Each open bracket, with the code that leads up to it, less that code's own arguments.
    stack: list[tuple[str, str]] = []
    head, done = "", 0
    for match in kotlin.LEXEMES.finditer(before + "\0"):
        if match.end() > len(before):
            return None
        head, done = (head + before[done : match.start()])[-200:], match.end()
        if match["bracket"] and match[0] in "({[":
            stack.append((match[0], head))
            head = ""
        elif match["bracket"] and stack:
            head = stack.pop()[1] + ("" if match[0] == ")" else ";")
    for bracket, head in reversed(stack):
        owner = re.search(r"(\w+|->)\s*(=)?\s*$", head)
        if bracket != "{" or not owner:
            return None
        if owner[2]:
            return _SLOTS.get(owner[1])
        if owner[1] not in _PASS_THROUGH:
            is_call = not re.search(r"\bfun\s+\w+\s*$", head)
            return "action" if is_call and reader.BAR_NAME.fullmatch(owner[1]) else None
    return None
