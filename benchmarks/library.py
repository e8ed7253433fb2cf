"""How importing and searching grow with the library."""

import subprocess
import tempfile
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from functools import partial
from operator import methodcaller
from pathlib import Path

from barsmith import Bar
from barsmith.v1.library_pb2 import Design
from barsmith_models import limits
from barsmith_models.bars.vocabulary import END
from barsmith_models.onnx_model import SHIPPED
from barsmith_models.patterns.corpus import load_corpus
from barsmith_models.patterns.index import pack_page
from barsmith_models.text_encoder import TextEncoder
from barsmith_services.library.index import FILE_NAME, Library
from benchmarks.cases import CASES
from benchmarks.inputs import new_hierarchy, new_page, rng
from benchmarks.interfaces import Call, Interface, over_grpc
from benchmarks.servers import BARSMITH, environment, running
from benchmarks.timing import head, medians, row, timed

_SIZES = (10_000, 1_000_000)
_IMPORTED = 3000
_BARS_PER_DESIGN = 1000


class _LikelyBars:
    """Each token follows the last as often as in real bars, so ever more structures appear."""

    def __init__(self) -> None:
        self._following: dict[str, list[str]] = defaultdict(list)
        for real in load_corpus(SHIPPED):
            tokens = real.bar.structure
            for last, token in zip((END, *tokens), (*tokens, END), strict=True):
                self._following[last].append(token)

    def draw(self) -> Bar:
        bar, token = Bar(), rng.choice(self._following[END])
        while token != END and len(bar.elements) < limits.BAR_ELEMENTS:
            bar.elements.add(token=token)
            token = rng.choice(self._following[token])
        return bar


def growth() -> Iterator[str]:
    likely = _LikelyBars()
    with ExitStack() as stack:
        folders = [Path(stack.enter_context(tempfile.TemporaryDirectory())) for _ in _SIZES]
        structures = [_fill(*pair, likely) for pair in zip(folders, _SIZES, strict=True)]
        servers = [
            stack.enter_context(running("barsmith_cli", "serve", data_dir=f)) for f in folders
        ]
        askers = [over_grpc(server.grpc) for server in servers]

        def search(ask: Interface) -> Call:
            return ask(methodcaller("search", likely.draw()))

        def call(name: str, ask: Interface) -> Call:
            return ask(CASES[name]())

        yield head("Bars in the library", *(f"{size:,}" for size in _SIZES), "Times")
        yield row("Distinct structures", *(f"{count:,}" for count in structures), "")
        yield row("First search, ms", *(timed(search(ask)) for ask in askers), "")
        sources: dict[str, Callable[[Interface], Call]] = {
            "Search for a likely bar": search,
            "Search for a random bar": partial(call, "Search, no page"),
            "Recommend": partial(call, "Recommend"),
        }
        for name, source in sources.items():
            small, large = medians(*(partial(source, ask) for ask in askers), seconds=2)
            yield row(f"{name}, ms", small, large, large / small)
        yield row("MB resident", *(s.process.memory_info().rss / 1e6 for s in servers), "")
    yield _importing()


def _fill(folder: Path, size: int, likely: _LikelyBars) -> int:
    """Straight into the store, since embedding a million pages would take a quarter of an hour."""
    library, encoder = Library(folder / FILE_NAME, SHIPPED), TextEncoder()
    pages = [
        (encoder.version, pack_page(encoder.embed(new_page())).tobytes())
        for _ in range(_BARS_PER_DESIGN)
    ]
    structures: set[bytes] = set()
    for number in range(size // _BARS_PER_DESIGN):
        design = Design(
            digest=str(number), app=str(number % 50), bars=[likely.draw() for _ in pages]
        )
        library.store.add(design, pages, complete=True)
        structures.update(bar.SerializeToString() for bar in design.bars)
    return len(structures)


def _importing() -> str:
    with tempfile.TemporaryDirectory() as scratch:
        screens = Path(scratch, "screens")
        screens.mkdir()
        for number in range(_IMPORTED):
            (screens / f"{number}.json").write_bytes(new_hierarchy())
        command = [*BARSMITH, "import", str(screens)]
        variables, start = environment(Path(scratch)), time.perf_counter()
        subprocess.run(command, env=variables, capture_output=True, check=True)
        rate = _IMPORTED / (time.perf_counter() - start)
    return f"\n`barsmith import` alone takes in and tags {rate:.0f} small hierarchies a second."
