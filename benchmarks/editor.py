"""Times the language server's completion in a 2,000-line file, with an edit before each."""

import asyncio
import statistics
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from lsprotocol import types
from pygls.lsp.client import LanguageClient

from benchmarks.servers import BARSMITH

FILLER = '@Composable\nfun Row{0}(name: String) {{\n    Text("Row {0} of $name")\n}}\n'
SCREEN = """@Composable
fun AlbumScreen() {{
    TopAppBar(
        title = {{ Text("Album {0}") }},
        actions = {{
            Ico
        }},
    )
}}
"""


def completion() -> Iterator[str]:
    with tempfile.TemporaryDirectory() as scratch:
        first, *rest = asyncio.run(_milliseconds(Path(scratch)))
    yield f"Completion: {statistics.median(rest):.1f} ms median, {max(rest):.1f} ms at worst;"
    yield f"the first, which loads the models, {first:.0f} ms."


async def _milliseconds(folder: Path) -> list[float]:
    client = LanguageClient("benchmark", "1")
    client.feature(types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS)(lambda _: None)
    await client.start_io(*BARSMITH, "lsp", "--data-dir", str(folder))
    await client.initialize_async(types.InitializeParams(types.ClientCapabilities()))
    uri, filler = (folder / "Album.kt").as_uri(), "".join(map(FILLER.format, range(250)))
    item = types.TextDocumentItem(uri, "kotlin", 0, "")
    client.text_document_did_open(types.DidOpenTextDocumentParams(item))
    cursor = types.CompletionParams(types.TextDocumentIdentifier(uri), types.Position(1005, 15))
    samples = []
    for version in range(1, 102):
        whole = types.TextDocumentContentChangeWholeDocument(
            filler + SCREEN.format(version) + filler
        )
        document = types.VersionedTextDocumentIdentifier(version, uri)
        start = time.perf_counter()
        client.text_document_did_change(types.DidChangeTextDocumentParams(document, [whole]))
        assert await client.text_document_completion_async(cursor)
        samples.append(1000 * (time.perf_counter() - start))
    await client.shutdown_async(None)
    client.exit(None)
    await client.stop()  # type: ignore[no-untyped-call]
    return samples
