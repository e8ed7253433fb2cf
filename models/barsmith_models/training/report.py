"""Scores the exported models on apps that they did not learn from."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from barsmith_models.formats.readers.screenshot import find_elements
from barsmith_models.icons.sight import Sight
from barsmith_models.training.dataset import Dataset
from barsmith_models.training.screens import screenshot_of

_RESAMPLES = 2000


@dataclass(frozen=True)
class Figure:
    name: str
    value: float
    low: float
    high: float
    count: int

    def __str__(self) -> str:
        interval = f"95% interval {self.low:.1%} to {self.high:.1%}"
        return f"{self.name}: {self.value:.1%} of {self.count:,} ({interval})"


def hit_rates(outcomes: Iterable[tuple[str, str, bool]]) -> list[Figure]:
    """From (figure, app, hit). The interval resamples apps, since an app's screens are alike."""
    tallies: dict[str, dict[str, list[bool]]] = defaultdict(lambda: defaultdict(list))
    for name, app, hit in outcomes:
        tallies[name][app].append(hit)
    figures = []
    for name, apps in tallies.items():
        hits, counts = np.array([(sum(tally), len(tally)) for tally in apps.values()]).T
        draws = np.random.default_rng(0).integers(len(apps), size=(_RESAMPLES, len(apps)))
        low, high = np.percentile(hits[draws].sum(1) / counts[draws].sum(1), [2.5, 97.5])
        figures.append(Figure(name, hits.sum() / counts.sum(), low, high, counts.sum()))
    return figures


def screenshot_outcomes(data: Dataset, folder: Path) -> Iterator[tuple[str, str, bool]]:
    sight = Sight.load(folder)
    for row in data.rows("screens/screens.jsonl"):
        if row["split"] == data.held_out:
            found = [element.token for element in find_elements(screenshot_of(row, data), sight)]
            yield "Bar or no bar right", row["app"], bool(found) == bool(row["bar"])
            if row["bar"]:
                yield "Every token right", row["app"], found == [e["token"] for e in row["bar"]]
