"""How often suggestions and skeletons are what a real app has."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple

from barsmith_models.bars.bar import Bar, Structure
from barsmith_models.bars.grammar import actions_of
from barsmith_models.bars.vocabulary import ICONS
from barsmith_models.sequences.generation import generate
from barsmith_models.sequences.habits import steps_of
from barsmith_models.sequences.model import Predictor, SequenceModel
from barsmith_models.text_encoder import Vector
from barsmith_models.training.examples import Example

NEXT_ACTION = "Next action in the top 3"
NEXT_TOKEN = "Next token right"
SKELETON = "Bar with an action among 5 skeletons"
PLAIN = "Plain bar gets a plain first skeleton"
HEADLINES = (NEXT_ACTION, NEXT_TOKEN, SKELETON, PLAIN)

_ICONS = frozenset(ICONS)
_EVERYWHERE = {"more", "search"}
_SKELETONS = 5
_EVERY_SKELETON = 10_000


class Context(NamedTuple):
    """What a model is told beside the page's title, kind and category."""

    words: bool = False
    other_bars: bool = False


CONTEXTS = {
    "Title": Context(),
    "Title, page's words": Context(words=True),
    "Title, other bars": Context(other_bars=True),
    "All three": Context(words=True, other_bars=True),
}

Adviser = Callable[[Example], tuple[Predictor, Sequence[Structure]]]
"""A model's predictor for an example's page, and its skeletons for that page."""


def on_pages(model: SequenceModel, vectors: Mapping[str, Vector], context: Context) -> Adviser:
    def advise(example: Example) -> tuple[Predictor, Sequence[Structure]]:
        predictor = model.on_page(
            vectors[example.wordings[0]],
            vectors[example.background if context.words else ""],
            example.others if context.other_bars else (),
        )
        return predictor, [s.bar.structure for s in generate(predictor, Bar(), _SKELETONS)]

    return advise


def told_to_act(predictor: Predictor) -> Adviser:
    """For a model that reads no page: its likeliest bars that have an action."""
    every = [skeleton.bar.structure for skeleton in generate(predictor, Bar(), _EVERY_SKELETON)]
    skeletons = [structure for structure in every if actions_of(structure)][:_SKELETONS]
    return lambda _: (predictor, skeletons)


def hits(adviser: Adviser, example: Example, source: str = "") -> Iterator[tuple[str, bool]]:
    """Each figure that the example counts towards, and whether the model got it right."""
    predictor, skeletons = adviser(example)
    structure = example.bar.structure
    for prefix, token in steps_of(structure, navigation_known=True):
        ranked = [suggestion for suggestion, _ in predictor.complete(prefix)]
        yield NEXT_TOKEN, ranked[0] == token
        yield f"{NEXT_TOKEN}, bars of {length_class(structure)}", ranked[0] == token
        if prefix and token in _ICONS:
            hit = token in [suggestion for suggestion in ranked if suggestion in _ICONS][:3]
            yield NEXT_ACTION, hit
            if source:
                yield f"{NEXT_ACTION}, {source}", hit
            if token not in _EVERYWHERE:
                yield f"{NEXT_ACTION}, without `more` and `search`", hit
    if actions_of(structure):
        yield SKELETON, structure in skeletons
        if source:
            yield f"{SKELETON}, {source}", structure in skeletons
    else:
        yield PLAIN, not actions_of(skeletons[0])


def length_class(structure: Structure) -> str:
    return str(len(structure)) if len(structure) < 7 else "7 or more"
