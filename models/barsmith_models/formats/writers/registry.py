"""Picks a format's writer. A new format is a module with `write`, listed here."""

import re
from dataclasses import replace
from importlib import import_module
from typing import TYPE_CHECKING

from barsmith_models.bars.bar import Bar, Element, Variant
from barsmith_models.errors import InvalidInputError

if TYPE_CHECKING:
    from barsmith_models.formats.writers.output import Output

# Imported on use, so that the command line can list them without loading any.
FORMATS = {
    "svg": "svg",
    "png": "png",
    "compose": "compose",
    "xml": "menu_xml",
    "flutter": "flutter",
    "swiftui": "swiftui",
}
_UNWRITABLE = re.compile("[\x00-\x1f\x7f-\x9f\ufffe\uffff]")


def write_bar(bar: Bar, format: str) -> list["Output"]:
    """The bar's own file first, then any that it refers to."""
    if format not in FORMATS:
        raise InvalidInputError(f"unknown format {format[:20]!r}: choose from {', '.join(FORMATS)}")
    if not bar.elements:
        raise InvalidInputError("the bar to write is empty")
    writer = import_module(f"{__package__}.{FORMATS[format]}")
    outputs: list[Output] = writer.write(_plain(_searching(bar)))
    return outputs


def _searching(bar: Bar) -> Bar:
    """The search variant shows a field where the title was."""
    if bar.style.variant is not Variant.SEARCH or "field" in bar.structure:
        return bar
    elements = (replace(e, token="field") if e.token == "title" else e for e in bar.elements)
    return replace(bar, elements=tuple(elements))


def _plain(bar: Bar) -> Bar:
    """A bar's text is one line, and XML has no way to hold control characters."""

    def clean(text: str) -> str:
        return " ".join(_UNWRITABLE.sub(" ", text).split())

    def cleaned(element: Element) -> Element:
        return replace(
            element, text=clean(element.text), label=element.label and clean(element.label)
        )

    return replace(
        bar,
        elements=tuple(map(cleaned, bar.elements)),
        overflow=tuple(filter(None, map(clean, bar.overflow))),
    )
