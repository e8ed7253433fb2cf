"""What every call has, however it arrives: a deadline, and a status if it fails."""

import time
from typing import Protocol

from google.protobuf.descriptor import ServiceDescriptor
from grpc import StatusCode

DEFAULT_SECONDS = 30
_NO_DEADLINE = 1e9  # grpcio reports a call without one as having centuries left


class CallError(Exception):
    def __init__(self, code: StatusCode, message: str) -> None:
        super().__init__(message)
        self.code = code


class BusyError(CallError):
    """The call may be sent again shortly, unlike one that is too large."""

    def __init__(self, message: str) -> None:
        super().__init__(StatusCode.RESOURCE_EXHAUSTED, message)


class Deadline:
    trace_headers: tuple[tuple[str, str], ...] = ()
    """The call's trace, if it has one. It goes wherever the deadline is passed on."""

    def __init__(self, seconds: float | None = None) -> None:
        if seconds is None or seconds > _NO_DEADLINE:
            seconds = DEFAULT_SECONDS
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
