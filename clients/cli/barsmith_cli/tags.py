"""The commands that suggest tags, search by them, and keep their vocabulary."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import click

from barsmith_cli import display, options, tag_display
from barsmith_cli.connection import connected, show
from barsmith_cli.display import count
from barsmith_cli.library import DESIGN_ID
from barsmith_cli.pages import split_tags, tags_option

if TYPE_CHECKING:
    from barsmith import Client

_limit = click.option("-n", "--limit", type=options.COUNT, help="How many to show.")


@click.command()
@click.argument("image", type=options.EXISTING_FILE, required=False)
@tags_option
@_limit
@options.as_json
@connected
def tag(
    client: Client, image: Path | None, tags: Sequence[str], limit: int | None, as_json: bool
) -> None:
    """Suggest the tags that a design lacks, from its IMAGE, the tags that it has, or both."""
    reply = client.suggest_tags(image or b"", split_tags(tags), limit=limit or 0, explain=True)
    show(reply, tag_display.suggestions, as_json)


@click.command()
@click.argument("query", nargs=-1, required=True)
@_limit
@click.option("--skip", type=click.IntRange(0, 2**31 - 1), default=0, help="Pass over so many.")
@options.as_json
@connected
def find(client: Client, query: Sequence[str], limit: int | None, skip: int, as_json: bool) -> None:
    """Find the designs and bundled bars that have all of a QUERY, such as mobile dark music."""
    show(client.find(" ".join(query), limit=limit or 0, offset=skip), tag_display.found, as_json)


@click.group()
def tags() -> None:
    """Mine, correct and teach tags, and judge the suggested ones."""


@tags.command("list")
@click.option("--all", "everything", is_flag=True, help="Also those without a category.")
@options.as_json
@connected
def list_(client: Client, everything: bool, as_json: bool) -> None:
    """List the tags, their spellings, and what each can be told from."""
    show(client.list_tags(), lambda reply: tag_display.vocabulary(reply, everything), as_json)


@tags.command()
@click.argument("collection", type=options.EXISTING_FILE, required=False)
@options.as_json
@connected
def mine(client: Client, collection: Path | None, as_json: bool) -> None:
    """Mine a vocabulary from a CSV or JSON COLLECTION, or from your library, and use it."""
    from barsmith.tag_sheets import read_sheet

    try:
        designs = [entry.tags for entry in read_sheet(collection)] if collection else []
    except ValueError as error:
        raise click.ClickException(str(error)) from None
    if collection and not any(designs):
        raise click.ClickException(f"{collection} holds no tags")
    show(client.mine_tags(designs), tag_display.mined, as_json)


@tags.command()
@click.argument("spelling")
@click.argument("into")
@connected
def merge(client: Client, spelling: str, into: str) -> None:
    """Make SPELLING another way to write the tag INTO."""
    click.echo(tag_display.tag(client.correct_tag(spelling, means=into).tag))


@tags.command()
@click.argument("spelling")
@connected
def split(client: Client, spelling: str) -> None:
    """Make SPELLING a tag of its own."""
    click.echo(tag_display.tag(client.correct_tag(spelling, means=spelling).tag))


@tags.command()
@click.argument("name")
@click.argument("category")
@connected
def move(client: Client, name: str, category: str) -> None:
    """Put the tag NAME in a CATEGORY: platform, color, app, screen, layout, or '' for none."""
    click.echo(tag_display.tag(client.correct_tag(name, category=category).tag))


@tags.command()
@click.argument("name")
@click.argument("images", nargs=-1, type=options.EXISTING_FILE)
@connected
def teach(client: Client, name: str, images: Sequence[Path]) -> None:
    """Learn the tag NAME from IMAGES, and from your library's designs that have it."""
    reply = client.teach_tag(name, images)
    click.echo(
        f"Learned it from {count(reply.example_count, 'example')},"
        f" and suggested it for {count(reply.suggested_count, 'design')}."
    )


@tags.command()
@click.argument("name", required=False)
@click.option("--mined", is_flag=True, help="Go back to the vocabulary that ships.")
@connected
def forget(client: Client, name: str | None, mined: bool) -> None:
    """Undo what you corrected or taught of the tag NAME."""
    if bool(name) == mined:
        raise click.UsageError("give either a NAME or --mined")
    if not (client.forget_tag(name) if name else client.forget_mined_tags()):
        raise click.ClickException("there is nothing to forget")


def _judging(verb: str, help: str) -> click.Command:
    @click.command(verb, help=help)
    @click.argument("design", type=DESIGN_ID)
    @click.argument("names", nargs=-1, required=True)
    @connected
    def judge(client: Client, design: int, names: Sequence[str]) -> None:
        replies = [client.judge_tag(design, name, accepted=verb == "accept") for name in names]
        click.echo(display.design_tags(replies[-1].tags))

    return judge


tags.add_command(_judging("accept", "Accept or add the tags NAMES for the DESIGN with this id."))
tags.add_command(_judging("reject", "Reject the tags NAMES for the DESIGN with this id, for good."))

COMMANDS = (tag, tags, find)
