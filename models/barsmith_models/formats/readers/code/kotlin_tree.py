"""Kotlin's syntax tree, as the shared one."""

import re
from functools import partial

from tree_sitter import Node

from barsmith_models.formats.readers import kotlin
from barsmith_models.formats.readers.code import tree
from barsmith_models.formats.readers.code.syntax import child_of, parts, text_of, unescaped
from barsmith_models.formats.readers.code.tree import Code, Definition, Module, Parameter, Type

_TEMPLATE = re.compile(r"(?<!\\)((?:\\\\)*+)\$(?:\w+|\{[^{}]*\})")
_WRAPPERS = frozenset(
    {"parenthesized_expression", "annotated_expression", "labeled_expression", "function_body"}
)


def module(source: str) -> Module:
    """The functions of a file and of its classes, not local ones, and without previews."""
    top, stack = Type(""), [kotlin.parse(source)]
    while stack:
        node = stack.pop()
        body, listed = child_of(node, "function_body"), child_of(node, "function_value_parameters")
        if not body or not listed:
            stack += reversed(node.named_children)
        elif not re.search(r"@\w*Preview", text_of(node).partition("fun ")[0]):
            name = text_of(node.child_by_field_name("name"))
            top.members.append(Definition(name, partial(_code, body, 0), _parameters(listed)))
    return Module(top)


def snippet(source: str) -> Module:
    """Statements that stand in no function."""
    has_functions = re.search(r"\bfun\s", source)
    root = [] if has_functions else parts(kotlin.parse(source))
    return Module(Type("", [Definition("", lambda: tree.block(_code(n, 0) for n in root))]))


def _parameters(listed: Node) -> list[Parameter]:
    defaults: dict[str, Code | None] = {}
    for child in parts(listed):
        if child.type == "parameter":
            defaults[text_of(parts(child)[0])] = None
        elif defaults and child.type != "parameter_modifiers":
            defaults[next(reversed(defaults))] = _code(child, 0)
    return [Parameter(name, name, default) for name, default in defaults.items()]


def _code(node: Node, depth: int) -> Code:
    kind, line = node.type, node.start_point.row + 1
    if kind in {"identifier", "number_literal"}:
        return Code("name", text_of(node), line=line)
    if depth > tree.DEEPEST:
        return tree.UNKNOWN
    inner, lower = parts(node), partial(_code, depth=depth + 1)
    operator = text_of(node.child_by_field_name("operator"))
    if call := kotlin.as_call(node):
        named = {name: lower(value) for name, value in call.named.items()}
        named |= {tree.TRAILING: lower(call.trailing)} if call.trailing else {}
        positional, receiver = (
            list(map(lower, call.positional)),
            call.receiver and lower(call.receiver),
        )
        last = node.end_point.row + 1
        return tree.negated_last(Code("call", call.name, positional, named, receiver, line, last))
    match kind:
        case _ if kind in _WRAPPERS and inner:
            return lower(inner[-1])
        case "string_literal" | "multiline_string_literal":
            source = text_of(node)
            literal = (source[3:-3] if source.startswith('"""') else source[1:-1])[:2000]
            if _TEMPLATE.search(literal):
                return Code("unknown", line=line)
            return Code("text", unescaped(literal), line=line)
        case "navigation_expression" if inner:
            member = Code("name", text_of(inner[-1]), receiver=lower(inner[0]), line=line)
            return tree.negated_last(member)
        case "block" | "lambda_literal":
            return tree.block((lower(p) for p in inner if p.type != "lambda_parameters"), line)
        case "for_statement" if inner:
            return tree.block([lower(inner[-1])], line)
        case "if_expression" if inner[1:]:
            return tree.choice(*map(lower, inner[:3]))
        case "when_expression":
            subject = child_of(node, "when_subject")
            entries = (list(map(lower, parts(p))) for p in inner if p.type == "when_entry")
            cases = [(entry[:-1], entry[-1]) for entry in entries if entry]
            return tree.switch(
                lower(parts(subject)[-1]) if subject and parts(subject) else None, cases
            )
        case "return_expression":
            values = [p for p in inner if p != node.child_by_field_name("label")]
            return Code("return", parts=list(map(lower, values[-1:])), line=line)
        case "property_declaration" if inner[1:] and (name := child_of(inner[-2], "identifier")):
            return Code("let", text_of(name), [lower(inner[-1])])
        case "assignment" if inner:
            return Code("set", lower(inner[0]).name, [lower(inner[-1])])
        case "unary_expression" if operator == "!!" and inner:
            return lower(inner[0])
        case "unary_expression" | "binary_expression":
            return Code(
                "operator", operator.replace("?:", "??"), list(map(lower, inner)), line=line
            )
    return Code("unknown", parts=list(map(lower, inner)), line=line)
