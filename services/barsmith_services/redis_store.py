"""Redis as a cache that may fail in any way without failing a call."""

import logging
import time
import zlib
from collections.abc import Callable

import redis
from redis.backoff import NoBackoff
from redis.retry import Retry

from barsmith_models.errors import InvalidInputError

_TIMEOUT_SECONDS = 0.1
_PAUSE_SECONDS = 3
_LIFETIME_SECONDS = 30 * 24 * 3600

_log = logging.getLogger(__name__)


class RedisStore:
    def __init__(self, url: str) -> None:
        try:
            self._redis = redis.Redis.from_url(
                url,
                socket_timeout=_TIMEOUT_SECONDS,
                socket_connect_timeout=_TIMEOUT_SECONDS,
                retry=Retry(NoBackoff(), retries=0),
            )
        except ValueError:  # its message may quote the password
            raise InvalidInputError("--redis-url must be like redis://HOST:6379") from None
        self._paused_until = 0.0

    def get(self, key: str) -> bytes | None:
        # GET would fail on a key of another type. To MGET that is a miss, so it gets replaced.
        match self._attempt(lambda: self._redis.mget([key])):
            case [bytes(stored)] if stored[:4] == _checksum(key, stored[4:]):
                return stored[4:]
        return None

    def set(self, key: str, value: bytes) -> None:
        sealed = _checksum(key, value) + value
        self._attempt(lambda: self._redis.set(key, sealed, ex=_LIFETIME_SECONDS))

    def _attempt(self, command: Callable[[], object]) -> object:
        if time.monotonic() < self._paused_until:
            return None
        try:
            return command()
        except Exception as error:  # a garbled reply raises more than RedisError
            # Pausing keeps a frozen Redis from costing every call a timeout.
            self._paused_until = time.monotonic() + _PAUSE_SECONDS
            _log.warning("Going without Redis for %d s: %s", _PAUSE_SECONDS, error)
            return None


def _checksum(key: str, value: bytes) -> bytes:
    return zlib.crc32(key.encode() + value).to_bytes(4)
