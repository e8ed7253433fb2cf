"""What each process needs when the services run apart."""

import re
from collections.abc import Iterator
from pathlib import Path

from benchmarks.cases import CASES
from benchmarks.interfaces import over_grpc
from benchmarks.servers import Server, running, separate_processes
from benchmarks.timing import head, per_second, row

_LOADS = {
    "Complete, known page": 500,
    "Complete, new page": 500,
    "Generate": 200,
    "ClassifyIcons, 1": 500,
    "ReadBars, screenshot": 32,
    "ReadBars, with page text": 12,
    "SuggestTags, screenshot": 12,
}


def each_process() -> Iterator[str]:
    """Linux only, since the peak comes from /proc."""
    with separate_processes() as apart, running("barsmith_cli", "serve") as together:
        servers = apart | {"all in one": together}
        yield head("", *servers)
        yield row("Seconds to start", *(server.seconds_to_start for server in servers.values()))
        yield row("MB at rest", *(_megabytes(server, "VmRSS") for server in servers.values()))
        for name, count in _LOADS.items():
            questions = [CASES[name]() for _ in range(count + 1)]
            first, *loads = zip(
                *(map(over_grpc(s.grpc), questions) for s in (apart["gateway"], together)),
                strict=True,
            )
            per_second(first)  # loads what it needs
            before = list(map(_processor_ms, servers.values()))
            for calls in zip(*loads, strict=True):
                per_second(calls)
            spent = [
                (_processor_ms(server) - start) / count
                for server, start in zip(servers.values(), before, strict=True)
            ]
            yield row(f"{name}, CPU ms", *(ms if ms > max(spent) / 200 else "" for ms in spent))
        yield row("MB at peak", *(_megabytes(server, "VmHWM") for server in servers.values()))


def _processor_ms(server: Server) -> float:
    return 1000 * sum(server.process.cpu_times()[:2])


def _megabytes(server: Server, field: str) -> float:
    status = Path(f"/proc/{server.process.pid}/status").read_text()
    return int(re.findall(rf"{field}:\s*(\d+)", status)[0]) * 1024 / 1e6
