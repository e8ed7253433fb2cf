"""The commands that ask for advice."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO

import click

from barsmith_cli import bars, display, options, pages
from barsmith_cli.connection import connected, show
from barsmith_cli.output import Destination, written
from barsmith_models import limits

if TYPE_CHECKING:
    from barsmith import Client

_description = click.argument("description", nargs=-1)
_context = click.option("-c", "--context", default="", help="What the page is about.")
_limit = click.option("-n", "--limit", type=options.COUNT, help="How many results to show.")


@click.command()
@bars.argument
@_context
@pages.seen
@click.option("--at", type=click.IntRange(0, 1000), help="Insert after this many elements.")
@_limit
@bars.which
@options.as_json
@connected
def complete(
    client: Client,
    bar: Sequence[str],
    context: str,
    tags: Sequence[str],
    screenshot: Path | None,
    at: int | None,
    limit: int | None,
    which: str | None,
    as_json: bool,
) -> None:
    """Suggest the next element of a BAR: a design file, or tokens such as back title=Inbox."""
    page = pages.context(context, tags, screenshot)
    start = bars.given(client, bar, which, page_text=not page.ListFields())
    show(client.complete(start, page, position=at, limit=limit or 0), display.suggestions, as_json)


@click.command()
@_description
@pages.seen
@click.option("-k", "--keep", multiple=True, help="Elements to keep, as 'back title' or a file.")
@_limit
@bars.which
@written
@options.as_json
@connected
def generate(
    client: Client,
    description: Sequence[str],
    tags: Sequence[str],
    screenshot: Path | None,
    keep: Sequence[str],
    limit: int | None,
    which: str | None,
    destination: Destination,
    as_json: bool,
) -> None:
    """Write whole bars for the page in DESCRIPTION. With --format, write out the likeliest."""
    page = pages.context(" ".join(description), tags, screenshot)
    kept = bars.given(client, keep, which, page_text=not page.ListFields())
    reply = client.generate(page, keep=kept, limit=limit or 0)
    if destination.format:
        destination.write(client, [skeleton.bar for skeleton in reply.skeletons[: limit or 1]])
    else:
        show(reply, display.skeletons, as_json)


@click.command()
@bars.argument
@_context
@_limit
@bars.which
@options.as_json
@connected
def search(
    client: Client,
    bar: Sequence[str],
    context: str,
    limit: int | None,
    which: str | None,
    as_json: bool,
) -> None:
    """Find real bars like a BAR: a design file, or tokens such as menu title search."""
    reply = client.search(bars.given(client, bar, which), context, limit=limit or 0)
    show(reply, display.matches, as_json)


@click.command()
@_description
@pages.seen
@_limit
@options.as_json
@connected
def recommend(
    client: Client,
    description: Sequence[str],
    tags: Sequence[str],
    screenshot: Path | None,
    limit: int | None,
    as_json: bool,
) -> None:
    """Show the patterns used by real pages like the one in DESCRIPTION or a screenshot."""
    page = pages.context(" ".join(description), tags, screenshot)
    show(client.recommend(page, limit=limit or 0), display.recommendations, as_json)


@click.command()
@click.argument("images", nargs=-1, required=True, type=click.File("rb", lazy=True))
@_limit
@options.as_json
@connected
def icon(client: Client, images: Sequence[BinaryIO], limit: int | None, as_json: bool) -> None:
    """Name the icon in each of the IMAGES."""
    contents = []
    for image in images:
        with image:
            contents.append(image.read(limits.IMAGE_BYTES + 1))  # enough to be refused
    reply = client.classify_icons(contents, limit=limit or 0)
    show(reply, lambda reply: display.icons(reply, [image.name for image in images]), as_json)


@click.command()
@click.option(
    "--method", type=click.Choice(["kmeans", "gmm", "birch", "spectral"]), help="[default: kmeans]"
)
@click.option("-k", "--clusters", type=click.IntRange(1, limits.RESULTS), help="[default: 10]")
@click.option("--bundled", is_flag=True, help="Use Barsmith's own bars, not your library.")
@options.as_json
@connected
def patterns(
    client: Client, method: str | None, clusters: int | None, bundled: bool, as_json: bool
) -> None:
    """Cluster your library into patterns; while it is empty, Barsmith's own bars."""
    reply = client.list_patterns(method=method or "", clusters=clusters or 0, bundled=bundled)
    show(reply, display.patterns, as_json)


@click.command()
@options.as_json
@connected
def tokens(client: Client, as_json: bool) -> None:
    """List the elements that a bar can hold, and their synonyms."""
    show(client.list_tokens(), display.tokens, as_json)


COMMANDS = (complete, generate, search, recommend, icon, patterns, tokens)
