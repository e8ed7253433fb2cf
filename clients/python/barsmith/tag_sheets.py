"""Reads designs' tags from CSV or JSON, as spreadsheets and other tools save them."""

import csv
import io
import json
import os
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import islice
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from barsmith.files import screenshot_of

_LARGEST = 32_000_000
_DELIMITERS = ",;\t|"
_ROWS_ABOVE_HEADER = 20
_TAG_COLUMN = re.compile(r"(tag|keyword|label)s?\d*")
_FILE_COLUMNS = (
    "path",
    "filepath",
    "file",
    "filename",
    "image",
    "screenshot",
    "design",
    "name",
    "id",
)
_BETWEEN_TAGS = re.compile(r"[,;|\n\t，、；]|\s+(?=#\w)")  # noqa: RUF001

_Parts = tuple[str, ...]


class Entry(NamedTuple):
    file: str
    """Empty where the sheet names none."""
    tags: list[str]


def read_sheet(path: Path) -> list[Entry]:
    """Raises ValueError, naming the cause, for a file that cannot be read."""
    with path.open("rb") as file:
        content = file.read(_LARGEST + 1)
    try:
        if len(content) > _LARGEST:
            raise ValueError(f"it is over the limit of {_LARGEST // 10**6} MB")
        if content.startswith(b"PK\3\4"):
            raise ValueError("it is a workbook: save it as CSV UTF-8")
        text = content.decode(json.detect_encoding(content))
        is_json = "json" in path.suffix.lower() or re.match(r'\s*(\{|\[\s*[\[{"\]])', text)
        return list(_json_entries(text) if is_json else _table_entries(text))
    except UnicodeDecodeError:
        raise ValueError(f"{path}: it is not UTF-8 or UTF-16: save it as CSV UTF-8") from None
    except (ValueError, csv.Error, RecursionError) as error:
        raise ValueError(f"{path}: {error}") from None


def match_sheet(
    entries: Sequence[Entry], paths: Iterable[Path]
) -> tuple[dict[Path, list[str]], list[str]]:
    """Each file's tags, and the names in the sheet that fit no file.

    A name fits the end of a path, in any case, and with or without its suffix.
    """
    if entries and not any(entry.file for entry in entries):
        raise ValueError("the sheet of tags needs a column that names each design, such as `file`")
    tags: dict[_Parts, list[str]] = defaultdict(list)
    typed = {_parts(entry.file): entry.file for entry in entries if entry.file}
    for entry in entries:
        tags[_parts(entry.file)] += entry.tags
    owners: dict[_Parts, Path] = {}
    for path in paths:
        key = max(filter(typed.__contains__, _names(path)), key=len, default=None)
        if key and (other := owners.setdefault(key, path)) != path:
            raise ValueError(f"{typed[key]!r} may be {other} or {path}: give more of its path")
    unmatched = [name for key, name in typed.items() if key not in owners]
    return {path: tags[key] for key, path in owners.items()}, unmatched


def _names(path: Path) -> Iterator[_Parts]:
    for file in filter(None, (path, screenshot_of(path))):
        whole = _parts(os.fspath(file.absolute()))
        for parts in (whole, (*whole[:-1], PurePosixPath(whole[-1]).stem)):
            yield from (parts[start:] for start in range(len(parts)))


def _parts(name: str) -> _Parts:
    plain = unicodedata.normalize("NFC", name).casefold().replace("\\", "/")
    return tuple(part for part in PurePosixPath(plain).parts if part not in {"/", ".."})


def _table_entries(text: str) -> Iterator[Entry]:
    rows, header = _table(re.sub(r'\A"?sep=."?\s*\n', "", text))
    tag_columns = [i for i, name in enumerate(header) if _TAG_COLUMN.fullmatch(name)]
    file_column = next((header.index(name) for name in _FILE_COLUMNS if name in header), None)
    named = max(i for i, name in enumerate(header) if name) + 1
    for row in rows:
        if list(map(_heading, row)) == header or not "".join(row).strip():
            continue
        row += [""] * (named - len(row))
        # Tags typed without quotes spill into further cells.
        if "".join(row[named:]).strip() and named - 1 not in tag_columns:
            raise ValueError(
                f"the row {row[0][:40]!r} has more cells than the header: quote its tags"
            )
        cells = [*(row[i] for i in tag_columns), *row[named:]]
        yield Entry("" if file_column is None else row[file_column].strip(), _tags(cells))


def _table(text: str) -> tuple[Iterator[list[str]], list[str]]:
    """The rows below the header, split at whichever delimiter gives the header most columns."""
    found = []
    for delimiter in _DELIMITERS:
        lines = io.StringIO(text, newline="")
        rows = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True)
        with suppress(csv.Error):
            for header in (list(map(_heading, row)) for row in islice(rows, _ROWS_ABOVE_HEADER)):
                if any(map(_TAG_COLUMN.fullmatch, header)):
                    found.append((rows, header))
                    if sum(map(bool, header)) > 1:
                        break
                    # A lone `Tags` may be the sheet's title, so look on, but keep this place.
                    found[-1] = csv.reader(io.StringIO(text[lines.tell() :], newline="")), header
    if not found:
        raise ValueError("no column is headed `tags`, `keywords` or `labels`")
    return max(found, key=lambda table: sum(map(bool, table[1])))


def _json_entries(text: str) -> Iterator[Entry]:
    decoder, documents, place = json.JSONDecoder(), [], 0
    while start := re.compile(r"\S").search(text, place):  # JSON Lines are several
        document, place = decoder.raw_decode(text, start.start())
        documents.append(document)
    for document in documents:
        yield from _in_json(document, "")


def _in_json(value: object, key: str) -> Iterator[Entry]:
    if isinstance(value, dict):
        fields = {_heading(name): field for name, field in value.items()}
        if cells := [field for name, field in fields.items() if _TAG_COLUMN.fullmatch(name)]:
            file = next((fields[name] for name in _FILE_COLUMNS if fields.get(name)), key)
            yield Entry(str(file).strip(), _tags(cells))
        elif not any(isinstance(fields.get(name), str | int) for name in _FILE_COLUMNS):
            for name, field in value.items():
                yield from _in_json(field, name)
    elif isinstance(value, list) and any(isinstance(item, dict | list) for item in value):
        for item in value:
            yield from _in_json(item, "")
    elif isinstance(value, list | str):
        yield Entry(key, _tags([value]))


def _tags(cells: Sequence[object]) -> list[str]:
    tags = []
    for cell in cells:
        if isinstance(cell, list):
            if not all(isinstance(tag, str | int | float) or tag is None for tag in cell):
                raise ValueError("a tag must be text")
            tags += [str(tag) for tag in cell if tag is not None]
        elif isinstance(cell, dict):
            raise ValueError("a design's tags must be a list or text")
        elif re.fullmatch(
            r"""\s*\[\s*(["'].*["'])?\s*\]\s*""", text := "" if cell is None else str(cell), re.S
        ):
            # A list, as pandas writes one into a cell.
            tags += [tag.strip()[1:-1] for tag in text.strip()[1:-1].split(",")]
        else:
            tags += _BETWEEN_TAGS.split(text)
    return [tag.strip() for tag in tags if tag.strip()]


def _heading(cell: str) -> str:
    return re.sub(r"[\W_]", "", cell.casefold())
