"""What an Android project already has, and adding what it lacks."""

import re
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from xml.sax.saxutils import escape

from barsmith.files import Project
from barsmith_lsp.text import Edit, Needs
from barsmith_models.bars.names import icon_for
from barsmith_models.bars.vocabulary import VOCABULARY, Entry, words
from barsmith_models.errors import InvalidInputError
from barsmith_models.formats.readers.android_strings import Strings
from barsmith_models.formats.readers.design_file import DesignFile
from barsmith_models.formats.writers.menu_xml import drawable_name, escaped

_EMPTY_STRINGS = '<?xml version="1.0" encoding="utf-8"?>\n<resources>\n</resources>\n'
_DECORATION = re.compile(r"\d+|ic|icon|baseline|outlined?|round(ed)?|dp|px|black|white|action")


class Module:
    """The Gradle module around a source file, as it was on disk when first asked."""

    def __init__(self, resources: Path, project: Project) -> None:
        self.project = project
        self.resources = resources
        self._folder = _module_folder(resources)
        self._files: dict[Path, DesignFile] = {}

    @staticmethod
    def resources_of(path: Path) -> Path:
        """The `res` folder that a file's new drawables and strings go into."""
        return (
            path.parent.parent if path.suffix == ".xml" else _module_folder(path) / "src/main/res"
        )

    @cached_property
    def package(self) -> str | None:
        """Of its `R` class. None where there is none, and code must do without resources."""
        manifest = _read(self._folder / "src/main/AndroidManifest.xml")
        found = re.search(r"""\bnamespace\s*=?\s*["']([\w.]+)["']""", self._build_script)
        found = found or re.search(r'\bpackage="([\w.]+)"', manifest)
        return found[1] if found and (self._folder / "src/main").is_dir() else None

    @cached_property
    def has_every_icon(self) -> bool:
        return bool(re.search(r"(?im)^(?!\s*//).*icons[-._]?extended", self._build_script))

    def companions(self, path: Path, source: str = "") -> list[DesignFile]:
        """The string resources, and the files that define what `source` calls."""
        paths = self.project.strings(path) + self.project.definitions(path, source.encode())
        return [file for file in map(self._loaded, paths) if file]

    def drawable_for(self, icon: Entry, needs: Needs) -> str:
        if icon.token in self._drawable_of:
            return self._drawable_of[icon.token]
        name = _vacant(drawable_name(icon), self._drawables)
        needs.drawables[name] = icon.token
        return name

    def string_for(self, text: str, needs: Needs) -> str:
        if text in self._string_of:
            return self._string_of[text]
        stem = "_".join(["action", *(w for w in words(text) if w.isascii())][:5])
        others = {name for name, said in needs.strings.items() if said != text}
        name = _vacant(stem, self._strings.keys() | others)
        needs.strings[name] = text
        return name

    @cached_property
    def _build_script(self) -> str:
        return _read(self._folder / "build.gradle.kts") + _read(self._folder / "build.gradle")

    @cached_property
    def _drawables(self) -> set[str]:
        return {path.name.partition(".")[0] for path in self.resources.glob("drawable*/*")}

    @cached_property
    def _drawable_of(self) -> dict[str, str]:
        """Only names that say just the icon: `ic_search_off` or `bg_search` would be wrong."""
        found: dict[str, str] = {}
        for name in sorted(self._drawables, key=lambda name: (len(name), name)):
            said = [word for word in words(name) if not _DECORATION.fullmatch(word)]
            token = icon_for(name)
            if token != "other" and any(
                said in (words(n), ["menu", *words(n)]) for n in _names(token)
            ):
                found.setdefault(token, name)
        return found

    @cached_property
    def _strings(self) -> dict[str, str | None]:
        files = filter(None, map(self._loaded, sorted(self.resources.glob("values/*.xml"))))
        strings = Strings(file.xml for file in files)
        return {name: strings.get(name) for name in strings.names}

    @cached_property
    def _string_of(self) -> dict[str | None, str]:
        return {
            text: name for name, text in sorted(self._strings.items(), key=lambda s: -len(s[0]))
        }

    def _loaded(self, path: Path) -> DesignFile | None:
        """None for a file that is gone or half-written, which must not silence the others."""
        with suppress(OSError, InvalidInputError):
            if path not in self._files:
                file = DesignFile(path.read_bytes(), path.name)
                len(file.xml)  # parses it
                self._files[path] = file
            return self._files[path]
        return None


def strings_edit(source: str, strings: dict[str, str]) -> Edit | None:
    """Adds to a strings.xml those that it lacks. An empty `source` is a new file."""
    lacking = {name: text for name, text in strings.items() if f'name="{name}"' not in source}
    newline = "\r\n" if "\r\n" in source else "\n"
    lines = ""
    for name, text in lacking.items():
        plain = ' formatted="false"' * ("%" in text)
        lines += f'    <string name="{name}"{plain}>{escape(escaped(text))}</string>{newline}'
    if not lacking:
        return None
    if not source.strip():
        return Edit(0, len(source), _EMPTY_STRINGS.replace("</resources>", lines + "</resources>"))
    if closed := re.search(r"<resources\b[^<>]*(/>)", source):
        return Edit(*closed.span(1), f">{newline}{lines}</resources>")
    end = source.rfind("</resources>")
    return Edit(end, end, lines) if end >= 0 else None


def _module_folder(path: Path) -> Path:
    return next((folder.parent for folder in path.parents if folder.name == "src"), path.parent)


def _names(token: str) -> list[str]:
    entry = VOCABULARY[token]
    return [name for name in (*entry.names, entry.material) if "off" not in words(name)]


def _vacant(stem: str, taken: set[str]) -> str:
    numbered = (f"{stem}_{number}" for number in range(2, len(taken) + 3))
    return next(name for name in (stem, *numbered) if name not in taken)


def _read(path: Path) -> str:
    return path.read_text(encoding="utf-8", errors="replace") if path.is_file() else ""
