"""An Android menu resource, with a vector drawable for each of its icons."""

import re
from collections import Counter

from lxml import etree

from barsmith_models.bars.arrangement import arrange, spoken
from barsmith_models.bars.bar import Bar, Element
from barsmith_models.bars.grammar import CONTENT
from barsmith_models.bars.vocabulary import Entry, words
from barsmith_models.formats.writers.glyphs import outlines
from barsmith_models.formats.writers.output import Output, icon_of, name_words, wording

NAMESPACES = {
    "android": "http://schemas.android.com/apk/res/android",
    "app": "http://schemas.android.com/apk/res-auto",
    "tools": "http://schemas.android.com/tools",
}


def write(bar: Bar) -> list[Output]:
    arranged = arrange(bar)
    menu = etree.Element("menu", nsmap=NAMESPACES)
    icons = [icon_of(element) for element in arranged.leading[:1] if element.token != "button"]
    # These two belong on the Toolbar. As `tools:` attributes they are a note that builds ignore.
    if icons:
        _set(menu, {"tools:navigationIcon": f"@drawable/{drawable_name(icons[0])}"})
    _set(menu, {"tools:title": escaped(bar.title)})

    # Android draws the overflow icon itself, once there is something in it.
    beside_title = [element for element in arranged.content if element.token not in CONTENT]
    shown = [*beside_title, *(arranged.actions if arranged.overflow else arranged.trailing)]
    ids: Counter[str] = Counter()
    for element in (*shown, *(Element("button", text) for text in arranged.overflow)):
        is_text = element.token == "button"
        name = "_".join(w for w in words(element.text if is_text else element.token) if w.isascii())
        ids[name := name[:40] or "item"] += 1
        attributes = {"android:id": f"@+id/action_{name}" + f"__{ids[name]}" * (ids[name] > 1)}
        if not is_text:
            icons.append(icon_of(element))
            attributes["android:icon"] = f"@drawable/{drawable_name(icons[-1])}"
        attributes["android:title"] = escaped(wording(element) if is_text else spoken(element))
        attributes["app:showAsAction"] = "ifRoom" if len(menu) < len(shown) else "never"
        _set(etree.SubElement(menu, "item"), attributes)

    drawables = {icon.token: drawable(icon) for icon in icons}
    return [_file("res/menu/" + "_".join(["menu", *name_words(bar)]), menu), *drawables.values()]


def drawable_name(icon: Entry) -> str:
    return f"ic_{icon.material}"


def drawable(icon: Entry) -> Output:
    vector = etree.Element("vector", nsmap={"android": NAMESPACES["android"]})
    sizes = {"width": "24dp", "height": "24dp", "viewportWidth": "24", "viewportHeight": "24"}
    sizes["tint"] = "?android:attr/colorControlNormal"
    if icon.is_directional:
        sizes["autoMirrored"] = "true"
    _set(vector, {f"android:{name}": value for name, value in sizes.items()})
    for outline in outlines(icon):
        path = {"android:fillColor": "@android:color/white", "android:pathData": outline}
        _set(etree.SubElement(vector, "path"), path)
    return _file(f"res/drawable/{drawable_name(icon)}", vector)


def escaped(text: str) -> str:
    """A leading @ or ? would make it a reference."""
    return re.sub(r"""^[@?]|[\\'"]""", r"\\\g<0>", text)


def _set(node: etree._Element, attributes: dict[str, str]) -> None:
    for name, value in attributes.items():
        prefix, _, local = name.partition(":")
        node.set(etree.QName(NAMESPACES[prefix], local), value)


def _file(stem: str, root: etree._Element) -> Output:
    etree.indent(root, "    ")
    text = etree.tostring(root, encoding="unicode")
    # An attribute a line, as Android Studio writes them. Quotes inside values are entities.
    spread = (
        re.sub(r' (?=[\w:]+=")', "\n    " + line[: line.index("<")], line).replace(
            "\n    xmlns", " xmlns", 1
        )
        for line in text.splitlines()
    )
    return Output(
        f"{stem}.xml", "\n".join(['<?xml version="1.0" encoding="utf-8"?>', *spread, ""]).encode()
    )
