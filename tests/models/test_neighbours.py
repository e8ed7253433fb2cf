import random

import numpy as np
import pytest

from barsmith_models.bars.vocabulary import ICONS
from barsmith_models.onnx_model import SHIPPED
from barsmith_models.patterns.neighbours import Neighbours
from barsmith_models.sequences.model import SequenceModel


def test_search_is_exact_while_thousands_of_structures_come_and_go():
    rng, model = random.Random(0), SequenceModel(SHIPPED)
    neighbours, held = Neighbours(model), {}

    def drawn():
        return ("title", *rng.sample(ICONS, rng.randint(1, 4)))

    for added, share_removed in [(50, 0), (9000, 0), (800, 0.1), (0, 0.9), (5, 0), (0, 1)]:
        new = [drawn() for _ in range(added)]
        neighbours.add(set(new))
        held |= {structure: model.embed(structure) for structure in new}
        for structure in rng.sample(sorted(held), round(share_removed * len(held))):
            neighbours.discard(structure)
            del held[structure]
        vectors = np.reshape(list(held.values()), (-1, 64))
        for query in map(model.embed, (drawn() for _ in range(20))):
            found = neighbours.nearest(query, 10)
            assert held.keys() >= found.keys()
            best = sorted(vectors @ query, reverse=True)[:10]
            assert [held[structure] @ query for structure in found] == pytest.approx(best, abs=1e-5)
