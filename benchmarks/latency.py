"""Times every call through every interface against a real `barsmith serve`. See docs/speed.md."""

import io
import os
import random
import re
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from http.client import HTTPConnection
from pathlib import Path

import grpc
import psutil
from google.protobuf.json_format import MessageToJson
from google.protobuf.message import Message
from PIL import Image, ImageDraw

from barsmith import Bar, Client, DesignFile, Element
from barsmith.v1 import gateway_pb2 as api
from barsmith.v1.bar_pb2 import Context
from barsmith.v1.icon_pb2 import ClassifyIconsRequest, ReadBarsRequest
from barsmith.v1.pattern_pb2 import ReviewRequest
from barsmith_models.bars.vocabulary import ICONS, VOCABULARY
from barsmith_models.formats.writers.registry import write_bar
from barsmith_services.messages import read_bar

BARSMITH = [sys.executable, "-m", "barsmith_cli"]
PREFIX = "/barsmith.v1.GatewayService/"
TOKEN = "benchmark"
SECONDS_PER_FIGURE = 1.5

rng = random.Random(0)
WORDS = sorted({word for entry in VOCABULARY.values() for word in entry.synonyms})


def new_page(length: int = 4) -> Context:
    return Context(text=" ".join(rng.choices(WORDS, k=length)))


def new_bar(actions: int = 2) -> Bar:
    tokens = ["back", "title", *rng.sample([i for i in ICONS if i != "more"], actions)]
    return Bar(elements=[Element(token=token) for token in tokens])


def new_icon(size: int = 72) -> bytes:
    image = Image.new("RGB", (size, size), (rng.randrange(256), 90, 200))
    ImageDraw.Draw(image).line([rng.randrange(size) for _ in range(8)], "white", size // 12)
    buffer = io.BytesIO()
    image.save(buffer, "PNG")
    return buffer.getvalue()


def new_code(lines: int = 0) -> bytes:
    bar = read_bar(new_bar())
    padding = "".join(
        f'@Composable\nfun Row{n}() {{\n    Text("{n}")\n}}\n' for n in range(lines // 4)
    )
    return write_bar(bar, "compose")[0].content + padding.encode()


def new_screenshot() -> bytes:
    """1080 x 2400, with a dozen lines of text."""
    bar = new_bar()
    bar.elements[1].text = new_page(2).text
    screen = Image.new("RGB", (1080, 2400), "white")
    screen.paste(Image.open(io.BytesIO(write_bar(read_bar(bar), "png")[0].content)), (0, 72))
    for row in range(12):
        ImageDraw.Draw(screen).text((48, 400 + 150 * row), new_page().text, "black", font_size=44)
    buffer = io.BytesIO()
    screen.save(buffer, "PNG")
    return buffer.getvalue()


KNOWN_PAGE = new_page()
CASES: dict[str, Callable[[], Message]] = {
    "Complete, known page": lambda: api.CompleteRequest(bar=new_bar(), context=KNOWN_PAGE),
    "Complete, new page": lambda: api.CompleteRequest(bar=new_bar(), context=new_page()),
    "Complete, mid-bar": lambda: api.CompleteRequest(bar=new_bar(), context=KNOWN_PAGE, position=2),
    "Complete, 500-word page": lambda: api.CompleteRequest(bar=new_bar(), context=new_page(500)),
    "Generate, new page": lambda: api.GenerateRequest(context=new_page()),
    "Generate, keeping 8": lambda: api.GenerateRequest(context=new_page(), bar=new_bar(6)),
    "Search": lambda: api.SearchRequest(bar=new_bar()),
    "Recommend, new page": lambda: api.RecommendRequest(context=new_page()),
    "ClassifyIcons, 1": lambda: ClassifyIconsRequest(images=[new_icon()]),
    "ClassifyIcons, 256": lambda: ClassifyIconsRequest(images=[new_icon() for _ in range(256)]),
    "ClassifyIcons, 1 of 4 MP": lambda: ClassifyIconsRequest(images=[new_icon(2000)]),
    "ReadBars, screenshot": lambda: ReadBarsRequest(file=new_screenshot()),
    "ReadBars, with page text": lambda: ReadBarsRequest(file=new_screenshot(), page_text=True),
    "ReadBars, 40 lines of Compose": lambda: ReadBarsRequest(file=new_code()),
    "ReadBars, 2,000 lines": lambda: ReadBarsRequest(file=new_code(2000)),
    "WriteBar, Compose": lambda: api.WriteBarRequest(bar=new_bar(), format="compose"),
    "WriteBar, PNG": lambda: api.WriteBarRequest(bar=new_bar(), format="png"),
    "Review": lambda: ReviewRequest(bar=new_bar(4)),
}


def median_ms(prepare: Callable[[], Callable[[], object]]) -> float:
    """Only the prepared call is timed, not the making of its input."""
    samples: list[float] = []
    end = time.perf_counter() + SECONDS_PER_FIGURE
    while time.perf_counter() < end or len(samples) < 5:
        call = prepare()
        start = time.perf_counter()
        call()
        samples.append(time.perf_counter() - start)
    return 1000 * statistics.median(samples)


class Interfaces:
    """Each method prepares a request for one interface, and returns the call to time."""

    def __init__(self, grpc_address: str, http_address: str) -> None:
        self.channel = grpc.insecure_channel(grpc_address)
        self.connection = HTTPConnection(http_address)
        self.client = Client(grpc_address, token=TOKEN)

    def grpc(self, request: Message) -> Callable[[], object]:
        call: grpc.UnaryUnaryMultiCallable[bytes, bytes] = self.channel.unary_unary(_path(request))
        body = request.SerializeToString()
        return lambda: call(body, metadata=(("authorization", f"Bearer {TOKEN}"),))

    def http(self, request: Message) -> Callable[[], object]:
        body = MessageToJson(request).encode()
        return lambda: self.fetch("POST", _path(request), body)

    def sdk(self, request: Message) -> Callable[[], object]:
        client = self.client
        match request:
            case api.CompleteRequest(bar=bar, context=context):
                position = request.position if request.HasField("position") else None
                return lambda: client.complete(bar, context.text, position=position)
            case api.GenerateRequest(bar=bar, context=context):
                return lambda: client.generate(context.text, keep=bar)
            case api.SearchRequest(bar=bar):
                return lambda: client.search(bar)
            case api.RecommendRequest(context=context):
                return lambda: client.recommend(context.text)
            case ClassifyIconsRequest(images=images):
                return lambda: client.classify_icons(images)
            case ReadBarsRequest(file=content, page_text=page_text):
                return lambda: client.read(DesignFile(content=content), page_text=page_text)
            case api.WriteBarRequest(bar=bar, format=format):
                return lambda: client.write(bar, format)
            case ReviewRequest(bar=bar):
                return lambda: client.review(bar)
        raise TypeError(request)

    def fetch(self, verb: str, path: str, body: bytes | None = None) -> bytes:
        headers = {"authorization": f"Bearer {TOKEN}", "content-type": "application/json"}
        self.connection.request(verb, path, body, headers)
        reply = self.connection.getresponse()
        assert reply.status == 200, reply.read()
        return reply.read()


def _path(request: Message) -> str:
    return PREFIX + request.DESCRIPTOR.name.removesuffix("Request")


def call_rows(interfaces: Interfaces) -> Iterator[str]:
    yield "| Median ms | gRPC | SDK | HTTP |\n|---|--:|--:|--:|"
    health: grpc.UnaryUnaryMultiCallable[bytes, bytes] = interfaces.channel.unary_unary(
        "/grpc.health.v1.Health/Check"
    )
    over_grpc = median_ms(lambda: lambda: health(b""))
    over_http = median_ms(lambda: lambda: interfaces.fetch("GET", "/healthz"))
    yield f"| Health check, for reference | {over_grpc:.2f} | | {over_http:.2f} |"
    for name, make in CASES.items():
        figures = [
            median_ms(lambda: prepare(make()))  # noqa: B023
            for prepare in (interfaces.grpc, interfaces.sdk, interfaces.http)
        ]
        yield f"| {name} | {' | '.join(f'{figure:.2f}' for figure in figures)} |"


def command_rows(served: Path, empty: Path) -> Iterator[str]:
    (empty / "icon.png").write_bytes(new_icon())
    (empty / "screen.png").write_bytes(new_screenshot())
    yield "\n| Median ms | With a server | Alone |\n|---|--:|--:|"
    for command in (
        "--help",
        "complete back title -c Inbox",
        "generate Inbox",
        "icon icon.png",
        "read screen.png",
    ):

        def run(data_dir: Path, command: str = command) -> Callable[[], object]:
            variables = os.environ | {"BARSMITH_DATA_DIR": str(data_dir)}
            arguments = [*BARSMITH, *command.split()]
            return lambda: subprocess.check_output(arguments, env=variables, cwd=empty)

        figures = median_ms(lambda: run(served)), median_ms(lambda: run(empty))
        yield f"| `barsmith {command}` | {figures[0]:.0f} | {figures[1]:.0f} |"


def main() -> None:
    os.environ["BARSMITH_TOKEN"] = TOKEN
    with tempfile.TemporaryDirectory() as served, tempfile.TemporaryDirectory() as empty:
        command = [*BARSMITH, "serve", "--port", "0", "--grpc-port", "0", "--data-dir", served]
        start = time.perf_counter()
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
            try:
                assert server.stdout
                announcement = "".join(server.stdout.readline() for _ in range(4))
                ready = time.perf_counter() - start
                *_, http_address, grpc_address = re.findall(r"[\d.]+:\d+", announcement)
                memory = psutil.Process(server.pid).memory_info
                print(f"Ready in {ready:.1f} s, with {memory().rss / 1e6:.0f} MB resident.\n")
                before_ocr = 0
                for row in call_rows(Interfaces(grpc_address, http_address)):
                    if row.startswith("| ReadBars, screenshot"):
                        print(
                            f"({before_ocr / 1e6:.0f} MB resident before any OCR)", file=sys.stderr
                        )
                    print(row, flush=True)
                    before_ocr = memory().rss
                for row in command_rows(Path(served), Path(empty)):
                    print(row, flush=True)
                print(f"\n{memory().rss / 1e6:.0f} MB resident at the end.")
            finally:
                server.terminate()


if __name__ == "__main__":
    main()
