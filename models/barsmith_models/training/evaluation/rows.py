"""Which bars are scored."""

import csv
import hashlib
from collections.abc import Collection, Sequence
from pathlib import Path, PurePosixPath

from barsmith_models.bars.bar import Bar, Element
from barsmith_models.patterns.corpus import RealBar
from barsmith_models.training.dataset import Dataset

_FORMATS = {".kt": "Compose", ".xml": "menus", ".dart": "Flutter", ".swift": "SwiftUI"}


def frozen_bars() -> list[RealBar]:
    lines = Path(__file__).with_name("frozen_rows.tsv").read_text("utf-8").splitlines()[1:]
    bars = []
    for row in csv.DictReader(lines, delimiter="\t", quoting=csv.QUOTE_NONE):
        tokens, app = row["tokens"].split(), row["app"]
        bar = Bar(tuple(Element(t, row["title"] if t == "title" else "") for t in tokens))
        bars.append(RealBar(bar, app, app, row["category"], row["page"], row["source"], "test"))
    return bars


def screen_ids(data: Dataset) -> set[str]:
    return {row["id"] for row in data.rows("screens/screens.jsonl")}


def held_out_bars(data: Dataset | None, corpus: Sequence[RealBar]) -> list[RealBar]:
    """The frozen rows for the folder that they came from, and for any other its own split."""
    frozen = frozen_bars()
    screens = {real.source for real in frozen if not real.source.startswith("https:")}
    if not data or (data.held_out == "test" and screens <= screen_ids(data)):
        return frozen
    return [real for real in corpus if real.split == data.held_out and real.bar.navigation_known]


def source_of(real: RealBar, screens: Collection[str]) -> str:
    if real.source in screens:
        return "screens"
    return _FORMATS.get(PurePosixPath(real.source.partition("#")[0]).suffix, "captions")


def fold_of(app: str, folds: int) -> int:
    # Salted, since the splits are made from the same hash.
    return int.from_bytes(hashlib.sha256(f"fold {app}".encode()).digest()) % folds
