from collections.abc import Iterator, MutableSequence
from contextlib import contextmanager

from grpc import StatusCode

from barsmith_services.calls import CallError


@contextmanager
def unless_unavailable(what_is_lost: str, left_out: MutableSequence[str]) -> Iterator[None]:
    """For a part of an answer that the rest is worth giving without."""
    try:
        yield
    except CallError as error:
        if error.code != StatusCode.UNAVAILABLE:
            raise
        left_out.append(f"{what_is_lost}: {error}.")
