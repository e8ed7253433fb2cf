"""Where the bars of one design disagree with each other."""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations

from barsmith_models.bars.bar import Bar, Variant
from barsmith_models.bars.grammar import actions_of, navigation_of
from barsmith_models.bars.vocabulary import VOCABULARY, label

_SAME_PLACE = 3  # dp


@dataclass(frozen=True)
class Disagreement:
    topic: str
    choices: list[tuple[str, list[int]]]
    """Each way of doing it, and the positions of the bars that do; the commonest first."""


def disagreements(bars: Sequence[Bar]) -> list[Disagreement]:
    choices: dict[str, dict[Hashable, list[int]]] = defaultdict(lambda: defaultdict(list))
    for position, bar in enumerate(bars):
        for topic, choice in dict(_choices(bar)).items():
            choices[topic][_joined(choice, choices[topic])].append(position)
    return [
        Disagreement(
            topic, sorted(((_said(c), made) for c, made in ways.items()), key=lambda w: -len(w[1]))
        )
        for topic, ways in choices.items()
        if len(ways) > 1
    ]


def _choices(bar: Bar) -> Iterator[tuple[str, str | float]]:
    if bar.style.background:
        yield "Background", bar.style.background
    if "title" in bar.structure and bar.style.variant in {Variant.SMALL, Variant.CENTERED}:
        yield (
            "Title alignment",
            "centred" if bar.style.variant is Variant.CENTERED else "at the start",
        )
    if navigation_of(bar.structure) and (box := bar.elements[0].box):
        yield "Navigation icon, from the left", box.centre_x / bar.pixels_per_dp
        yield "Navigation icon, from the top", box.centre_y / bar.pixels_per_dp
    actions = [token for token in actions_of(bar.structure) if token not in {"other", "button"}]
    for token in actions:
        yield f"Icon for {label(VOCABULARY[token].action)}", label(token)
    for pair in combinations(dict.fromkeys(actions), 2):
        yield "Order of {} and {}".format(*sorted(map(label, pair))), f"{label(pair[0])} first"


def _joined(choice: str | float, known: dict[Hashable, list[int]]) -> Hashable:
    """Places a hair apart are one choice."""
    if isinstance(choice, str):
        return choice
    near = (k for k in known if isinstance(k, int | float) and abs(k - choice) <= _SAME_PLACE)
    return next(near, choice)


def _said(choice: Hashable) -> str:
    return f"{choice:.0f} dp" if isinstance(choice, int | float) else str(choice)
