"""The evaluation's pictures."""

from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np
from matplotlib.figure import Figure as Canvas
from matplotlib.ticker import PercentFormatter

from barsmith_models.patterns.clustering import flatten
from barsmith_models.training.evaluation.clusters import Clustering
from barsmith_models.training.evaluation.suggestions import NEXT_ACTION, NEXT_TOKEN, SKELETON
from barsmith_models.training.evaluation.tables import Table
from barsmith_models.training.report import Figure

_DOTS_PER_INCH = 110
_BASELINE, _OURS = "#9aa0a6", "#3367d6"


def plot_suggestions(tables: Sequence[Table], path: Path) -> None:
    """A row of panels for each table. The first model of each is the baseline."""
    canvas = Canvas((10, 2.6 * len(tables)), layout="constrained")
    for row, table in zip(canvas.subfigures(len(tables), squeeze=False)[:, 0], tables, strict=True):
        row.suptitle(table.title, fontweight="bold")
        for axes, name in zip(
            row.subplots(1, 2, sharey=True), (NEXT_ACTION, SKELETON), strict=True
        ):
            shown = {model: own[name] for model, own in table.figures.items() if name in own}
            values, margins = _spread(list(shown.values()))
            colours = [_BASELINE, *[_OURS] * len(shown)]
            axes.barh(list(shown), values, xerr=margins, color=colours, capsize=3)
            for place, value in enumerate(values):
                axes.text(0, place, f" {value:.1%}", va="center", color="white", fontweight="bold")
            axes.set(title=name, ylim=(len(shown) - 0.4, -0.6))
            axes.xaxis.set_major_formatter(PercentFormatter(1, decimals=0))
            axes.spines[["top", "right"]].set_visible(False)
    canvas.savefig(path, dpi=_DOTS_PER_INCH)


def plot_lengths(table: Table, path: Path) -> None:
    canvas = Canvas((8, 3.6), layout="constrained")
    axes = canvas.subplots()
    prefix = f"{NEXT_TOKEN}, bars of "
    names = sorted({name for own in table.figures.values() for name in own if prefix in name})
    for number, (model, own) in enumerate(table.figures.items()):
        places = [place + 0.08 * number for place, name in enumerate(names) if name in own]
        values, margins = _spread([own[name] for name in names if name in own])
        axes.errorbar(places, values, margins, marker="o", capsize=2, elinewidth=0.7, label=model)
    axes.set_xticks(range(len(names)), [name.removeprefix(prefix) for name in names])
    axes.set(xlabel="Elements in the bar", ylabel=NEXT_TOKEN, ylim=(0, 1))
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    axes.spines[["top", "right"]].set_visible(False)
    axes.legend(frameon=False)
    canvas.savefig(path, dpi=_DOTS_PER_INCH)


def plot_clusters(clusterings: Mapping[str, Clustering], path: Path) -> None:
    """A dot for each distinct structure, as large as it is common."""
    canvas = Canvas((3.5 * len(clusterings), 3.6), layout="constrained")
    panels = canvas.subplots(1, len(clusterings), squeeze=False)[0]
    for axes, (name, found) in zip(panels, clusterings.items(), strict=True):
        points, first, counts = np.unique(found.points, True, return_counts=True, axis=0)
        x, y = flatten(list(points)).T
        axes.scatter(x, y, 16 * counts, found.clusters[first], cmap="tab10", alpha=0.7, lw=0)
        axes.set(title=name, xticks=[], yticks=[])
        axes.margins(0.12)
    canvas.savefig(path, dpi=_DOTS_PER_INCH)


def _spread(figures: Sequence[Figure]) -> tuple[list[float], list[list[float]]]:
    below = [max(0, figure.value - figure.low) for figure in figures]
    above = [max(0, figure.high - figure.value) for figure in figures]
    return [figure.value for figure in figures], [below, above]
