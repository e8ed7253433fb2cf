"""What SwiftUI's own views draw, and how its apps name their texts and icons."""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace

from barsmith_models.bars.bar import Element
from barsmith_models.bars.grammar import OVERFLOW
from barsmith_models.bars.names import symbol_icon
from barsmith_models.formats.readers.code.slots import Drawn, SlotReader, pressable
from barsmith_models.formats.readers.code.translations import Translations
from barsmith_models.formats.readers.code.tree import TRAILING
from barsmith_models.formats.readers.code.values import Value
from barsmith_models.formats.readers.design_file import one_line

_PLACES = {
    "navigationBarLeading": "leading",
    "topBarLeading": "leading",
    "cancellationAction": "leading",
    "navigation": "leading",
    "principal": "principal",
    "title": "principal",
    "secondaryAction": "overflow",
    "bottomBar": "elsewhere",
    "keyboard": "elsewhere",
    "status": "elsewhere",
    "subtitle": "elsewhere",
}
_READY_MADE = {
    "EditButton": Element("button", "Edit"),
    "ShareLink": Element("share"),
}
_ROLES = {"close": "close", "cancel": "close", "confirm": "check"}
_CONTROLS = frozenset({"Button", "NavigationLink", "Link", "Menu", "Label", "Toggle"})
_CLOSURE = re.escape(TRAILING)
_IMAGES = re.compile(r"(?=[A-Z])\w*(Images?|Icons?|Symbols?)")
_SYMBOL = r"system(Name|Image|Symbol)|image|icon"


class SwiftUIReader(SlotReader):
    def __init__(self, translations: Translations) -> None:
        super().__init__()
        self._translations = translations
        self.placed: dict[str, list[Value | None]] = defaultdict(list)

    def place(self, content: Value | None) -> None:
        """Sorts a toolbar's content into `placed`."""
        if not content:
            return
        before = sum(map(len, self.placed.values()))
        self.drawn(content)
        if sum(map(len, self.placed.values())) == before:  # plain views go at the end
            self.placed["trailing"].append(content)

    def translated(self, value: Value) -> str | None:
        if value.code.kind == "text":  # a literal is a key too
            return self._translations.text_for(value.code.name)
        return self._translations.looked_up(value)

    def string(self, value: Value | None, depth: int = 0) -> str | None:
        verbatim = value.code.named.get("verbatim") if value else None
        if verbatim and verbatim.kind == "text":  # neither a key nor a format
            return one_line(verbatim.name)
        return super().string(value, depth)

    def text(self, call: Value) -> str | None:
        return self.string(call) if "verbatim" in call.code.named else super().text(call)

    def icon_called(self, value: Value) -> str | None:
        if value.code.kind == "call":
            return self._name(value.argument(_SYMBOL)) or None
        *sets, name = value.code.path or [""]
        return name if any(map(_IMAGES.fullmatch, sets)) else None

    def icon_among(self, call: Value, depth: int = 0) -> str:
        return self.icon_called(call) or super().icon_among(call, depth)

    def token_for(self, name: str, label: str = "") -> str:
        return symbol_icon(name) or super().token_for(name, label)

    def _name(self, symbol: Value | None) -> str:
        """Of `"plus"`, `.plus` or `Icons.plus`, but not of a variable."""
        if not symbol:
            return ""
        value = symbol.resolved()
        code = value.code
        if code.name == "rawValue" and code.receiver:
            code = code.receiver
        is_constant = code.kind == "name" and not code.path[0][:1].islower()
        return code.name if code.kind == "text" or is_constant else ""

    def widget(self, call: Value, depth: int) -> Drawn | None:
        code, line = call.code, call.own_line
        name = code.name
        if code.receiver and code.subject == name and not code.receiver.is_word("self"):
            return self._modified(call, depth)
        if name in {"ToolbarItem", "ToolbarItemGroup"}:
            placement = call.argument("placement")
            place = (
                _PLACES.get(placement.resolved().code.name, "trailing") if placement else "trailing"
            )
            self.placed[place].append(call.argument(f"content|{_CLOSURE}"))
            return Drawn([Element("other")])  # so that its branch counts as the one shown
        if name == "Picker":
            return Drawn([Element("other", line=line)])
        if name == "AnyView":
            return self.in_turn(call.inner(), depth)
        if name == "Text":
            return self.written(call)
        if name == "Image":
            symbol = self._name(call.argument(_SYMBOL, position=0))
            return Drawn([Element(self.token_for(symbol), line=line)])
        if name in _CONTROLS or name in _READY_MADE:
            return self._control(call, depth)
        return None

    def _modified(self, call: Value, depth: int) -> Drawn:
        drawn = self.drawn(call.receiver, depth)
        if call.code.name == "accessibilityLabel":
            label = self.string(call.argument("", position=0))
            drawn.elements = [replace(element, label=label) for element in drawn.elements]
        return pressable(drawn) if call.code.name == "onTapGesture" else drawn

    def _control(self, call: Value, depth: int) -> Drawn:
        name, line = call.code.name, call.own_line
        title = call.argument("", position=0)
        # The closure after the brackets is the label only once the other one has been given.
        is_label = {"action", "destination", "value", "item", "isOn"} & call.code.named.keys()
        face = call.argument("label|icon" + f"|{_CLOSURE}" * bool(is_label and not title))
        drawn = self.drawn(face, depth)
        if symbol := self.icon_called(call):
            drawn.elements = [Element(self.token_for(symbol), line=line)]
        if title and (text := self.string(title)) != "":
            drawn.elements.append(Element("title", text or "", line=line))
        role = call.argument("role")
        if name == "ShareLink" and not face:
            drawn.elements = []
        if not drawn.elements and name in _READY_MADE:
            drawn.elements = [replace(_READY_MADE[name], line=line)]
        elif not drawn.elements and not title:
            token = _ROLES.get(role.code.name, "other") if role and not face else "other"
            drawn.elements = [Element(token, line=line)]
        drawn = pressable(drawn)
        if name == "Menu" and [element.token for element in drawn.elements] == [OVERFLOW]:
            drawn.overflow = self.items([call.argument(f"content|{_CLOSURE}")], depth)
        return drawn

    def items(self, menus: Iterable[Value | None], depth: int) -> list[str]:
        elements = self.in_turn(menus, depth).elements
        return list(filter(None, (element.text or element.label for element in elements)))
