import socket
import threading

import uvicorn
from starlette.types import ASGIApp

from barsmith_services.transport.listening import Certificate, cannot_listen


class HttpServer:
    def __init__(
        self, application: ASGIApp, host: str, port: int, certificate: Certificate | None = None
    ) -> None:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        try:
            listener = socket.create_server((host, port), family=family)
        except OSError:
            raise cannot_listen(host, port) from None
        # asyncio sets this only on sockets it opens itself; without it each reply waits 40 ms.
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.port: int = listener.getsockname()[1]
        self._server = uvicorn.Server(
            uvicorn.Config(
                application,
                log_config=None,
                access_log=False,
                ssl_certfile=certificate.chain if certificate else None,
                ssl_keyfile=certificate.key if certificate else None,
            )
        )
        self._stopped = threading.Event()
        threading.Thread(target=self._run, args=[listener], daemon=True).start()

    def stop(self, grace: float) -> threading.Event:
        """Refuse new calls, and give those in flight `grace` seconds. The event marks the end."""
        self._server.config.timeout_graceful_shutdown = round(grace)
        self._server.should_exit = True
        return self._stopped

    def _run(self, listener: socket.socket) -> None:
        try:
            self._server.run([listener])
        finally:
            self._stopped.set()
