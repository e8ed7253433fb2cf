"""The top app bars of a Jetpack Compose file, through the app's own wrappers."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache

from tree_sitter import Node

from barsmith_models import limits
from barsmith_models.bars.bar import Bar, Element, Style, Variant
from barsmith_models.bars.color import is_dark
from barsmith_models.bars.grammar import CONTENT
from barsmith_models.bars.names import icon_for, icon_named
from barsmith_models.bars.vocabulary import words
from barsmith_models.formats.readers import kotlin
from barsmith_models.formats.readers.android_strings import Strings
from barsmith_models.formats.readers.compose_values import Value, bind
from barsmith_models.formats.readers.design_file import DesignFile, page_text, silenced_rules
from barsmith_models.formats.readers.kotlin import Call, Function, as_call, parts, text_of
from barsmith_models.icons.sight import Sight

BAR_NAME = re.compile(r"(?=[A-Z])(?!\w*(Bottom|Floating))\w*((Top|App|Title)Bar|Tool[bB]ar|Topbar)")
# A function with such a name may hold a bar for its callers.
WRAPPER_NAME = re.compile(r"(?=[A-Z])\w*(Top[bB]ar|AppBar|TitleBar|Tool[bB]ar|Scaffold)\w*")
_VARIANTS = {"Center": Variant.CENTERED, "Medium": Variant.MEDIUM, "Large": Variant.LARGE}
_GOES_BACK = re.compile(r"(?!show|has|is)(\w*(Back|Up)(Click|Press|[A-Z]|$)\w*|onBack\w*|onNav\w*)")
_STEPS = 3000  # for one bar; calls that fan out could otherwise take for ever
_DEEPEST = 60


def accepts(file: DesignFile) -> bool:
    return file.opening not in {"", "<", "{", "["} and bool(
        re.search(r"\bfun\s|(App|Top|Tool)[bB]ar\s*[({]|^(package|import) \w+\.", file.text, re.M)
    )


def read(file: DesignFile, sight: Sight, with_page_text: bool) -> list[Bar]:
    return bars_in(file)


def bars_in(file: DesignFile) -> list[Bar]:
    limits.require_within(limits.SOURCE_BYTES, len(file.content), "bytes of source code")
    return _Source(file).bars()


@lru_cache(256)
def _functions_in(source: str) -> list[Function]:
    """Cached, since every file of a project comes with the same companions."""
    return list(kotlin.functions(kotlin.parse(source)))


@dataclass
class _Slot:
    """What a stretch of code draws."""

    elements: list[Element] = field(default_factory=list)
    overflow: list[str] = field(default_factory=list)


class _Source:
    def __init__(self, file: DesignFile) -> None:
        self._file = file
        self._lines = file.text.split("\n")
        self._root = kotlin.parse(file.text)
        self._own = list(kotlin.functions(self._root))
        self._strings = Strings(file.resources())
        self._functions: dict[str, list[tuple[Function, bool]]] = {}
        for function in self._own:
            self._functions.setdefault(function.name, []).append((function, False))
        for companion in filter(accepts, file.companions):
            limits.require_within(
                limits.SOURCE_BYTES, len(companion.content), "bytes of source code"
            )
            for function in _functions_in(companion.text):
                self._functions.setdefault(function.name, []).append((function, True))
        self._steps = 0

    def bars(self) -> list[Bar]:
        found: list[tuple[str, str, Bar]] = []
        scopes: list[Function | None] = [*self._own] or [None]  # a snippet has no function
        for function in scopes:
            name, scope = (
                (function.name, function.node) if function else (self._file.stem, self._root)
            )
            if "Preview" in name or "@Preview" in text_of(scope).partition("fun ")[0]:
                continue
            calls = list(_calls(scope))
            context = None
            for call in calls:
                self._steps = 0
                if WRAPPER_NAME.fullmatch(call.name) and (
                    bar := self._bar(call, Value(call.node, function=function))
                ):
                    context = self._page_text(calls) if context is None else context
                    found.append((name, call.name, self._described(bar, call, name, context)))
                    limits.require_within(limits.BARS_PER_FILE, len(found), "bars")
        # A wrapper that this file uses is read where it is used, with its arguments.
        used = {callee for name, callee, _ in found if callee != name}
        return [bar for name, _, bar in found if name not in used]

    def _described(self, bar: Bar, call: Call, name: str, context: str) -> Bar:
        first, last = call.node.start_point.row, call.node.end_point.row
        comments = "\n".join(self._lines[max(0, first - 1) : last + 1])
        silenced = bar.silenced | silenced_rules(comments)
        return replace(bar, name=name, line=first + 1, page_text=context, silenced=silenced)

    def _page_text(self, calls: Sequence[Call]) -> str:
        """The function's texts outside its bars, so that a bar is never its own context."""
        bars = [call.node for call in calls if BAR_NAME.fullmatch(call.name)]
        texts = [c for c in calls if c.name == "Text" and c.arguments][:60]
        outside = (
            c
            for c in texts
            if not any(b.start_byte <= c.node.start_byte < b.end_byte for b in bars)
        )
        return page_text([self._text(call, Value(call.node)) or "" for call in outside])

    def _definition(self, call: Call, at: Value) -> Value | None:
        """The body of the app's own function that the call fits."""
        for function, elsewhere in self._functions.get(call.name, ()):
            # A wrapper often has the name of the Material function that it calls.
            is_inside = at.function is function
            if not is_inside and (body := bind(function, call, at, elsewhere)):
                return body
        return None

    def _spend(self, depth: int) -> bool:
        self._steps += 1
        return self._steps < _STEPS and depth < _DEEPEST

    def _bar(self, call: Call, at: Value, depth: int = 0) -> Bar | None:
        # A bar that is only passed to a wrapper is not in its body, and is read where it stands.
        if (body := self._definition(call, at)) and (bar := self._first_bar(body, depth + 1)):
            return replace(bar, silenced=bar.silenced | silenced_rules(text_of(body.node)))
        if not BAR_NAME.fullmatch(call.name):
            return None

        slots = {name: at.at(node) for name, node in call.named.items()}
        title = _first(slots, r"title(Text|Res\w*|Id|Content)?|text|label") or (
            at.at(call.positional[0]) if call.positional else None
        )
        navigation = _first(slots, r"nav(igation)?(Icon|Button|Content)\w*|leading\w*")
        actions = _first(slots, r"actions?|actionButtons?|trailing\w*|menu\w*")
        if call.trailing and not actions:
            actions = at.at(call.trailing)
        if not (title or navigation or actions):
            return None

        leading = self._navigation(navigation, slots)
        content = self._content(title) if title else []
        trailing = self._drawn(actions) if actions else _Slot()
        elements = (*leading, *content, *trailing.elements)[: limits.BAR_ELEMENTS]
        overflow = tuple(trailing.overflow[: limits.OVERFLOW_ITEMS])
        return Bar(elements, overflow, _style(call, elements)) if elements else None

    def _first_bar(self, value: Value, depth: int) -> Bar | None:
        if not self._spend(depth):
            return None
        call = as_call(value.node)
        if call and WRAPPER_NAME.fullmatch(call.name) and (bar := self._bar(call, value, depth)):
            return bar
        is_choice = value.node.type in {"if_expression", "when_expression"}
        inner = (
            value.branches()
            if is_choice
            else map(value.at, call.arguments if call else parts(value.node))
        )
        return next(filter(None, (self._first_bar(part, depth + 1) for part in inner)), None)

    def _navigation(self, slot: Value | None, slots: dict[str, Value]) -> list[Element]:
        if slot:
            name = slot.icon_name()
            return (
                [Element(icon_for(name), line=slot.own_line)]
                if name
                else self._drawn(slot).elements
            )
        # The wrapper's code is not at hand, so its parameters have to tell.
        for pattern, token in (
            (r"onClose\w*|onDismiss\w*", "close"),
            (r"\w*(Menu|Drawer)\w*", "menu"),
            (_GOES_BACK, "arrow_backward"),
        ):
            if (handler := _first(slots, pattern)) and not handler.is_null():
                return [Element(token, line=handler.own_line)]
        return []

    def _content(self, slot: Value) -> list[Element]:
        value = slot.resolved()
        if value.node.type != "lambda_literal":
            return (
                []
                if value.is_null()
                else [Element("title", value.string(self._strings) or "", line=value.own_line)]
            )
        content: dict[str, Element] = {}
        for element in self._drawn(value).elements:
            if element.token == "button":
                element = replace(element, token="title", label=None)
            elif element.token == "other" and element.label is not None:
                element = replace(element, token="logo", label=None)
            if element.token in {*CONTENT, "avatar", "expand_more"}:
                content.setdefault(element.token, element)  # later texts are subtitles
        if "field" in content:
            content.pop("title", None)
        # Code that could not be followed most likely shows a title.
        texts = [self._text(call, value) for call in _calls(value.node) if call.name == "Text"]
        is_blank = not parts(value.node) or {*texts} == {""}
        return list(content.values()) or (
            [] if is_blank else [Element("title", line=value.own_line)]
        )

    def _drawn(self, value: Value, depth: int = 0) -> _Slot:
        slot = _Slot()
        if not self._spend(depth):
            return slot
        node = value.node
        if node.type in {"if_expression", "when_expression"}:
            # A bar is in one state at a time: this takes the first that shows something.
            slots = (self._drawn(branch, depth + 1) for branch in value.branches())
            return next((s for s in slots if s.elements or s.overflow), slot)
        if call := as_call(node):
            return self._drawn_by(call, value, depth + 1)
        if node.type == "identifier":
            target = value.resolved()
            return self._drawn(target, depth + 1) if target.node.type == "lambda_literal" else slot
        if node.type in {
            "lambda_literal",
            "block",
            "function_body",
            "for_statement",
            "annotated_expression",
            "binary_expression",
        }:
            return self._all(value, parts(node), depth)
        return slot

    def _all(self, value: Value, nodes: Sequence[Node], depth: int) -> _Slot:
        whole = _Slot()
        for node in nodes:
            if node.type == "if_expression" and text_of(parts(node)[-1]).strip("{ \n}") == "return":
                if value.at(parts(node)[0]).truth():
                    break
                continue
            part = self._drawn(value.at(node), depth + 1)
            whole.elements += part.elements
            whole.overflow += part.overflow
        return whole

    def _drawn_by(self, call: Call, at: Value, depth: int) -> _Slot:
        name, line = call.name, at.own_line
        if call.receiver and at.at(call.receiver).is_null():
            return _Slot()
        if name == "invoke" and call.receiver:
            return self._drawn(at.at(call.receiver), depth)
        if name in at.arguments:  # a slot of the wrapper
            return self._drawn(at.arguments[name], depth)
        if name in {"Icon", "Image", "AsyncImage"}:
            return _Slot([self._icon(call, at)])
        if name in {"Text", "BasicText"}:
            text = self._text(call, at)
            return _Slot([] if text == "" else [Element("button", text or "", line=line)])
        if re.search(r"(TextField|SearchField|SearchBar|InputField)$", name):
            hints = self._all(
                at, [v for k, v in call.named.items() if k in {"placeholder", "label"}], depth
            )
            return _Slot([Element("field", next((e.text for e in hints.elements), ""), line=line)])
        if re.search(r"(Dropdown|Menu)\w*Item$", name):
            texts = self._all(at, _lambdas(call), depth).elements
            label = next((e.text for e in texts if e.text), None) or self._text(call, at)
            return _Slot(overflow=[label] if label else [])
        if re.search(
            r"Dialog|Sheet$|Effect$|^remember|^Badge$|Indicator$|Divider$|^Spacer$|^launch$", name
        ):
            return _Slot()

        if (listed := self._listed_actions(call, at)).elements:
            return listed
        body = self._definition(call, at)
        slot = self._drawn(body, depth) if body else self._all(at, _lambdas(call), depth)
        if re.search(r"DropdownMenu\w*$|Popup$", name) and not body:
            slot.elements.clear()
        is_unclear = [e.token for e in slot.elements] == ["other"] or not (slot.elements or body)
        if is_unclear and name[:1].isupper():
            slot.elements = self._guess(call, at) or slot.elements
        if re.search("Button$|Chip$", name) and len(slot.elements) > 1:
            # One button is one element, which its text labels.
            icons = [e for e in slot.elements if e.token != "button"]
            text = next((e.text for e in slot.elements if e.token == "button"), None)
            first = icons[0] if icons else slot.elements[0]
            slot.elements = [
                replace(first, label=text or None) if icons and text is not None else first
            ]
        return slot

    def _listed_actions(self, call: Call, at: Value) -> _Slot:
        """Some apps describe their actions as a list of items, for a composable to lay out."""
        slot = _Slot()
        for argument in (at.at(node).resolved() for node in call.arguments):
            is_list = (maker := as_call(argument.node)) and re.search(
                "[lL]ist|^remember$", maker.name
            )
            for item in _calls(argument.node) if is_list else ():
                if item.name.endswith(("Item", "Action")) and (
                    found := self._guess(item, argument.at(item.node))
                ):
                    if text_of(item.named.get("showAsAction")) != "false":
                        slot.elements += found
                    else:
                        slot.overflow += filter(None, [self._text(item, argument)])
        slot.elements += [Element("more", line=at.own_line)] * bool(slot.overflow)
        return slot

    def _icon(self, call: Call, at: Value) -> Element:
        name = next(filter(None, (at.at(node).icon_name() for node in call.arguments)), "")
        description = call.named.get("contentDescription") or next(iter(call.positional[1:]), None)
        label = at.at(description).string(self._strings) if description else None
        if description and at.at(description).is_null():
            label = ""
        is_logo = {"logo", "launcher", "wordmark"}.intersection(words(name))
        token = "logo" if is_logo else icon_for(name, label or "")
        if token == "other" and call.name == "AsyncImage":
            token = "avatar"
        return Element(token, label=label, line=at.own_line)

    def _text(self, call: Call, at: Value) -> str | None:
        slots = {name: at.at(node) for name, node in call.named.items()}
        text = _first(slots, r"text|label|title|\w*Text|textRes\w*") or next(
            map(at.at, call.positional), None
        )
        return text.string(self._strings) if text else None

    def _guess(self, call: Call, at: Value) -> list[Element]:
        """For the app's own composables whose code is not at hand."""
        line, text = at.own_line, self._text(call, at)
        if icon := next(filter(None, (at.at(node).icon_name() for node in call.arguments)), None):
            return [Element(icon_for(icon, text or ""), line=line)]
        if text and call.name.endswith(("Button", "Text", "Title", "Action")):
            return [Element("button", text, line=line)]
        if call.name.endswith(
            ("Button", "Icon", "Action", "Avatar", "Menu", "Logo")
        ) and call.name not in {"IconButton", "DropdownMenu"}:
            subject = re.sub(r"(Icon)?(Button|Icon|Action)$", "", call.name)
            token = (
                "logo"
                if subject.endswith("Logo")
                else "more"
                if subject.endswith("Menu") and subject != "Menu"
                else icon_named(subject)
            )
            return [Element(token or "other", line=line)]
        return []


def _calls(scope: Node) -> Iterator[Call]:
    for node in kotlin.descendants(scope):
        is_callee = node.next_named_sibling and node.next_named_sibling.type == "annotated_lambda"
        if not is_callee and (call := as_call(node)):
            yield call


def _lambdas(call: Call) -> list[Node]:
    """The arguments that may draw: not handlers, nor the text of a tooltip."""
    content = (
        v for k, v in call.named.items() if not re.match(r"on[A-Z]|tooltip|badge|modifier", k)
    )
    return [
        node
        for node in (*content, call.trailing)
        if node and node.type in {"lambda_literal", "identifier"}
    ]


def _first(slots: dict[str, Value], pattern: str | re.Pattern[str]) -> Value | None:
    return next((value for name, value in slots.items() if re.fullmatch(pattern, name)), None)


def _style(call: Call, elements: Sequence[Element]) -> Style:
    variant = next((v for word, v in _VARIANTS.items() if word in call.name), Variant.SMALL)
    if any(element.token == "field" for element in elements):
        variant = Variant.SEARCH
    literal = r"\b(\w+) = Color\(0x[fF]{2}([0-9a-fA-F]{6})\)"
    colors = {k: f"#{v.lower()}" for k, v in re.findall(literal, text_of(call.named.get("colors")))}
    background = colors.get("containerColor", "")
    dark = bool(background) and is_dark(background)
    return Style(
        variant, dark, background=background, foreground=colors.get("titleContentColor", "")
    )
