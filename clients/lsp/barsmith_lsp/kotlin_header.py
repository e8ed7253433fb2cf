"""The package and imports of a Kotlin file."""

import re
from collections.abc import Iterable

from barsmith_lsp.text import Edit, Text

_LINE = re.compile(r"^(@file:|package |import )([\w.*]+)[^\r\n]*", re.M)


class Header:
    def __init__(self, text: Text) -> None:
        lines = list(_LINE.finditer(text.source))
        self.package = next((line[2] for line in lines if line[1] == "package "), "")
        self.imports = {line[2] for line in lines if line[1] == "import "}
        self._end = lines[-1].end() if lines else 0
        self._newline = text.newline

    def importing(self, paths: Iterable[str]) -> list[Edit]:
        lines = [f"import {path}" for path in sorted(paths) if self._lacks(path)]
        if not lines:
            return []
        if not self._end:
            lines = [*lines, "", ""]
        else:
            lines = ["", *lines] if self.imports else ["", "", *lines]
        return [Edit(self._end, self._end, self._newline.join(lines))]

    def _lacks(self, path: str) -> bool:
        package, _, name = path.rpartition(".")
        if package == self.package or self.imports & {path, f"{package}.*"}:
            return False
        # The file's own `Icon` or `Text` stays in charge. An icon's name may come twice.
        is_taken = any(other.endswith(f".{name}") for other in self.imports)
        return not is_taken or ".material.icons." in path
