"""Kotlin's syntax tree and the calls in it, also in unfinished code."""

from dataclasses import dataclass

import tree_sitter_kotlin
from tree_sitter import Language, Node

from barsmith_models.formats.readers.code.syntax import (
    Grammar,
    descendants,
    lexemes,
    parts,
    text_of,
)

__all__ = ["LEXEMES", "Call", "as_call", "descendants", "parse", "parse_whole", "parts", "text_of"]

LEXEMES = lexemes(
    r'''""".*?(?:"""+|\Z)|'(?:\\.|[^'\\\n])'|`[^`\n]{1,200}`''',
    r'(?P<opening>")(?:\\.|\$\{[^{}]{0,400}\}|[^"\\\n])*+',
)
_KOTLIN = Grammar("Kotlin", Language(tree_sitter_kotlin.language()), LEXEMES)


@dataclass(frozen=True)
class Call:
    node: Node
    name: str
    receiver: Node | None
    positional: list[Node]
    named: dict[str, Node]
    trailing: Node | None

    @property
    def arguments(self) -> list[Node]:
        return [*self.positional, *self.named.values(), *filter(None, [self.trailing])]


def parse(source: str) -> Node:
    return _KOTLIN.parse(_blanked(source))


def parse_whole(source: str) -> Node | None:
    """None if the code has a syntax error."""
    root = _KOTLIN.parse_as_it_is(_blanked(source))
    return None if root.has_error else root


def _blanked(source: str) -> str:
    """The grammar misreads this annotation before a function type, and nothing here needs it."""
    return source.replace("@Composable", " " * len("@Composable"))


def as_call(node: Node) -> Call | None:
    """`f(a) { b }` parses as a call of a call; this gives it as one."""
    if node.type != "call_expression":
        return None
    callee, *suffixes = parts(node)
    if callee.type == "call_expression" and suffixes and suffixes[-1].type == "annotated_lambda":
        callee, *inner = parts(callee)
        suffixes = inner + suffixes
    receiver = None
    if callee.type == "navigation_expression":
        receiver, callee = parts(callee)[0], parts(callee)[-1]

    positional, named, trailing = [], {}, None
    for suffix in suffixes:
        if suffix.type == "annotated_lambda":
            trailing = parts(suffix)[-1]
        for argument in parts(suffix) if suffix.type == "value_arguments" else ():
            match parts(argument):
                case [key, value] if any(child.type == "=" for child in argument.children):
                    named[text_of(key)] = value
                case [*_, value]:
                    positional.append(value)
    name = text_of(callee)[:200] if callee.type == "identifier" else ""
    return Call(node, name, receiver, positional, named, trailing)
