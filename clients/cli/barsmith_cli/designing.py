"""The commands that read, write and review designs."""

from __future__ import annotations

import json
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import click

from barsmith_cli import bars, display, options
from barsmith_cli.connection import connected, json_of
from barsmith_cli.output import Destination, written

if TYPE_CHECKING:
    from barsmith import Bar, Client

_FINDINGS, _UNREADABLE = 1, 2


class _Reading:
    """The bars of many files. A bad file is reported, and does not stop the others."""

    def __init__(self, client: Client, paths: Sequence[str], page_text: bool = False) -> None:
        self._client, self._paths, self._page_text = client, paths, page_text
        self.failed = False

    def __iter__(self) -> Iterator[tuple[str, Sequence[Bar]]]:

        from barsmith import BarsmithError
        from barsmith.folders import find_designs

        for found in (found for path in self._paths for found in find_designs(Path(path))):
            try:
                file = found.load()
                yield file.name, self._client.read(file, page_text=self._page_text).bars
            except (OSError, BarsmithError) as error:
                if isinstance(error, BarsmithError) and not error.is_bad_input:
                    raise
                self.failed = True
                click.echo(f"barsmith: {display.problem(found.path, error)}", err=True)


@click.command()
@click.argument("files", nargs=-1, required=True)
@options.page_text
@bars.which
@written
@options.as_json
@connected
def read(
    client: Client,
    files: Sequence[str],
    page_text: bool,
    which: str | None,
    destination: Destination,
    as_json: bool,
) -> None:
    """Read the bars of FILES or folders.

    Screenshots, view hierarchies, Figma exports, Compose code and menu resources are all read.
    """
    reading = _Reading(client, files, page_text)
    everything: list[Bar] = []
    listing = []
    for name, found in reading:
        numbered = {n: bar for n, bar in enumerate(found, 1) if which in {None, str(n), bar.name}}
        everything += numbered.values()
        if as_json:
            listing += [
                {"file": name} | json.loads(json_of(bar, None)) for bar in numbered.values()
            ]
        elif not destination.format:
            click.echo(display.file_bars(name, numbered))
    if destination.format and everything:
        destination.write(client, everything)
    elif destination.format and not reading.failed:
        raise click.ClickException("no bar is visible, so there is nothing to write")
    elif as_json:
        click.echo(json.dumps({"bars": listing}, indent=2))
    if reading.failed:
        raise SystemExit(1)


@click.command()
@bars.argument
@bars.which
@written
@connected
def write(client: Client, bar: Sequence[str], which: str | None, destination: Destination) -> None:
    """Write a BAR as a picture or as code. It is a design file, or tokens."""
    if not destination.format:
        raise click.UsageError("choose a --format")
    destination.write(client, [bars.given(client, bar, which)])


@click.command()
@click.argument("targets", nargs=-1, required=True)
@click.option("--ignore", multiple=True, metavar="RULE", help="Leave out this rule.")
@click.option("--width", type=click.IntRange(1, 100_000), help="In dp; the design's own, or 360.")
@options.as_json
@connected
def review(
    client: Client, targets: Sequence[str], ignore: Sequence[str], width: int | None, as_json: bool
) -> None:
    """Check the bars of files and folders, or one bar given as tokens.

    Exits with 1 if there are findings, and with 2 if a file cannot be read.
    """
    are_folders = all(Path(target).is_dir() for target in targets)
    reading = _Reading(client, targets)
    sources = (
        reading if are_folders or any(map(bars.is_path, targets)) else [("", [bars.typed(targets)])]
    )
    rules = [rule for listed in ignore for rule in listed.replace(",", " ").split()]
    findings, bar_count = [], 0
    for name, found in sources:
        for bar in found:
            bar_count += 1
            bar.style.width = width or bar.style.width
            for finding in client.review(bar, ignore=rules).findings:
                line = bar.elements[finding.position].line or bar.line
                place = {"file": name, "line": line, "bar": bar.name}
                findings.append(
                    place | json.loads(json_of(finding, None)) | {"position": finding.position}
                )
                if not as_json:
                    click.echo(display.finding(name, line, bar, finding))
    summary = f"{display.count(len(findings), 'finding')} in {display.count(bar_count, 'bar')}."
    click.echo(json.dumps({"findings": findings}, indent=2) if as_json else summary)
    if reading.failed or findings:
        raise SystemExit(_UNREADABLE if reading.failed else _FINDINGS)


COMMANDS = (read, write, review)
