"""What the code in one of a Compose bar's slots draws."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace

from tree_sitter import Node

from barsmith_models.bars.bar import Element
from barsmith_models.bars.names import icon_for, icon_named
from barsmith_models.bars.vocabulary import words
from barsmith_models.formats.readers.android_strings import Strings
from barsmith_models.formats.readers.compose_values import Value, bind
from barsmith_models.formats.readers.kotlin import Call, Function, as_call, calls, parts, text_of

_STEPS = 3000  # calls that fan out could otherwise take for ever
_DEEPEST = 60
_BLOCKS = frozenset(
    {
        "annotated_expression",
        "binary_expression",
        "block",
        "for_statement",
        "function_body",
        "lambda_literal",
    }
)
_FIELD = re.compile(r"(TextField|SearchField|SearchBar|InputField)$")
_MENU_ITEM = re.compile(r"(Dropdown|Menu)\w*Item$")
_POPUP = re.compile(r"(DropdownMenu\w*|Popup)$")
_NOT_IN_THE_BAR = re.compile(r"Dialog|(Sheet|Effect|Indicator|Divider)$|^(remember|Badge$|launch$)")
_GUESSABLE = re.compile(r"(?!(IconButton|DropdownMenu)$)(\w*?)(?:(?:Icon)?Button|Icon|Action)?")

Definitions = Mapping[str, Sequence[tuple[Function, bool]]]
"""The app's functions by name, each with whether it is elsewhere than in the user's file."""


@dataclass
class Drawn:
    elements: list[Element] = field(default_factory=list)
    overflow: list[str] = field(default_factory=list)


class SlotReader:
    """Follows the code of one bar, for a bounded number of steps."""

    def __init__(self, definitions: Definitions, strings: Strings) -> None:
        self._definitions = definitions
        self.strings = strings
        self._steps = 0

    def may_go_on(self, depth: int) -> bool:
        self._steps += 1
        return self._steps < _STEPS and depth < _DEEPEST

    def body_of(self, call: Call, at: Value) -> Value | None:
        """The body of the app's own function that the call fits."""
        for function, elsewhere in self._definitions.get(call.name, ()):
            # A wrapper often has the name of the Material function that it calls.
            if at.function is not function and (body := bind(function, call, at, elsewhere)):
                return body
        return None

    def text(self, call: Call, at: Value) -> str | None:
        text = at.argument(call, r"text|label|title|\w*Text|textRes\w*", position=0)
        return text.string(self.strings) if text else None

    def drawn(self, value: Value, depth: int = 0) -> Drawn:
        node = value.node
        if not self.may_go_on(depth):
            return Drawn()
        if value.is_choice:
            # A bar is in one state at a time: this takes the first that shows something.
            states = (self.drawn(branch, depth + 1) for branch in value.branches())
            return next((s for s in states if s.elements or s.overflow), Drawn())
        if call := as_call(node):
            return self._drawn_by(call, value, depth + 1)
        if node.type == "identifier" and (target := value.resolved()).node.type in _BLOCKS:
            return self.drawn(target, depth + 1)
        return self._in_turn(value, parts(node), depth) if node.type in _BLOCKS else Drawn()

    def _in_turn(self, at: Value, nodes: Iterable[Node], depth: int) -> Drawn:
        whole = Drawn()
        for node in nodes:
            if not _is_guard(node):
                part = self.drawn(at.at(node), depth + 1)
                whole.elements += part.elements
                whole.overflow += part.overflow
            elif at.at(parts(node)[0]).truth():
                break
        return whole

    def _drawn_by(self, call: Call, at: Value, depth: int) -> Drawn:
        name, line = call.name, at.own_line
        if _NOT_IN_THE_BAR.search(name) or (call.receiver and at.at(call.receiver).is_null()):
            return Drawn()
        if name == "invoke" and call.receiver:
            return self.drawn(at.at(call.receiver), depth)
        if name in at.arguments:  # a slot of the wrapper
            return self.drawn(at.arguments[name], depth)
        if name in {"Icon", "Image", "AsyncImage"}:
            return Drawn([self._icon(call, at)])
        if name in {"Text", "BasicText"}:
            text = self.text(call, at)
            return Drawn([] if text == "" else [Element("button", text or "", line=line)])
        if _FIELD.search(name):
            hints = filter(None, map(call.named.get, ("placeholder", "label")))
            return Drawn(
                [Element("field", _first_text(self._in_turn(at, hints, depth)), line=line)]
            )
        if _MENU_ITEM.search(name):
            label = _first_text(self._in_turn(at, _content(call), depth)) or self.text(call, at)
            return Drawn(overflow=[label] if label else [])
        listed = self._listed_actions(call, at)
        return listed if listed.elements else self._composable(call, at, depth)

    def _composable(self, call: Call, at: Value, depth: int) -> Drawn:
        body = self.body_of(call, at)
        drawn = self.drawn(body, depth) if body else self._in_turn(at, _content(call), depth)
        if _POPUP.search(call.name) and not body:
            drawn.elements.clear()
        is_unclear = [e.token for e in drawn.elements] == ["other"] or not (drawn.elements or body)
        if is_unclear and call.name[:1].isupper():
            drawn.elements = self._guess(call, at) or drawn.elements
        if call.name.endswith(("Button", "Chip")) and drawn.elements[1:]:
            drawn.elements = [_as_one(drawn.elements)]
        return drawn

    def _listed_actions(self, call: Call, at: Value) -> Drawn:
        """Some apps describe their actions as a list of items, for a composable to lay out."""
        drawn = Drawn()
        for argument in (at.at(node).resolved() for node in call.arguments):
            maker = as_call(argument.node)
            if not maker or not re.search("[lL]ist|^remember$", maker.name):
                continue
            for item in (c for c in calls(argument.node) if c.name.endswith(("Item", "Action"))):
                if text_of(item.named.get("showAsAction")) != "false":
                    drawn.elements += self._guess(item, argument.at(item.node))
                elif label := self.text(item, argument):
                    drawn.overflow.append(label)
        if drawn.overflow:
            drawn.elements.append(Element("more", line=at.own_line))
        return drawn

    def _icon(self, call: Call, at: Value) -> Element:
        name, label = _icon_name(call, at), None
        if description := at.argument(call, "contentDescription", position=1):
            label = "" if description.is_null() else description.string(self.strings)
        token = icon_for(name, label or "")
        if {"logo", "launcher", "wordmark"}.intersection(words(name)):
            token = "logo"
        elif token == "other" and call.name == "AsyncImage":
            token = "avatar"
        return Element(token, label=label, line=at.own_line)

    def _guess(self, call: Call, at: Value) -> list[Element]:
        """For the app's own composables whose code is not at hand."""
        line, text = at.own_line, self.text(call, at)
        if icon := _icon_name(call, at):
            return [Element(icon_for(icon, text or ""), line=line)]
        if text and call.name.endswith(("Button", "Text", "Title", "Action")):
            return [Element("button", text, line=line)]
        named = _GUESSABLE.fullmatch(call.name)
        if not named or not call.name.endswith(
            ("Button", "Icon", "Action", "Avatar", "Menu", "Logo")
        ):
            return []
        subject = named[2]
        if subject.endswith("Logo"):
            return [Element("logo", line=line)]
        is_overflow = subject.endswith("Menu") and subject != "Menu"
        return [Element("more" if is_overflow else icon_named(subject) or "other", line=line)]


def _content(call: Call) -> list[Node]:
    """The arguments that may draw: not handlers, nor the text of a tooltip."""
    named = (v for k, v in call.named.items() if not re.match("on[A-Z]|tooltip|badge|modifier", k))
    return [n for n in (*named, call.trailing) if n and n.type in {"lambda_literal", "identifier"}]


def _is_guard(node: Node) -> bool:
    return node.type == "if_expression" and text_of(parts(node)[-1]).strip("{ \r\n}") == "return"


def _icon_name(call: Call, at: Value) -> str:
    return next(filter(None, (at.at(node).icon_name() for node in call.arguments)), "")


def _first_text(drawn: Drawn) -> str:
    return next((element.text for element in drawn.elements if element.text), "")


def _as_one(inside: Sequence[Element]) -> Element:
    """A button is one element: its icon, labelled by its text."""
    icon = next((element for element in inside if element.token != "button"), None)
    text = next((element.text for element in inside if element.token == "button"), None)
    if icon and text is not None:
        return replace(icon, label=text or None)
    return icon or inside[0]
