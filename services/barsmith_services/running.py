"""The life of a server process: start, wait for a signal, finish the calls in flight."""

import secrets
import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from urllib.parse import quote

from barsmith import Client, local
from barsmith_services.access import load_token
from barsmith_services.assembly import Assembly
from barsmith_services.settings import Settings
from barsmith_services.transport.grpc_server import GrpcServer, join_address

_GRACE_SECONDS = 10
_LOOPBACK_OF = {"0.0.0.0": "127.0.0.1", "::": "::1"}
_ONE_SHOT_SECONDS = 1800  # it may have to download the text model

Announce = Callable[[str], None]


def run_gateway(
    settings: Settings, host: str, port: int, grpc_port: int, announce: Announce
) -> None:
    from barsmith_services.transport.http_server import HttpServer  # slow to import

    with _until_signal() as cleanup:
        token = load_token(settings.data_dir)
        gateway = Assembly(settings).gateway(token)
        grpc_server = GrpcServer(gateway, host, grpc_port, token)
        cleanup.callback(grpc_server.stop, _GRACE_SECONDS)
        http_server = HttpServer(gateway, host, port, token)
        cleanup.callback(http_server.stop, _GRACE_SECONDS)

        reachable = _LOOPBACK_OF.get(host, host)
        address = join_address(reachable, grpc_server.port)
        settings.data_dir.mkdir(mode=0o700, parents=True, exist_ok=True)
        address_file = settings.data_dir / local.ADDRESS_FILE
        address_file.write_text(address)
        cleanup.callback(address_file.unlink, missing_ok=True)
        url = f"http://{join_address(reachable, http_server.port)}"
        # Beyond loopback this output is probably a log, which the token must stay out of.
        link = f"{url}/#token={quote(token, safe='')}" if local.is_loopback(f"{host}:") else url
        announce(f"Panel  {link}\nHTTP   {url}\ngRPC   {address}")


def run_service(name: str, settings: Settings, host: str, port: int, announce: Announce) -> None:
    with _until_signal() as cleanup:
        token = load_token(settings.data_dir)
        server = GrpcServer(getattr(Assembly(settings), name)(), host, port, token)
        cleanup.callback(server.stop, _GRACE_SECONDS)
        announce(f"gRPC   {join_address(host, server.port)}")


@contextmanager
def private_gateway(settings: Settings) -> Iterator[Client]:
    """A gateway for this process alone, so that the CLI has one way to ask, server or not."""
    token = secrets.token_urlsafe()
    server = GrpcServer(Assembly(settings, lazy=True).gateway(token), "127.0.0.1", 0, token)
    try:
        with Client(f"127.0.0.1:{server.port}", token=token, timeout=_ONE_SHOT_SECONDS) as client:
            yield client
    finally:
        server.stop(grace=0)


@contextmanager
def _until_signal() -> Iterator[ExitStack]:
    stopping = threading.Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: stopping.set())
    with ExitStack() as cleanup:
        yield cleanup
        # A signal may land on another thread, and its handler runs only when this one wakes.
        while not stopping.wait(0.2):
            pass
