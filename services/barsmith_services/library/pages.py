"""The embeddings of the library's pages, at a byte a dimension, kept until the library changes."""

import heapq
import threading

import numpy as np
from numpy.typing import NDArray

from barsmith.v1.bar_pb2 import RealBar
from barsmith_models.patterns.index import highest, similarities_to
from barsmith_models.text_encoder import Vector
from barsmith_services.library.database import Database, revision_of
from barsmith_services.library.store import Store

_Chunk = tuple[NDArray[np.int64], NDArray[np.int8]]
"""Bars' ids, and their pages."""


class OwnPages:
    def __init__(self, database: Database, store: Store) -> None:
        self._database, self._store = database, store
        self._as_of = ("", -1)
        self._chunks: list[_Chunk] = []
        self._lock = threading.Lock()

    def closest(self, page: Vector, model: str, limit: int) -> list[tuple[RealBar, float]]:
        candidates: list[tuple[float, int]] = []
        for ids, pages in self._current(model):
            scores = similarities_to(page, pages)
            rows = highest(scores, limit)
            candidates += zip(scores[rows].tolist(), ids[rows].tolist(), strict=True)
        best = heapq.nlargest(limit, candidates)
        found = self._store.by_id([bar_id for _, bar_id in best])
        return [(found[bar_id], score) for score, bar_id in best if bar_id in found]

    def _current(self, model: str) -> list[_Chunk]:
        with self._database.reading() as connection:
            as_of = model, revision_of(connection)
        with self._lock:
            if as_of != self._as_of:
                self._as_of, self._chunks = ("", -1), []  # so that two copies are never held
                for rows in self._store.pages(model):
                    ids, blobs = zip(*rows, strict=True)
                    pages = np.frombuffer(b"".join(blobs), np.int8).reshape(len(ids), -1)
                    self._chunks.append((np.array(ids), pages))
                self._as_of = as_of
            return self._chunks
