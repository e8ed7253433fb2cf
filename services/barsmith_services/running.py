"""The life of a server process: start, wait for a signal, finish the calls in flight."""

import secrets
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from typing import TYPE_CHECKING

from barsmith import Client, local
from barsmith_models.errors import InvalidInputError
from barsmith_services.access import load_token
from barsmith_services.assembly import Assembly
from barsmith_services.calls import DEFAULT_SECONDS, Servicer
from barsmith_services.settings import Serving, Settings
from barsmith_services.transport.dispatcher import Dispatcher, Watcher
from barsmith_services.transport.grpc_server import GrpcServer
from barsmith_services.transport.listening import Certificate, join_address

if TYPE_CHECKING:
    from starlette.types import ASGIApp

_LOOPBACK_OF = {"0.0.0.0": "127.0.0.1", "::": "::1"}
_ONE_SHOT_SECONDS = 1800  # it may have to download the text model
# A quick call needs the interpreter several times, and by default would wait 5 ms for it each
# time that a slow one is running.
_SWITCH_SECONDS = 0.0005

Announce = Callable[[dict[str, str]], None]
"""Is told where the process listens, by protocol, once it is ready."""


def run_gateway(
    settings: Settings, serving: Serving, http_port: int, rate_limit: int, announce: Announce
) -> None:
    from barsmith_services.transport.site import gateway_site  # slow to import

    with _until_signal() as cleanup:
        token = load_token(settings.data_dir)
        ports = cleanup.enter_context(_Ports("gateway", serving, token))
        dispatcher = ports.serve(Assembly(settings).gateway(token), rate_limit)
        ports.serve_http("HTTP", gateway_site(dispatcher), http_port)

        settings.data_dir.mkdir(mode=0o700, parents=True, exist_ok=True)
        address_file = settings.data_dir / local.ADDRESS_FILE
        address_file.write_text(ports.addresses["gRPC"])
        cleanup.callback(address_file.unlink, missing_ok=True)
        announce(ports.addresses)


def run_service(name: str, settings: Settings, serving: Serving, announce: Announce) -> None:
    with _until_signal() as cleanup:
        ports = cleanup.enter_context(_Ports(name, serving, load_token(settings.data_dir)))
        ports.serve(getattr(Assembly(settings), name)())
        announce(ports.addresses)


@contextmanager
def private_gateway(settings: Settings) -> Iterator[Client]:
    """A gateway for this process alone, so that the CLI has one way to ask, server or not."""
    token = secrets.token_urlsafe()
    gateway = Assembly(settings, lazy=True).gateway(token)
    server = GrpcServer(Dispatcher(gateway, token), "127.0.0.1", 0)
    try:
        with Client(f"127.0.0.1:{server.port}", token=token, timeout=_ONE_SHOT_SECONDS) as client:
            yield client
    finally:
        server.stop(grace=0).wait()


class _Ports:
    """Everything that one process listens on. All of it stops together."""

    def __init__(self, process: str, serving: Serving, token: str) -> None:
        self._serving, self._token = serving, token
        self._certificate = _certificate(serving)
        self._watchers = list(_watchers(process, serving))
        self._stops: list[Callable[[float], threading.Event]] = []
        self._addresses: dict[str, str] = {}

    def __enter__(self) -> "_Ports":
        return self

    def __exit__(self, *_: object) -> None:
        for stopped in [stop(DEFAULT_SECONDS) for stop in self._stops]:
            stopped.wait()

    @property
    def addresses(self) -> dict[str, str]:
        return dict(sorted(self._addresses.items()))

    def serve(self, servicer: Servicer, rate_limit: int = 0) -> Dispatcher:
        serving = self._serving
        dispatcher = Dispatcher(servicer, self._token, rate_limit, self._watchers)
        server = GrpcServer(dispatcher, serving.host, serving.grpc_port, self._certificate)
        self._stops.append(server.stop)
        self._addresses["gRPC"] = self._address(server.port, plain_scheme="")
        if serving.metrics_port is not None:
            from barsmith_services.monitoring.metrics import metrics_site

            site = metrics_site(dispatcher.lanes, self._token)
            self.serve_http("Metrics", site, serving.metrics_port)
        return dispatcher

    def serve_http(self, name: str, site: "ASGIApp", port: int) -> None:
        from barsmith_services.transport.http_server import HttpServer  # slow to import

        server = HttpServer(site, self._serving.host, port, self._certificate)
        self._stops.append(server.stop)
        self._addresses[name] = self._address(server.port, plain_scheme="http://")

    def _address(self, port: int, plain_scheme: str) -> str:
        host = _LOOPBACK_OF.get(self._serving.host, self._serving.host)
        return (local.TLS_SCHEME if self._certificate else plain_scheme) + join_address(host, port)


def _certificate(serving: Serving) -> Certificate | None:
    if serving.tls_cert and serving.tls_key:
        return Certificate(serving.tls_cert, serving.tls_key)
    if serving.tls_cert or serving.tls_key:
        raise InvalidInputError("TLS needs both --tls-cert and --tls-key")
    return None


def _watchers(process: str, serving: Serving) -> Iterator[Watcher]:
    if serving.otlp_endpoint:
        from barsmith_services.monitoring.traces import Traces

        yield Traces(serving.otlp_endpoint, process).traced
    if serving.metrics_port is not None:
        from barsmith_services.monitoring.metrics import measured

        yield measured
    if serving.log_calls:
        from barsmith_services.monitoring.logs import logged

        yield logged


@contextmanager
def _until_signal() -> Iterator[ExitStack]:
    sys.setswitchinterval(_SWITCH_SECONDS)
    stopping = threading.Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: stopping.set())
    with ExitStack() as cleanup:
        yield cleanup
        # A signal may land on another thread, and its handler runs only when this one wakes.
        while not stopping.wait(0.2):
            pass
