"""Loads a design file from disk, with the files beside it that help to read it."""

import os
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path

from barsmith.v1.bar_pb2 import DesignFile, File

IMAGE_SUFFIXES = (".png", ".jpg", ".jpeg", ".webp")
HIERARCHY_SUFFIXES = (".json", ".xml", ".uix")

_ENOUGH_TO_BE_REFUSED = 32_000_001
_SKIPPED_FOLDERS = frozenset({"build", "node_modules", "test", "androidTest", "__MACOSX", "Pods"})
_MARKS_OF_A_WHOLE = ("settings.gradle*", "pubspec.yaml", "*.xcodeproj")
_MARKS_OF_A_MODULE = ("build.gradle", "build.gradle.kts", "AndroidManifest.xml", "Package.swift")
_MOST_OF_A_KIND = 100
_MOST_TRANSLATIONS = 30
_MOST_BYTES_OF_SOURCE = 1_000_000  # the server's limit
_ENGLISH = re.compile(r"(?i)(.*[_.-])?(en([_-](us|gb|en))?|english)(\.lproj)?|Base\.lproj")
_NOT_THE_SCREENS = re.compile("InfoPlist|Contents|Intents|Shortcuts")
_UNMARKED = re.compile(r"(intl_messages|app)\.arb|strings(\.i18n)?\.(arb|json)|.*\.xcstrings")


@dataclass(frozen=True)
class _Language:
    """Enough of a language to tell which files matter, without parsing any."""

    draws_a_bar: re.Pattern[bytes]
    definition: re.Pattern[bytes]
    bar_part: re.Pattern[bytes]
    """The names whose definitions help to read a bar."""
    opens_a_page: re.Pattern[bytes] | None = None


_PART = rb"(?:[bB]ar|Scaffold|Button|Icon|Action|Menu|Title)"
_TABLE = rb"[A-Z]\w*(?:Strings?|Texts?|Icons)(?=\.)|Strings(?=\.)"
# The start of what a Flutter or SwiftUI bar shows, where a widget may have any name.
_SLOT = re.compile(rb"(?:(?:actions|leading):|BarItems\(|ToolbarItem)[^;]{0,200}")
_CALL = re.compile(rb"\b([A-Z]\w*)\s*[({]")
_LANGUAGES = {
    ".kt": _Language(
        re.compile(rb"(?s)\A(?=.*?@Composable).*?(?:(?:App|Top|Tool|Title)[bB]ar|Scaffold)"),
        re.compile(rb"\bfun\s+(?:<[^>]*>\s*)?(?:\w+\.)?([A-Z]\w*)\s*\("),
        re.compile(rb"\b((?=[A-Z])\w*%b\w*)\s*[({]" % _PART),
    ),
    ".dart": _Language(
        re.compile(rb"(?:[aA]pp[bB]ar|TopBar|TitleBar|NavigationBar|Scaffold)[\w.]{0,40}\("),
        re.compile(rb"(?m)^(?:(?:abstract |final |sealed )*class (\w+)|[A-Z][\w<>?]* (\w+)\()"),
        re.compile(rb"\b(\w*%b\w*(?=\(|\.\w+\()|%b)" % (_PART, _TABLE)),
        re.compile(rb"(?:Route\b|Get\.to\()[^;]{0,120}?(?:=>|return)\s*(?:const |new )?(\w+)\("),
    ),
    ".swift": _Language(
        re.compile(rb"\.(?:toolbar|navigation(?:Bar)?Title|navigationBarItems)\b"),
        re.compile(rb"\b(?:(?:struct|enum) ([A-Z]\w*)|func (\w+)[^{}]{0,400}-> some View)"),
        re.compile(rb"\b(\w*%b\w*(?=\s*[({])|%b)" % (_PART, _TABLE)),
        re.compile(rb"NavigationLink\s*(?:\([^(){}]{0,80}destination:\s*\{?|\{)\s*(\w+)\("),
    ),
}
SOURCE_SUFFIXES = frozenset(_LANGUAGES)
PROJECT_SUFFIXES = SOURCE_SUFFIXES | {".xml", ".arb", ".json", ".strings", ".xcstrings"}


def design_file(path: Path, project: "Project | None" = None) -> DesignFile:
    """Give the `project` when loading many of its files, so that it is searched once."""
    content = _read(path)
    head = _head(content)
    companions: list[Path] = []
    if _is_hierarchy(head):
        companions += filter(None, [screenshot_of(path)])
    elif b"<menu" in head or path.suffix.lower() in SOURCE_SUFFIXES:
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
    """An Android, Flutter or Xcode project's source files."""

    def __init__(self, root: Path | None) -> None:
        self.root = root
        self._indexes: dict[str, _Index] = {}

    @classmethod
    def around(cls, path: Path) -> "Project":
        folders = [folder for folder in path.absolute().parents if is_project(folder)]
        whole = (folder for folder in folders if _has(folder, _MARKS_OF_A_WHOLE))
        if root := next(whole, None) or next(iter(folders), None):
            return cls(root)
        resources = path.absolute().parent.parent
        return cls(resources if (resources / "values").is_dir() else None)

    @cached_property
    def files(self) -> list[Path]:
        found = _walk(self.root.absolute()) if self.root else ()
        return sorted(path for path in found if path.suffix.lower() in PROJECT_SUFFIXES)

    def strings(self, near: Path) -> list[Path]:
        """The default language's texts, the nearest first."""
        if near.suffix.lower() in {".dart", ".swift"}:
            is_swift = near.suffix.lower() == ".swift"
            own = [
                path for path in self._translations if path.suffix.endswith("strings") == is_swift
            ]
            return _nearest(near, own)[:_MOST_TRANSLATIONS]
        return _nearest(near, self._strings)[:_MOST_OF_A_KIND]

    def definitions(self, path: Path, content: bytes) -> list[Path]:
        """The files that define the bars and buttons this one calls, and those that they call.

        Also one that opens its page, since that gives the page a back button.
        """
        if not (language := _LANGUAGES.get(suffix := path.suffix.lower())):
            return []
        index = self._index(suffix)
        found = dict.fromkeys([path.absolute()])
        source = content.replace(b"\0", b"")
        in_slots = [name for slot in _SLOT.findall(source) for name in _CALL.findall(slot)]
        queue = [language.bar_part.findall(source) + in_slots]
        for names in queue:
            for name in dict.fromkeys(names):
                for file in _nearest(path, index.defined.get(name, []))[:2]:
                    if file not in found and len(found) <= _MOST_OF_A_KIND:
                        found[file] = None
                        queue.append(index.parts_of(file))
        for name in _names(language.definition, content)[:_MOST_OF_A_KIND]:
            found |= dict.fromkeys(index.opened.get(name, [])[:1])
        return list(found)[1:]

    @cached_property
    def _strings(self) -> list[Path]:
        defaults = (
            path for path in self.files if path.parent.name in {"values", "values-en", "base"}
        )
        return [path for path in defaults if b"<string " in _read(path).replace(b"\0", b"")]

    @cached_property
    def _translations(self) -> list[Path]:
        return list(filter(_is_in_english, self.files))

    def _index(self, suffix: str) -> "_Index":
        if suffix not in self._indexes:
            sources = [path for path in self.files if path.suffix.lower() == suffix]
            self._indexes[suffix] = _Index(_LANGUAGES[suffix], sources)
        return self._indexes[suffix]


class _Index:
    """Which of a project's files define a name, and which open the page of that name."""

    def __init__(self, language: _Language, sources: list[Path]) -> None:
        self.defined: dict[bytes, list[Path]] = {}
        self.opened: dict[bytes, list[Path]] = {}
        self.parts_of = cache(lambda path: language.bar_part.findall(_read(path)))
        for path in sources:
            source = _read(path)
            is_plain_kotlin = path.suffix.lower() == ".kt" and b"@Composable" not in source
            if is_plain_kotlin or len(source) > _MOST_BYTES_OF_SOURCE:
                continue
            for name in _names(language.definition, source):
                self.defined.setdefault(name, []).append(path)
            for name in _names(language.opens_a_page, source) if language.opens_a_page else ():
                self.opened.setdefault(name, []).append(path)


def is_project(folder: Path) -> bool:
    return _has(folder, (*_MARKS_OF_A_WHOLE, *_MARKS_OF_A_MODULE))


def is_bar_code(path: Path) -> bool:
    """Whether a project's file may hold a top bar."""
    if language := _LANGUAGES.get(path.suffix.lower()):
        return bool(language.draws_a_bar.search(_read(path).replace(b"\0", b"")))
    # Menus also fill drawers, bottom bars and pop-ups; those never ask to show an action.
    is_menu = path.suffix.lower() == ".xml" and path.parent.name.partition("-")[0] == "menu"
    return (
        is_menu
        and not re.search("nav|drawer|bottom|popup", path.stem)
        and b"showAsAction" in _read(path).replace(b"\0", b"")
    )


def _is_in_english(path: Path) -> bool:
    """Whether it is a Flutter or iOS app's table of texts, in English or its only language."""
    if path.suffix.lower() in {".kt", ".swift", ".xml"} or _NOT_THE_SCREENS.search(path.stem):
        return False
    names = (path.name.partition(".")[0], path.parent.name)
    is_in_another = len(path.parent.name) <= 3 and path.parent.name != "lib"
    return any(map(_ENGLISH.fullmatch, names)) or (
        bool(_UNMARKED.fullmatch(path.name)) and not is_in_another
    )


def _has(folder: Path, patterns: tuple[str, ...]) -> bool:
    return any(any(folder.glob(pattern)) for pattern in patterns)


def _names(pattern: re.Pattern[bytes], source: bytes) -> list[bytes]:
    return list(dict.fromkeys(match[match.lastindex or 0] for match in pattern.finditer(source)))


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
