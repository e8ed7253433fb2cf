"""The options that turn bars into files, and the writing of those files."""

from __future__ import annotations

import functools
import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass, fields
from pathlib import Path, PurePosixPath
from typing import TYPE_CHECKING, Any

import click

from barsmith_models.bars.bar import Variant
from barsmith_models.formats.writers.registry import FORMATS

if TYPE_CHECKING:
    from barsmith import Bar, Client


@dataclass(frozen=True)
class Destination:
    format: str | None
    out: Path | None
    force: bool
    variant: str | None
    dark: bool | None
    rtl: bool
    width: int | None
    background: str | None
    foreground: str | None

    def write(self, client: Client, bars: Sequence[Bar]) -> None:
        assert self.format
        written = [client.write(self._styled(bar), self.format).files for bar in bars]
        if not self.out:
            return _print(
                [files[0].content for files in written], self.format, any(f[1:] for f in written)
            )

        contents: dict[Path, bytes] = {}
        is_file = bool(self.out.suffix) and not self.out.is_dir()
        if is_file and written[1:]:
            raise click.UsageError(f"there are {len(written)} bars: give --out a folder")
        for main, *others in written:
            path = self.out if is_file else _vacant(self.out / _inside(main.name), contents)
            contents[path] = main.content
            if not is_file:
                contents |= {self.out / _inside(other.name): other.content for other in others}
        changed = [p for p, content in contents.items() if p.exists() and p.read_bytes() != content]
        if changed and not self.force:
            raise click.ClickException(f"{changed[0]} exists: add --force to replace it")
        for path, content in contents.items():
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content)
            click.echo(path)
        return None

    def _styled(self, bar: Bar) -> Bar:
        from barsmith import Style

        if self.dark is not None:  # the theme was asked for, so the file's colours give way
            bar.style.dark, bar.style.background, bar.style.foreground = self.dark, "", ""
        if self.dark is not None or self.background or self.foreground:
            bar.style.foreground = ""
            for element in bar.elements:
                element.color = ""
        asked = Style(
            variant=self.variant,
            right_to_left=self.rtl,
            width=self.width,
            background=self.background,
            foreground=self.foreground,
        )
        bar.style.MergeFrom(asked)
        return bar


def written(command: Callable[..., None]) -> Callable[..., None]:
    """Adds the options of a `Destination`, and gives the command one."""

    @click.option("-f", "--format", type=click.Choice(list(FORMATS)), help="Write the bar as this.")
    @click.option("-o", "--out", type=click.Path(path_type=Path), help="A file or folder for it.")
    @click.option("--force", is_flag=True, help="Replace files that exist.")
    @click.option("--variant", type=click.Choice([*map(str, Variant), "centred"]))
    @click.option("--dark/--light", default=None, help="Use the theme's colours.")
    @click.option("--rtl", is_flag=True, help="Lay it out from right to left.")
    @click.option("--width", type=click.IntRange(1, 100_000), help="In dp.  [default: 360]")
    @click.option("--background", metavar="COLOUR", help="Such as '#6750a4'.")
    @click.option("--foreground", metavar="COLOUR")
    @functools.wraps(command)
    def with_destination(**given: Any) -> None:
        own = {field.name: given.pop(field.name) for field in fields(Destination)}
        if own["out"] and not own["format"]:
            own["format"] = _FORMAT_OF_SUFFIX.get(own["out"].suffix.lower())
            if not own["format"]:
                raise click.UsageError("--out needs a --format")
        command(destination=Destination(**own), **given)

    return with_destination


_FORMAT_OF_SUFFIX = {
    ".svg": "svg",
    ".png": "png",
    ".kt": "compose",
    ".xml": "xml",
    ".dart": "flutter",
    ".swift": "swiftui",
}


def _print(contents: Sequence[bytes], format: str, has_more_files: bool) -> None:
    stream = sys.stdout.buffer
    if format == "png" and stream.isatty():
        raise click.UsageError("a PNG needs --out, or a pipe")
    if contents[1:]:
        raise click.UsageError(
            f"there are {len(contents)} bars: give --out a folder, or choose with --bar"
        )
    stream.writelines(contents)
    if has_more_files:
        click.echo("Give --out a folder to get its drawables too.", err=True)


def _inside(name: str) -> Path:
    """The server names the files, and must not reach outside the folder."""
    return Path(
        *(part for part in PurePosixPath(name.replace("\\", "/")).parts if part not in {"/", ".."})
    )


def _vacant(path: Path, taken: dict[Path, bytes]) -> Path:
    numbered = (path.with_stem(f"{path.stem}_{n}") for n in range(2, len(taken) + 3))
    return next(candidate for candidate in (path, *numbered) if candidate not in taken)
