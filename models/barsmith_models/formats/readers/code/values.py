"""Works out what a program's names and expressions stand for, without running it."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import islice

from barsmith_models.formats.readers.code import tree
from barsmith_models.formats.readers.code.tree import Code, Definition, Module, Type

_DEEPEST = 12
_MOST_LOCALS = 200
_MOST_NAMESAKES = 8
_SELF = ("this", "self", "widget", "Self")
# A bar is read at rest, on a phone, in a release build.
_OFF = re.compile(
    r"(?i)select(ion)?_?mode|in_?selection|selecting|multi_?select|showsearch"
    r"|search(ing|mode|active|open|visible|enabled)|issearch$|select\w*\.isNotEmpty"
    r"|is(Desktop|Web|Windows|Linux|MacOS|Mac$|Tablet|IPad|Wide|Landscape|Tv|Loading)|debugMode"
)
_ON = re.compile(r"(?i)is(Mobile|Phone|Android)$|select\w*\.isEmpty")


@dataclass(frozen=True)
class Program:
    """The user's file, and the files of the same app that came with it."""

    own: Module
    others: Sequence[Module]

    @cached_property
    def types(self) -> dict[str, list[Type]]:
        found: dict[str, list[Type]] = {}
        for module in (self.own, *self.others):
            for type_ in (module.top, *module.types):
                found.setdefault(type_.name, []).append(type_)
        return found

    @cached_property
    def own_types(self) -> frozenset[Type]:
        return frozenset({self.own.top, *self.own.types})

    def members(self, type_name: str, name: str) -> Iterator[tuple[Type, Definition]]:
        """The nearest first. What stands outside every type has the empty name for one."""
        types = self.types.get(type_name, ())
        found = ((type_, member) for type_ in types for member in type_.by_name.get(name, ()))
        return islice(found, _MOST_NAMESAKES)


@dataclass(frozen=True)
class Value:
    """An expression, with what the names around it stand for."""

    code: Code
    program: Program
    owner: Type
    within: Definition
    names: Mapping[str, "Value"] = field(default_factory=dict)
    fields: Mapping[str, "Value"] = field(default_factory=dict)
    line: int = 0
    """Where the user's own file led to it; 0 while it is in that file."""

    def at(self, code: Code) -> "Value":
        return Value(
            code, self.program, self.owner, self.within, self.names, self.fields, self.line
        )

    @property
    def own_line(self) -> int:
        return self.line or self.code.line

    @property
    def receiver(self) -> "Value | None":
        return self.at(self.code.receiver) if self.code.receiver else None

    def inner(self) -> Iterator["Value"]:
        """Its receiver, arguments or statements, each seeing the variables declared before it."""
        scope = self
        for code in self.code.children:
            yield (value := scope.at(code))
            if code.kind == "let" and len(scope.names) < _MOST_LOCALS:
                scope = replace(scope, names={**scope.names, code.name: value.at(code.parts[0])})

    def descendants(self, skips: Callable[[Code], bool] = lambda _: False) -> Iterator["Value"]:
        stack = [self]
        while stack:
            if not skips((value := stack.pop()).code):
                yield value
                stack += reversed(list(value.inner()))

    def argument(self, names: str, position: int | None = None) -> "Value | None":
        """The call's argument whose name matches the pattern, or else the one at that position."""
        named = [code for name, code in self.code.named.items() if re.fullmatch(names, name)]
        unnamed = [] if position is None else self.code.parts[position:]
        return next(map(self.at, [*named, *unnamed]), None)

    def resolved(self) -> "Value":
        """Follows a name to its value, and a condition to one branch."""
        return self.trail()[-1]

    def trail(self) -> list["Value"]:
        """Itself, and each step on the way to its value."""
        steps = [self]
        while len(steps) <= _DEEPEST and (step := steps[-1]._step()):
            steps.append(step)
        return steps

    def _step(self) -> "Value | None":
        match self.code.kind:
            case "choice":
                usable = (b for b in self.branches() if b.code is not tree.NOTHING)
                return next((b for b in usable if not b.code.is_word("null")), None)
            case "block":
                results = [v for v in self.inner() if v.code.kind not in {"let", "set", "unknown"}]
                return results[0] if len(results) == 1 else None
            case "return":
                return next(self.inner(), None)
        return self.meaning()

    def meaning(self) -> "Value | None":
        """What a name, or the first of `a ?? b` that is there, stands for."""
        code = self.code
        if code.kind == "operator" and code.name == "??" and code.parts:
            first = self.at(code.parts[0])
            is_absent = first._named().code.is_word("null")
            return self.at(code.parts[-1]) if is_absent else first
        if code.kind != "name":
            return None
        members = (self._entered(*found) for found in self._members() if not found[1].parameters)
        return self.variable() or next(members, None)

    def _named(self) -> "Value":
        """Through names only."""
        value = self
        for _ in range(_DEEPEST):
            if value.code.kind != "name" or not (meaning := value.meaning()):
                break
            value = meaning
        return value

    def variable(self) -> "Value | None":
        name, receiver = self.code.name, self.code.receiver
        if receiver:
            return self.fields.get(name) if receiver.is_word(*_SELF) else None
        return self.names.get(name) or self.fields.get(name)

    def _members(self) -> Iterator[tuple[Type, Definition]]:
        name, receiver = self.code.name, self.code.receiver
        if not receiver or receiver.is_word(*_SELF):
            is_shadowed = any(name == p.name for p in self.within.parameters or ())
            if receiver or not is_shadowed:
                yield from self.program.members(self.owner.name, name) if self.owner.name else ()
                yield from self.program.members("", name)
        elif receiver.kind == "name" and receiver.name:
            yield from self.program.members(receiver.name, name)

    def _entered(self, owner: Type, member: Definition) -> "Value":
        line = self.line if owner in self.program.own_types else self.own_line
        fields = self.fields if owner.name == self.owner.name else {}
        return Value(member.body, self.program, owner, member, {}, fields, line)

    def body(self, extension: bool = False) -> "Value | None":
        """What the app's own function or widget gives for this call."""
        call = self.code
        for owner, member in self.program.members("", call.name) if extension else self._members():
            # A wrapper often has the name of the framework's function that it calls.
            if member is not self.within and (body := self._bound(owner, member)):
                return body
        for owner in self.program.types.get(call.subject or "?", ())[:_MOST_NAMESAKES]:
            fitting = (c for c in owner.constructors if c.name == call.name and owner != self.owner)
            for constructor in islice(fitting, _MOST_NAMESAKES):
                if made := self._bound(owner, constructor):
                    return made._instance()
        return None

    def _bound(self, owner: Type, function: Definition) -> "Value | None":
        """None if the call is to another of that name."""
        call, parameters = self.code, function.parameters or ()
        given = dict(zip((p.name for p in parameters), call.parts, strict=False))
        labels = {p.label: p.name for p in parameters}
        given |= {labels[label]: code for label, code in call.named.items() if label in labels}
        open_ = [p for p in parameters if p.name not in given]
        if open_ and tree.TRAILING in call.named:
            needed = [p for p in open_ if p.default in {None, tree.UNKNOWN}]
            given[(needed or open_)[-1].name] = call.named[tree.TRAILING]
        is_short = any(not p.default and p.name not in given for p in parameters)
        if is_short or not call.named.keys() <= {*labels, tree.TRAILING}:
            return None
        names = {name: self.at(code) for name, code in given.items()}
        body = replace(self._entered(owner, function), names=names)
        for parameter in parameters[:_MOST_LOCALS]:
            if parameter.default and parameter.name not in names:
                # A default may use the arguments before it, and so never itself.
                names[parameter.name] = replace(body, code=parameter.default, names=dict(names))
        return body

    def _instance(self) -> "Value | None":
        """From a constructor's body to what the widget builds."""
        statements = list(self.inner())
        fields = dict(self.names)
        fields |= {s.code.name: s.at(s.code.parts[0]) for s in statements if s.code.kind == "set"}
        made = next(
            (s.at(s.code.parts[0]) for s in statements[-1:] if s.code.kind == "return"), None
        )
        if made and made.code.kind != "call":
            return made
        for name in ("build", "body"):
            for owner, member in self.program.members(self.owner.name, name):
                return replace(self._entered(owner, member), fields=fields)
        return made

    def branches(self, assumed: Mapping[str, bool] | None = None) -> Iterator["Value"]:
        """Those of a choice that can be taken, the usual case first."""
        condition, then, otherwise = map(self.at, self.code.parts)
        holds = condition.truth(assumed or {})
        if holds is not None:
            yield then if holds else otherwise
        elif condition.code.kind == "operator" and condition.code.name in {"!", "!="}:
            yield from (then, otherwise)
        else:
            yield from (otherwise, then)  # code tests for the special case first

    def truth(self, assumed: Mapping[str, bool], depth: int = 0) -> bool | None:
        """As the arguments decide it; None if they do not."""
        named = self._named()
        code = named.code
        if code.kind == "block" and len(code.parts) == 1 and depth < 3:
            return named.at(code.parts[0]).truth(assumed, depth + 1)
        if code.is_word("true", "false"):
            return code.name == "true"
        for value in (self, named):
            path = ".".join(value.code.path)[-200:]
            if _OFF.search(path) or _ON.search(path):
                return not _OFF.search(path)
            if (fact := value.fact()) and fact[0] in assumed:
                return assumed[fact[0]] == fact[1]
        if code.kind != "operator" or not code.parts or depth > 3:
            return None
        sides = [named.at(part) for part in code.parts[:4]]
        if code.name in {"==", "!="}:
            is_same = sides[0]._equals(sides[-1], assumed, depth + 1)
            return None if is_same is None else is_same == (code.name == "==")
        truths = [side.truth(assumed, depth + 1) for side in sides]
        if code.name == "!":
            return None if truths[0] is None else not truths[0]
        if code.name == "??":
            return truths[-1] if sides[0]._named().code.is_word("null") else truths[0]
        if code.name not in {"&&", "||"}:
            return None
        decisive = code.name == "||"
        return decisive if decisive in truths else None if None in truths else not decisive

    def _equals(self, other: "Value", assumed: Mapping[str, bool], depth: int) -> bool | None:
        own, theirs = self._named().code, other.code
        if theirs.is_word("null"):
            if own.kind == "name" and re.match("_?selected", own.name):
                return True
            is_open = own is self.code or own.kind in {"choice", "operator"} or own is tree.UNKNOWN
            return True if own.is_word("null") else None if is_open else False
        if theirs.is_word("0") and re.fullmatch(r"_?select\w*Count", self.code.name):
            return True
        if theirs.is_word("true", "false"):
            truth = False if own.is_word("null") else self.truth(assumed, depth)
            return None if truth is None else truth == (theirs.name == "true")
        if (
            theirs.receiver
            and re.match("(?i)(multi)?select|search", theirs.name)
            and not self.variable()
        ):
            return False
        # Only an argument is known to keep its value.
        is_known = self.variable() and own.kind == theirs.kind == "name"
        return own.name == theirs.name if is_known and own.path[:-1] == theirs.path[:-1] else None

    def fact(self) -> tuple[str, bool] | None:
        """What a condition tests, and whether it holds when that does."""
        code, holds = self.code, True
        if code.kind == "operator" and code.name == "!" and code.parts:
            code, holds = code.parts[0], False
        if code.kind == "operator" and code.name in {"==", "!="}:
            sides = [".".join(side.path) or side.name for side in code.parts]
            return "=".join(sides), holds == (code.name == "==")
        return (".".join(code.path), holds) if code.kind == "name" else None

    def is_null(self) -> bool:
        value = self.resolved()
        if value.code.kind == "choice":  # with no branch that gives anything
            return True
        return value.code.is_word("null")

    def color(self) -> str:
        """Of an opaque `Color(0xFF…)`; else empty."""
        code = self.resolved().code
        literal = code.parts[0].name.lower() if code.name == "Color" and code.parts else ""
        return f"#{literal[4:]}" if re.fullmatch(r"0xff[0-9a-f]{6}", literal) else ""
