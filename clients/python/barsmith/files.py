"""Loads a design file from disk, with the files beside it that help to read it."""

import os
import re
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path

from barsmith.v1.bar_pb2 import DesignFile, File

IMAGE_SUFFIXES = (".png", ".jpg", ".jpeg", ".webp")
HIERARCHY_SUFFIXES = (".json", ".xml", ".uix")

_ENOUGH_TO_BE_REFUSED = 32_000_001
_SKIPPED_FOLDERS = frozenset({"build", "node_modules", "test", "androidTest", "__MACOSX"})
_DEFINITION = re.compile(rb"\bfun\s+(?:<[^>]*>\s*)?(?:\w+\.)?([A-Z]\w*)\s*\(")
_BAR_PART = re.compile(
    rb"\b((?=[A-Z])\w*(?:[bB]ar|Scaffold|Button|Icon|Action|Menu|Title)\w*)\s*[({]"
)
_MOST_OF_A_KIND = 100


def design_file(path: Path, project: "Project | None" = None) -> DesignFile:
    """Give the `project` when loading many of its files, so that it is searched once."""
    content = _read(path)
    head = _head(content)
    companions: list[Path] = []
    if _is_hierarchy(head):
        companions += filter(None, [screenshot_of(path)])
    elif b"<menu" in head or path.suffix.lower() == ".kt":
        project = project or Project.around(path)
        companions = project.strings(path)
        if b"<menu" not in head:
            companions += project.definitions(path, content)
    files = [File(name=companion.name, content=_read(companion)) for companion in companions]
    return DesignFile(name=printable_path(path), content=content, companions=files)


def printable_path(path: Path) -> str:
    """A name on disk need not be valid Unicode, and protobuf's strings must."""
    return os.fsencode(path.as_posix()).decode(errors="replace")


def screenshot_of(hierarchy: Path) -> Path | None:
    return next(_namesakes(hierarchy, ("screenshots", "images"), IMAGE_SUFFIXES), None)


def has_hierarchy(screenshot: Path) -> bool:
    namesakes = _namesakes(screenshot, ("view_hierarchies", "hierarchies"), HIERARCHY_SUFFIXES)
    return any(
        _is_hierarchy(_head(_read(path, 16_384)))
        and screenshot.samefile(screenshot_of(path) or path)
        for path in namesakes
    )


def _walk(folder: Path) -> Iterator[Path]:
    with os.scandir(folder) as entries:
        for entry in entries:
            if entry.name.startswith(".") or entry.name in _SKIPPED_FOLDERS:
                continue
            if entry.is_dir(follow_symlinks=False):
                yield from _walk(Path(entry.path))
            elif entry.is_file():
                yield Path(entry.path)


class Project:
    """An Android project's source files."""

    def __init__(self, root: Path | None) -> None:
        self.root = root

    @classmethod
    def around(cls, path: Path) -> "Project":
        folders = [folder for folder in path.absolute().parents if is_project(folder)]
        whole = (folder for folder in folders if any(folder.glob("settings.gradle*")))
        if root := next(whole, None) or next(iter(folders), None):
            return cls(root)
        resources = path.absolute().parent.parent
        return cls(resources if (resources / "values").is_dir() else None)

    @cached_property
    def files(self) -> list[Path]:
        found = _walk(self.root.absolute()) if self.root else ()
        return sorted(path for path in found if path.suffix.lower() in {".kt", ".xml"})

    def strings(self, near: Path) -> list[Path]:
        """The default language's string resources, the nearest first."""
        return _nearest(near, self._strings)[:_MOST_OF_A_KIND]

    def definitions(self, path: Path, content: bytes) -> list[Path]:
        """The files that define the bars and buttons this one calls, and those that they call."""
        found = {path.absolute(): content}
        queue = [content]
        for source in queue:
            for name in dict.fromkeys(_BAR_PART.findall(source.replace(b"\0", b""))):
                for file in _nearest(path, self._defined.get(name, []))[:2]:
                    if file not in found and len(found) <= _MOST_OF_A_KIND:
                        found[file] = _read(file)
                        queue.append(found[file])
        return list(found)[1:]

    @cached_property
    def _strings(self) -> list[Path]:
        defaults = (path for path in self.files if path.parent.name in {"values", "base"})
        return [path for path in defaults if b"<string " in _read(path).replace(b"\0", b"")]

    @cached_property
    def _defined(self) -> dict[bytes, list[Path]]:
        defined: dict[bytes, list[Path]] = {}
        for path in self.files:
            if path.suffix.lower() == ".kt" and b"@Composable" in (source := _read(path)):
                for name in set(_DEFINITION.findall(source)):
                    defined.setdefault(name, []).append(path)
        return defined


def is_project(folder: Path) -> bool:
    marks = ("settings.gradle", "settings.gradle.kts", "build.gradle", "build.gradle.kts")
    return any((folder / mark).is_file() for mark in (*marks, "AndroidManifest.xml"))


def _nearest(path: Path, candidates: list[Path]) -> list[Path]:
    return sorted(candidates, key=lambda other: -len(os.path.commonpath([path.absolute(), other])))


def _namesakes(
    path: Path, sibling_folders: tuple[str, ...], suffixes: tuple[str, ...]
) -> Iterator[Path]:
    """RICO keeps a screen's two files side by side, or in sibling folders."""
    parent = path.absolute().parent
    folders = [parent, *(f for name in sibling_folders if (f := parent.parent / name).is_dir())]
    for folder in folders:
        for suffix in (*suffixes, *map(str.upper, suffixes)):
            if (
                candidate := folder / (path.stem + suffix)
            ) != path.absolute() and candidate.is_file():
                yield candidate


def _is_hierarchy(head: bytes) -> bool:
    return bool(re.search(rb'<hierarchy|"(activity|activity_name|ancestors|bounds)"\s*:', head))


def _head(content: bytes) -> bytes:
    return content[:16_384].replace(b"\0", b"")  # so that UTF-16 matches too


def _read(path: Path, size: int = _ENOUGH_TO_BE_REFUSED) -> bytes:
    with path.open("rb") as file:
        return file.read(size)
