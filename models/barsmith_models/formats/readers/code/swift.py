"""Swift's syntax tree, as the shared one."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

import tree_sitter_swift
from tree_sitter import Language, Node

from barsmith_models.formats.readers.code import tree
from barsmith_models.formats.readers.code.syntax import (
    Grammar,
    child_of,
    lexemes,
    parts,
    text_of,
    unescaped,
)
from barsmith_models.formats.readers.code.tree import Code, Definition, Module, Parameter, Type

_SWIFT = Grammar(
    "Swift",
    Language(tree_sitter_swift.language()),
    lexemes(
        r'""".*?(?:"""|\Z)|#"[^\n]{0,2000}?"#',
        r'(?P<opening>")(?:\\\((?:[^()\n]|\([^()\n]{0,200}\)){0,400}+\)|\\.|[^"\\\n])*+',
    ),
)
_DIRECTIVE = re.compile(r"\s*#(if|elseif|else|endif)\b(.*)")
_NOT_ON_A_PHONE = re.compile(r"os\((?!iOS)|macCatalyst|simulator|DEBUG|canImport\(AppKit")
_WORDS = frozenset({"simple_identifier", "boolean_literal", "self_expression", "integer_literal"})
_INFERRED = Code("name")
_OPERATORS = {
    "conjunction_expression": "&&",
    "disjunction_expression": "||",
    "nil_coalescing_expression": "??",
}
_WRAPPERS = frozenset(
    """
    value_argument tuple_expression try_expression await_expression directly_assignable_expression
    switch_pattern pattern function_body computed_property computed_getter
    """.split()  # noqa: SIM905
)


def module(source: str) -> Module:
    top, types = Type(""), dict[str, Type]()
    pending = [(top, _SWIFT.parse(_for_a_phone(source)))]
    for owner, body in pending:
        _fill(owner, body)
        for node in parts(body):
            if inner := child_of(node, "class_body", "enum_class_body"):
                name = text_of(node.child_by_field_name("name")).rpartition(".")[2]
                # What extends every view is in reach of every view.
                extended = top if name == "View" else types.setdefault(name, Type(name))
                pending.append((extended, inner))
    return Module(top, list(types.values()))


def snippet(source: str) -> Module:
    """An expression that stands in no view."""
    start = "content" if source.lstrip().startswith(".") else ""
    return module(f"var body: some View {{ {start}{source}\n}}")


def _for_a_phone(source: str) -> str:
    """Blanks `#if` lines, which may cut through an expression, and what iOS does not compile."""
    lines = source.split("\n")
    taken: list[bool] = []  # for each open `#if`, whether a branch of it was
    skipped_from = None
    for number, line in enumerate(lines):
        if directive := _DIRECTIVE.match(line):
            if directive[1] == "if":
                taken.append(False)
            if skipped_from == len(taken):
                skipped_from = None
            if directive[1] == "endif":
                del taken[-1:]
            elif taken and skipped_from is None:
                if taken[-1] or not _holds_on_a_phone(directive[2]):
                    skipped_from = len(taken)
                else:
                    taken[-1] = True
        if directive or skipped_from is not None:
            lines[number] = ""
    return "\n".join(lines)


def _holds_on_a_phone(condition: str) -> bool:
    def holds(term: str) -> bool:
        return bool(_NOT_ON_A_PHONE.search(term)) == ("!" in term)

    return any(all(map(holds, either.split("&&"))) for either in condition.split("||"))


def _fill(owner: Type, body: Node) -> None:
    stored = []
    for node in parts(body):
        name = text_of(node.child_by_field_name("name"))
        if node.type == "property_declaration":
            if computed := child_of(node, "computed_property"):
                owner.members.append(Definition(name, partial(_code, computed, 0)))
                continue
            value = node.child_by_field_name("value")
            # A flag's first value says little about the page once it has loaded.
            is_flag = value and value.type in {"boolean_literal", "nil_literal"}
            if value and not is_flag:
                owner.members.append(Definition(name, partial(_code, value, 0)))
            unset = tree.NULL if text_of(node).endswith("?") else tree.UNKNOWN
            is_own = re.match(
                r"@(State|Environment|App)|.*\b(private|static)\b", text_of(node)[:80]
            )
            if not is_own:
                stored.append(Parameter(name, name, _code(value, 0) if value else unset))
        elif code := child_of(node, "function_body"):
            is_init = node.type == "init_declaration"
            function = Definition(
                owner.name if is_init else name, partial(_code, code, 0), list(_parameters(node))
            )
            (owner.constructors if is_init else owner.members).append(function)
    if stored or not owner.constructors:
        owner.constructors.append(Definition(owner.name, lambda: tree.NOTHING, stored))


def _parameters(function: Node) -> Iterator[Parameter]:
    defaults = function.children_by_field_name("default_value")
    for node in (n for n in parts(function) if n.type == "parameter"):
        if names := [text_of(n) for n in parts(node) if n.type == "simple_identifier"]:
            after = node.next_named_sibling
            default = _code(after, 0) if after and after in defaults else None
            yield Parameter(names[-1], names[0], default)


def _each(nodes: Sequence[Node], depth: int) -> list[Code]:
    return [_code(node, depth) for node in nodes]


def _field(node: Node, name: str, depth: int) -> Code:
    found = next((n for n in node.children_by_field_name(name) if n.is_named), None)
    return _code(found, depth) if found else tree.UNKNOWN


def _code(node: Node, depth: int) -> Code:
    kind, line = node.type, node.start_point.row + 1
    if kind in _WORDS:
        return Code("name", text_of(node).strip("`"), line=line)
    if depth > tree.DEEPEST:
        return tree.UNKNOWN
    depth += 1
    inner = parts(node)
    match kind:
        case "pattern" | "prefix_expression" if inner and text_of(node.children[0]) == ".":
            # `.body` is some type's member, and not this view's.
            member = _code(inner[0], depth)
            return member if member.receiver else replace(member, receiver=_INFERRED)
        case _ if kind in _WRAPPERS:
            return _code(inner[-1], depth) if inner else tree.NOTHING
        case "nil_literal":
            return tree.NULL
        case "line_string_literal" if not child_of(node, "interpolated_expression"):
            return Code("text", unescaped(text_of(node)[1:-1][:2000]), line=line)
        case "call_expression" if inner:
            return _call(node, depth)
        case "navigation_expression" if inner:
            name, at = text_of(inner[-1]).lstrip(". "), inner[-1].start_point.row + 1
            target = _field(node, "target", depth)
            return tree.negated_last(Code("name", name, receiver=target, line=at))
        case "prefix_expression" | "postfix_expression":
            operand, operator = _field(node, "target", depth), text_of(node.children[0])
            return Code("operator", "!", [operand], line=line) if operator == "!" else operand
        case "array_literal":
            return Code("list", parts=_each(inner, depth), line=line)
        case "lambda_literal":
            statements = child_of(node, "statements")
            return _code(statements, depth) if statements else tree.NOTHING
        case "statements":
            return tree.block(_each(inner, depth), line)
        case "ternary_expression":
            return tree.choice(
                *(_field(node, f, depth) for f in ("condition", "if_true", "if_false"))
            )
        case "if_statement":
            return _if(node, depth)
        case "switch_statement":
            cases = [
                (
                    [_code(p, depth) for p in parts(entry) if p.type == "switch_pattern"],
                    tree.block(_code(p, depth) for p in parts(entry) if p.type == "statements"),
                )
                for entry in inner
                if entry.type == "switch_entry"
            ]
            return tree.switch(_field(node, "expr", depth), cases)
        case "control_transfer_statement":
            return Code("return", parts=_each(inner[-1:], depth), line=line)
        case "property_declaration":
            name = text_of(node.child_by_field_name("name"))
            return Code("let", name, [_field(node, "value", depth)])
        case "assignment":
            return Code("set", _field(node, "target", depth).name, [_field(node, "result", depth)])
        case "equality_expression":
            operator = text_of(node.child_by_field_name("op"))
            return Code("operator", operator, _each(inner, depth), line=line)
        case _ if kind in _OPERATORS:
            return Code("operator", _OPERATORS[kind], _each(inner, depth), line=line)
    return Code("unknown", parts=_each(inner, depth), line=line)


def _call(node: Node, depth: int) -> Code:
    target, *suffixes = parts(node)
    # A modifier and the view before it count as one level, since views have dozens.
    callee = _code(target, depth - (target.type == "navigation_expression"))
    positional, named = list(callee.parts) if callee.kind == "call" else [], dict(callee.named)
    label = tree.TRAILING
    for part in (part for suffix in suffixes for part in parts(suffix)):
        if part.type == "simple_identifier":
            label = text_of(part)
        elif part.type == "lambda_literal":
            named[label] = _code(part, depth)
        for argument in parts(part) if part.type == "value_arguments" else ():
            if key := child_of(argument, "value_argument_label"):
                named[text_of(key)] = _code(argument, depth)
            else:
                positional.append(_code(argument, depth))
    if callee.kind not in {"name", "call"}:
        return callee  # the grammar binds `!a` and `b ? c : d` tighter than the brackets after them
    last = node.end_point.row + 1
    return Code("call", callee.name, positional, named, callee.receiver, callee.line, last)


def _if(node: Node, depth: int) -> Code:
    inner = parts(node)
    split = next((i for i, part in enumerate(inner) if part.type == "else"), len(inner))
    head = [part for part in inner[:split] if part.type != "statements"]
    then = _each([part for part in inner[:split] if part.type == "statements"], depth)
    tests = _each([part for part in head if part.type != "value_binding_pattern"], depth)
    if child_of(node, "availability_condition"):
        condition = Code("name", "true")
    elif child_of(node, "value_binding_pattern") and tests:
        condition = Code("operator", "!=", [tests[min(1, len(tests) - 1)], tree.NULL])
    else:
        condition = tests[0] if len(tests) == 1 else Code("operator", "&&", tests)
    return tree.choice(
        condition, (then or [tree.NOTHING])[0], *_each(inner[split + 1 :][:1], depth)
    )
