"""Works out what Compose code's names and expressions stand for, without running it."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from tree_sitter import Node

from barsmith_models.formats.readers.android_strings import Strings, unescaped
from barsmith_models.formats.readers.design_file import one_line
from barsmith_models.formats.readers.kotlin import Call, Function, as_call, parts, text_of

_DEEPEST = 12
_LOOK_BACK = 200
_LONGEST_NAME = 200
_STRING_RESOURCE = re.compile(r"(?:\b(?:strings?|plurals)|\w*Strings?)\.(\w+)")
_ICON = re.compile(
    r"\b(?:drawable|mipmap|\w*Icons?|\w*Drawables?|\w*Symbols)(?:\.\w+)*\.(\w+)|\.(ic_\w+)"
)
_BUSY = re.compile(
    r"(?i)[\w.]*(select(ion)?_?mode|in_?selection|selecting|search(ing|mode|active|open|visible)|showsearch|selected\w*\.isNotEmpty)[\w.()]*"
)
_TEMPLATE = re.compile(r"(?<!\\)((?:\\\\)*+)\$(?:\w+|\{[^{}]*\})")


@dataclass(frozen=True)
class Value:
    """An expression, with the arguments of the function that it stands in."""

    node: Node
    arguments: Mapping[str, "Value"] = field(default_factory=dict)
    line: int = 0
    """Where the user's own file led to it; 0 while it is in that file."""
    function: Function | None = None

    def at(self, node: Node) -> "Value":
        return Value(node, self.arguments, self.line, self.function)

    @property
    def own_line(self) -> int:
        return self.line or self.node.start_point.row + 1

    @property
    def is_choice(self) -> bool:
        return self.node.type in {"if_expression", "when_expression"}

    def argument(self, call: Call, names: str, position: int | None = None) -> "Value | None":
        """The call's argument whose name matches the pattern, or else the one at that position."""
        named = [node for name, node in call.named.items() if re.fullmatch(names, name)]
        unnamed = [] if position is None else call.positional[position:]
        return next(map(self.at, named + unnamed), None)

    def resolved(self) -> "Value":
        """Follows a name to its argument or local `val`, and a condition to one branch."""
        value = self
        for _ in range(_DEEPEST):
            if not (step := value._step()):
                break
            value = step
        return value

    def _step(self) -> "Value | None":
        node = self.node
        match node.type:
            case "identifier":
                local = _local_value(node)
                return self.at(local) if local else self.arguments.get(text_of(node))
            case "parenthesized_expression" | "annotated_expression" | "labeled_expression":
                return self.at(parts(node)[-1])
            case "unary_expression" if text_of(node).endswith("!!"):
                return self.at(parts(node)[0])
            case "binary_expression" if text_of(node.child_by_field_name("operator")) == "?:":
                first, *_, second = map(self.at, parts(node))
                is_absent = text_of(self.arguments.get(text_of(first.node), first).node) == "null"
                return second if is_absent else first
            case "block" if len(parts(node)) == 1:
                return self.at(parts(node)[0])
            case "if_expression" | "when_expression":
                return next((b for b in self.branches() if text_of(b.node) != "null"), None)
        return None

    def branches(self) -> Iterator["Value"]:
        """Those of an `if` or `when` that can be taken, the usual case first."""
        if self.node.type == "when_expression":
            subject = next(
                (parts(p)[-1] for p in parts(self.node) if p.type == "when_subject"), None
            )
            known = text_of(self.at(subject).resolved().node) if subject else ""
            entries = [parts(p) for p in parts(self.node) if p.type == "when_entry" and parts(p)]
            matching = [entry for entry in entries if known in map(text_of, entry[:-1])]
            entries.sort(key=lambda entry: len(entry) > 1)  # `else` first
            yield from (self.at(entry[-1]) for entry in matching or entries)
            return
        condition, *bodies = parts(self.node)
        holds = self.at(condition).truth()
        if holds is not None:
            bodies = bodies[:1] if holds else bodies[1:]
        elif not re.match(r"!|.*!= null", text_of(condition)):
            bodies.reverse()  # code tests for the special case, and leaves the rest to `else`
        yield from map(self.at, bodies)

    def truth(self, depth: int = 0) -> bool | None:
        """As the arguments decide it; None if they do not. A bar is read at rest."""
        if self.node.type != "binary_expression" and _BUSY.fullmatch(_brief(self.node)):
            return text_of(self.resolved().node) == "true"
        value = self.resolved() if self.node.type != "if_expression" else self
        node = value.node
        if node.type == "identifier" or depth > _DEEPEST:
            return {"true": True, "false": False}.get(text_of(node))
        operator = text_of(node.child_by_field_name("operator"))
        sides = [value.at(part) for part in parts(node)]
        if operator in {"!=", "=="} and text_of(sides[-1].node) == "null":
            is_null = sides[0].is_null()
            return None if is_null is None else is_null == (operator == "==")
        if operator == "!" or operator in {"&&", "||"}:
            truths = [side.truth(depth + 1) for side in sides]
            if operator == "!":
                return None if truths[0] is None else not truths[0]
            decisive = operator == "||"
            return decisive if decisive in truths else None if None in truths else not decisive
        return None

    def is_null(self) -> bool | None:
        value = self.resolved()
        if text_of(value.node) == "null":
            return True
        return None if value.node == self.node else False

    def string(self, strings: Strings, depth: int = 0) -> str | None:
        """None where the text is only known at run time."""
        value = self.resolved()
        source = text_of(value.node)
        if value.node.type in {"string_literal", "multiline_string_literal"}:
            literal = source[3:-3] if source.startswith('"""') else source[1:-1]
            return None if _TEMPLATE.search(literal) else one_line(unescaped(literal))
        if value.node.type == "navigation_expression" and (
            key := _STRING_RESOURCE.search(_brief(value.node))
        ):
            text = strings.get(key[1])
            return None if text and re.search(r"%[\d$]*[sd]|\{\w*\}", text) else text
        call = as_call(value.node) if depth < _DEEPEST else None
        if call and call.receiver and re.search("(?i)(upper|lower)case|^trim|^toString", call.name):
            return value.at(call.receiver).string(strings, depth + 1)
        if call and re.search("[sS]tring|Text", call.name):
            first = next(iter(call.arguments), call.receiver)
            return value.at(first).string(strings, depth + 1) if first else None
        return None

    def icon_name(self, depth: int = 0) -> str | None:
        value = self.resolved()
        if value.node.type == "navigation_expression" and (
            icon := _ICON.search(_brief(value.node))
        ):
            return icon[1] or icon[2]
        if (call := as_call(value.node)) and depth < 3 and not call.trailing:
            inner = [*call.arguments, *filter(None, [call.receiver])]
            return next(filter(None, (value.at(node).icon_name(depth + 1) for node in inner)), None)
        return None


def bind(function: Function, call: Call, caller: Value, elsewhere: bool) -> Value | None:
    """The function's body as this call sees it; None if the call is to another of that name.

    The function may be `elsewhere` than in the user's file.
    """
    line = caller.own_line if elsewhere else caller.line
    given = dict(zip(function.defaults, call.positional, strict=False)) | call.named
    if call.trailing and function.defaults:
        given[list(function.defaults)[-1]] = call.trailing
    required = {name for name, default in function.defaults.items() if not default}
    if not required <= given.keys() <= function.defaults.keys():
        return None
    arguments = {name: caller.at(node) for name, node in given.items()}
    body = Value(function.body, arguments, line, function)
    for name, default in function.defaults.items():
        if default and name not in arguments:
            # A default may use the arguments before it, and so never itself.
            arguments[name] = Value(default, dict(arguments), line, function)
    return body


def _local_value(name: Node) -> Node | None:
    """The nearest `val` of that name before it, within its function."""
    node: Node | None = name
    for _ in range(_LOOK_BACK):
        node = node and (node.prev_named_sibling or node.parent)
        if not node or node.type == "function_declaration":
            break
        if node.type == "property_declaration" and node.end_byte <= name.start_byte:
            match parts(node):
                case [*_, variable, value] if (
                    variable.children and variable.children[0].text == name.text
                ):
                    return value
    return None


def _brief(node: Node) -> str:
    """Names are short, and patterns over very long ones are slow."""
    return text_of(node)[:_LONGEST_NAME]
