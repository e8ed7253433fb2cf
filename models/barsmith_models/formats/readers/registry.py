"""Picks a file's reader. A new format is a module with `accepts` and `read`, listed here."""

from barsmith_models import limits
from barsmith_models.bars.bar import Bar
from barsmith_models.errors import InvalidInputError
from barsmith_models.formats.readers import (
    android_screen,
    compose,
    figma,
    flutter,
    menu_xml,
    screenshot,
    swiftui,
)
from barsmith_models.formats.readers.design_file import DesignFile
from barsmith_models.icons.sight import Sight

_READERS = {
    "screenshot": screenshot,
    "view hierarchy": android_screen,
    "Figma export": figma,
    "menu": menu_xml,
    "SwiftUI file": swiftui,
    "Flutter file": flutter,
    "Compose file": compose,
}
# What a JSON or XML file raises when its fields are not those of its format.
_MALFORMED = (AttributeError, IndexError, KeyError, TypeError, ValueError, ArithmeticError)


def read_bars(
    file: DesignFile, sight: Sight, with_page_text: bool = False
) -> tuple[str, list[Bar]]:
    """The kind of file, and its visible bars. Page text is optional only where it takes OCR."""
    if not file.content:
        raise InvalidInputError("the file is empty")
    limits.require_within(limits.FILE_BYTES, len(file.content), "bytes in the file")
    limits.require_within(limits.COMPANIONS, len(file.companions), "companion files")
    for kind, reader in _READERS.items():
        if reader.accepts(file):
            try:
                return kind, reader.read(file, sight, with_page_text)
            except InvalidInputError:
                raise
            except _MALFORMED as error:
                if not file.opening or file.is_code:
                    raise
                problem = f"{type(error).__name__} {str(error)[:100]}"
                raise InvalidInputError(f"not a well-formed {kind}: {problem}") from None
    raise InvalidInputError(f"not a {', '.join(list(_READERS)[:-1])} or {list(_READERS)[-1]}")
