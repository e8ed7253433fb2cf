"""The library as something to search."""

import threading
from collections.abc import Iterable
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from cachetools import LRUCache

from barsmith.v1.bar_pb2 import RealBar
from barsmith_models.bars.bar import Structure
from barsmith_models.patterns.neighbours import Neighbours
from barsmith_models.sequences.model import SequenceModel
from barsmith_models.text_encoder import Vector

if TYPE_CHECKING:  # SQLAlchemy is slow to import, and many users have no library
    from barsmith_services.library.database import Database
    from barsmith_services.library.pages import OwnPages
    from barsmith_services.library.store import Store
    from barsmith_services.library.tag_store import TagStore

FILE_NAME = "library.sqlite3"
_CACHED_EXAMPLES = 2048


class Use(NamedTuple):
    bar_count: int
    app_count: int


class Library:
    def __init__(self, location: Path | str, models: Path) -> None:
        """`location` is a SQLite file, or the URL of a PostgreSQL database."""
        self._location = location
        self._models = models
        self._database: Database | None = None
        self._revision = -1
        self._uses: dict[Structure, Use] = {}
        self._examples: LRUCache[Structure, list[RealBar]] = LRUCache(_CACHED_EXAMPLES)
        self._lock = threading.RLock()

    @property
    def exists(self) -> bool:
        """Until something is stored there is no file, and no call pays for opening one."""
        return bool(self._database) or isinstance(self._location, str) or self._location.exists()

    @property
    def database(self) -> "Database":
        if not self._database:
            from barsmith_services.library.database import Database

            with self._lock:
                self._database = self._database or Database(self._location)
        return self._database

    @cached_property
    def store(self) -> "Store":
        from barsmith_services.library.store import Store

        return Store(self.database)

    @cached_property
    def tags(self) -> "TagStore":
        from barsmith_services.library.tag_store import TagStore

        return TagStore(self.database)

    def nearest(self, query: Vector, limit: int) -> dict[Structure, float]:
        """The closest structures, with their cosine similarity."""
        if not self._catch_up():
            return {}
        with self._lock:
            return self._neighbours.nearest(query, limit)

    def use_of(self, structure: Structure) -> Use | None:
        return self._uses.get(structure)

    def uses(self) -> dict[Structure, Use]:
        self._catch_up()
        with self._lock:
            return dict(self._uses)

    def embeddings(self, structures: Iterable[Structure]) -> dict[Structure, Vector]:
        """Of those that the library has."""
        self._catch_up()
        with self._lock:
            return {s: self._neighbours[s] for s in structures if s in self._uses}

    def newest(self, structures: Iterable[Structure]) -> dict[Structure, list[RealBar]]:
        """Examples of those that the library has."""
        with self._lock:
            known = {s: self._examples.get(s, []) for s in structures if s in self._uses}
            if lacking := [structure for structure, bars in known.items() if not bars]:
                known |= self.store.newest(lacking)
                self._examples.update(known)
            return known

    def closest_pages(self, page: Vector, model: str, limit: int) -> list[tuple[RealBar, float]]:
        return self._pages.closest(page, model, limit) if self.exists else []

    def _catch_up(self) -> bool:
        """With whichever process wrote last. Returns whether there are any bars."""
        if not self.exists:
            return False
        from barsmith_services.library.structures import changed_since

        revision, counts = changed_since(self.database, self._revision)
        with self._lock:
            if revision > self._revision:
                # Not stored, so that a library fits whichever sequence model is in use.
                self._neighbours.add([s for s, (bars, _) in counts.items() if bars])
                for structure, (bars, apps) in counts.items():
                    self._examples.pop(structure, None)
                    self._uses[structure] = Use(bars, apps)
                    if not bars:
                        del self._uses[structure]
                        self._neighbours.discard(structure)
                self._revision = revision
            return bool(self._uses)

    @cached_property
    def _pages(self) -> "OwnPages":
        from barsmith_services.library.pages import OwnPages

        return OwnPages(self.database, self.store)

    @cached_property
    def _neighbours(self) -> Neighbours:
        return Neighbours(SequenceModel(self._models))
