"""Learns a tag from a user's own designs."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path

import numpy as np

from barsmith_models.errors import InvalidInputError
from barsmith_models.tags.background import load_background
from barsmith_models.tags.classifier import Classifier
from barsmith_models.tags.features import Observed
from barsmith_models.tags.fitting import FEWEST_EXAMPLES, Table, fit
from barsmith_models.tags.suggesting import Tagger


def teach(
    name: str,
    examples: Sequence[Observed],
    others: Sequence[Observed],
    tagger: Tagger,
    models: Path,
) -> Classifier:
    """`others` lack the tag. A sample of real screens and shots that ships joins them."""
    table = table_without(name, [*examples, *others], tagger) + load_background(models)
    has_tag = np.arange(len(table.has_view)) < len(examples)
    usable = table.has_view[has_tag].sum(0).max(initial=0)
    if usable < FEWEST_EXAMPLES:
        raise InvalidInputError(
            f"{name!r} needs at least {FEWEST_EXAMPLES} examples that have a picture, text or"
            f" other tags, and has {usable}"
        )
    rows = np.asarray(table.has_view[:, table.has_view[has_tag].any(0)].any(1))
    return fit(table[rows], has_tag[rows])


def table_without(name: str, designs: Sequence[Observed], tagger: Tagger) -> Table:
    """With the tag out of their tags, as it is when it is missing."""
    mentions = cache(lambda tag: tagger.vocabulary.mentions(tag, name))
    hidden = (replace(d, tags=[tag for tag in d.tags if not mentions(tag)]) for d in designs)
    return Table.of([tagger.features.views(tagger.named(design)) for design in hidden])
