"""Just enough of Kotlin's syntax tree: calls, functions and literals, also in unfinished code."""

import re
import time
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

import tree_sitter_kotlin
from tree_sitter import Language, Node, Parser, Point

from barsmith_models import limits
from barsmith_models.errors import InvalidInputError

_KOTLIN = Language(tree_sitter_kotlin.language())
_CHUNK = 1024
_CLOSERS = {"(": ")", "{": "}", "[": "]"}
LEXEMES = re.compile(
    r'''//[^\n]*|/\*.*?(?:\*/|\Z)|""".*?(?:"""+|\Z)|'(?:\\.|[^'\\\n])'|`[^`\n]{1,200}`'''
    r'|(?P<string>"(?:\\.|\$\{[^{}]{0,400}\}|[^"\\\n])*+(?P<quote>")?)'
    r"|(?P<dangling>[.=](?=[ \t]*+(?:[,)}]|\Z)))|(?P<bracket>[][(){}])",
    re.DOTALL,
)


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


@dataclass(frozen=True)
class Function:
    node: Node
    name: str
    defaults: Mapping[str, Node | None]
    """Every parameter, in order."""
    body: Node


def parse(source: str) -> Node:
    # After an open bracket tree-sitter gives up on the rest, so those are closed if it fails.
    completed = _completed(source)
    return parse_whole(source) or _parse(completed)


def parse_whole(source: str) -> Node | None:
    """None if the code has a syntax error."""
    root = _parse(source)
    return None if root.has_error else root


def _parse(source: str) -> Node:
    # The grammar misreads this annotation before a function type, and nothing here needs it.
    blanked = source.replace("@Composable", " " * len("@Composable")).encode()
    end = time.thread_time() + limits.PARSE_SECONDS

    def feed(offset: int, _: Point) -> bytes:
        """Recovering from a run of errors takes quadratic time, so the input is cut off."""
        return blanked[offset : offset + _CHUNK] if time.thread_time() < end else b""

    tree = Parser(_KOTLIN).parse(feed)
    if time.thread_time() >= end:
        raise InvalidInputError("the Kotlin has too many syntax errors to be read")
    # Parsing again from the tree is quick, and leaves the nodes with their text at hand.
    return Parser(_KOTLIN).parse(blanked, tree).root_node


def _completed(source: str) -> str:
    """Closes what is left open, without adding a line."""
    owed: list[str] = []

    def mended(match: re.Match[str]) -> str:
        lexeme = match[0]
        if match["string"] and not match["quote"]:
            return lexeme + '"'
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

    return LEXEMES.sub(mended, source) + "\n" + "".join(reversed(owed)) + "\n"


def text_of(node: Node | None) -> str:
    return node.text.decode() if node and node.text else ""


def parts(node: Node) -> list[Node]:
    return [child for child in node.named_children if not child.type.endswith("comment")]


def descendants(node: Node) -> Iterator[Node]:
    stack = [node]
    while stack:
        yield (node := stack.pop())
        stack += reversed(node.named_children)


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


def calls(scope: Node) -> Iterator[Call]:
    counted = None  # the `f(a)` of an `f(a) { b }`, which comes next
    for node in descendants(scope):
        if node != counted and (call := as_call(node)):
            counted = parts(node)[0] if call.trailing else None
            yield call


def as_function(node: Node) -> Function | None:
    if node.type != "function_declaration":
        return None
    by_type = {child.type: child for child in node.named_children}
    if not {"function_body", "function_value_parameters"} <= by_type.keys():
        return None
    defaults: dict[str, Node | None] = {}
    for child in parts(by_type["function_value_parameters"]):
        if child.type == "parameter":
            defaults[text_of(parts(child)[0])] = None
        elif defaults and child.type != "parameter_modifiers":
            defaults[next(reversed(defaults))] = child
    name = text_of(node.child_by_field_name("name"))
    return Function(node, name, defaults, by_type["function_body"])


def functions(root: Node) -> Iterator[Function]:
    """Those of a file and of its classes, not local ones."""
    stack = [root]
    while stack:
        node = stack.pop()
        if function := as_function(node):
            yield function
        else:
            stack += reversed(node.named_children)
