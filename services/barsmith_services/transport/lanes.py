"""Keeps slow calls from holding up quick ones, and bounds how many of each a process takes."""

import os
import sys
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial
from typing import ParamSpec, TypeVar

from google.protobuf.descriptor import Descriptor, MethodDescriptor
from google.protobuf.message import Message

_Arguments = ParamSpec("_Arguments")
_Result = TypeVar("_Result")

# A request is read only once it has a thread, so the threads bound memory and the places do not.
QUICK_THREADS, QUICK_PLACES = 8, 256
SLOW_THREADS, SLOW_PLACES = 4, 64
QUICK_THREADS_FOR_FILES = 4
"""A quick method can be given a file, such as a bar to read. That shows only in its request."""
LARGE_BYTES, LARGE_AT_ONCE = 8_000_000, 2
"""A request is copied about six times on its way through a gateway."""

_FILE_FIELDS = {"file", "image", "images", "screenshot"}
_SLOW_WITHOUT_FILES = {
    "AddDesign",
    "CompareBars",
    "ListDesigns",
    "ListPatterns",
    "RemoveDesigns",
    "CorrectTag",
    "FindDesigns",
    "ForgetTags",
    "ImportTagFact",
    "JudgeTag",
    "ListTagFacts",
    "ListTags",
    "MineTags",
    "TeachTag",
}


class Lane(ThreadPoolExecutor):
    def __init__(self, name: str, threads: int, places: int, yields: bool = False) -> None:
        """A lane that `yields` leaves the processor to the others, where threads can do so."""
        # Elsewhere than on Linux, niceness is the whole process's.
        is_nice = yields and sys.platform == "linux"
        super().__init__(threads, name, partial(os.nice, 5) if is_nice else None)
        self.name, self.threads, self._places = name, threads, places
        self.calls: set[object] = set()
        """Those that run or wait. A set's changes are atomic, which spares each call a lock."""

    @property
    def is_full(self) -> bool:
        return len(self.calls) >= self._places

    def submit(
        self,
        work: Callable[_Arguments, _Result],
        /,
        *args: _Arguments.args,
        **kwargs: _Arguments.kwargs,
    ) -> Future[_Result]:
        """Run work that holds a place until it is done."""
        future = super().submit(work, *args, **kwargs)
        self.calls.add(future)
        future.add_done_callback(self.calls.discard)
        return future

    def run_placed(self, work: Callable[[], _Result]) -> Future[_Result]:
        """Run work for a call that is in `calls` already."""
        return super().submit(work)


def is_slow(method: MethodDescriptor) -> bool:
    takes_files = not _FILE_FIELDS.isdisjoint(method.input_type.fields_by_name)
    return takes_files or method.name in _SLOW_WITHOUT_FILES


def inner_files(request: Descriptor) -> list[tuple[str, str]]:
    """Where a part of the request may hold a file, such as `("bar", "file")`."""
    return [
        (part.name, name)
        for part in request.fields
        if part.message_type and not part.is_repeated
        for name in _FILE_FIELDS.intersection(part.message_type.fields_by_name)
    ]


def has_file(request: Message, places: list[tuple[str, str]]) -> bool:
    for part, name in places:
        value = getattr(getattr(request, part), name)
        if value.ListFields() if isinstance(value, Message) else value:
            return True
    return False
