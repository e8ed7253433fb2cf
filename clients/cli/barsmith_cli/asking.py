"""The commands that ask the gateway something."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, BinaryIO

import click

from barsmith_cli import display, options
from barsmith_cli.connection import Connection, connected
from barsmith_models import limits

if TYPE_CHECKING:
    from barsmith import Element

_bar = click.argument("bar", nargs=-1)
_description = click.argument("description", nargs=-1)
_context = click.option("-c", "--context", default="", help="What the page is about.")
_limit = click.option("-n", "--limit", type=options.COUNT, help="How many results to show.")


@click.command()
@_bar
@_context
@click.option("--at", type=click.IntRange(0, 1000), help="Insert after this many elements.")
@_limit
@connected
def complete(
    connection: Connection, bar: Sequence[str], context: str, at: int | None, limit: int | None
) -> None:
    """Suggest the next element of a BAR, such as: back title=Inbox search"""
    reply = connection.ask(
        lambda client: client.complete(_elements(bar), context, position=at, limit=limit or 0)
    )
    connection.show(reply, display.suggestions)


@click.command()
@_description
@click.option("-k", "--keep", multiple=True, help="Elements to keep, such as 'back title'.")
@_limit
@connected
def generate(
    connection: Connection, description: Sequence[str], keep: Sequence[str], limit: int | None
) -> None:
    """Write whole bars for the page in DESCRIPTION."""
    text = " ".join(description)
    reply = connection.ask(
        lambda client: client.generate(text, keep=_elements(keep), limit=limit or 0)
    )
    connection.show(reply, display.skeletons)


@click.command()
@_bar
@_context
@_limit
@connected
def search(connection: Connection, bar: Sequence[str], context: str, limit: int | None) -> None:
    """Find real bars like a BAR, such as: menu title search"""
    reply = connection.ask(lambda client: client.search(_elements(bar), context, limit=limit or 0))
    connection.show(reply, display.matches)


@click.command()
@_description
@_limit
@connected
def recommend(connection: Connection, description: Sequence[str], limit: int | None) -> None:
    """Show the patterns used by real pages like the one in DESCRIPTION."""
    reply = connection.ask(lambda client: client.recommend(" ".join(description), limit=limit or 0))
    connection.show(reply, display.recommendations)


@click.command()
@click.argument("images", nargs=-1, required=True, type=click.File("rb", lazy=True))
@_limit
@connected
def icon(connection: Connection, images: Sequence[BinaryIO], limit: int | None) -> None:
    """Name the icon in each of the IMAGES."""
    contents = []
    for image in images:
        with image:
            contents.append(image.read(limits.IMAGE_BYTES + 1))  # enough to be refused
    reply = connection.ask(lambda client: client.classify_icons(contents, limit=limit or 0))
    connection.show(reply, lambda reply: display.icons(reply, [image.name for image in images]))


@click.command()
@connected
def patterns(connection: Connection) -> None:
    """List the patterns that real bars form."""
    connection.show(connection.ask(lambda client: client.list_patterns()), display.patterns)


@click.command()
@connected
def tokens(connection: Connection) -> None:
    """List the elements that a bar can hold, and their synonyms."""
    connection.show(connection.ask(lambda client: client.list_tokens()), display.tokens)


def _elements(arguments: Sequence[str]) -> list["Element"]:
    """Names split at spaces and commas; `=` gives the last one the rest as its text."""
    from barsmith import Element

    elements = []
    for argument in arguments:
        names, equals, text = argument.partition("=")
        parts = names.replace(",", " ").split()
        if equals and not parts:
            raise click.UsageError(f"{argument!r} needs a token before the '=', as in title=Inbox")
        elements += [Element(token=name) for name in parts]
        if equals:
            elements[-1].text = text
    return elements


COMMANDS = (complete, generate, search, recommend, icon, patterns, tokens)
