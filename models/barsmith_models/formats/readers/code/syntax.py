"""Parses source code within the limits, also where it is unfinished."""

import re
import time
from collections.abc import Iterator
from dataclasses import dataclass

from tree_sitter import Language, Node, Parser, Point

from barsmith_models import limits
from barsmith_models.errors import InvalidInputError

_CHUNK = 1024
_CLOSERS = {"(": ")", "{": "}", "[": "]"}
_ESCAPE = re.compile(r"\\(u[0-9a-fA-F]{4}|u\{[0-9a-fA-F]{1,5}\}|.)", re.DOTALL)


def lexemes(closed: str, string: str) -> re.Pattern[str]:
    """Finds a language's brackets, past its comments and its `closed` and one-line strings."""
    return re.compile(
        rf"//[^\n]*|/\*.*?(?:\*/|\Z)|{closed}|(?P<string>{string}(?P<quote>(?P=opening))?)"
        r"|(?P<dangling>[.=](?=[ \t]*+(?:[,)}]|\Z)))|(?P<bracket>[][(){}])",
        re.DOTALL,
    )


@dataclass(frozen=True)
class Grammar:
    name: str
    language: Language
    lexemes: re.Pattern[str]

    def parse(self, source: str) -> Node:
        # After an open bracket tree-sitter gives up on the rest, so those are closed if it fails.
        completed = self._completed(source)
        root = self.parse_as_it_is(source)
        is_mended = root.has_error and completed.rstrip() != source.rstrip()
        return self.parse_as_it_is(completed) if is_mended else root

    def parse_as_it_is(self, source: str) -> Node:
        encoded = source.encode()
        end = time.thread_time() + limits.PARSE_SECONDS

        def feed(offset: int, _: Point) -> bytes:
            """Recovering from a run of errors takes quadratic time, so the input is cut off."""
            return encoded[offset : offset + _CHUNK] if time.thread_time() < end else b""

        tree = Parser(self.language).parse(feed)
        if time.thread_time() >= end:
            raise InvalidInputError(f"the {self.name} has too many syntax errors to be read")
        # Parsing again from the tree is quick, and leaves the nodes with their text at hand.
        return Parser(self.language).parse(encoded, tree).root_node

    def _completed(self, source: str) -> str:
        """Closes what is left open, without adding a line."""
        owed: list[str] = []

        def mended(match: re.Match[str]) -> str:
            lexeme = match[0]
            if match["string"] and not match["quote"]:
                return lexeme + match["opening"]
            if match["dangling"]:
                return lexeme + "_"
            if lexeme in _CLOSERS:
                owed.append(_CLOSERS[lexeme])
                limits.require_within(limits.NESTING, len(owed), "levels of nesting")
            elif match["bracket"] and lexeme in owed:
                closing = ""
                while not closing.endswith(lexeme):
                    closing += owed.pop()
                return closing
            return lexeme

        return self.lexemes.sub(mended, source) + "\n" + "".join(reversed(owed)) + "\n"


def text_of(node: Node | None) -> str:
    return node.text.decode(errors="replace") if node and node.text else ""


def parts(node: Node) -> list[Node]:
    return [child for child in node.named_children if not child.type.endswith("comment")]


def child_of(node: Node | None, *types: str) -> Node | None:
    return next((c for c in node.named_children if c.type in types), None) if node else None


def descendants(node: Node) -> Iterator[Node]:
    stack = [node]
    while stack:
        yield (node := stack.pop())
        stack += reversed(node.named_children)


def unescaped(text: str) -> str:
    """Undoes the backslash escapes that these languages and Android's resources share."""

    def character(match: re.Match[str]) -> str:
        code = match[1]
        return chr(int(code[1:].strip("{}"), 16)) if code[1:] else " " if code in "ntr" else code

    # Emoji are escaped as two halves, which a trip through UTF-16 joins.
    return (
        _ESCAPE.sub(character, text).encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    )
