"""Jetpack Compose, Material 3."""

import re
from collections.abc import Sequence

from barsmith_models.bars.arrangement import arrange, spoken
from barsmith_models.bars.bar import Bar, Element, Style, Variant
from barsmith_models.bars.vocabulary import Entry
from barsmith_models.formats.writers.output import (
    Lines,
    Output,
    colors_of,
    icon_of,
    indented,
    quoted,
    source_file,
    type_name,
    wording,
)

_WIDGETS = {
    Variant.CENTERED: "CenterAlignedTopAppBar",
    Variant.MEDIUM: "MediumTopAppBar",
    Variant.LARGE: "LargeTopAppBar",
}
_PACKAGES = {
    "foundation.layout": "Row",
    "foundation.shape": "CircleShape",
    "material.icons": "Icons",
    "material3": """
        CenterAlignedTopAppBar DropdownMenu DropdownMenuItem ExperimentalMaterial3Api Icon
        IconButton LargeTopAppBar MaterialTheme MediumTopAppBar OutlinedTextField Text TextButton
        TopAppBar TopAppBarDefaults darkColorScheme
    """,
    "runtime": "Composable CompositionLocalProvider mutableStateOf remember",
    "ui": "Alignment",
    "ui.graphics": "Color",
    "ui.platform": "LocalLayoutDirection",
    "ui.text.style": "TextOverflow",
    "ui.unit": "LayoutDirection",
}
_IMPORTS = {name: package for package, names in _PACKAGES.items() for name in names.split()}


def write(bar: Bar) -> list[Output]:
    arranged, style = arrange(bar), bar.style
    state = []
    if "field" in bar.structure:
        state.append('var query by remember { mutableStateOf("") }')
    actions = [line for element in arranged.actions for line in action(element)]
    if arranged.more and arranged.overflow:
        state.append("var menuOpen by remember { mutableStateOf(false) }")
        actions += action(arranged.more, "{ menuOpen = true }") + _menu(arranged.overflow)
    elif arranged.more:
        actions += action(arranged.more)

    arguments = _slot("title", _row([_content(element) for element in arranged.content]))
    if arranged.leading:
        arguments += _slot("navigationIcon", _row([action(e) for e in arranged.leading]))
    if actions:
        arguments += _slot("actions", actions)
    body = [
        f"{_WIDGETS.get(style.variant, 'TopAppBar')}(",
        *indented(arguments + _colors(style)),
        ")",
    ]
    if style.dark:
        body = _block("MaterialTheme(colorScheme = darkColorScheme())", body)
    if style.right_to_left:
        body = _block(
            "CompositionLocalProvider(LocalLayoutDirection provides LayoutDirection.Rtl)", body
        )

    name = type_name(bar)
    code = [
        "@OptIn(ExperimentalMaterial3Api::class)",
        "@Composable",
        *_block(f"fun {name}()", state + body),
    ]
    return [source_file(f"{name}.kt", [*(f"import {path}" for path in imports(code)), "", *code])]


def action(element: Element, handler: str = "{}") -> Lines:
    if element.token == "button":
        return _block(f"TextButton(onClick = {handler})", [f"Text({_string(wording(element))})"])
    return _block(f"IconButton(onClick = {handler})", [_icon(icon_of(element), spoken(element))])


def imports(code: Lines) -> list[str]:
    source = re.sub(r'"(?:\\.|[^"\\])*"', "", "\n".join(code))
    paths = {f"{_IMPORTS[name]}.{name}" for name in re.findall(r"\w+", source) if name in _IMPORTS}
    for style, icon in re.findall(r"\bIcons\.([\w.]+)\.(\w+)", source):
        paths.add(f"material.icons.{style.lower()}.{icon}")
    if " by remember" in source:
        paths |= {"runtime.getValue", "runtime.setValue"}
    return sorted(f"androidx.compose.{path}" for path in paths)


def _content(element: Element) -> Lines:
    if element.token == "title":
        return [
            f"Text({_string(wording(element))}, maxLines = 1, overflow = TextOverflow.Ellipsis)"
        ]
    if element.token == "field":
        arguments = [
            "value = query,",
            "onValueChange = { query = it },",
            f"placeholder = {{ Text({_string(wording(element))}) }},",
            "textStyle = MaterialTheme.typography.bodyLarge,",
            "singleLine = true,",
            "shape = CircleShape,",
        ]
        return ["OutlinedTextField(", *indented(arguments), ")"]
    if element.token == "logo":
        return [_icon(icon_of(element), spoken(element)) + " // Put your logo here."]
    return (
        action(element) if element.token == "button" else [_icon(icon_of(element), spoken(element))]
    )


def _icon(icon: Entry, label: str) -> str:
    return f"Icon({icon.compose}, contentDescription = {_string(label)})"


def _menu(items: Sequence[str]) -> Lines:
    entries = [
        f"DropdownMenuItem(text = {{ Text({_string(item)}) }}, onClick = {{ menuOpen = false }})"
        for item in items
    ]
    return _block(
        "DropdownMenu(expanded = menuOpen, onDismissRequest = { menuOpen = false })", entries
    )


def _colors(style: Style) -> Lines:
    if not (colors := colors_of(style)):
        return []
    paper, ink = (f"Color(0xFF{color[1:].upper()})" for color in colors)
    roles = [f"{role}ContentColor = {ink}," for role in ("navigationIcon", "title", "actionIcon")]
    return [
        "colors = TopAppBarDefaults.topAppBarColors(",
        *indented([f"containerColor = {paper},", *roles]),
        "),",
    ]


def _row(children: Sequence[Lines]) -> Lines:
    lines = [line for child in children for line in child]
    return (
        _block("Row(verticalAlignment = Alignment.CenterVertically)", lines)
        if children[1:]
        else lines
    )


def _slot(name: str, lines: Lines) -> Lines:
    return [f"{name} = {{", *indented(lines), "},"] if lines else [f"{name} = {{}},"]


def _block(head: str, lines: Lines) -> Lines:
    return [f"{head} {{", *indented(lines), "}"]


def _string(text: str) -> str:
    return quoted(text, special="$")
