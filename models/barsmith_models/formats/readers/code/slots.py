"""What the code in one of a bar's slots draws. A toolkit adds the widgets that it alone has."""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import ClassVar

from barsmith_models import limits
from barsmith_models.bars.bar import Element
from barsmith_models.bars.grammar import CONTENT, OVERFLOW
from barsmith_models.bars.names import icon_for, icon_named
from barsmith_models.bars.vocabulary import words
from barsmith_models.formats.readers.code import tree
from barsmith_models.formats.readers.code.values import Value
from barsmith_models.formats.readers.design_file import one_line

_STEPS = 3000  # calls that fan out could otherwise take for ever
_DEEPEST = 80
_PLACEHOLDER = re.compile(r"%[\d$.]*l*[sdf@]|\{[\w ,]*[{}]|\$\{?\w|(?<!\w)@\w")
_PASSES_TEXT_ON = re.compile(
    "(?i)(upper|lower)case|capitali[sz]|titlecase|^trim|^toString|^orEmpty|hardcoded"
)
_FIELD = re.compile(r"(TextField|TextFormField|SearchField|SearchBar|InputField)$")
_NOT_IN_THE_BAR = re.compile(
    r"Dialog(?!\w*Button)|(Sheet|Effect|Indicator|Divider|ProgressView|Spacer|Spinner)$"
    r"|^(remember|launch$|ToolbarTitleMenu)"
)
_NOT_CONTENT = re.compile(r"on[A-Z]|tooltip|badge|modifier|action$|listener|destination|style")
_GUESSABLE = re.compile(r"(?!(IconButton|DropdownMenu)$)(\w*?)(?:(?:Icon)?Button|Icon|Action)?")
_CONTENT = re.compile(r"child(ren)?|\w*[bB]uilder|content|\{\}")
_BLANK = re.compile(
    r"\w*(Box|Container|Padding|Gap|Space|Spacing|Text|Title|Label|Progress|Loading|Loader)\w*|Obx"
    r"|\w*Empty\w*|Offstage|Color|Rectangle|Circle|Capsule|List"
)
_DRAWER = re.compile("^Menu$|Side|Drawer|[bB]urger")
_GUESSABLE_ENDINGS = ("Button", "Icon", "Action", "Avatar", "Menu", "Logo")


@dataclass
class Drawn:
    """Text that cannot be pressed is a `title` here, wherever it stands."""

    elements: list[Element] = field(default_factory=list)
    overflow: list[str] = field(default_factory=list)

    @property
    def first_text(self) -> str:
        texts = (element.text or element.label for element in self.elements)
        return next(filter(None, texts), "")


class SlotReader(ABC):
    """Follows the code of one bar, for a bounded number of steps."""

    CONTENT_KINDS: ClassVar[frozenset[str]] = frozenset({"block", "name"})
    """The arguments of an unknown widget that may be its content."""

    def __init__(self) -> None:
        self._steps = 0
        self._assumed: dict[str, bool] = {}

    @abstractmethod
    def widget(self, call: Value, depth: int) -> Drawn | None:
        """None unless the call is to one of the toolkit's own."""

    @abstractmethod
    def translated(self, value: Value) -> str | None:
        """The text, if this is how the toolkit's apps look one up."""

    @abstractmethod
    def icon_called(self, value: Value) -> str | None:
        """The icon's name, if this is how the toolkit's apps refer to one."""

    def is_some_control(self, call: Value) -> bool:
        """Whether a widget of which nothing else is known most likely shows something."""
        code = call.code
        has_content = any(_CONTENT.fullmatch(name) for name in code.named)
        return code.name == code.subject and not has_content and not _BLANK.fullmatch(code.name)

    def token_for(self, name: str, label: str = "") -> str:
        named = words(name[:200])
        if {"logo", "launcher", "wordmark"}.intersection(named):
            return "logo"
        is_back = named[-1:] == ["back"] or named[-2:] in (["caret", "left"], ["angle", "left"])
        return "arrow_backward" if is_back else icon_for(name, label)

    def may_go_on(self, depth: int) -> bool:
        self._steps += 1
        return self._steps < _STEPS and depth < _DEEPEST

    def string(self, value: Value | None, depth: int = 0) -> str | None:
        """None where the text is only known at run time."""
        if not value or depth > 8 or not self.may_go_on(0):
            return None
        written, value = value, value.resolved()
        code = value.code
        text = self.translated(value)
        if text is None and written.code.kind == "name":
            text = self.translated(written)
        if text is not None:
            return None if _PLACEHOLDER.search(text) else one_line(text)
        if code.kind == "text":
            return one_line(code.name)
        if code.kind in {"name", "call"} and code.receiver and _PASSES_TEXT_ON.search(code.name):
            return self.string(value.receiver, depth + 1)
        if code.kind == "call" and re.search("[sS]tring|Text", code.name):
            first = next(iter(code.arguments), code.receiver)
            return self.string(value.at(first) if first else None, depth + 1)
        return None

    def text(self, call: Value) -> str | None:
        return self.string(call.argument(r"text|label|title|\w*Text|textRes\w*", 0))

    def icon_name(self, value: Value, depth: int = 0) -> str:
        if not self.may_go_on(0):
            return ""
        # An app's name for an icon may stand for the toolkit's, or for a bare code point.
        *_, value = trail = value.trail()
        if name := next(filter(None, map(self.icon_called, reversed(trail))), None):
            return name
        if value.code.kind != "call" or depth > 2 or tree.TRAILING in value.code.named:
            return ""
        return self.icon_among(value, depth + 1) or (
            self.icon_name(value.receiver, depth + 1) if value.receiver else ""
        )

    def icon_among(self, call: Value, depth: int = 0) -> str:
        named = (code for name, code in call.code.named.items() if not _NOT_CONTENT.match(name))
        plain = (code for code in (*call.code.parts, *named) if code.kind != "block")
        names = (self.icon_name(call.at(code), depth) for code in plain)
        return next(filter(None, names), "")

    def drawn(self, value: Value | None, depth: int = 0) -> Drawn:
        if not value or not self.may_go_on(depth):
            return Drawn()
        match value.code.kind:
            case "choice":
                return self._one_state(value, depth + 1)
            case "call":
                return self._drawn_by(value, depth + 1)
            case "block" | "list" | "return":
                return self.in_turn(value.inner(), depth)
            case "operator" if value.code.name == "+":
                return self.in_turn(value.inner(), depth)
            case "operator" if value.code.name == "??":
                sides = (self.drawn(side, depth + 1) for side in value.inner())
                return next((side for side in sides if side.elements), Drawn())
        drawn = self.drawn(value.meaning(), depth + 1)
        if not drawn.elements and value.code.kind == "name" and (icon := self.icon_called(value)):
            drawn.elements = [Element(self.token_for(icon), line=value.own_line)]
        return drawn

    def _one_state(self, value: Value, depth: int) -> Drawn:
        """A bar is in one state at a time: this takes the first that shows something."""
        for branch in value.branches(self._assumed):
            state = self.drawn(branch, depth)
            if state.elements or state.overflow:
                if fact := value.at(value.code.parts[0]).fact():
                    is_then = branch.code is value.code.parts[1]
                    self._assumed.setdefault(fact[0], fact[1] == is_then)
                return state
        return Drawn()

    def in_turn(self, values: Iterable[Value | None], depth: int) -> Drawn:
        whole = Drawn()
        for value in values:
            part = self.drawn(value, depth + 1)
            whole.elements += part.elements
            whole.overflow += part.overflow
        return whole

    def _drawn_by(self, call: Value, depth: int) -> Drawn:
        name = call.code.subject
        is_modifier = call.code.receiver and call.code.receiver.kind == "call"
        if not is_modifier and _NOT_IN_THE_BAR.search(name):
            return Drawn()
        if call.receiver and call.receiver.is_null():
            return Drawn()
        if call.code.name in {"invoke", "call"} and call.receiver:
            return self.drawn(call.receiver, depth)
        if slot := call.variable():  # of the wrapper
            return self.drawn(slot, depth)
        if (known := self.widget(call, depth)) is not None:
            return known
        if _FIELD.search(name):
            return Drawn([Element("field", self.hint(call, depth), line=call.own_line)])
        body = call.body()
        drawn = self.drawn(body, depth) if body else self.contents(call, depth)
        is_unclear = [e.token for e in drawn.elements] == ["other"] or not (drawn.elements or body)
        if is_unclear and name.lstrip("_")[:1].isupper():
            drawn.elements = self.guess(call) or drawn.elements
        return pressable(drawn) if name.endswith(("Button", "Chip")) else drawn

    def contents(self, call: Value, depth: int) -> Drawn:
        """The arguments that may draw: not handlers, nor the text of a tooltip."""
        named = (code for name, code in call.code.named.items() if not _NOT_CONTENT.match(name))
        return self.in_turn((call.at(c) for c in named if c.kind in self.CONTENT_KINDS), depth)

    def hint(self, field: Value, depth: int) -> str:
        hints = [field.argument(name) for name in ("placeholder", "label", "hint(Text)?")]
        decoration = field.argument("decoration")
        hints.append(decoration and decoration.resolved().argument("hintText"))
        texts = (self.string(hint) or self.drawn(hint, depth).first_text for hint in hints)
        return next(filter(None, texts), "")

    def written(self, call: Value) -> Drawn:
        text = self.text(call)
        return Drawn([] if text == "" else [Element("title", text or "", line=call.own_line)])

    def guess(self, call: Value) -> list[Element]:
        """For the app's own widgets whose code is not at hand."""
        name, line, text = call.code.subject, call.own_line, self.text(call)
        if icon := self.icon_among(call):
            return [Element(self.token_for(icon, text or ""), line=line)]
        if text and name.endswith(("Button", "Text", "Title", "Action")):
            return [Element("button" if name.endswith("n") else "title", text, line=line)]
        if name.endswith("TextButton"):
            return [Element("button", line=line)]
        if name.endswith("LeadingButton") or "back" in words(name[:200]):
            return [Element("arrow_backward", line=line)]
        named = _GUESSABLE.fullmatch(name)
        if not named or not name.endswith(_GUESSABLE_ENDINGS):
            return [Element("other", line=line)] * self.is_some_control(call)
        subject = named[2]
        if subject.endswith("Logo"):
            return [Element("logo", line=line)]
        is_overflow = subject.endswith("Menu")
        if _DRAWER.search(subject):
            return [Element("menu", line=line)]
        return [Element(OVERFLOW if is_overflow else icon_named(subject) or "other", line=line)]

    def content(self, slot: Value | None) -> list[Element]:
        """What stands in the title's place."""
        if not slot or slot.is_null():
            return []
        line = slot.resolved().own_line
        content: dict[str, Element] = {}
        for element in self.drawn(slot).elements:
            if element.token == "button":
                element = replace(element, token="title", label=None)
            elif element.token == "other" and element.label is not None:
                element = replace(element, token="logo", label=None)
            if element.token in {*CONTENT, "avatar", "expand_more"}:
                content.setdefault(element.token, element)  # later texts are subtitles
        if "field" in content:
            content.pop("title", None)
        if content:
            return list(content.values())
        text, code = self.string(slot), slot.resolved().code
        is_blank = code.subject in {"SizedBox", "Container", "EmptyView"}
        if text == "" or ((is_blank or code.kind == "block") and not code.arguments):
            return []
        return [Element("title", text or "", line=line)]  # what was not followed is likely that

    def actions(self, slots: Iterable[Value | None]) -> Drawn:
        drawn = self.in_turn(slots, 0)
        controls = [element for element in drawn.elements if element.token != "title"]
        return Drawn(controls, drawn.overflow[: limits.OVERFLOW_ITEMS])


def pressable(drawn: Drawn, label: str | None = None) -> Drawn:
    """A button is one element: its icon, labelled by its text, or else that text."""
    inside: Sequence[Element] = drawn.elements
    icon = next((e for e in inside if e.token not in {"title", "button"}), None)
    text = next((e for e in inside if e.token in {"title", "button"}), None)
    if icon:
        label = label if label is not None else (text.text or None) if text else icon.label
        return Drawn([replace(icon, label=label)], drawn.overflow)
    return Drawn([replace(text, token="button")] if text else [], drawn.overflow)
