"""What the sequence model learns from: a structure, and ways to word its page."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from barsmith_models.bars.bar import Bar, Structure
from barsmith_models.bars.description import describe
from barsmith_models.bars.vocabulary import resolve
from barsmith_models.patterns.corpus import RealBar

_WRITTEN_WEIGHT = 1.0
_LIBRARY_BAR_WEIGHT = 20
_LIBRARY_SHARE = 1.0  # of the weight of everything else
_PHRASINGS = ("{}", "{} screen", "a page for {}", "the {} page of a mobile app")


@dataclass(frozen=True)
class Example:
    structure: Structure
    wordings: Sequence[str]
    weight: float
    navigation_known: bool = True
    names: Sequence[str] = ()
    """Of a written page: its wordings before they were phrased."""


def real_examples(bars: Sequence[RealBar]) -> Iterator[Example]:
    bars_of_app = Counter(real.app for real in bars)
    for real in bars:
        title = real.bar.title.lower()
        wordings = [real.description, title or real.page, real.page or title]
        yield Example(
            real.bar.structure,
            [wording or real.description for wording in wordings],
            # One large app would otherwise teach its house style as everyone's.
            weight=bars_of_app[real.app] ** -0.5,
            navigation_known=real.bar.navigation_known,
        )


def written_examples() -> Iterator[Example]:
    for line in Path(__file__).with_name("written_pages.txt").read_text("utf-8").splitlines():
        if line and not line.startswith("#"):
            listed, bars = line.split("|")
            names = [name.strip() for name in listed.split(";")]
            wordings = [form.format(name) for name in names for form in _PHRASINGS]
            for bar in bars.split(","):
                structure = tuple(map(resolve, bar.split()))
                yield Example(structure, wordings, _WRITTEN_WEIGHT, names=names)


def library_examples(bars: Sequence[Bar], others_weight: float) -> list[Example]:
    """A team's bars, weighted to be heard beside all the others but not to drown them."""
    weight = min(_LIBRARY_BAR_WEIGHT, _LIBRARY_SHARE * others_weight / max(1, len(bars)))
    wordings = ([text.lower() for text in (bar.title, *describe(bar)) if text] for bar in bars)
    return [
        Example(bar.structure, worded or ["page"], weight, bar.navigation_known)
        for bar, worded in zip(bars, wordings, strict=True)
    ]
