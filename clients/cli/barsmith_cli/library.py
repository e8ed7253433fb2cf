"""The commands that fill and manage the user's own library."""

from __future__ import annotations

import json
import re
import sys
from collections import Counter, deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, TextIO

import click

from barsmith_cli import display, options
from barsmith_cli.connection import connected, json_of

if TYPE_CHECKING:
    from barsmith import Client
    from barsmith.folders import Found
    from barsmith.v1.library_pb2 import ImportDesignResponse

    _Job = tuple[str, Callable[[], ImportDesignResponse | None]]

_IN_FLIGHT = 3
_UNMATCHED_SHOWN = 5

DESIGN_ID = click.IntRange(1, 2**31 - 1)
_app = click.option("--app", default="", help="Only this app's designs.")


@click.command("import")
@click.argument("paths", nargs=-1, required=True, type=click.Path(exists=True, path_type=Path))
@click.option("--app", help="What to file them under; by default their project or folder.")
@click.option("--tags", "sheet", type=options.EXISTING_FILE, help="Their tags, in CSV or JSON.")
@click.option("--skip-tagging", is_flag=True, help="Do not look for missing tags (quicker).")
@options.page_text
@options.as_json
@connected
def import_(
    client: Client,
    paths: Sequence[Path],
    app: str | None,
    sheet: Path | None,
    skip_tagging: bool,
    page_text: bool,
    as_json: bool,
) -> None:
    """Add screenshots, RICO folders, Figma exports, app projects or an export to your library.

    Run it again at any time: it skips what the library has. Exits with 1 if any file was bad.
    """
    from tqdm import tqdm

    from barsmith import BarsmithError
    from barsmith.files import printable_path

    tally: Counter[str] = Counter(
        dict.fromkeys(("added", "bars", "skipped", "without_a_bar", "bad"), 0)
    )
    notes: set[str] = set()
    tags = _owners_tags(sheet, paths) if sheet else {}

    def add(found: Found) -> ImportDesignResponse:
        file = found.load()
        # Whole, so that the name is the same from wherever the command runs.
        file.name = printable_path(found.path.resolve())
        return client.import_design(
            file,
            app or printable_path(Path(found.app)),
            page_text=page_text,
            tags=tags.get(found.path, ()),
            skip_tagging=skip_tagging,
        )

    def jobs() -> Iterator[_Job]:
        for path in paths:
            if _is_export(path):
                yield from _restorations(client, path)
            else:
                yield from ((str(f.path), partial(add, f)) for f in _designs([path], sheet))

    total = sum(1 for _ in jobs())
    with tqdm(
        _run_ahead(jobs()), total=total, unit="file", mininterval=0.2 if sys.stderr.isatty() else 10
    ) as progress:
        for name, outcome in progress:
            try:
                reply = outcome.result()
            except (OSError, ValueError, BarsmithError) as error:
                if isinstance(error, BarsmithError) and not error.is_bad_input:
                    raise
                tally["bad"] += 1
                progress.write(display.problem(name, error), sys.stderr)
                continue
            if not reply:
                continue
            tally[
                "skipped" if reply.skipped else "added" if reply.bar_count else "without_a_bar"
            ] += 1
            if reply.retagged:
                tally["retagged"] += 1
            tally["bars"] += reply.bar_count
            notes.update(reply.left_out)
    click.echo(json.dumps(tally) if as_json else display.import_summary(tally))
    for note in notes:
        click.echo(f"{note} Import again later to add it.", err=True)
    if tally["bad"]:
        raise SystemExit(1)


def _is_export(path: Path) -> bool:
    return path.suffix.lower() == ".jsonl"


def _designs(paths: Sequence[Path], sheet: Path | None) -> Iterator[Found]:
    from barsmith.folders import find_designs

    for path in paths:
        yield from (f for f in find_designs(path) if not (sheet and f.path.samefile(sheet)))


def _owners_tags(sheet: Path, paths: Sequence[Path]) -> dict[Path, list[str]]:
    from barsmith.tag_sheets import match_sheet, read_sheet

    try:
        files = (found.path for found in _designs(paths, sheet))
        tags, unmatched = match_sheet(read_sheet(sheet), files)
    except ValueError as error:
        raise click.ClickException(str(error)) from None
    if unmatched:
        names = display.printable(", ".join(unmatched[:_UNMATCHED_SHOWN]))
        problem = f"{display.count(len(unmatched), 'name')} in {sheet} fit no design: {names}"
        if not tags:
            raise click.ClickException(problem)
        click.echo(problem, err=True)
    return tags


def _restorations(client: Client, path: Path) -> Iterator[_Job]:
    from google.protobuf import json_format

    from barsmith.v1.library_pb2 import Design
    from barsmith.v1.tag_pb2 import ListTagFactsResponse

    def restore(line: str) -> ImportDesignResponse | None:
        try:
            if re.match(r'\s*{\s*"facts"', line):
                for fact in json_format.Parse(line, ListTagFactsResponse()).facts:
                    client.import_tag_fact(fact)
                return None
            return client.import_design(json_format.Parse(line, Design()))
        except json_format.ParseError:
            raise ValueError("not a line that `barsmith library export` wrote") from None

    with path.open("rb") as start:
        encoding = json.detect_encoding(start.read(4))
    with path.open(encoding=encoding) as lines:
        numbered = ((number, line) for number, line in enumerate(lines, 1) if line.strip())
        yield from ((f"{path}:{number}", partial(restore, line)) for number, line in numbered)


def _run_ahead(jobs: Iterator[_Job]) -> Iterator[tuple[str, Future[ImportDesignResponse | None]]]:
    """In order, with a few always under way. `Executor.map` would queue them all."""
    pending: deque[tuple[str, Future[ImportDesignResponse | None]]] = deque()
    with ThreadPoolExecutor(_IN_FLIGHT) as pool:
        for name, job in jobs:
            pending.append((name, pool.submit(job)))
            if len(pending) > _IN_FLIGHT:
                yield pending.popleft()
        yield from pending


@click.group()
def library() -> None:
    """List, remove and export the designs in your library."""


@library.command("list")
@_app
@options.as_json
@connected
def list_(client: Client, app: str, as_json: bool) -> None:
    """List the designs, with their ids. With --json, one on each line."""
    is_empty = True
    for design in client.designs(app):
        click.echo(json_of(design, None) if as_json else display.design(design))
        is_empty = False
    if is_empty and not as_json:
        click.echo("There are no designs. Add some with `barsmith import`.")


@library.command()
@click.argument("ids", nargs=-1, type=DESIGN_ID)
@click.option("--app", default="", help="Remove every design of this app.")
@connected
def remove(client: Client, ids: Sequence[int], app: str) -> None:
    """Remove designs by their IDS."""
    removed = client.remove_designs(ids, app=app)
    if not removed:
        raise click.ClickException("there is no such design")
    click.echo(f"Removed {display.count(removed, 'design')}.")


@library.command()
@click.argument("file", type=click.File("x", encoding="utf-8", lazy=True), default="-")
@_app
@connected
def export(client: Client, file: TextIO, app: str) -> None:
    """Write the library to a new .jsonl FILE, which `barsmith import` reads back."""
    from barsmith.v1.tag_pb2 import ListTagFactsResponse

    if not app and (facts := client.tag_facts()):
        file.write(json_of(ListTagFactsResponse(facts=facts), None) + "\n")
    file.writelines(json_of(design, None) + "\n" for design in client.designs(app))


COMMANDS = (import_, library)
