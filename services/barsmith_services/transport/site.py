"""What the gateway's HTTP port serves: the panel, a health check and the API."""

import base64
import hashlib
from typing import Any

from starlette.applications import Starlette
from starlette.middleware.cors import CORSMiddleware
from starlette.requests import Request
from starlette.responses import HTMLResponse, JSONResponse
from starlette.routing import Mount, Route

from barsmith_services.transport.connect import ConnectApplication
from barsmith_services.transport.dispatcher import Dispatcher
from barsmith_services.web import PANEL


def gateway_site(dispatcher: Dispatcher) -> Starlette:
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

    calls: Any = ConnectApplication(dispatcher)
    # Figma's origin is `null`, which any page can claim. So the token guards, and CORS does not.
    api = CORSMiddleware(
        calls,
        allow_origins=["*"],
        allow_methods=["POST"],
        allow_headers=["*"],
        expose_headers=["Retry-After"],
        allow_private_network=True,
        max_age=7200,
    )
    return Starlette(routes=[Route("/", panel), Route("/healthz", healthz), Mount("", api)])
