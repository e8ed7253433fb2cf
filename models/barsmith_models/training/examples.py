"""What the sequence model learns from: a structure, and ways to word its page."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from barsmith_models.bars.bar import Structure, structure_of, title_of
from barsmith_models.bars.vocabulary import resolve
from barsmith_models.patterns.corpus import RealBar

_WRITTEN_WEIGHT = 1.5
_PHRASINGS = ("{}", "{} screen", "a page for {}", "the {} page of a mobile app")


@dataclass(frozen=True)
class Example:
    structure: Structure
    wordings: Sequence[str]
    weight: float
    navigation_known: bool = True


def real_examples(bars: Sequence[RealBar]) -> Iterator[Example]:
    bars_of_app = Counter(real.app for real in bars)
    for real in bars:
        title = title_of(real.bar).lower()
        wordings = [real.description, title or real.page, real.page or title]
        yield Example(
            structure_of(real.bar),
            [wording or real.description for wording in wordings],
            # One large app would otherwise teach its house style as everyone's.
            weight=bars_of_app[real.app] ** -0.5,
            navigation_known=real.navigation_known,
        )


def written_examples() -> Iterator[Example]:
    for line in Path(__file__).with_name("written_pages.txt").read_text("utf-8").splitlines():
        if line and not line.startswith("#"):
            names, bars = line.split("|")
            wordings = [form.format(n.strip()) for n in names.split(";") for form in _PHRASINGS]
            for bar in bars.split(","):
                yield Example(tuple(map(resolve, bar.split())), wordings, _WRITTEN_WEIGHT)
