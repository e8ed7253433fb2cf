"""The little that reading a bar needs of a program, in the same shape for every language."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Literal

DEEPEST = 120
"""Code nested deeper than this is taken as unknown, to stay within Python's stack."""
TRAILING = "{}"
"""The name of the argument that is a closure after the brackets."""

_MOST_CASES = 30
_MOST_GATHERED = 50

Kind = Literal[
    "name",  # receiver.name; also true, false, null and numbers
    "call",  # receiver.name(parts, named)
    "text",  # a string literal, whose text is the name
    "list",
    "block",  # a body or closure
    "choice",  # parts: condition, then, otherwise
    "operator",
    "let",  # declares the name as its part
    "set",  # assigns its part to the name
    "return",
    "unknown",  # anything else, with what it holds as its parts
]


@dataclass(frozen=True, slots=True, eq=False)
class Code:
    kind: Kind
    name: str = ""
    parts: Sequence["Code"] = ()
    named: Mapping[str, "Code"] = field(default_factory=dict)
    receiver: "Code | None" = None
    line: int = 0
    last_line: int = 0

    @property
    def arguments(self) -> list["Code"]:
        return [*self.parts, *self.named.values()]

    @property
    def children(self) -> list["Code"]:
        return [self.receiver, *self.arguments] if self.receiver else self.arguments

    @property
    def subject(self) -> str:
        """What a call makes: `Image` for both `Image(…)` and `Image.asset(…)`."""
        maker = self.receiver
        is_type = maker and maker.kind == "name" and maker.name.lstrip("_")[:1].isupper()
        return maker.name if maker and is_type and not self.name[:1].isupper() else self.name

    @property
    def path(self) -> list[str]:
        """The last few names of a chain: `S.of(context).title` gives S, of, title."""
        names: list[str] = []
        link: Code | None = self
        while link and link.kind in {"name", "call"} and len(names) < 8:
            names.insert(0, link.name)
            link = link.receiver
        return names

    def is_word(self, *words: str) -> bool:
        return self.kind == "name" and not self.receiver and self.name in words

    def descendants(self) -> Iterator["Code"]:
        stack = [self]
        while stack:
            yield (code := stack.pop())
            stack += reversed(code.children)


NULL = Code("name", "null")
NOTHING = Code("block")
UNKNOWN = Code("unknown")


@dataclass(frozen=True)
class Parameter:
    name: str
    label: str
    """What a caller writes before it."""
    default: Code | None


@dataclass(eq=False)
class Definition:
    """A function, property, constant or constructor. Most are never looked into."""

    name: str
    lower: Callable[[], Code]
    parameters: Sequence[Parameter] | None = None
    """None for what is used without brackets."""

    @cached_property
    def body(self) -> Code:
        return self.lower()


@dataclass(eq=False)
class Type:
    name: str
    members: list[Definition] = field(default_factory=list)
    constructors: list[Definition] = field(default_factory=list)
    """Each sets fields, and may return the call that makes the instance."""

    @cached_property
    def by_name(self) -> dict[str, list[Definition]]:
        found: dict[str, list[Definition]] = {}
        for member in self.members:
            found.setdefault(member.name, []).append(member)
        return found


@dataclass(frozen=True)
class Module:
    top: Type
    """What stands outside every type."""
    types: Sequence[Type] = ()


def choice(condition: Code, then: Code, otherwise: Code = NOTHING) -> Code:
    return Code("choice", parts=(condition, then, otherwise), line=condition.line)


def negated_last(code: Code) -> Code:
    """Some grammars take `!a.b` for `(!a).b`."""
    negation = code.receiver
    if negation and negation.kind == "operator" and negation.name == "!" and negation.parts:
        return replace(negation, parts=[replace(code, receiver=negation.parts[0])])
    return code


def switch(subject: Code | None, cases: Sequence[tuple[Sequence[Code], Code]]) -> Code:
    """Its cases as choices. The one with no pattern is the usual one, or else the first."""
    usual = next((body for patterns, body in cases if not patterns), None)
    whole = usual or NOTHING
    for number, (patterns, body) in list(enumerate(cases[:_MOST_CASES]))[:: -1 if usual else 1]:
        if not usual and not number:
            whole = body
        for pattern in patterns[:_MOST_CASES] if usual or number else ():
            test = Code("operator", "==", (subject, pattern)) if subject else pattern
            whole = choice(test, body, whole)
    return whole


def block(statements: Iterable[Code], line: int = 0) -> Code:
    """What follows an early return becomes its `else`; a variable gets what is put into it."""
    rest: list[Code] = []  # last first
    gathered = 0
    for code in reversed(list(statements)):
        if code.kind == "choice" and code.parts[2] is NOTHING and _returns(code.parts[1]):
            rest = [choice(code.parts[0], code.parts[1], Code("block", parts=rest[::-1]))]
            continue
        if code.kind == "let" and gathered < _MOST_GATHERED and _is_open(code.parts[0]):
            gathered += 1
            if added := _put_into(code.name, Code("block", parts=rest[::-1]), 0):
                is_list = code.parts[0].kind == "list"
                value = Code("list", parts=(*code.parts, added)) if is_list else added
                code = replace(code, parts=(value,))
        rest.append(code)
    return Code("block", parts=rest[::-1], line=line)


def _returns(code: Code) -> bool:
    last = code.parts[-1] if code.kind == "block" and code.parts else code
    return last.kind == "return"


def _is_open(value: Code) -> bool:
    return value.kind == "list" or value.is_word("null")


def _put_into(name: str, code: Code, depth: int) -> Code | None:
    """The statements that add to a variable or set it, under their conditions."""
    if code.kind == "set" and code.name == name:
        return code.parts[0]
    if code.receiver and code.receiver.is_word(name) and code.name in {"add", "addAll", "append"}:
        return Code("list", parts=code.parts)
    if code.kind not in {"block", "choice", "unknown"} or depth > 8:
        return None
    inner = [_put_into(name, part, depth + 1) for part in code.parts]
    if not any(inner):
        return None
    if code.kind == "choice":
        return choice(code.parts[0], inner[1] or NOTHING, inner[2] or NOTHING)
    return Code("block", parts=list(filter(None, inner)))
