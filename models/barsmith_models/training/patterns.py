"""Clusters the corpus and writes its index."""

from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np
from sklearn.cluster import KMeans

from barsmith_models.bars.bar import structure_of
from barsmith_models.errors import InvalidInputError
from barsmith_models.patterns.corpus import RealBar, save_corpus
from barsmith_models.patterns.index import FILE_NAME, NO_PATTERN, PAGE_SCALE, rows_by_structure
from barsmith_models.patterns.naming import name_clusters
from barsmith_models.sequences.model import SequenceModel
from barsmith_models.text_encoder import Vector


def build_index(
    bars: Sequence[RealBar], pages: Mapping[str, Vector], folder: Path, clusters: int, seed: int
) -> None:
    model = SequenceModel(folder)
    embeddings = {structure: model.embed(structure) for structure in rows_by_structure(bars)}

    # Bars that may lack their navigation icon stay out: they would make a pattern of that gap.
    whole = [real for real in bars if real.navigation_known]
    rows = rows_by_structure(whole)
    if len(rows) < clusters:
        raise InvalidInputError(f"{len(rows)} distinct bars cannot form {clusters} patterns")
    app_counts = {s: len({whole[row].app for row in members}) for s, members in rows.items()}
    labels = KMeans(clusters, n_init=20, random_state=seed).fit_predict(
        [embeddings[structure] for structure in rows], sample_weight=list(app_counts.values())
    )
    sizes = np.bincount(labels, [len(members) for members in rows.values()])
    by_size = np.argsort(np.argsort(-sizes, kind="stable"))
    pattern_of = dict(zip(rows, by_size[labels], strict=True))
    names = name_clusters(
        [{s: app_counts[s] for s in rows if pattern_of[s] == number} for number in range(clusters)]
    )

    descriptions, page_of_row = np.unique([real.description for real in bars], return_inverse=True)
    scaled_pages = np.stack([pages[text] for text in descriptions]) * PAGE_SCALE
    save_corpus(bars, folder)
    np.savez_compressed(
        folder / FILE_NAME,
        sequence_version=model.version,
        embeddings=np.stack(list(embeddings.values())),
        pages=scaled_pages.round().clip(-127, 127).astype(np.int8),
        page_of_row=page_of_row,
        pattern_of_row=[
            pattern_of[structure_of(real.bar)] if real.navigation_known else NO_PATTERN
            for real in bars
        ],
        pattern_names=names,
    )
