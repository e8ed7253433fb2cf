"""What the sequence model learns from: a bar, and all that a caller might say of its page."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from barsmith_models.bars.bar import Bar
from barsmith_models.bars.description import describe, first_words
from barsmith_models.bars.vocabulary import END, VOCABULARY, resolve
from barsmith_models.patterns.corpus import RealBar
from barsmith_models.sequences.tokens import Tokens

TOKENS = Tokens((END, *VOCABULARY))

_APP_DAMPING = 0.25
_WRITTEN_WEIGHT = 0.7
_LIBRARY_BAR_WEIGHT = 20
_LIBRARY_SHARE = 1.0  # of the weight of everything else
_PHRASINGS = ("{}", "{} screen", "a page for {}", "the {} page of a mobile app")


@dataclass(frozen=True)
class Example:
    bar: Bar
    wordings: Sequence[str]
    """Of the page's subject, the fullest first."""
    weight: float = 1
    app: str = ""
    background: str = ""
    others: Sequence[Bar] = ()
    """The bars of the app's other pages."""
    names: Sequence[str] = ()
    """Of a written page: its wordings before they were phrased."""


def real_examples(bars: Sequence[RealBar], page_words: Mapping[str, str]) -> Iterator[Example]:
    of_app = defaultdict(list)
    for real in bars:
        of_app[real.app].append(real)
    for real in bars:
        title = real.bar.title.lower()
        named = ", ".join(filter(None, (title, real.page)))
        wordings = [real.description] * 4 + [named, named, title or real.page]
        yield Example(
            real.bar,
            wordings,
            # One large app would otherwise teach its house style as everyone's.
            weight=len(of_app[real.app]) ** -_APP_DAMPING,
            app=real.app,
            background=first_words(page_words.get(real.source, "")).lower(),
            others=[other.bar for other in of_app[real.app] if not _same_page(real, other)],
        )


def _same_page(one: RealBar, other: RealBar) -> bool:
    """Whether the two might be states of one page, so that one would give the other away."""
    same_file = one.source.partition("#")[0] == other.source.partition("#")[0]
    same_title = one.bar.title.lower() == other.bar.title.lower()
    return same_file or (same_title and bool(one.bar.title or one.page == other.page))


def written_examples() -> Iterator[Example]:
    for line in Path(__file__).with_name("written_pages.txt").read_text("utf-8").splitlines():
        if line and not line.startswith("#"):
            listed, bars = line.split("|")
            names = [name.strip() for name in listed.split(";")]
            wordings = [form.format(name) for name in names for form in _PHRASINGS]
            for bar in bars.split(","):
                yield Example(
                    Bar.of(map(resolve, bar.split())), wordings, _WRITTEN_WEIGHT, names=names
                )


def library_examples(bars: Sequence[Bar], others_weight: float) -> Iterator[Example]:
    """A team's bars, weighted to be heard beside all the others but not to drown them."""
    weight = min(_LIBRARY_BAR_WEIGHT, _LIBRARY_SHARE * others_weight / max(1, len(bars)))
    for bar in bars:
        subject, background = describe(bar)
        wordings = [subject.lower(), bar.title.lower()]
        yield Example(bar, wordings, weight, "library", background.lower())


def texts_of(examples: Iterable[Example]) -> set[str]:
    return {text for example in examples for text in (*example.wordings, example.background)}
