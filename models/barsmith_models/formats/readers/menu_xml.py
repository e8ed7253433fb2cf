"""An Android `res/menu` file, as a phone would show it."""

from collections.abc import Iterator

from lxml import etree

from barsmith_models import limits
from barsmith_models.bars.arrangement import action_slots
from barsmith_models.bars.bar import PHONE_WIDTH, Bar, Element
from barsmith_models.bars.grammar import OVERFLOW
from barsmith_models.bars.names import icon_for
from barsmith_models.formats.readers.android_strings import Strings
from barsmith_models.formats.readers.code.syntax import unescaped
from barsmith_models.formats.readers.design_file import DesignFile, one_line, silenced_rules
from barsmith_models.icons.sight import Sight


def accepts(file: DesignFile) -> bool:
    return file.xml.tag == "menu"


def read(file: DesignFile, sight: Sight, with_page_text: bool) -> list[Bar]:
    return bars_in(file)


def bars_in(file: DesignFile) -> list[Bar]:
    strings = Strings(file.resources())
    items = _one_of_each_toggle(sorted(_items(file.xml), key=_order))
    if not items and _attribute(file.xml, "title") is None:
        return []

    wanted = [i for i in items if {"always", "ifRoom"} & _flags(i)]
    always = [item for item in wanted if "always" in _flags(item)]
    slots = action_slots(PHONE_WIDTH)
    room = slots - len(always) - (len(wanted) < len(items) or len(wanted) > slots)
    fitting = [item for item in wanted if "always" not in _flags(item)][: max(0, room)]
    shown = {*always, *fitting}
    actions = [_action(item, strings) for item in wanted if item in shown]
    overflow = [_title(item, strings) or "" for item in items if item not in shown]
    if overflow and not any(action.token == OVERFLOW for action in actions):
        actions.append(Element(OVERFLOW))

    # A menu has no navigation icon or title. Barsmith's own files note them as `tools:` attributes.
    navigation = _attribute(file.xml, "navigationIcon")
    title = _title(file.xml, strings)
    frame = [Element(icon_for(navigation))] if navigation else []
    frame.append(Element("title", title or ""))
    bar = Bar(
        (*frame, *actions)[: limits.BAR_ELEMENTS],
        overflow=tuple(filter(None, overflow))[: limits.OVERFLOW_ITEMS],
        navigation_known=title is not None,
        name=file.stem,
        line=file.xml.sourceline or 0,
        silenced=silenced_rules(file.text),
    )
    return [bar]


def _items(parent: etree._Element) -> Iterator[etree._Element]:
    """Without submenus, and without what is hidden until code shows it."""
    for child in parent.iterchildren("item", "group"):
        if _attribute(child, "visible") != "false":
            yield from _items(child) if child.tag == "group" else [child]


def _one_of_each_toggle(items: list[etree._Element]) -> list[etree._Element]:
    """Neighbours such as `ic_star` and `ic_star_border` are two states, and code shows one."""
    icons = [_attribute(item, "icon") or "" for item in items]
    return [
        item
        for item, icon, before in zip(items, icons, ["", *icons], strict=False)
        if icon == before or not icon_for(icon) == icon_for(before) != "other"
    ]


def _attribute(node: etree._Element, name: str) -> str | None:
    """In whichever namespace; AppCompat's, which is not Android's own, wins."""
    keys = sorted(
        (k for k in node.attrib if k.rpartition("}")[2] == name), key=lambda k: "res/android" in k
    )
    return node.get(keys[0]) if keys else None


def _flags(item: etree._Element) -> set[str]:
    return {flag.strip() for flag in (_attribute(item, "showAsAction") or "").split("|")}


def _order(item: etree._Element) -> int:
    group = item.getparent()
    assert group is not None
    order = _attribute(item, "orderInCategory") or _attribute(group, "orderInCategory") or ""
    return int(order) if order.isdecimal() and len(order) < 10 else 0


def _title(node: etree._Element, strings: Strings) -> str | None:
    """None if there is none. A resource that is not at hand stands in by its name."""
    value = _attribute(node, "title")
    if value and value.startswith(("@", "?")):
        name = value.rpartition("/")[2]
        words = name.removeprefix("action_").removeprefix("menu_").replace("_", " ")
        return strings.get(name) or one_line(words.capitalize())
    return value and one_line(unescaped(value))


def _action(item: etree._Element, strings: Strings) -> Element:
    title = _title(item, strings) or ""
    line = item.sourceline or 0
    widgets = ("actionViewClass", "actionProviderClass", "actionLayout")
    widget = next(filter(None, (_attribute(item, name) for name in widgets)), "")
    icon = _attribute(item, "icon") or widget.rpartition(".")[2]
    if not icon:
        return Element("button", title, line=line)
    label = title or one_line(_attribute(item, "contentDescription") or "")
    return Element(icon_for(icon, title), label=label, line=line)
