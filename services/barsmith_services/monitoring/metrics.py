import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from prometheus_client import Gauge, Histogram, make_asgi_app
from starlette.datastructures import Headers
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Receive, Scope, Send

from barsmith_services import access
from barsmith_services.transport.dispatcher import Call
from barsmith_services.transport.lanes import Lane

_SECONDS = Histogram(
    "barsmith_call_seconds",
    "Time spent on calls, from when each has a thread.",
    ["method", "code"],
    buckets=(0.001, 0.0025, 0.005, 0.01, 0.025, 0.1, 0.25, 1, 5, 30),
)
_IN_LANE = Gauge("barsmith_lane_calls", "Calls that run or wait.", ["lane"])


@contextmanager
def measured(call: Call) -> Iterator[None]:
    start = time.perf_counter()
    yield
    _SECONDS.labels(call.method, call.code.name).observe(time.perf_counter() - start)


def metrics_site(lanes: Iterable[Lane], token: str) -> ASGIApp:
    for lane in lanes:
        _IN_LANE.labels(lane.name).set_function(lane.calls.__len__)
    metrics = make_asgi_app()
    refusal = PlainTextResponse(access.REFUSAL, 401, {"WWW-Authenticate": "Bearer"})

    async def site(scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "http":
            is_allowed = access.is_authorised(Headers(scope=scope).get("authorization"), token)
            await (metrics if is_allowed else refusal)(scope, receive, send)

    return site
