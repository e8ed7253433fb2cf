"""The bars read from open-source apps, as facts, and the list of those apps."""

import csv
import gzip
import hashlib
import json
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, fields
from functools import cache
from pathlib import Path
from urllib.parse import quote

from barsmith_models.bars.bar import Bar, Element
from barsmith_models.errors import InvalidInputError
from barsmith_models.patterns.corpus import RealBar

REPOSITORIES = Path(__file__).with_name("repositories.csv")
MINED = Path(__file__).with_name("mined.jsonl.gz")


@dataclass(frozen=True)
class Repository:
    name: str
    """`owner/repo`, as GitHub spells it."""
    commit: str
    licence: str
    domain: str

    @property
    def split(self) -> str:
        digit = int(hashlib.sha256(self.name.encode()).hexdigest(), 16) % 10
        return "reserved" if digit < 2 else {2: "test", 3: "valid"}.get(digit, "train")


@dataclass(frozen=True)
class MinedBar:
    real: RealBar
    format: str
    words: str
    """Of its page, as a reader gives them in `Bar.page_text`."""


def app_name(repository: str) -> str:
    return repository.split("/")[1]


def address(repository: str, commit: str, path: str, line: int | None) -> str:
    anchor = f"#L{line}" if line else ""
    return f"https://github.com/{repository}/blob/{commit}/{quote(path)}{anchor}"


def load_repositories(path: Path = REPOSITORIES) -> list[Repository]:
    columns = [field.name for field in fields(Repository)]
    found = []
    with path.open(encoding="utf-8-sig", errors="replace", newline="") as lines:
        rows = csv.DictReader(lines, restval="")
        if not set(columns) <= set(rows.fieldnames or ()):
            raise InvalidInputError(f"{path} needs the columns {', '.join(columns)}")
        for row in rows:
            repository = Repository(*(row[column].strip() for column in columns))
            place = f"{path}, line {rows.line_num}"
            if not re.fullmatch(r"\w[\w-]*/\w[\w.-]*", repository.name):
                raise InvalidInputError(f"{place}: the name is not owner/repo")
            if not re.fullmatch(r"[0-9a-f]{40}", repository.commit):
                raise InvalidInputError(f"{place}: the commit is not 40 hex digits")
            if repository.split == "reserved":
                raise InvalidInputError(f"{place}: {repository.name} is in the reserved split")
            found.append(repository)
    return found


def save_mined(bars: Iterable[MinedBar], path: Path) -> None:
    rows = (
        {
            "bar": [(element.token, element.text) for element in mined.real.bar.elements],
            "navigation_known": mined.real.bar.navigation_known,
            **{fact.name: getattr(mined.real, fact.name) for fact in fields(RealBar)[1:]},
            "format": mined.format,
            "words": mined.words,
        }
        for mined in bars
    )
    lines = "".join(json.dumps(row, ensure_ascii=False) + "\n" for row in rows)
    path.write_bytes(gzip.compress(lines.encode(), mtime=0))


@cache
def load_mined(path: Path = MINED) -> Sequence[MinedBar]:
    found = []
    for row in map(json.loads, gzip.decompress(path.read_bytes()).splitlines()):
        elements = tuple(Element(*element) for element in row.pop("bar"))
        bar = Bar(elements, navigation_known=row.pop("navigation_known"))
        format, words = row.pop("format"), row.pop("words")
        found.append(MinedBar(RealBar(bar, **row), format, words))
    return found


def page_words(path: Path = MINED) -> Mapping[str, str]:
    """The words of each mined bar's page, by the bar's `source`."""
    return {mined.real.source: mined.words for mined in load_mined(path)}
