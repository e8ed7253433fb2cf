"""Reads the bars of one commit of a repository."""

import re
import subprocess
import tempfile
from collections import defaultdict
from pathlib import Path, PurePosixPath

from barsmith import files
from barsmith_models.bars.bar import Bar
from barsmith_models.errors import InvalidInputError
from barsmith_models.formats.readers import compose, flutter, menu_xml, swiftui
from barsmith_models.formats.readers.design_file import DesignFile

_READERS = {
    ".kt": ("compose", compose.bars_in),
    ".dart": ("flutter", flutter.bars_in),
    ".swift": ("swiftui", swiftui.bars_in),
    ".xml": ("menu", menu_xml.bars_in),
}
_NOT_THE_APP = re.compile(
    r"(?i)(^|/)((?<!com/)[^/]*(examples?|samples?|demos?|storybook|widgetbook|showcase|playground)"
    r"|third_?party|vendor(ed)?|external|Pods|Carthage|plugins|(\w*[_-])?tests?|(?-i:\w*Tests?)"
    r"|debug|catalog|[^/]*(watch|wear|tvos|macos|desktop|visionos)(os| ?app)?|tv|mac)/"
)
_WRAPPER_CALL = re.compile(r"\b(\w*(?:[aA]pp[bB]ar|Top[bB]ar|Tool[bB]ar|Scaffold)\w*)\s*[({]")
_NOT_A_SCREEN = re.compile(
    r"(?i)\.(g|gr|freezed|gen)\.dart$|(_test|previews?|sample|demo)\.\w+$|debug"
)


def clone_of(name: str, folder: Path) -> Path:
    for clone in (folder / name, folder / f"{name}.git"):
        if clone.is_dir():
            return clone
    raise InvalidInputError(f"{folder / name} is missing: clone https://github.com/{name} there")


def bars_at(repository: Path, commit: str, problems: list[str]) -> list[tuple[Bar, str, str]]:
    """Each with its format and path. A file that cannot be read is added to the `problems`."""
    with tempfile.TemporaryDirectory() as folder:
        root = Path(folder)
        _extract(repository, commit, root)
        project = files.Project(root)
        read: list[tuple[Bar, str, str]] = []
        callers: dict[str, set[str]] = defaultdict(set)
        for path in project.files:
            name = path.relative_to(root).as_posix()
            if _NOT_A_SCREEN.search(name) or not files.is_bar_code(path):
                continue
            sent = files.design_file(path, project)
            companions = [DesignFile(file.content, file.name) for file in sent.companions]
            format, bars_in = _READERS[path.suffix.lower()]
            try:
                bars = bars_in(file := DesignFile(sent.content, name, companions))
            except InvalidInputError as error:
                problems.append(f"{name}: {str(error).replace(f'{root}/', '')}")
            else:
                read += ((bar, format, name) for bar in bars)
                for called in _WRAPPER_CALL.findall(file.text) if bars else ():
                    callers[called].add(name)
    # An app's own bar is read where it is used, with its arguments.
    return [(bar, format, name) for bar, format, name in read if callers[bar.name] <= {name}]


def _extract(repository: Path, commit: str, root: Path) -> None:
    """Only the app's own source and texts; whatever is checked out makes no difference."""
    blobs = []
    for entry in _git(repository, "ls-tree", "-rz", commit).split(b"\0")[:-1]:
        facts, _, raw_name = entry.partition(b"\t")
        mode, _, blob = facts.split()
        name = PurePosixPath(raw_name.decode(errors="replace"))
        is_wanted = name.suffix in files.PROJECT_SUFFIXES and not _NOT_THE_APP.search(str(name))
        is_needed = name.suffix != ".xml" or re.match("values(-en)?$|base|menu$", name.parent.name)
        is_inside = ".." not in name.parts and not name.is_absolute()
        if is_wanted and is_needed and is_inside and mode.startswith(b"100"):
            blobs.append((blob, root / name))
    contents = _git(repository, "cat-file", "--batch", lines=[blob for blob, _ in blobs])
    position = 0
    for _, path in blobs:
        start = contents.index(b"\n", position) + 1
        size = contents[position:start].split()[-1]
        position = start
        if size != b"missing":  # as in a clone without its large files
            position += int(size) + 1
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(contents[start : position - 1])


def _git(repository: Path, *arguments: str, lines: list[bytes] | None = None) -> bytes:
    given = b"".join(line + b"\n" for line in lines or ())
    result = subprocess.run(["git", "-C", repository, *arguments], input=given, capture_output=True)
    if result.returncode:
        raise InvalidInputError(f"{repository}: {result.stderr.decode(errors='replace').strip()}")
    return result.stdout
