"""Android's string resources."""

import re
from collections.abc import Iterable

from lxml import etree

from barsmith_models.formats.readers.code.syntax import unescaped
from barsmith_models.formats.readers.design_file import one_line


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
