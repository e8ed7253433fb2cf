"""What every call has, however it arrives: a deadline, and a status if it fails."""

import logging
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Protocol

from google.protobuf.descriptor import ServiceDescriptor
from grpc import StatusCode

from barsmith_models.errors import InvalidInputError

_DEFAULT_SECONDS = 30
_NO_DEADLINE = 1e9  # grpcio reports a call without one as having centuries left

_log = logging.getLogger(__name__)


class CallError(Exception):
    def __init__(self, code: StatusCode, message: str) -> None:
        super().__init__(message)
        self.code = code


class Deadline:
    def __init__(self, seconds: float | None = None) -> None:
        if seconds is None or seconds > _NO_DEADLINE:
            seconds = _DEFAULT_SECONDS
        self._end = time.monotonic() + seconds

    def remaining(self) -> float:
        """Seconds left; ends the call if there are none."""
        seconds = self._end - time.monotonic()
        if seconds <= 0:
            raise CallError(StatusCode.DEADLINE_EXCEEDED, "the call's deadline has passed")
        return seconds


class Servicer(Protocol):
    """Has a method `Name(request, deadline) -> reply` for each RPC of its descriptor."""

    DESCRIPTOR: ServiceDescriptor


@contextmanager
def failures_as_statuses() -> Iterator[None]:
    try:
        yield
    except CallError:
        raise
    except InvalidInputError as error:
        raise CallError(StatusCode.INVALID_ARGUMENT, str(error)) from None
    except Exception:
        _log.exception("A call failed")
        raise CallError(StatusCode.INTERNAL, "internal error: see the server's log") from None
