"""What Flutter's own widgets draw, and how its apps name their texts and icons."""

import re
from dataclasses import replace
from pathlib import PurePosixPath

from barsmith_models.bars.bar import Element
from barsmith_models.bars.grammar import OVERFLOW
from barsmith_models.bars.names import flutter_icon
from barsmith_models.formats.readers.code.slots import Drawn, SlotReader, pressable
from barsmith_models.formats.readers.code.translations import Translations
from barsmith_models.formats.readers.code.values import Value

_READY_MADE = {
    "BackButton": "arrow_backward",
    "BackButtonIcon": "arrow_backward",
    "CupertinoNavigationBarBackButton": "arrow_backward",
    "CloseButton": "close",
    "DrawerButton": "menu",
    "EndDrawerButton": "menu",
    "CircleAvatar": "avatar",
    "FlutterLogo": "logo",
}
_ICONS = re.compile(r"\w*Icon\w*|\w*icons|\w*Symbols|FontAwesome|Remix|Feather|Lucide")
_ASSETS = re.compile(r"(?i)\w*(assets?|images?|svgs?|drawables?)\w*")
_TAPPED = frozenset({"InkWell", "InkResponse", "GestureDetector"})
_CHILDREN = r"child|children|builder|icon|\w*Builder"


class FlutterReader(SlotReader):
    def __init__(self, translations: Translations) -> None:
        super().__init__()
        self._translations = translations

    def translated(self, value: Value) -> str | None:
        return self._translations.looked_up(value)

    def icon_called(self, value: Value) -> str | None:
        code = value.code
        if code.kind == "text" and code.name.endswith((".svg", ".png", ".webp")):
            return PurePosixPath(code.name).stem
        *sets, name = code.path or [""]
        if name in {"svg", "image", "path"} and sets[1:]:  # Assets.icons.cart.svg()
            *sets, name = sets
        elif code.kind != "name":
            return None
        is_icon = any(_ICONS.fullmatch(one) or _ASSETS.fullmatch(one) for one in sets)
        return f"{sets[0]}.{name}" if is_icon else None

    def token_for(self, name: str, label: str = "") -> str:
        return flutter_icon(name) or super().token_for(name.rpartition(".")[2], label)

    def contents(self, call: Value, depth: int) -> Drawn:
        code = call.code
        if code.receiver and code.receiver.kind == "call":  # an extension, or `.toList()`
            return self.drawn(call.receiver, depth)
        slots = [call.at(c) for name, c in code.named.items() if re.fullmatch(_CHILDREN, name)]
        slots += [call.at(c) for c in code.parts if code.name == "Obx"]
        return self.in_turn(slots, depth)

    def widget(self, call: Value, depth: int) -> Drawn | None:
        name, line = call.code.subject, call.own_line
        if name in _READY_MADE:
            inside = self.drawn(call.argument("child"), depth).elements[:1]
            if inside and inside[0].token not in {"title", "other"}:
                return Drawn(inside)
            return Drawn([Element(_READY_MADE[name], line=line)])
        if name in {"Text", "AutoSizeText", "SelectableText", "RichText"}:
            return self.written(call)
        if call.code.name == "tr" and call.receiver and call.receiver.code.name == "Text":
            key = self.text(call.receiver) or ""
            return Drawn([Element("title", self._translations.text_for(key) or "", line=line)])
        if name in {"Icon", "FaIcon", "ImageIcon", "SvgPicture", "Image"} or (
            call.code.name in {"svg", "image"}
        ):
            return Drawn([self._icon(call)])
        if name in {"PopupMenuButton", "PlatformPopupMenu"}:
            return self._menu(call, depth)
        if name in {"IconButton", "Tooltip"}:
            icon = self.drawn(call.argument("icon|child"), depth)
            if name == "IconButton" and not icon.elements:
                icon.elements = [Element("other", label="", line=line)]
            tooltip = call.argument("tooltip|message")
            return _labelled(icon, self.string(tooltip)) if tooltip else pressable(icon)
        if name in _TAPPED:
            return pressable(self.contents(call, depth))
        if name.endswith("Button") and call.code.name == "icon":
            return pressable(self.in_turn(map(call.argument, ("icon", "label")), depth))
        if name in {"Visibility", "Offstage"}:
            flag = call.argument("visible|offstage")
            is_hidden = flag and flag.truth({}) is (name == "Offstage")
            return Drawn() if is_hidden else self.contents(call, depth)
        if name in {"Stack", "Badge"}:  # an icon and its counter
            drawn = self.contents(call, depth)
            return Drawn(drawn.elements[:1], drawn.overflow)
        if name.startswith("DropdownButton") and name != "DropdownButtonHideUnderline":
            return Drawn([Element("button", line=line)])
        if name in {"Switch", "CupertinoSwitch", "Checkbox"}:
            return Drawn([Element("other", line=line)])
        return None

    def _icon(self, call: Value) -> Element:
        if call.code.name == "network":
            return Element("avatar", line=call.own_line)
        spoken = call.argument("semantics?Label")
        label = self.string(spoken) if spoken else ""
        name = self.icon_called(call) or self.icon_among(call)
        return Element(self.token_for(name, label or ""), label=label, line=call.own_line)

    def _menu(self, call: Value, depth: int) -> Drawn:
        face = pressable(self.drawn(call.argument("icon|child"), depth)).elements
        drawn = Drawn(face or [Element(OVERFLOW, line=call.own_line)])
        builder = call.argument("itemBuilder|options")
        if builder and drawn.elements[0].token == OVERFLOW:
            for item in builder.descendants():
                if item.code.kind == "call" and re.search("Menu(Item|Option)$", item.code.name):
                    text = self.drawn(item.argument("child"), depth).first_text or self.text(item)
                    drawn.overflow += filter(None, [text])
        # Flutter gives it a tooltip of its own.
        return _labelled(drawn, self.string(call.argument("tooltip")))


def _labelled(drawn: Drawn, label: str | None) -> Drawn:
    one = pressable(drawn)
    return Drawn([replace(element, label=label) for element in one.elements], one.overflow)
