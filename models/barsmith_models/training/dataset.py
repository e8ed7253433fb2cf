"""The layout of a data folder, and which of its splits a run may learn from."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from barsmith_models.errors import InvalidInputError

Row = dict[str, Any]


@dataclass(frozen=True)
class Dataset:
    folder: Path
    held_out: str = "test"
    """The split to report on: `valid` while choosing a model, `test` for the final figure."""

    def learns_from(self, split: str) -> bool:
        return split not in {"test", self.held_out}

    def rows(self, name: str) -> Iterator[Row]:
        path = self.folder / name
        if not path.is_file():
            raise InvalidInputError(f"{path} is missing: see docs/training.md for the layout")
        with path.open(encoding="utf-8-sig") as lines:
            for number, line in enumerate(lines, 1):
                try:
                    if line.strip():
                        yield json.loads(line)
                except json.JSONDecodeError as error:
                    raise InvalidInputError(f"{path}, line {number}: {error.msg}") from None
