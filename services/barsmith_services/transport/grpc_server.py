import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, NoReturn

import grpc
from grpc_health.v1 import health, health_pb2, health_pb2_grpc
from grpc_reflection.v1alpha import reflection

from barsmith.channel import PUSHBACK
from barsmith_models import limits
from barsmith_services.calls import BusyError, CallError, Deadline
from barsmith_services.transport.decoding import from_binary
from barsmith_services.transport.dispatcher import Dispatcher, Method, drop_request
from barsmith_services.transport.lanes import Lane
from barsmith_services.transport.listening import Certificate, cannot_listen, join_address

_OPTIONS = [
    ("grpc.max_receive_message_length", limits.REQUEST_BYTES),
    # With grpcio's default, a second server would silently share the port with the first.
    ("grpc.so_reuseport", 0),
    # Probing widens the window, and megabytes of each waiting request would then be taken in.
    ("grpc.http2.bdp_probe", 0),
    # A client looks for new replicas only when a connection ends. Its calls still finish.
    ("grpc.max_connection_age_ms", 60_000),
    # A client that vanished halfway through a request must not keep its thread.
    ("grpc.keepalive_time_ms", 30_000),
    # Gateways ping each second.
    ("grpc.keepalive_permit_without_calls", 1),
    ("grpc.http2.min_ping_interval_without_data_ms", 500),
]
_PUSHBACK_MS = "100"
_HEALTH_PATH = f"/{health.SERVICE_NAME}/"


class GrpcServer:
    """Serves a servicer that is ready to answer, with health and reflection."""

    def __init__(
        self, dispatcher: Dispatcher, host: str, port: int, certificate: Certificate | None = None
    ) -> None:
        built_ins = Lane("health and reflection", threads=8, places=256)
        self._server = grpc.server(
            built_ins, interceptors=[_Entrance(dispatcher, built_ins)], options=_OPTIONS
        )
        service = dispatcher.service.full_name
        self._health = health.HealthServicer()
        self._health.set(service, health_pb2.HealthCheckResponse.SERVING)
        health_pb2_grpc.add_HealthServicer_to_server(self._health, self._server)
        names = [service, health.SERVICE_NAME, reflection.SERVICE_NAME]
        reflection.enable_server_reflection(names, self._server)
        address = join_address(host, port)
        try:
            if certificate:
                pair = (certificate.key.read_bytes(), certificate.chain.read_bytes())
                self.port = self._server.add_secure_port(
                    address, grpc.ssl_server_credentials([pair])
                )
            else:
                self.port = self._server.add_insecure_port(address)
        except RuntimeError:
            raise cannot_listen(host, port) from None
        self._server.start()

    def stop(self, grace: float) -> threading.Event:
        """Refuse new calls, and give those in flight `grace` seconds. The event marks the end."""
        self._health.enter_graceful_shutdown()
        return self._server.stop(grace)


class _Entrance(grpc.ServerInterceptor):
    """Sends a call to its lane or refuses it, before its request is read."""

    def __init__(self, dispatcher: Dispatcher, built_ins: Lane) -> None:
        self._dispatcher, self._built_ins = dispatcher, built_ins
        self._handlers = {path: self._handler(m) for path, m in dispatcher.methods.items()}
        self._refusing = ThreadPoolExecutor(1, "refusing")

    def intercept_service(
        self,
        continuation: "Callable[[grpc.HandlerCallDetails], grpc.RpcMethodHandler[Any, Any] | None]",
        details: grpc.HandlerCallDetails,
    ) -> "grpc.RpcMethodHandler[Any, Any] | None":
        if details.method.startswith(_HEALTH_PATH) and not self._built_ins.is_full:
            return continuation(details)
        method = self._dispatcher.methods.get(details.method)
        header = str(dict(details.invocation_metadata).get("authorization"))
        error = self._dispatcher.refusal(header, method, method.lane if method else self._built_ins)
        if not error:
            return self._handlers[details.method] if method else continuation(details)
        refuse = _on(self._refusing, lambda _, context: _abort(context, error))
        return grpc.stream_stream_rpc_method_handler(refuse)  # a stream is not read beforehand

    def _handler(self, method: Method) -> "grpc.RpcMethodHandler[bytes, bytes]":
        def handle(data: bytes, context: grpc.ServicerContext) -> bytes:
            deadline = Deadline(context.time_remaining())
            caller = context.peer().rpartition(":")[0].partition(":")[2]  # of `ipv4:HOST:PORT`
            try:
                return self._dispatcher.answer(
                    method, data, from_binary, deadline, caller, context.invocation_metadata
                ).SerializeToString()
            except CallError as error:
                drop_request(error)
                _abort(context, error)

        return grpc.unary_unary_rpc_method_handler(_on(method.lane, handle))


def _on(threads: ThreadPoolExecutor, handle: Any) -> Any:
    handle.experimental_thread_pool = threads  # grpcio's way to give a handler its own
    return handle


def _abort(context: grpc.ServicerContext, error: CallError) -> NoReturn:
    if isinstance(error, BusyError):
        context.set_trailing_metadata(((PUSHBACK, _PUSHBACK_MS),))
    context.abort(error.code, str(error))
