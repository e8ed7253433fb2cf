"""Real bars, as facts: what each holds, and where it was found."""

import gzip
import json
from collections.abc import Iterable
from dataclasses import dataclass, fields
from pathlib import Path

from barsmith_models.bars.bar import Bar, Element, title_of

FILE_NAME = "corpus.json.gz"


@dataclass(frozen=True, slots=True)
class RealBar:
    bar: Bar
    app: str
    """A package name or `owner/repo`."""
    app_name: str
    category: str
    page: str
    """What kind of page it tops, where that is known: `settings`, `album detail`."""
    source: str
    """A screen's id in its data set, or the address of the code."""
    split: str
    navigation_known: bool = True
    """False where the source does not show the first icon, as a menu file does not."""

    @property
    def description(self) -> str:
        parts = (title_of(self.bar), self.page, self.category and f"in a {self.category} app")
        return ", ".join(part for part in parts if part).lower()


def save_corpus(bars: Iterable[RealBar], folder: Path) -> None:
    rows = [
        [[(e.token, e.text) for e in real.bar], *(getattr(real, f.name) for f in fields(real)[1:])]
        for real in bars
    ]
    (folder / FILE_NAME).write_bytes(gzip.compress(json.dumps(rows).encode(), mtime=0))


def load_corpus(folder: Path) -> list[RealBar]:
    rows = json.loads(gzip.decompress((folder / FILE_NAME).read_bytes()))
    return [RealBar(tuple(Element(*e) for e in bar), *facts) for bar, *facts in rows]
