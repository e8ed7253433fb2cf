"""Figures as Markdown tables."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from barsmith_models.training.report import Figure


@dataclass(frozen=True)
class Table:
    title: str
    figures: Mapping[str, Mapping[str, Figure]]
    """By what was measured, then by the figure's name."""
    are_shares: bool = True

    @classmethod
    def of(
        cls, title: str, figures: Mapping[str, Iterable[Figure]], are_shares: bool = True
    ) -> "Table":
        named = {key: {figure.name: figure for figure in own} for key, own in figures.items()}
        return cls(title, named, are_shares)

    def __str__(self) -> str:
        """Shares have a row for each figure, and clusterings a column."""
        names = list(dict.fromkeys(name for own in self.figures.values() for name in own))
        if not names:
            return f"## {self.title}\n\nThere are too few bars.\n"
        if self.are_shares:
            head = ["", *self.figures]
            rows = [
                [name, *(self._cell(key, name) for key in self.figures)] for name in sorted(names)
            ]
        else:
            head = ["", *names]
            rows = [[key, *(self._cell(key, name) for name in names)] for key in self.figures]
        lines = [head, ["---", *["--:"] * (len(head) - 1)], *rows]
        return f"## {self.title}\n\n" + "".join(f"| {' | '.join(line)} |\n" for line in lines)

    def _cell(self, key: str, name: str) -> str:
        if not (figure := self.figures[key].get(name)):
            return ""
        if not self.are_shares:
            digits = 0 if figure.value > 10 else 3
            return f"{figure.value:.{digits}f} ± {figure.high - figure.value:.{digits}f}"
        interval = f"{100 * figure.low:.1f} to {100 * figure.high:.1f}"
        return f"{figure.value:.1%} ({interval}) of {figure.count:,}"
