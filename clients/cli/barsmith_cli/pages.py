"""A page as the command line takes it: words, tags and a screenshot."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import click

from barsmith_cli import options

if TYPE_CHECKING:
    from barsmith import Context

tags_option = click.option("-t", "--tags", multiple=True, help="Its tags, with commas between.")
seen = options.together(
    tags_option,
    click.option(
        "-s", "--screenshot", type=options.EXISTING_FILE, help="The page, with or without a bar."
    ),
)


def split_tags(arguments: Sequence[str]) -> list[str]:
    return [tag for argument in arguments for tag in argument.split(",")]


def context(text: str, tags: Sequence[str], screenshot: Path | None) -> "Context":
    from barsmith import Context
    from barsmith.files import design_file

    image = design_file(screenshot).content if screenshot else b""
    if screenshot and not image:
        raise click.ClickException(f"{screenshot} is empty")
    return Context(text=text, tags=split_tags(tags), screenshot=image)
