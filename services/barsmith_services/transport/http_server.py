"""A servicer over the Connect protocol, for browsers and curl."""

import asyncio
import base64
import hashlib
import socket
import threading
from collections.abc import Callable
from typing import Any

import uvicorn
from connectrpc.code import Code
from connectrpc.compat import google_protobuf_codecs
from connectrpc.errors import ConnectError
from connectrpc.method import IdempotencyLevel, MethodInfo, StreamType
from connectrpc.request import RequestContext
from connectrpc.server import ConnectASGIApplication, Endpoint
from google.protobuf.descriptor import MethodDescriptor
from google.protobuf.message import Message
from google.protobuf.message_factory import GetMessageClass
from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.middleware.cors import CORSMiddleware
from starlette.requests import Request
from starlette.responses import HTMLResponse, JSONResponse
from starlette.routing import Mount, Route

from barsmith_models import limits
from barsmith_services import access
from barsmith_services.calls import CallError, Deadline, Servicer, failures_as_statuses
from barsmith_services.transport.grpc_server import join_address
from barsmith_services.web import PANEL


class HttpServer:
    def __init__(self, servicer: Servicer, host: str, port: int, token: str) -> None:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        try:
            listener = socket.create_server((host, port), family=family)
        except OSError:
            raise OSError(f"cannot listen on {join_address(host, port)}: is it in use?") from None
        # asyncio sets this only on sockets it opens itself; without it each reply waits 40 ms.
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.port: int = listener.getsockname()[1]
        config = uvicorn.Config(_application(servicer, token), log_config=None, access_log=False)
        self._server = uvicorn.Server(config)
        self._thread = threading.Thread(target=self._server.run, args=[[listener]], daemon=True)
        self._thread.start()

    def stop(self, grace: float) -> None:
        self._server.should_exit = True
        self._thread.join(grace)


def _application(servicer: Servicer, token: str) -> Starlette:
    async def healthz(_: Request) -> JSONResponse:
        return JSONResponse({"status": "SERVING"})

    page = PANEL.read_text(encoding="utf-8")
    script = page.partition("<script>")[2].rpartition("</script>")[0]
    digest = base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
    policy = (
        f"default-src 'none'; script-src 'sha256-{digest}'; style-src 'unsafe-inline';"
        " connect-src 'self'; img-src data:; frame-ancestors 'none'; base-uri 'none'"
    )

    async def panel(_: Request) -> HTMLResponse:
        return HTMLResponse(page, headers={"Content-Security-Policy": policy})

    # Figma's origin is `null`, which any page can claim. So the token guards, and CORS does not.
    cors = Middleware(
        CORSMiddleware,
        allow_origins=["*"],
        allow_methods=["GET", "POST"],
        allow_headers=["*"],
        allow_private_network=True,
        max_age=7200,
    )
    calls: Any = _ConnectApplication(servicer, token)
    routes = [Route("/", panel), Route("/healthz", healthz), Mount("", calls)]
    return Starlette(routes=routes, middleware=[cors])


class _ConnectApplication(ConnectASGIApplication[Servicer]):
    def __init__(self, servicer: Servicer, token: str) -> None:
        self._path = f"/{servicer.DESCRIPTOR.full_name}"
        endpoints: dict[str, Any] = {
            f"{self._path}/{method.name}": _endpoint(method, getattr(servicer, method.name))
            for method in servicer.DESCRIPTOR.methods
        }
        super().__init__(
            service=servicer,
            endpoints=lambda _: endpoints,
            interceptors=[_TokenCheck(token)],
            read_max_bytes=limits.REQUEST_BYTES,
            codecs=google_protobuf_codecs(),
        )

    @property
    def path(self) -> str:
        return self._path


def _endpoint(
    method: MethodDescriptor, answer: Callable[[Message, Deadline], Message]
) -> Endpoint[Message, Message]:
    async def handle(request: Message, context: RequestContext[Message, Message]) -> Message:
        timeout = context.timeout_ms
        deadline = Deadline(None if timeout is None else timeout / 1000)
        try:
            with failures_as_statuses():
                return await asyncio.to_thread(answer, request, deadline)
        except CallError as error:
            code = Code.__members__.get(error.code.name, Code.CANCELED)  # the one spelled apart
            raise ConnectError(code, str(error)) from None

    info = MethodInfo(
        name=method.name,
        service_name=method.containing_service.full_name,
        input=GetMessageClass(method.input_type),
        output=GetMessageClass(method.output_type),
        idempotency_level=IdempotencyLevel.UNKNOWN,
        stream_type=StreamType.UNARY,
    )
    return Endpoint.unary(info, handle)


class _TokenCheck:
    """Refuses before the request is read."""

    def __init__(self, token: str) -> None:
        self._token = token

    async def on_start(self, ctx: RequestContext[Any, Any]) -> None:
        if not access.is_authorised(ctx.request_headers.get("authorization"), self._token):
            raise ConnectError(Code.UNAUTHENTICATED, access.REFUSAL)

    async def on_end(
        self, token: None, ctx: RequestContext[Any, Any], error: Exception | None
    ) -> None:
        pass
