"""Dart's syntax tree, as the shared one."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import pairwise

import tree_sitter_dart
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

_DART = Grammar(
    "Dart",
    Language(tree_sitter_dart.language()),
    lexemes(
        r"""'''.*?(?:'''|\Z)|"{3}.*?(?:"{3}|\Z)|\br'[^'\n]*'|\br"[^"\n]*["]""",
        r"""(?P<opening>['"])(?:\\.|\$\{[^{}]{0,400}\}|(?!(?P=opening))[^\\\n])*+""",
    ),
)
# The grammar takes `Menu<void>(…)` for two comparisons, and nothing here needs the type.
_TYPE_ARGUMENTS = re.compile(r"""('[^'\n]*'|"[^"\n]*")|(?<=\w)<[\w?, <>.]{1,80}>(?=\()""")
_PIECE = re.compile(r"""(r?)('''|"{3}|'|")((?:\\.|[^\\])*?)\2""", re.DOTALL)
_SUFFIXES = ("selector", "unconditional_assignable_selector", "conditional_assignable_selector")
_LEFT_OUT = frozenset({"type_arguments", "label", "const_builtin", "cascade_section", "type_cast"})
_WORDS = frozenset({"identifier", "type_identifier", "this", "true", "false", "null_literal"})
_WRAPPERS = frozenset(
    """
    argument named_argument parenthesized_expression spread_element function_body
    function_expression_body await_expression type_cast_expression constant_pattern
    assignable_expression
    """.split()  # noqa: SIM905
)
_OPERATORS = {
    "logical_and_expression": "&&",
    "logical_or_expression": "||",
    "if_null_expression": "??",
}
_SIGNATURES = (
    "function_signature",
    "getter_signature",
    "constructor_signature",
    "constant_constructor_signature",
    "factory_constructor_signature",
)


def module(source: str) -> Module:
    root = _DART.parse(_TYPE_ARGUMENTS.sub(lambda match: match[1] or "", source))
    top, types = Type(""), dict[str, Type]()
    _fill(top, root, "")
    for node in parts(root):
        if body := child_of(node, "class_body", "extension_body"):
            base = text_of(child_of(node, "superclass"))[:200]
            # A stateful widget and its state are one thing here.
            state = re.match(r"extends\s+\w*State\w*<(\w+)", base)
            name = state[1] if state else text_of(child_of(node, "identifier"))
            _fill(types.setdefault(name, Type(name)), body, "".join(re.findall(r"\w+", base)[1:2]))
    return Module(top, list(types.values()))


def snippet(source: str) -> Module:
    """An expression that stands in no function."""
    return module(f"_() => [{source.rstrip().removesuffix(';')}\n];")


def _fill(owner: Type, body: Node, base: str) -> None:
    for node, after in pairwise([*parts(body), body]):
        code = after if after.type == "function_body" else None
        holder = node if node.type in {"method_signature", "declaration"} else None
        signature = child_of(holder, *_SIGNATURES) or node
        names = [text_of(part) for part in parts(signature) if part.type == "identifier"]
        if signature.type not in _SIGNATURES or not names:
            owner.members += _fields(node)
        # To the grammar, a method with no return type is a constructor too.
        elif "constructor" in signature.type and names[0].lstrip("_")[:1].isupper():
            lower = partial(_construction, node, signature, code, base)
            owner.constructors.append(Definition(names[-1], lower, _parameters(signature)))
        elif code:
            parameters = None if signature.type == "getter_signature" else _parameters(signature)
            owner.members.append(Definition(names[-1], partial(_code, code, 0), parameters))


def _fields(node: Node) -> Iterator[Definition]:
    lists = ("initialized_identifier_list", "static_final_declaration_list")
    listed = node if node.type in lists else child_of(node, *lists)
    for name, *value in filter(None, map(parts, parts(listed) if listed else ())):
        # A flag's first value says little about the page once it has loaded.
        is_flag = len(value) == 1 and value[0].type in {"true", "false", "null_literal"}
        if value and not is_flag:
            yield Definition(text_of(name), partial(_one, value, 0))


def _parameters(signature: Node) -> list[Parameter]:
    listed = child_of(signature, "formal_parameter_list")
    optional = child_of(listed, "optional_formal_parameters")
    found: list[tuple[Node, list[Node]]] = []
    for node in (n for group in (listed, optional) if group for n in parts(group)):
        if node.type == "formal_parameter":
            found.append((node, []))
        elif found and node != optional and "annotation" not in node.type:
            found[-1][1].append(node)
    names = (re.findall(r"\w+", text_of(node))[-1:] or ["_"] for node, _ in found)
    return [
        Parameter(name, name, _one(default, 0) if default else tree.NULL)
        for [name], (_, default) in zip(names, found, strict=True)
    ]


def _construction(node: Node, signature: Node, body: Node | None, base: str) -> Code:
    if body and signature.type.startswith("factory"):
        return Code("block", parts=[Code("return", parts=[_code(body, 0)])])
    passed_on = {n: Code("name", n) for n in re.findall(r"\bsuper\.(\w+)", text_of(signature))}
    made = Code("call", base, named=passed_on, line=node.start_point.row + 1)
    statements = []
    initializers = child_of(node, "initializers")
    for entry in parts(initializers) if initializers else ():
        if assigned := child_of(entry, "field_initializer"):
            name, *value = (part for part in parts(assigned) if part.type != "this")
            statements.append(Code("set", text_of(name), [_one(value, 0)]))
        elif arguments := child_of(entry, "arguments"):
            call = _called(made, arguments, 0)
            made = replace(call, named={**passed_on, **call.named})
    return Code("block", parts=[*statements, Code("return", parts=[made])])


def _each(nodes: Sequence[Node], depth: int) -> list[Code]:
    """The grammar lays `a.b(c)` out flat, as a name with two suffixes after it."""
    found: list[Code] = []
    for node in nodes:
        if node.type in _SUFFIXES and found:
            found[-1] = _suffixed(found[-1], node, depth)
        elif node.type not in _LEFT_OUT and not node.type.endswith("operator"):
            found.append(_code(node, depth))
    return found


def _one(nodes: Sequence[Node], depth: int) -> Code:
    return next(reversed(_each(nodes, depth)), tree.UNKNOWN)


def _suffixed(code: Code, suffix: Node, depth: int) -> Code:
    inner = suffix.named_child(0) if suffix.type == "selector" and suffix.named_children else suffix
    if arguments := child_of(inner, "arguments"):
        callee = code if code.kind == "name" else Code("name", "call", receiver=code)
        return _called(callee, arguments, depth)
    if name := child_of(inner, "identifier"):
        return Code("name", text_of(name), receiver=code, line=code.line)
    if index := child_of(inner, "index_selector"):
        return Code("call", "[]", _each(parts(index), depth), receiver=code, line=code.line)
    return code


def _called(callee: Code, arguments: Node, depth: int) -> Code:
    positional, named = [], {}
    for argument in parts(arguments):
        if label := child_of(argument, "label"):
            named[text_of(label).rstrip(": ")] = _code(argument, depth)
        else:
            positional.append(_code(argument, depth))
    last = arguments.end_point.row + 1
    return Code("call", callee.name, positional, named, callee.receiver, callee.line, last)


def _code(node: Node, depth: int) -> Code:
    kind, line = node.type, node.start_point.row + 1
    if kind in _WORDS or kind.endswith("integer_literal"):
        return Code("name", text_of(node), line=line)
    if depth > tree.DEEPEST:
        return tree.UNKNOWN
    depth += 1
    inner = parts(node)
    match kind:
        case _ if kind in _WRAPPERS:
            return _one(inner, depth)
        case "string_literal":
            return _string(node)
        case "const_object_expression" | "new_expression" | "constructor_invocation" | "qualified":
            callee = tree.UNKNOWN
            for name in (n for n in inner if n.type in _WORDS):
                receiver = callee if callee.name else None
                callee = Code("name", text_of(name), receiver=receiver, line=line)
            return _called(callee, inner[-1], depth) if kind != "qualified" else callee
        case "list_literal":
            return Code("list", parts=_each(inner, depth), line=line)
        case "function_expression":
            return Code("block", parts=[_one(inner[-1:], depth)], line=line)
        case "block":
            return tree.block(_each(inner, depth), line)
        case "conditional_expression" | "if_element" | "if_statement":
            then = node.children_by_field_name("consequence")
            otherwise = node.children_by_field_name("alternative")
            condition = _one([n for n in inner if n not in then and n not in otherwise], depth)
            branches = [_one([n for n in b if n.is_named], depth) for b in (then, otherwise) if b]
            return tree.choice(condition, *branches) if branches else tree.UNKNOWN
        case "switch_expression" | "switch_statement":
            return _switch(node, depth)
        case "return_statement":
            return Code("return", parts=_each(inner, depth)[-1:], line=line)
        case "local_variable_declaration" if inner:
            declared = inner[-1]
            value = [n for n in declared.children_by_field_name("value") if n.is_named]
            variable = text_of(declared.child_by_field_name("name"))
            return Code("let", variable, [_one(value, depth) if value else tree.NULL])
        case "local_function_declaration" if inner and (
            body := child_of(inner[0], "function_body")
        ):
            function = child_of(child_of(inner[0], "function_signature"), "identifier")
            return Code("let", text_of(function), [_code(body, depth)])
        case "assignment_expression" if inner:
            return Code("set", _one(inner[:1], depth).name, [_one(inner[1:], depth)])
        case "unary_expression":
            operand = _one(inner, depth)
            is_negated = inner and text_of(inner[0]) == "!"
            return Code("operator", "!", [operand], line=line) if is_negated else operand
        case "equality_expression":
            operator = text_of(child_of(node, "equality_operator"))
            return Code("operator", operator, _each(inner, depth), line=line)
        case _ if kind in _OPERATORS:
            return Code("operator", _OPERATORS[kind], _each(inner, depth), line=line)
    return Code("unknown", parts=_each(inner, depth), line=line)


def _string(node: Node) -> Code:
    line = node.start_point.row + 1
    if child_of(node, "template_substitution"):
        return Code("unknown", line=line)
    pieces = _PIECE.findall(text_of(node)[:2000])
    text = "".join(piece if raw else unescaped(piece) for raw, _, piece in pieces)
    return Code("text", text, line=line)


def _switch(node: Node, depth: int) -> Code:
    cases = []
    for case in parts(child_of(node, "switch_block") or node):
        if case.type.endswith(("_case", "_default")):
            inner = [part for part in parts(case) if part.type != "case_builtin"]
            count = 0 if case.type.endswith("default") else 1
            patterns = [p for p in _each(inner[:count], depth) if not p.is_word("_")]
            cases.append((patterns, tree.block(_each(inner[count:], depth))))
    return tree.switch(_one(parts(node)[:1], depth), cases)
