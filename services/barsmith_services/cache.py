"""Embeddings by model version and input: in this process, and in Redis when there is one."""

import hashlib
import threading
from collections.abc import Callable
from typing import TYPE_CHECKING

from cachetools import LRUCache

from barsmith_models.text_encoder import Vector

if TYPE_CHECKING:
    from barsmith_services.redis_store import RedisStore

_LOCAL_ENTRIES = 8192  # 13 MB of page embeddings


class EmbeddingCache:
    def __init__(self, shared: "RedisStore | None" = None) -> None:
        self._shared = shared
        self._local: LRUCache[str, bytes] = LRUCache(_LOCAL_ENTRIES)
        self._lock = threading.Lock()

    def get(self, model_version: str, text: str, embed: Callable[[], Vector]) -> bytes:
        # Hashed, so that what users typed is not on show in Redis.
        key = f"barsmith:{model_version}:{hashlib.sha256(text.encode()).hexdigest()}"
        with self._lock:
            values = self._local.get(key)
        if values is None:
            values = self._shared.get(key) if self._shared else None
            if values is None:
                values = embed().astype("<f4").tobytes()
                if self._shared:
                    self._shared.set(key, values)
            with self._lock:
                self._local[key] = values
        return values
