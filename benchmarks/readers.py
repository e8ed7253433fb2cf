"""Scores the readers, and counts how often each review rule fires. See docs/accuracy.md.

usage: python benchmarks/readers.py DATA [CHECKOUTS]

CHECKOUTS holds OWNER/REPO folders, at the commits of DATA/source/repos.csv.
"""

import csv
import json
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import unquote

from barsmith.files import Project, design_file
from barsmith_models.bars.bar import Bar
from barsmith_models.bars.review import RULES, review
from barsmith_models.formats.readers.design_file import DesignFile
from barsmith_models.formats.readers.figma_nodes import descendants
from barsmith_models.formats.readers.registry import read_bars
from barsmith_models.icons.sight import Sight
from barsmith_models.onnx_model import SHIPPED
from barsmith_models.patterns.index import BarIndex
from barsmith_models.training.corpus import given_bars
from barsmith_models.training.dataset import Dataset
from barsmith_models.training.report import hit_rates

Outcomes = Iterator[tuple[str, str, bool]]

SIGHT = Sight.load(SHIPPED)
INDEX = BarIndex(SHIPPED)
bars_read: dict[str, list[Bar]] = {"Labelled bars": [real.bar for real in INDEX.bars]}


def read(source: str, file: DesignFile) -> list[Bar]:
    bars = read_bars(file, SIGHT)[1]
    bars_read.setdefault(source, []).extend(bars)
    return bars


def screens(data: Dataset) -> Outcomes:
    for row in data.rows("screens/screens.jsonl"):
        if row["split"] != data.held_out:
            continue
        picture = DesignFile((data.folder / "screens" / row["image"]).read_bytes())
        files = {"Screenshot": picture}
        if "hierarchy" in row:
            tree = (data.folder / "screens" / row["hierarchy"]).read_bytes()
            files["Hierarchy"] = DesignFile(tree)
            files["Hierarchy and screenshot"] = DesignFile(tree, companions=[picture])
        for source, file in files.items():
            bars = read(source, file)
            yield f"{source}: bar or no bar", row["app"], bool(bars) == bool(row["bar"])
            if row["bar"]:
                tokens = tuple(element["token"] for element in row["bar"])
                yield (
                    f"{source}: every token",
                    row["app"],
                    bool(bars) and bars[0].structure == tokens,
                )
            title = next((e.get("text") for e in row["bar"] if e["token"] == "title"), None)
            if title and bars and "title" in bars[0].structure:
                yield f"{source}: title's text", row["app"], _plain(bars[0].title) == _plain(title)


def figma(data: Dataset) -> Outcomes:
    lines = Path(__file__).with_name("figma_labels.tsv").read_text().splitlines()
    for row in csv.DictReader((line for line in lines if line[0] != "#"), delimiter="\t"):
        export = json.loads((data.folder / "figma" / f"{row['file']}.json").read_bytes())
        [export] = export.get("nodes", {"": export}).values()
        nodes = {node["id"]: node for node in descendants(export.get("document", export))}
        wanted = row["bar"].split("|") if row["bar"] else []
        for frame in row["frames"].split():
            file = DesignFile(json.dumps(export | {"document": nodes[frame]}).encode())
            found = [
                e.token + (e.text and f"={e.text}")
                for bar in read("Figma", file)
                for e in bar.elements
            ]
            yield "Figma: whole frame", row["file"], found == wanted
            matched = (Counter(found) & Counter(wanted)).total()
            for number in range(max(len(found), len(wanted))):
                yield "Figma: element with its text", row["file"], number < matched


def source_code(data: Dataset, checkouts: Path) -> Outcomes:
    projects: dict[str, Project] = {}
    by_path: dict[Path, list[Bar]] = {}
    for real in given_bars(data):
        if real.source.startswith("https://") and (checkouts / real.app).is_dir():
            name, _, line = unquote(real.source).split("/", 7)[7].partition("#L")
            path = checkouts / real.app / name
            if path not in by_path:
                sent = design_file(
                    path, projects.setdefault(real.app, Project(checkouts / real.app))
                )
                companions = [DesignFile(file.content, file.name) for file in sent.companions]
                by_path[path] = read("Source code", DesignFile(sent.content, sent.name, companions))
            bar = min(by_path[path], key=lambda bar: abs(bar.line - int(line or 0)), default=Bar())
            kind = "Compose" if line else "Menu"
            yield (
                f"{kind}: same tokens as bars.jsonl",
                real.app,
                bar.structure == real.bar.structure,
            )


def rule_rows() -> Iterator[str]:
    yield (
        "| Rule | "
        + " | ".join(f"{name} ({len(bars):,})" for name, bars in bars_read.items())
        + " |"
    )
    yield "|---" + "|--:" * len(bars_read) + "|"
    fired = [
        Counter(rule for bar in bars for rule in {f.rule for f in review(bar, INDEX.order_counts)})
        for bars in bars_read.values()
    ]
    for rule in RULES:
        shares = (
            count[rule] / len(bars) for count, bars in zip(fired, bars_read.values(), strict=True)
        )
        yield f"| `{rule}` | " + " | ".join(f"{share:.1%}" for share in shares) + " |"


def _plain(text: str) -> str:
    return text.casefold().strip(".… ")


def main() -> None:
    data = Dataset(Path(sys.argv[1]))
    outcomes = [*screens(data), *figma(data)]
    for checkouts in sys.argv[2:]:
        outcomes += source_code(data, Path(checkouts))
    print(*hit_rates(outcomes), "", *rule_rows(), sep="\n")


if __name__ == "__main__":
    main()
