"""Clusters the corpus and writes its index."""

from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np

from barsmith_models.errors import InvalidInputError
from barsmith_models.patterns.clustering import cluster
from barsmith_models.patterns.corpus import RealBar, save_corpus
from barsmith_models.patterns.index import FILE_NAME, NO_PATTERN, pack_page, rows_by_structure
from barsmith_models.sequences.model import SequenceModel
from barsmith_models.text_encoder import Vector


def build_index(
    bars: Sequence[RealBar], pages: Mapping[str, Vector], folder: Path, clusters: int, seed: int
) -> None:
    model = SequenceModel(folder)
    embeddings = {structure: model.embed(structure) for structure in rows_by_structure(bars)}

    # Bars that may lack their navigation icon stay out: they would make a pattern of that gap.
    whole = [real for real in bars if real.bar.navigation_known]
    rows = rows_by_structure(whole)
    if not rows:
        raise InvalidInputError("the data holds no bars")
    app_counts = {s: len({whole[row].app for row in members}) for s, members in rows.items()}
    found = cluster(app_counts, embeddings, "kmeans", clusters, seed)
    found.sort(key=lambda group: -sum(len(rows[structure]) for structure in group.structures))
    pattern_of = {s: number for number, group in enumerate(found) for s in group.structures}

    descriptions, page_of_row = np.unique([real.description for real in bars], return_inverse=True)
    save_corpus(bars, folder)
    np.savez(  # inflating it would take a twentieth of a one-shot command's time
        folder / FILE_NAME,
        sequence_version=model.version,
        embeddings=np.stack(list(embeddings.values())),
        pages=np.stack([pack_page(pages[text]) for text in descriptions]),
        page_of_row=page_of_row,
        pattern_of_row=[
            pattern_of[real.bar.structure] if real.bar.navigation_known else NO_PATTERN
            for real in bars
        ],
        pattern_names=[group.name for group in found],
    )
