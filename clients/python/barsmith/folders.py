"""Finds the design files under a path."""

import os
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from barsmith import files
from barsmith.files import Project
from barsmith.v1.bar_pb2 import DesignFile

_SKIPPED_FOLDERS = frozenset({"node_modules", "__MACOSX"})


@dataclass(frozen=True)
class Found:
    path: Path
    app: str
    """The name of its project or folder."""
    project: Project | None = None

    def load(self) -> DesignFile:
        return files.design_file(self.path, self.project)


def find_designs(path: Path) -> Iterator[Found]:
    """A file itself; or a folder's screenshots, hierarchies, Figma exports and source code."""
    if not path.is_dir():
        is_code = path.suffix.lower() in {*files.SOURCE_SUFFIXES, ".xml"}
        root = Project.around(path).root if is_code else None
        yield Found(path, (root or path.absolute().parent).name)
    else:
        yield from _in_folder(path, path.resolve().name, Project.around(path / "_"))


def _in_folder(folder: Path, app: str, project: Project) -> Iterator[Found]:
    if files.is_project(folder):
        yield from _in_project(folder)
        return
    with os.scandir(folder) as entries:
        for entry in entries:
            path = folder / entry.name
            if entry.name.startswith(".") or entry.name in _SKIPPED_FOLDERS:
                continue
            if entry.is_dir(follow_symlinks=False):
                yield from _in_folder(path, app, project)
            elif entry.is_file() and project.root and files.is_bar_code(path):
                yield Found(path, project.root.name, project)
            elif entry.is_file() and _is_design(path):
                yield Found(path, app)


def _in_project(folder: Path) -> Iterator[Found]:
    """Only its code: its pictures are icons and store listings, not screens."""
    project = Project.around(folder / "_")
    assert project.root
    for path in project.files:
        if path.is_relative_to(folder.absolute()) and files.is_bar_code(path):
            shown = folder / path.relative_to(folder.absolute())
            yield Found(shown, project.root.resolve().name, project)


def _is_design(path: Path) -> bool:
    suffix = path.suffix.lower()
    if path.absolute().parent.parent.name == "res" or suffix in files.SOURCE_SUFFIXES:
        return files.is_bar_code(path)
    if suffix in files.IMAGE_SUFFIXES:
        return not files.has_hierarchy(path)  # then it is read with that
    return suffix in files.HIERARCHY_SUFFIXES and path.name != "gestures.json"  # RICO's own
