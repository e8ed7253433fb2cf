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

OPT_IN = "@OptIn(ExperimentalMaterial3Api::class)"

_ONE_LINE = "maxLines = 1, overflow = TextOverflow.Ellipsis"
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
    "ui.res": "painterResource stringResource",
    "ui.text.style": "TextOverflow",
    "ui.unit": "LayoutDirection",
}
_IMPORTS = {name: package for package, names in _PACKAGES.items() for name in names.split()}


class Resources:
    """How the code names its icons and strings. An editor overrides these to use a project's."""

    def icon(self, icon: Entry) -> str:
        return icon.compose

    def string(self, text: str) -> str:
        return quoted(text, special="$")


def write(bar: Bar) -> list[Output]:
    name = type_name(bar)
    code = [OPT_IN, "@Composable", *_block(f"fun {name}()", statements(bar, Resources()))]
    lines = [*(f"import {path}" for path in imports(code)), "", *code]
    return [source_file(f"{name}.kt", lines)]


def statements(bar: Bar, named: Resources) -> Lines:
    arranged, style = arrange(bar), bar.style
    state = []
    if "field" in bar.structure:
        state.append('var query by remember { mutableStateOf("") }')
    actions = [line for element in arranged.actions for line in action(element, named)]
    if arranged.more and arranged.overflow:
        actions += overflow_menu(arranged.more, [(item, "") for item in arranged.overflow], named)
    elif arranged.more:
        actions += action(arranged.more, named)

    arguments = _slot("title", _row([_content(element, named) for element in arranged.content]))
    if arranged.leading:
        arguments += _slot("navigationIcon", _row([action(e, named) for e in arranged.leading]))
    if actions:
        arguments += _slot("actions", actions)
    widget = _WIDGETS.get(style.variant, "TopAppBar")
    body = [f"{widget}(", *indented(arguments + _colors(style)), ")"]
    if style.dark:
        body = _block("MaterialTheme(colorScheme = darkColorScheme())", body)
    if style.right_to_left:
        body = _block(
            "CompositionLocalProvider(LocalLayoutDirection provides LayoutDirection.Rtl)", body
        )
    return state + body


def action(element: Element, named: Resources, handler: str = "{}") -> Lines:
    if element.token == "button":
        return _block(
            f"TextButton(onClick = {handler})", [f"Text({named.string(wording(element))})"]
        )
    return _block(f"IconButton(onClick = {handler})", [_icon(element, named)])


def overflow_menu(more: Element, items: Sequence[tuple[str, str]], named: Resources) -> Lines:
    """Each item is its text, and the code that it runs."""
    entries = []
    for text, code in items:
        handler = "; ".join(filter(None, ["menuOpen = false", code]))
        entries.append(
            f"DropdownMenuItem(text = {{ Text({named.string(text)}) }}, onClick = {{ {handler} }})"
        )
    return [
        "var menuOpen by remember { mutableStateOf(false) }",
        *action(more, named, "{ menuOpen = true }"),
        *_block(
            "DropdownMenu(expanded = menuOpen, onDismissRequest = { menuOpen = false })", entries
        ),
    ]


def imports(code: Lines) -> list[str]:
    source = re.sub(r'"(?:\\.|[^"\\])*"', "", "\n".join(code))
    paths = {f"{_IMPORTS[name]}.{name}" for name in re.findall(r"\w+", source) if name in _IMPORTS}
    for style, icon in re.findall(r"\bIcons\.([\w.]+)\.(\w+)", source):
        paths.add(f"material.icons.{style.lower()}.{icon}")
    if " by remember" in source:
        paths |= {"runtime.getValue", "runtime.setValue"}
    return sorted(f"androidx.compose.{path}" for path in paths)


def _content(element: Element, named: Resources) -> Lines:
    if element.token == "title":
        return [f"Text({named.string(wording(element))}, {_ONE_LINE})"]
    if element.token == "field":
        arguments = [
            "value = query,",
            "onValueChange = { query = it },",
            f"placeholder = {{ Text({named.string(wording(element))}) }},",
            "textStyle = MaterialTheme.typography.bodyLarge,",
            "singleLine = true,",
            "shape = CircleShape,",
        ]
        return ["OutlinedTextField(", *indented(arguments), ")"]
    if element.token == "logo":
        return [_icon(element, named) + " // Put your logo here."]
    return action(element, named) if element.token == "button" else [_icon(element, named)]


def _icon(element: Element, named: Resources) -> str:
    picture, label = named.icon(icon_of(element)), named.string(spoken(element))
    return f"Icon({picture}, contentDescription = {label})"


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
