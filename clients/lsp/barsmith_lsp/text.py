"""A document's text, and edits to it, in plain offsets."""

import re
from bisect import bisect_right
from dataclasses import dataclass, field
from functools import cached_property

from lsprotocol import types
from pygls.workspace import PositionCodec


@dataclass(frozen=True)
class Edit:
    start: int
    end: int
    text: str


@dataclass(frozen=True)
class Needs:
    """The resources that some new code refers to and the project lacks."""

    drawables: dict[str, str] = field(default_factory=dict)
    """Tokens, by the drawable's name."""
    strings: dict[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Change:
    title: str
    edits: list[Edit]
    """The main one first."""
    needs: Needs = field(default_factory=Needs)


class Text:
    def __init__(self, source: str, codec: PositionCodec) -> None:
        self.source = source
        self.newline = "\r\n" if "\r\n" in source else "\n"
        self._codec = codec

    @cached_property
    def _starts(self) -> list[int]:
        # Only these end a line in LSP; pygls would also split at U+2028 and form feeds.
        return [0, *(match.end() for match in re.finditer(r"\r\n?|\n", self.source))]

    def line_at(self, offset: int) -> int:
        """From 1, as the readers count."""
        return bisect_right(self._starts, offset)

    def span_of_line(self, line: int) -> tuple[int, int]:
        """Without its indentation and line end."""
        start = self._starts[min(max(line, 1), len(self._starts)) - 1]
        match = re.compile(r"[ \t]*([^\r\n]*)").match(self.source, start)
        assert match
        return match.span(1)

    def indentation(self, offset: int) -> str:
        line = self.line_at(offset)
        return self.source[self._starts[line - 1] : self.span_of_line(line)[0]]

    def joined(self, lines: list[str], at: int) -> str:
        """As they would stand at this offset."""
        return (self.newline + self.indentation(at)).join(lines)

    def removal(self, start: int, end: int) -> Edit:
        """Takes the line too, if nothing else is on it."""
        before = self.source[:start].rstrip(" \t")
        if before.endswith("\n") and re.compile(r"[ \t]*(\r?\n)").match(self.source, end):
            start = len(before) - len(self.newline)
        return Edit(start, end, "")

    def offset(self, position: types.Position) -> int:
        if position.line >= len(self._starts):
            return len(self.source)
        offset, end, units = self._starts[position.line], self.span_of_line(position.line + 1)[1], 0
        while offset < end and units < position.character:
            units += self._codec.client_num_units(self.source[offset])
            offset += 1
        return offset

    def range(self, start: int, end: int) -> types.Range:
        return types.Range(self._position(start), self._position(end))

    def _position(self, offset: int) -> types.Position:
        line = self.line_at(offset) - 1
        units = self._codec.client_num_units(self.source[self._starts[line] : offset])
        return types.Position(line, units)
