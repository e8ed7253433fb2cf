"""A SwiftUI view modifier, for a view inside a NavigationStack (iOS 17 and later)."""

from collections.abc import Sequence

from barsmith_models.bars.arrangement import arrange, spoken
from barsmith_models.bars.bar import Bar, Element
from barsmith_models.bars.color import is_dark
from barsmith_models.formats.writers.output import (
    Lines,
    Output,
    colors_of,
    icon_of,
    indented,
    is_tall,
    quoted,
    source_file,
    type_name,
    wording,
)


def write(bar: Bar) -> list[Output]:
    arranged, style = arrange(bar), bar.style
    state: Lines = []
    modifiers: Lines = []
    items: Lines = []
    for element in arranged.content:
        if element.token == "title":
            modifiers.append(f".navigationTitle({_text(wording(element))})")
        elif element.token == "field" and not state:
            state.append('@State private var query = ""')
            modifiers.append(f".searchable(text: $query, prompt: {_text(wording(element))})")
    modifiers.append(f".navigationBarTitleDisplayMode({'.large' if is_tall(style) else '.inline'})")

    # A logo takes the title's place on iOS, so beside a title it joins the leading items.
    marks = [element for element in arranged.content if element.token not in {"title", "field"}]
    leading = [*arranged.leading, *(marks if "title" in bar.structure else ())]
    if leading:
        if arranged.leading:
            modifiers.append(".navigationBarBackButtonHidden()")
        items += _group(
            ".topBarLeading", [line for element in leading for line in _action(element)]
        )
    if marks and "title" not in bar.structure:
        items += _group(".principal", [line for element in marks for line in _action(element)])
    trailing = [line for element in arranged.actions for line in _action(element)]
    if arranged.more:
        trailing += _menu(arranged.more, arranged.overflow)
    if trailing:
        items += _group(".topBarTrailing", trailing)
    if items:
        modifiers += [".toolbar {", *indented(items), "}"]

    if colors := colors_of(style):
        paper, ink = map(_color, colors)
        scheme = ".dark" if is_dark(colors[0]) else ".light"
        modifiers += [
            f".toolbarBackground({paper}, for: .navigationBar)",
            ".toolbarBackground(.visible, for: .navigationBar)",
            f".toolbarColorScheme({scheme}, for: .navigationBar)",
            f".tint({ink})",
        ]
    elif style.dark:
        modifiers.append(".preferredColorScheme(.dark)")
    if style.right_to_left:
        modifiers.append(r".environment(\.layoutDirection, .rightToLeft)")

    name = type_name(bar)
    body = [
        "func body(content: Content) -> some View {",
        *indented(["content", *indented(modifiers)]),
        "}",
    ]
    members = [*state, ""] * bool(state) + body
    code = [
        f"/// Use as `.modifier({name}())`.",
        f"struct {name}: ViewModifier {{",
        *indented(members),
        "}",
    ]
    return [source_file(f"{name}.swift", ["import SwiftUI", "", *code])]


def _action(element: Element) -> Lines:
    if element.token == "button":
        return [_button(_text(wording(element)))]
    if element.token == "logo":
        return [f"{_symbol(element)} // Put your logo here."]
    return [_button(_symbol(element))]


def _menu(more: Element, items: Sequence[str]) -> Lines:
    if not items:
        return _action(more)
    entries = [_button(_text(item)) for item in items]
    return ["Menu {", *indented(entries), "} label: {", *indented([_symbol(more)]), "}"]


def _group(placement: str, lines: Lines) -> Lines:
    return [f"ToolbarItemGroup(placement: {placement}) {{", *indented(lines), "}"]


def _button(label: str) -> str:
    return f"Button(action: {{}}) {{ {label} }}"


def _symbol(element: Element) -> str:
    image = f"Image(systemName: {quoted(icon_of(element).sf_symbol)})"
    return f"{image}.accessibilityLabel({_text(spoken(element))})"


def _text(text: str) -> str:
    """A plain literal would be read as Markdown, and as a format."""
    return f"Text(verbatim: {quoted(text)})"


def _color(color: str) -> str:
    red, green, blue = (level / 255 for level in bytes.fromhex(color[1:]))
    return f"Color(red: {red:.3f}, green: {green:.3f}, blue: {blue:.3f})"
