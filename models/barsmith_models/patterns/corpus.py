"""Real bars, as facts: what each holds, and where it was found."""

import gzip
import json
from collections.abc import Iterable
from dataclasses import dataclass, fields
from functools import cache
from itertools import starmap
from pathlib import Path

from barsmith_models.bars.bar import Bar, Element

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

    def __hash__(self) -> int:
        return hash(self.source)  # far quicker than hashing every element

    @property
    def description(self) -> str:
        parts = (self.bar.title, self.page, self.category and f"in a {self.category} app")
        return ", ".join(part for part in parts if part).lower()


def save_corpus(bars: Iterable[RealBar], folder: Path) -> None:
    rows = [
        [
            [(element.token, element.text) for element in real.bar.elements],
            *(getattr(real, fact.name) for fact in fields(real)[1:]),
            real.bar.navigation_known,
        ]
        for real in bars
    ]
    (folder / FILE_NAME).write_bytes(gzip.compress(json.dumps(rows).encode(), mtime=0))


def load_corpus(folder: Path) -> list[RealBar]:
    element = cache(Element)  # most are one of a few icons
    return [
        RealBar(Bar(tuple(starmap(element, elements)), navigation_known=whole), *facts)
        for elements, *facts, whole in json.loads(
            gzip.decompress((folder / FILE_NAME).read_bytes())
        )
    ]
