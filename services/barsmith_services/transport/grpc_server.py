from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import grpc
from google.protobuf.message import DecodeError, Message
from google.protobuf.message_factory import GetMessageClass
from grpc_health.v1 import health, health_pb2, health_pb2_grpc
from grpc_reflection.v1alpha import reflection

from barsmith_models import limits
from barsmith_services import access
from barsmith_services.calls import CallError, Deadline, Servicer, failures_as_statuses

_THREADS = 16
_OPTIONS = [
    ("grpc.max_receive_message_length", limits.REQUEST_BYTES),
    # With grpcio's default, a second server would silently share the port with the first.
    ("grpc.so_reuseport", 0),
]


class GrpcServer:
    """Serves a servicer that is ready to answer, with health and reflection."""

    def __init__(self, servicer: Servicer, host: str, port: int, token: str) -> None:
        self._server = grpc.server(
            ThreadPoolExecutor(_THREADS), interceptors=[_TokenCheck(token)], options=_OPTIONS
        )
        service = servicer.DESCRIPTOR
        handlers = {
            method.name: _handler(
                getattr(servicer, method.name), GetMessageClass(method.input_type)
            )
            for method in service.methods
        }
        self._server.add_generic_rpc_handlers(
            [grpc.method_handlers_generic_handler(service.full_name, handlers)]
        )
        self._health = health.HealthServicer()
        self._health.set(service.full_name, health_pb2.HealthCheckResponse.SERVING)
        health_pb2_grpc.add_HealthServicer_to_server(self._health, self._server)
        names = [service.full_name, health.SERVICE_NAME, reflection.SERVICE_NAME]
        reflection.enable_server_reflection(names, self._server)
        try:
            self.port = self._server.add_insecure_port(join_address(host, port))
        except RuntimeError:
            raise OSError(f"cannot listen on {join_address(host, port)}: is it in use?") from None
        self._server.start()

    def stop(self, grace: float) -> None:
        """Refuse new calls, and give those in flight `grace` seconds."""
        self._health.enter_graceful_shutdown()
        self._server.stop(grace).wait()


def join_address(host: str, port: int) -> str:
    return f"[{host}]:{port}" if ":" in host else f"{host}:{port}"


def _handler(
    method: Callable[[Message, Deadline], Message], request_type: type[Message]
) -> "grpc.RpcMethodHandler[bytes, bytes]":
    def handle(request: bytes, context: grpc.ServicerContext) -> bytes:
        try:
            message = request_type.FromString(request)
            with failures_as_statuses():
                return method(message, Deadline(context.time_remaining())).SerializeToString()
        except DecodeError as error:
            context.abort(grpc.StatusCode.INVALID_ARGUMENT, str(error))
        except CallError as error:
            context.abort(error.code, str(error))

    return grpc.unary_unary_rpc_method_handler(handle)


class _TokenCheck(grpc.ServerInterceptor):
    """Refuses before the request is read. Health checks need no token."""

    def __init__(self, token: str) -> None:
        self._token = token

    def intercept_service(
        self,
        continuation: "Callable[[grpc.HandlerCallDetails], grpc.RpcMethodHandler[Any, Any] | None]",
        details: grpc.HandlerCallDetails,
    ) -> "grpc.RpcMethodHandler[Any, Any] | None":
        header = str(dict(details.invocation_metadata).get("authorization"))
        is_health = details.method.startswith(f"/{health.SERVICE_NAME}/")
        if is_health or access.is_authorised(header, self._token):
            return continuation(details)
        return grpc.stream_stream_rpc_method_handler(
            lambda _, context: context.abort(grpc.StatusCode.UNAUTHENTICATED, access.REFUSAL)
        )
