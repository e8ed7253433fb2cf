import statistics
import threading
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

from benchmarks.interfaces import Call

CLIENTS = 32
_FEWEST = 5


def timed(call: Call) -> float:
    """In milliseconds."""
    start = time.perf_counter()
    call()
    return 1000 * (time.perf_counter() - start)


def medians(*sources: Callable[[], Call], seconds: float = 0.5) -> list[float]:
    """Each gives the calls to time. They take turns, so that the machine's moods hit all alike."""
    samples: list[list[float]] = [[] for _ in sources]
    end = time.perf_counter() + seconds * len(sources)
    while time.perf_counter() < end or len(samples[0]) < _FEWEST:
        for source, own in zip(sources, samples, strict=True):
            # Made beforehand, so that the server does not fall idle between them.
            calls = [source() for _ in range(20 if own and own[-1] < 5 else 1)]
            own += map(timed, calls)
    return list(map(statistics.median, samples))


def per_second(calls: Sequence[Call], clients: int = CLIENTS) -> float:
    def work(share: Iterable[Call]) -> None:
        for call in share:
            call()

    queue = iter(calls)
    with ThreadPoolExecutor(clients) as pool:
        start = time.perf_counter()
        list(pool.map(work, [queue] * clients))
        return len(calls) / (time.perf_counter() - start)


@contextmanager
def in_background(call: Call, callers: int) -> Iterator[None]:
    over = threading.Event()

    def keep_calling() -> None:
        while not over.is_set():
            call()

    with ThreadPoolExecutor(callers) as pool:
        loops = [pool.submit(keep_calling) for _ in range(callers)]
        try:
            yield
        finally:
            over.set()
    for loop in loops:
        loop.result()


def head(*names: str) -> str:
    return row(*names) + "\n|---|" + "--:|" * (len(names) - 1)


def row(*cells: str | float) -> str:
    return f"| {' | '.join(cell if isinstance(cell, str) else _figure(cell) for cell in cells)} |"


def _figure(value: float) -> str:
    return f"{value:,.{0 if value >= 100 else 1 if value >= 10 else 2}f}"
