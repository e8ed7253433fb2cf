"""Stand-ins for servicers that run in other processes."""

from collections.abc import Callable
from pathlib import Path
from types import SimpleNamespace
from typing import TypeVar, cast

import grpc
from google.protobuf.descriptor import MethodDescriptor
from google.protobuf.message import Message
from google.protobuf.message_factory import GetMessageClass

from barsmith.channel import is_untrusted, open_channel, pushback_seconds
from barsmith_services.calls import BusyError, CallError, Deadline, Servicer

_Servicer = TypeVar("_Servicer", bound=Servicer)
_OPTIONS = [
    ("grpc.enable_http_proxy", 0),
    # A frozen service keeps its connections open, so only an unanswered ping shows it up.
    ("grpc.keepalive_time_ms", 1000),
    ("grpc.keepalive_timeout_ms", 2000),
    ("grpc.http2.ping_timeout_ms", 2000),
    ("grpc.keepalive_permit_without_calls", 1),
    ("grpc.http2.max_pings_without_data", 0),
    ("grpc.min_reconnect_backoff_ms", 2000),  # despite its name, the time allowed to connect
]


def remote(
    kind: type[_Servicer], address: str, token: str, tls_ca: Path | None = None
) -> _Servicer:
    """An object with the servicer's methods, so the gateway need not know where it runs."""
    channel = open_channel(address, kind.DESCRIPTOR, tls_ca, _OPTIONS)
    methods = {method.name: _caller(channel, method, token) for method in kind.DESCRIPTOR.methods}
    return cast(_Servicer, SimpleNamespace(**methods))


def _caller(
    channel: grpc.Channel, method: MethodDescriptor, token: str
) -> Callable[[Message, Deadline], Message]:
    service = method.containing_service
    stub: grpc.UnaryUnaryMultiCallable[bytes, Message] = channel.unary_unary(
        f"/{service.full_name}/{method.name}",
        response_deserializer=GetMessageClass(method.output_type).FromString,
    )
    authorization = ("authorization", f"Bearer {token}")

    def call(request: Message, deadline: Deadline) -> Message:
        metadata = (authorization, *deadline.trace_headers)
        try:
            return stub(request.SerializeToString(), deadline.remaining(), metadata)
        except grpc.RpcError as error:
            raise _passed_on(error, service.name) from None

    return call


def _passed_on(error: grpc.RpcError, service: str) -> CallError:
    if pushback_seconds(error):
        return BusyError(f"{service} is overloaded: try again shortly")
    match error.code():
        case grpc.StatusCode.UNAVAILABLE if is_untrusted(error):
            problem = "has a certificate that the gateway does not trust"
        case grpc.StatusCode.UNAVAILABLE | grpc.StatusCode.CANCELLED:
            problem = "cannot be reached"
        case grpc.StatusCode.UNAUTHENTICATED:  # not the fault of the gateway's caller
            problem = "does not share the gateway's token"
        case code:
            return CallError(code, error.details() or code.name)
    return CallError(grpc.StatusCode.UNAVAILABLE, f"{service} {problem}")
