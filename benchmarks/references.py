"""Barsmith beside an empty call, beside a plain build, and beside its own slow work."""

import statistics
import subprocess
import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from operator import methodcaller
from typing import Any

from barsmith import DesignFile
from benchmarks.cases import CASES, Case
from benchmarks.inputs import new_screenshot
from benchmarks.interfaces import Interface, over_grpc, over_sdk
from benchmarks.servers import BARSMITH, environment, running, separate_processes
from benchmarks.timing import head, in_background, medians, per_second, row, timed

_COMPARED = {
    "Complete, new page": 300,
    "Complete, known page": 300,
    "Generate": 160,
    "Search": 300,
    "Search, no page": 300,
    "ClassifyIcons, 1": 300,
    "ClassifyIcons, 32": 64,
}
_ROUNDS = 3
_BUSY_SECONDS = 15


def against_empty_calls() -> Iterator[str]:
    yield head("Median ms", "Empty call", "Known page, new prefix", "Times the empty", "New page")
    with running("barsmith_cli", "serve") as server, running("benchmarks.empty") as empty:
        yield _beside_empty("One process", server.grpc, empty.grpc)
    with ExitStack() as stack:
        gateway = stack.enter_context(separate_processes())["gateway"]
        hops = [stack.enter_context(running("benchmarks.empty")).grpc for _ in range(2)]
        empty = stack.enter_context(running("benchmarks.empty", *hops))
        yield _beside_empty("Each service apart", gateway.grpc, empty.grpc)


def _beside_empty(name: str, address: str, empty_address: str) -> str:
    ours, bare = over_grpc(address), over_grpc(empty_address)
    empty, known, new = medians(
        lambda: bare(methodcaller("list_tokens")),
        lambda: ours(CASES["Complete, known page"]()),
        lambda: ours(CASES["Complete, new page"]()),
        seconds=2,
    )
    return row(name, empty, known, known / empty, new)


def against_the_plain_build() -> Iterator[str]:
    yield head("Calls a second", "Barsmith", "Plain build", "Times", "Same first answer")
    with running("barsmith_cli", "serve") as ours, running("benchmarks.plain", "serve") as plain:
        for name, count in _COMPARED.items():
            questions = [CASES[name]() for _ in range(min(count, 200))]
            first, second = (
                [answer for q in questions for answer in _firsts(ask(q)())]
                for ask in (over_sdk(ours.grpc), over_sdk(plain.grpc))
            )
            same = statistics.mean(a == b for a, b in zip(first, second, strict=True))
            both = over_grpc(ours.grpc), over_grpc(plain.grpc)
            rounds = [_rates(CASES[name], count, both) for _ in range(_ROUNDS)]
            fast, slow = map(statistics.median, zip(*rounds, strict=True))
            yield row(name, fast, slow, fast / slow, f"{same:.1%}")


def _rates(case: Case, count: int, interfaces: Sequence[Interface]) -> list[float]:
    questions = [case() for _ in range(count)]
    return [per_second(list(map(interface, questions))) for interface in interfaces]


def _firsts(reply: Any) -> list[object]:
    if hasattr(reply, "icons"):
        return [icon.candidates[0].token for icon in reply.icons]
    [best, *_] = reply.ListFields()[0][1]
    return [best.bar if hasattr(best, "bar") else best.token]


def while_busy() -> Iterator[str]:
    """Two callers read screenshots with their text, and `barsmith import` tags others."""
    yield head("Complete with a new page, ms", "Median", "99th percentile", "Calls")
    with running("barsmith_cli", "serve") as server:
        ask, folder = over_grpc(server.grpc), server.data_dir / "screens"
        folder.mkdir()
        for number in range(_BUSY_SECONDS * 4):
            (folder / f"{number}.png").write_bytes(new_screenshot())
        file = DesignFile(content=new_screenshot())
        read = ask(methodcaller("read", file, page_text=True))
        yield row("Idle", *_latencies(ask))
        read()
        ask(CASES["SuggestTags, screenshot"]())()  # loads the models
        command = [*BARSMITH, "import", str(folder)]
        quiet = subprocess.DEVNULL
        importing = subprocess.Popen(command, env=environment(server.data_dir), stderr=quiet)
        with importing, in_background(read, callers=2):
            figures = _latencies(ask)
            assert importing.poll() is None, "the import ended early"
            importing.kill()
        yield row("Busy", *figures)


def _latencies(ask: Interface) -> tuple[float, float, str]:
    samples, end = [], time.perf_counter() + _BUSY_SECONDS
    while time.perf_counter() < end:
        samples.append(timed(ask(CASES["Complete, new page"]())))
        time.sleep(0.005)
    return statistics.median(samples), statistics.quantiles(samples, n=100)[-1], f"{len(samples):,}"
