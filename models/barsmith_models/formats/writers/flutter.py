"""A Flutter widget. The tall variants are slivers, for a CustomScrollView."""

from collections.abc import Sequence

from barsmith_models.bars.arrangement import arrange, spoken
from barsmith_models.bars.bar import Bar, Element, Variant
from barsmith_models.formats.writers.output import (
    Lines,
    Output,
    colors_of,
    icon_of,
    indented,
    is_tall,
    name_words,
    quoted,
    source_file,
    type_name,
    wording,
)


def write(bar: Bar) -> list[Output]:
    arranged, style = arrange(bar), bar.style
    arguments = []
    if arranged.leading:
        arguments += _named("leading", _row([_action(element) for element in arranged.leading]))
        width = sum(88 if element.token == "button" else 56 for element in arranged.leading)
        arguments += [f"leadingWidth: {width},"] * (width != 56)
    else:
        arguments.append("automaticallyImplyLeading: false,")
    if arranged.content:
        fills = arranged.content[1:]
        children = [
            _call("Flexible", _named("child", _content(e)))
            if fills and e.token in {"title", "field"}
            else _content(e)
            for e in arranged.content
        ]
        arguments += _named("title", _row(children))
    if not is_tall(style):
        arguments.append(f"centerTitle: {str(style.variant is Variant.CENTERED).lower()},")
    if colors := colors_of(style):
        for role, color in zip(("background", "foreground"), colors, strict=True):
            arguments.append(f"{role}Color: const Color(0xFF{color[1:].upper()}),")
    actions = [_action(element) for element in arranged.actions]
    if arranged.more:
        actions.append(_menu(arranged.more, arranged.overflow))
    if actions:
        arguments += _named("actions", _list(actions))

    widget = _call(f"SliverAppBar.{style.variant}" if is_tall(style) else "AppBar", arguments)
    if style.dark:
        widget = _call("Theme", ["data: ThemeData.dark(),", *_named("child", widget)])
    if style.right_to_left:
        widget = _call(
            "Directionality", ["textDirection: TextDirection.rtl,", *_named("child", widget)]
        )

    name = type_name(bar)
    members = [f"const {name}({{super.key}});", ""]
    if not is_tall(style):
        members += [
            "@override",
            "Size get preferredSize => const Size.fromHeight(kToolbarHeight);",
            "",
        ]
    members += [
        "@override",
        "Widget build(BuildContext context) {",
        *_nested(_around("return ", widget, ";")),
        "}",
    ]
    interface = "" if is_tall(style) else " implements PreferredSizeWidget"
    code = [f"class {name} extends StatelessWidget{interface} {{", *_nested(members), "}"]
    file_name = "_".join([*name_words(bar), "top_bar.dart"])
    return [source_file(file_name, ["import 'package:flutter/material.dart';", "", *code])]


def _action(element: Element) -> Lines:
    if element.token == "button":
        return [f"TextButton(onPressed: () {{}}, child: {_text(wording(element))})"]
    icon = f"icon: const Icon({icon_of(element).flutter}),"
    return _call("IconButton", [icon, f"tooltip: {_string(spoken(element))},", "onPressed: () {},"])


def _content(element: Element) -> Lines:
    if element.token == "title":
        return [_text(wording(element))]
    if element.token == "field":
        hint = f"decoration: InputDecoration.collapsed(hintText: {_string(wording(element))}),"
        return _call("const TextField", [hint])
    if element.token == "logo":
        return ["const FlutterLogo(size: 32)"]
    return _action(element)


def _menu(more: Element, items: Sequence[str]) -> Lines:
    if not items:
        return _action(more)
    entries = [[f"PopupMenuItem(onTap: () {{}}, child: {_text(item)})"] for item in items]
    builder = _around("itemBuilder: (context) => ", _list(entries), ",")
    return _call("PopupMenuButton<void>", [f"tooltip: {_string(spoken(more))},", *builder])


def _row(children: Sequence[Lines]) -> Lines:
    if len(children) == 1:
        return children[0]
    return _call("Row", ["mainAxisSize: MainAxisSize.min,", *_named("children", _list(children))])


def _call(name: str, arguments: Lines) -> Lines:
    return [f"{name}(", *_nested(arguments), ")"]


def _list(items: Sequence[Lines]) -> Lines:
    return ["[", *_nested([line for item in items for line in _around("", item, ",")]), "]"]


def _named(name: str, value: Lines) -> Lines:
    return _around(f"{name}: ", value, ",")


def _around(before: str, lines: Lines, after: str) -> Lines:
    return (before + "\n".join(lines) + after).split("\n")


def _nested(lines: Lines) -> Lines:
    return indented(lines, "  ")


def _text(text: str) -> str:
    return f"const Text({_string(text)})"


def _string(text: str) -> str:
    return quoted(text, special="$")
