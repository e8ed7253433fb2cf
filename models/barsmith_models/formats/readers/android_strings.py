"""Android's string resources."""

import re
from collections.abc import Iterable

from lxml import etree

from barsmith_models.formats.readers.design_file import one_line

_ESCAPE = re.compile(r"\\(u[0-9a-fA-F]{4}|.)", re.DOTALL)


class Strings:
    def __init__(self, files: Iterable[etree._Element]) -> None:
        """Where several files define a name, the first wins."""
        self._nodes = {
            node.get("name"): node
            for file in reversed(list(files))
            for node in file.iterfind("string")
        }

    @property
    def names(self) -> list[str]:
        return list(filter(None, self._nodes))

    def get(self, name: str) -> str | None:
        for _ in range(8):  # one string may point to another
            node = self._nodes.get(name)
            if node is None:
                break
            text = "".join(map(str, node.itertext())).strip()
            if not text.startswith("@string/"):
                return one_line(unescaped(re.sub(r'^"(.*)"$', r"\1", text, flags=re.DOTALL)))
            name = text.removeprefix("@string/")
        return None


def unescaped(text: str) -> str:
    """Undoes the backslash escapes that Android and Kotlin share."""

    def character(match: re.Match[str]) -> str:
        code = match[1]
        return chr(int(code[1:], 16)) if len(code) == 5 else " " if code in "ntr" else code

    # Emoji are escaped as two halves, which a trip through UTF-16 joins.
    return (
        _ESCAPE.sub(character, text).encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    )
