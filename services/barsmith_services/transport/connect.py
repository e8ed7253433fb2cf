"""A servicer over the Connect protocol, for browsers and curl."""

import asyncio
from contextlib import ExitStack
from dataclasses import dataclass
from typing import Any

from connectrpc.code import Code
from connectrpc.codec import Codec
from connectrpc.compat import google_protobuf_codecs
from connectrpc.errors import ConnectError
from connectrpc.method import IdempotencyLevel, MethodInfo, StreamType
from connectrpc.request import Headers, RequestContext
from connectrpc.server import ConnectASGIApplication, Endpoint
from google.protobuf.message import Message
from google.protobuf.message_factory import GetMessageClass

from barsmith_models import limits
from barsmith_services.calls import DEFAULT_SECONDS, BusyError, CallError, Deadline
from barsmith_services.transport.decoding import from_binary, from_json
from barsmith_services.transport.dispatcher import Decode, Dispatcher, Method, drop_request

_SMALL_BYTES = 65_536  # what the HTTP server takes in unasked
_DEFAULT_TIMEOUT = (b"connect-timeout-ms", b"%d" % (DEFAULT_SECONDS * 1000))

_Context = RequestContext[Any, Any]


class ConnectApplication(ConnectASGIApplication[Dispatcher]):
    def __init__(self, dispatcher: Dispatcher) -> None:
        self._path = f"/{dispatcher.service.full_name}"
        endpoints: dict[str, Any] = {
            path: _endpoint(dispatcher, method) for path, method in dispatcher.methods.items()
        }
        super().__init__(
            service=dispatcher,
            endpoints=lambda _: endpoints,
            interceptors=[_Entrance(dispatcher)],
            read_max_bytes=limits.REQUEST_BYTES,
            codecs=[_DecodedLater(codec) for codec in google_protobuf_codecs()],
        )

    @property
    def path(self) -> str:
        return self._path

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        # As a header, the deadline also ends an upload that has stalled.
        if _DEFAULT_TIMEOUT[0] not in dict(scope["headers"]):
            scope["headers"] = [*scope["headers"], _DEFAULT_TIMEOUT]
        await super().__call__(scope, receive, send)


@dataclass
class _Body:
    data: bytes
    decode: Decode


class _DecodedLater:
    """Leaves parsing to the call's thread. On the event loop it would hold up every other call."""

    def __init__(self, codec: Codec) -> None:
        self.name, self.encode = codec.name, codec.encode
        self._decode = from_binary if codec.name() == "proto" else from_json

    def decode(self, data: bytes | bytearray, message_class: type[Any]) -> Any:
        return _Body(bytes(data), self._decode)


def _endpoint(dispatcher: Dispatcher, method: Method) -> Endpoint[_Body, Message]:
    async def handle(body: _Body, context: _Context) -> Message:
        timeout = context.timeout_ms
        deadline = Deadline(None if timeout is None else timeout / 1000)
        caller = (context.client_address or "").rpartition(":")[0] or "unknown"
        headers = context.request_headers.items

        def answer() -> Message:
            return dispatcher.answer(method, body.data, body.decode, deadline, caller, headers)

        try:
            return await asyncio.wrap_future(method.lane.run_placed(answer))
        except CallError as error:
            raise _connect_error(error, context) from None
        finally:
            body.data = b""  # a call that was given up stays queued until a thread drops it

    info = MethodInfo(
        name=method.descriptor.name,
        service_name=dispatcher.service.full_name,
        input=_Body,
        output=GetMessageClass(method.descriptor.output_type),
        idempotency_level=IdempotencyLevel.UNKNOWN,
        stream_type=StreamType.UNARY,
    )
    return Endpoint.unary(info, handle)


class _Entrance:
    """Gives a call a place in its lane or refuses it, before its request is read."""

    def __init__(self, dispatcher: Dispatcher) -> None:
        self._dispatcher = dispatcher
        self._turns = {lane: asyncio.Semaphore(lane.threads) for lane in dispatcher.lanes}

    async def on_start(self, ctx: _Context) -> ExitStack:
        method = self._dispatcher.methods[f"/{ctx.method.service_name}/{ctx.method.name}"]
        lane, headers = method.lane, ctx.request_headers
        if error := self._dispatcher.refusal(headers.get("authorization"), method, lane):
            raise _connect_error(error, ctx)
        with ExitStack() as held:
            lane.calls.add(ctx)
            held.callback(lane.calls.discard, ctx)
            if _may_be_large(headers):
                await self._turns[lane].acquire()
                held.callback(self._turns[lane].release)
            return held.pop_all()

    async def on_end(self, token: ExitStack, ctx: _Context, error: Exception | None) -> None:
        token.close()
        if isinstance(error, ConnectError):  # any other is a fault, whose stack is wanted
            drop_request(error)


def _may_be_large(headers: Headers) -> bool:
    length = headers.get("content-length")
    is_packed = "content-encoding" in headers or "grpc-encoding" in headers
    return is_packed or length is None or int(length) > _SMALL_BYTES


def _connect_error(error: CallError, context: _Context) -> ConnectError:
    if isinstance(error, BusyError):
        context.response_headers["retry-after"] = "1"
    code = Code.__members__.get(error.code.name, Code.CANCELED)  # the one spelled apart
    return ConnectError(code, str(error))
