"""The library as something to search. It keeps only the distinct structures in memory."""

import heapq
import threading
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from barsmith.v1.bar_pb2 import RealBar
from barsmith_models.bars.bar import Structure
from barsmith_models.patterns.index import PAGE_SCALE, nearest
from barsmith_models.sequences.model import SequenceModel
from barsmith_models.text_encoder import Vector

if TYPE_CHECKING:
    from barsmith_services.library.store import Store

FILE_NAME = "library.sqlite3"


@dataclass(frozen=True)
class Snapshot:
    revision: int = -1
    counts: dict[Structure, tuple[int, int]] = field(default_factory=dict)
    """How many bars and apps have each structure."""
    embeddings: dict[Structure, Vector] = field(default_factory=dict)

    @cached_property
    def _matrix(self) -> tuple[list[Structure], Vector]:
        return list(self.embeddings), np.array(list(self.embeddings.values()))

    def nearest(self, query: Vector, limit: int) -> dict[Structure, float]:
        return nearest(*self._matrix, query, limit) if self.embeddings else {}


class Library:
    def __init__(self, data_dir: Path, models: Path) -> None:
        self._path = data_dir / FILE_NAME
        self._models = models
        self._store: Store | None = None
        self._snapshot = Snapshot()
        self._lock = threading.RLock()

    @property
    def exists(self) -> bool:
        """Until something is imported there is no file, and no call pays for opening one."""
        return bool(self._store) or self._path.exists()

    @property
    def store(self) -> "Store":
        with self._lock:
            if not self._store:
                from barsmith_services.library.store import Store  # slow to import

                self._store = Store(self._path)
            return self._store

    def snapshot(self) -> Snapshot:
        """As of now, whichever process wrote last."""
        if not self.exists:
            return self._snapshot
        revision = self.store.revision()
        with self._lock:
            if revision != self._snapshot.revision:
                counts, known = self.store.structures(), self._snapshot.embeddings
                # Not stored, so that a library fits whichever sequence model is in use.
                embeddings = {s: known[s] if s in known else self._model.embed(s) for s in counts}
                self._snapshot = Snapshot(revision, counts, embeddings)
            return self._snapshot

    def closest_pages(self, page: Vector, model: str, limit: int) -> list[tuple[RealBar, float]]:
        if not self.exists:
            return []
        best: list[tuple[float, int]] = []
        for rows in self.store.pages(model):
            ids, blobs = zip(*rows, strict=True)
            pages = np.frombuffer(b"".join(blobs), np.int8).reshape(len(ids), -1)
            scores = pages @ (page / PAGE_SCALE)
            best = heapq.nlargest(
                limit, best + [(float(scores[i]), ids[i]) for i in scores.argsort()[-limit:]]
            )
        found = self.store.by_id([bar_id for _, bar_id in best])
        return [(found[bar_id], score) for score, bar_id in best if bar_id in found]

    @cached_property
    def _model(self) -> SequenceModel:
        return SequenceModel(self._models)
