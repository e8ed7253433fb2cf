"""Features of some real screens and shots: what a tag learned from a few examples is not."""

from pathlib import Path

import numpy as np
from scipy import sparse

from barsmith_models.tags.features import WIDTH
from barsmith_models.tags.fitting import Table

FILE_NAME = "tag_background.npz"


def save_background(table: Table, folder: Path) -> None:
    features = table.features
    np.savez_compressed(
        folder / FILE_NAME,
        values=features.data.astype(np.float16),
        columns=features.indices,
        starts=features.indptr,
        has_view=table.has_view,
    )


def load_background(folder: Path) -> Table:
    with np.load(folder / FILE_NAME) as stored:
        parts = stored["values"].astype(float), stored["columns"], stored["starts"]
        return Table(sparse.csr_array(parts, (len(parts[2]) - 1, WIDTH)), stored["has_view"])
