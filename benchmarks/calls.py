"""Every call, through every interface."""

from collections.abc import Iterator
from functools import partial

from benchmarks.cases import CASES, Case
from benchmarks.interfaces import Call, Interface, over_grpc, over_http, over_sdk
from benchmarks.servers import running
from benchmarks.timing import CLIENTS, head, medians, per_second, row

_MS_UNDER_LOAD = 500
_SLOW_MS = 100


def every_call() -> Iterator[str]:
    names = ("gRPC", "SDK", "HTTP")
    yield head(
        "",
        *(f"{name}, ms" for name in names),
        *(f"{name} again, ms" for name in names),
        *(f"{name}, {CLIENTS} clients, a second" for name in names),
    )
    with running("barsmith_cli", "serve") as server:
        for name, case in CASES.items():
            interfaces = over_grpc(server.grpc), over_sdk(server.grpc), over_http(server.http)
            interfaces[0](case())()  # loads what it needs
            yield row(name, *_figures(case, *interfaces))


def _figures(case: Case, *interfaces: Interface) -> list[str | float]:
    """With new inputs, with one input again and again, and under load."""

    def prepared(ask: Interface) -> Call:
        return ask(case())

    same = case()
    cold = medians(*(partial(prepared, ask) for ask in interfaces), seconds=0.3)
    warm = medians(*(partial(ask, same) for ask in interfaces), seconds=0.2)
    # The slowest have little to do with their interface, so they are loaded through one.
    loaded = interfaces[:1] if cold[0] > _SLOW_MS else interfaces
    count = max(CLIENTS, round(_MS_UNDER_LOAD / cold[0]))
    rates = [per_second([ask(case()) for _ in range(count)]) for ask in loaded]
    return [*cold, *warm, *rates, *[""] * (len(interfaces) - len(loaded))]
