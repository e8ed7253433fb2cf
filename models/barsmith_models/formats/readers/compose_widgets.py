"""What Compose's own functions draw, and how its apps name their texts and icons."""

import re
from dataclasses import replace

from barsmith_models.bars.bar import Element
from barsmith_models.bars.grammar import OVERFLOW
from barsmith_models.formats.readers.android_strings import Strings
from barsmith_models.formats.readers.code.slots import Drawn, SlotReader, pressable
from barsmith_models.formats.readers.code.values import Value

_STRING_RESOURCE = re.compile(r"(?:\b(?:strings?|plurals)|\w*Strings?)\.(\w+)")
_ICON = re.compile(
    r"\b(?:drawable|mipmap|\w*Icons?|\w*Drawables?|\w*Symbols)(?:\.\w+)*\.(\w+)|\.(ic_\w+)"
)
_MENU_ITEM = re.compile(r"(Dropdown|Menu)\w*Item$")
_POPUP = re.compile(r"(DropdownMenu\w*|Popup)$")


class ComposeReader(SlotReader):
    def __init__(self, strings: Strings) -> None:
        super().__init__()
        self._strings = strings

    def translated(self, value: Value) -> str | None:
        key = _STRING_RESOURCE.search(_dotted(value))
        return self._strings.get(key[1]) if key else None

    def icon_called(self, value: Value) -> str | None:
        icon = _ICON.search(_dotted(value))
        return icon and (icon[1] or icon[2])

    def is_some_control(self, call: Value) -> bool:
        return False  # effects and state are called as views are

    def widget(self, call: Value, depth: int) -> Drawn | None:
        name = call.code.name
        if name == "Badge":
            return Drawn()
        if name in {"Icon", "Image", "AsyncImage"}:
            return Drawn([self._icon(call)])
        if name in {"Text", "BasicText"}:
            modifier = call.argument("modifier")
            is_pressed = modifier and any("lickable" in c.name for c in modifier.code.descendants())
            return pressable(self.written(call)) if is_pressed else self.written(call)
        if _MENU_ITEM.search(name):
            texts = (element.text for element in self.contents(call, depth).elements)
            label = next(filter(None, texts), None) or self.text(call)
            return Drawn(overflow=[label] if label else [])
        if (listed := self._listed_actions(call)).elements:
            return listed
        if _POPUP.search(name) and not call.body():
            return replace(self.contents(call, depth), elements=self.guess(call))
        return None

    def _listed_actions(self, call: Value) -> Drawn:
        """Some apps describe their actions as a list of items, for a composable to lay out."""
        drawn = Drawn()
        for argument in (call.at(code).resolved() for code in call.code.arguments):
            if argument.code.kind != "call" or not re.search(
                "[lL]ist|^remember$", argument.code.name
            ):
                continue
            for item in argument.descendants():
                if item.code.kind != "call" or not item.code.name.endswith(("Item", "Action")):
                    continue
                shown = item.argument("showAsAction")
                if not shown or not shown.code.is_word("false"):
                    drawn.elements += self.guess(item)
                elif label := self.text(item):
                    drawn.overflow.append(label)
        if drawn.overflow:
            drawn.elements.append(Element(OVERFLOW, line=call.own_line))
        return drawn

    def _icon(self, call: Value) -> Element:
        label = None
        if description := call.argument("contentDescription", position=1):
            label = "" if description.is_null() else self.string(description)
        token = self.token_for(self.icon_among(call), label or "")
        if token == "other" and call.code.name == "AsyncImage":
            token = "avatar"
        return Element(token, label=label, line=call.own_line)


def _dotted(value: Value) -> str:
    """Names are short, and patterns over very long ones are slow."""
    return ".".join(value.code.path)[:200] if value.code.kind == "name" else ""
