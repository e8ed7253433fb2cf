"""Stand-ins for servicers that run in other processes."""

from collections.abc import Callable
from types import SimpleNamespace
from typing import TypeVar, cast

import grpc
from google.protobuf.descriptor import MethodDescriptor
from google.protobuf.message import Message
from google.protobuf.message_factory import GetMessageClass

from barsmith_services.calls import CallError, Deadline, Servicer

_Servicer = TypeVar("_Servicer", bound=Servicer)
_OPTIONS = [
    ("grpc.enable_http_proxy", 0),
    ("grpc.max_receive_message_length", -1),
    # By default the wait between attempts grows to two minutes, long after a restart is over.
    ("grpc.initial_reconnect_backoff_ms", 100),
    ("grpc.max_reconnect_backoff_ms", 1000),
]


def remote(kind: type[_Servicer], address: str, token: str) -> _Servicer:
    """An object with the servicer's methods, so the gateway need not know where it runs."""
    channel = grpc.insecure_channel(address, _OPTIONS)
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
    metadata = (("authorization", f"Bearer {token}"),)

    def call(request: Message, deadline: Deadline) -> Message:
        try:
            return stub(request.SerializeToString(), deadline.remaining(), metadata)
        except grpc.RpcError as error:
            match error.code():
                case grpc.StatusCode.UNAVAILABLE:
                    problem = "cannot be reached"
                case grpc.StatusCode.UNAUTHENTICATED:  # not the fault of the gateway's caller
                    problem = "does not share the gateway's token"
                case code:
                    raise CallError(code, error.details() or code.name) from None
            raise CallError(grpc.StatusCode.UNAVAILABLE, f"{service.name} {problem}") from None

    return call
