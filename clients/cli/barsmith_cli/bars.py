"""A bar as the command line takes it: tokens, or a file that holds one."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import click

if TYPE_CHECKING:
    from barsmith import Bar, Client

argument = click.argument("bar", nargs=-1)
which = click.option(
    "--bar", "which", metavar="N", help="Which of a file's bars: a number or a name."
)


def is_path(argument: str) -> bool:
    """No token has a dot or a slash, so a folder named `menu` does not shadow the token."""
    return bool(re.search(r"[./\\]", argument.partition("=")[0]))


def given(
    client: "Client", arguments: Sequence[str], which: str | None, page_text: bool = False
) -> "Bar":
    if len(arguments) != 1 or not is_path(arguments[0]):
        return typed(arguments)
    bars = client.read(Path(arguments[0]), page_text=page_text).bars
    if not bars:
        raise click.ClickException(f"no bar is visible in {arguments[0]}")
    chosen = [bar for number, bar in enumerate(bars, 1) if which in {None, str(number), bar.name}]
    if len(chosen) != 1:
        raise click.ClickException(
            f"{arguments[0]} has {len(bars)} bars: choose one with --bar N,"
            " as `barsmith read` numbers them"
        )
    return chosen[0]


def typed(arguments: Sequence[str]) -> "Bar":
    """Names split at spaces and commas; `=` gives the last one the rest as its text."""
    from barsmith import Bar

    bar = Bar()
    for argument in arguments:
        names, equals, text = argument.partition("=")
        parts = names.replace(",", " ").split()
        if equals and not parts:
            raise click.UsageError(f"{argument!r} needs a token before the '=', as in title=Inbox")
        for name in parts:
            bar.elements.add(token=name)
        if equals:
            bar.elements[-1].text = text
    return bar
