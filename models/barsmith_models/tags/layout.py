"""Places the commonest linked tags on a map."""

from collections.abc import Sequence

import networkx
import numpy as np

from barsmith_models.tags.vocabulary import Rule

_SHOWN = 60
_RULES_EACH = 2


def lay_out(
    names: Sequence[str], rules: Sequence[Rule]
) -> tuple[dict[str, tuple[float, float]], list[Rule]]:
    """Each tag's place, from 0 to 1, and its strongest rules. `names` come commonest first."""
    linked = {name for rule in rules for name in (rule.given, rule.implied)}
    shown = [name for name in names if name in linked][:_SHOWN]
    among = [rule for rule in rules if rule.given in shown and rule.implied in shown]
    among.sort(key=lambda rule: -rule.confidence)
    kept = [r for name in shown for r in [r for r in among if r.given == name][:_RULES_EACH]]
    if not kept:
        return {}, []
    graph = networkx.Graph((rule.given, rule.implied) for rule in kept)
    places = np.array(list(networkx.kamada_kawai_layout(graph).values()))
    # Ranks spread the tags evenly, which leaves room for their names.
    ranks = places.argsort(0).argsort(0) / (len(places) - 1)
    return {name: (float(x), float(y)) for name, (x, y) in zip(graph, ranks, strict=True)}, kept
