"""What happens to every call between its transport and its servicer."""

import logging
import threading
import traceback
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, ExitStack, contextmanager
from dataclasses import dataclass
from typing import Any

from google.protobuf.descriptor import MethodDescriptor
from google.protobuf.message import Message
from google.protobuf.message_factory import GetMessageClass
from grpc import StatusCode
from token_bucket import Limiter, MemoryStorage

from barsmith_models.errors import InvalidInputError
from barsmith_services import access
from barsmith_services.calls import BusyError, CallError, Deadline, Servicer
from barsmith_services.transport import lanes

_BURST_SECONDS = 10
_OVERLOADED = "the server is overloaded: try again shortly"

_log = logging.getLogger(__name__)


@dataclass
class Call:
    """What a watcher learns of a call. None of it comes from the request's content."""

    method: str
    headers: Mapping[str, str]
    deadline: Deadline
    code: StatusCode = StatusCode.OK
    """Final once the watcher's block ends."""


Watcher = Callable[[Call], AbstractContextManager[object]]
Decode = Callable[[bytes, type[Message]], Message]


class Method:
    def __init__(self, descriptor: MethodDescriptor, servicer: Servicer, lane: lanes.Lane) -> None:
        self.descriptor, self.lane = descriptor, lane
        self.name = f"{descriptor.containing_service.full_name}/{descriptor.name}"
        self.request_type: type[Message] = GetMessageClass(descriptor.input_type)
        self.answer: Callable[[Message, Deadline], Message] = getattr(servicer, descriptor.name)
        self.is_slow = lanes.is_slow(descriptor)
        self.inner_files = [] if self.is_slow else lanes.inner_files(descriptor.input_type)


class Dispatcher:
    """A transport asks for a `refusal` before it reads a request, and then has it `answer`ed.

    `rate_limit` is in calls a second from one address, and 0 sets none.
    """

    def __init__(
        self, servicer: Servicer, token: str, rate_limit: int = 0, watchers: Sequence[Watcher] = ()
    ) -> None:
        self.service = servicer.DESCRIPTOR
        quick = lanes.Lane("quick", lanes.QUICK_THREADS, lanes.QUICK_PLACES)
        slow = lanes.Lane("slow", lanes.SLOW_THREADS, lanes.SLOW_PLACES, yields=True)
        self.lanes = (quick, slow)
        methods = [
            Method(m, servicer, slow if lanes.is_slow(m) else quick) for m in self.service.methods
        ]
        self.methods = {f"/{method.name}": method for method in methods}
        """By path, which gRPC and HTTP spell alike."""
        self._token, self._rate_limit, self._watchers = token, rate_limit, watchers
        self._rates = rate_limit and Limiter(
            rate_limit, rate_limit * _BURST_SECONDS, MemoryStorage()
        )
        self._threads_for_files = threading.Semaphore(lanes.QUICK_THREADS_FOR_FILES)
        self._large_turns = threading.Semaphore(lanes.LARGE_AT_ONCE)

    def refusal(
        self, authorization: str | None, method: Method | None, lane: lanes.Lane
    ) -> CallError | None:
        """`method` is None for a path that the servicer does not have."""
        if not access.is_authorised(authorization, self._token):
            error = CallError(StatusCode.UNAUTHENTICATED, access.REFUSAL)
        elif lane.is_full:
            error = BusyError(_OVERLOADED)
        else:
            return None
        with self._watched(Call(method.name if method else "other", {}, Deadline(), error.code)):
            return error

    def answer(
        self,
        method: Method,
        data: bytes,
        decode: Decode,
        deadline: Deadline,
        caller: str,
        headers: Callable[[], Iterable[Any]],
    ) -> Message:
        """Runs on a thread of the method's lane, and raises only `CallError`."""
        if not self._watchers:
            return self._answer(method, data, decode, deadline, caller)
        with self._watched(Call(method.name, dict(headers()), deadline)):
            return self._answer(method, data, decode, deadline, caller)

    def _answer(
        self, method: Method, data: bytes, decode: Decode, deadline: Deadline, caller: str
    ) -> Message:
        if self._rates and not self._rates.consume(caller):
            raise BusyError(f"too many calls: the limit is {self._rate_limit:,} a second")
        try:
            if len(data) <= lanes.LARGE_BYTES:
                return self._run(method, decode(data, method.request_type), deadline)
            with _one_of(self._large_turns, patience=deadline.remaining() if method.is_slow else 0):
                return self._run(method, decode(data, method.request_type), deadline)
        except CallError:
            raise
        except InvalidInputError as error:
            raise CallError(StatusCode.INVALID_ARGUMENT, str(error)) from None
        except Exception as error:
            # An exception's own message often quotes its input, which is somebody's design.
            stack = "".join(traceback.format_tb(error.__traceback__)).rstrip()
            _log.error("%s failed with %s\n%s", method.name, type(error).__name__, stack)
            raise CallError(StatusCode.INTERNAL, "internal error: see the server's log") from None

    def _run(self, method: Method, request: Message, deadline: Deadline) -> Message:
        if not lanes.has_file(request, method.inner_files):
            return method.answer(request, deadline)
        with _one_of(self._threads_for_files, patience=0):
            return method.answer(request, deadline)

    @contextmanager
    def _watched(self, call: Call) -> Iterator[None]:
        with ExitStack() as watching:
            for watcher in self._watchers:
                watching.enter_context(watcher(call))
            try:
                yield
                return
            except CallError as error:
                call.code, failure = error.code, error
        raise failure  # out here, so that no watcher sees its message


def drop_request(error: BaseException | None) -> None:
    """A failure's frames hold its request, often in a cycle that is collected only much later."""
    while error:
        cause = error.__context__
        error.__traceback__ = error.__context__ = None
        error = cause


@contextmanager
def _one_of(turns: threading.Semaphore, patience: float) -> Iterator[None]:
    if not turns.acquire(timeout=patience):
        raise BusyError(_OVERLOADED)
    try:
        yield
    finally:
        turns.release()
