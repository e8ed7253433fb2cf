"""An app's texts by their keys: ARB, JSON, Dart tables, `.strings` and string catalogs."""

import re
import threading
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from cachetools import LRUCache, cached

from barsmith_models.errors import InvalidInputError
from barsmith_models.formats.readers.code.syntax import unescaped
from barsmith_models.formats.readers.code.values import Value
from barsmith_models.formats.readers.design_file import DesignFile, one_line

_ENTRY = re.compile(r'^[ \t]*"((?:\\.|[^"\\\n])*+)"\s*=\s*"((?:\\.|[^"\\\n])*+)"\s*;', re.M)
# As `flutter gen-l10n`, slang and GetX have them: a getter, or an entry of a map.
_DART_ENTRY = re.compile(
    r"""^[ \t]*(?:(?:@override )?String get (\w+) =>|['"]([\w .-]+)['"]:)\s*"""
    r"""(['"])((?:\\.|(?!\3)[^\\\n])*+)\3[;,]""",
    re.M,
)
_FEWEST_DART_ENTRIES = 10
_TRANSLATES = re.compile(
    r"tr|t|trans|\w*Loc|i18n|(get)?[tT]ranslated?|(NS)?[lL]ocali[sz]ed?(String(Key|Resource)?)?|String"
)
_TABLE = re.compile(
    r"(?i)\w*(l10|i18n|intl|locali[sz]|translation|strings)\w*|[slt]|tr|loc|lang|locale|dic|messages|texts?"
)
_ONLY_A_KEY = re.compile(r"(?a)(?=.*[._]\w)[\w.-]+|[a-z]+[A-Z-][\w-]*")
_DEEPEST = 8
_REMEMBERED_BYTES, _ENTRY_BYTES = 8_000_000, 1000


def holds_translations(file: DesignFile) -> bool:
    if not file.is_code:
        return file.opening == "{"
    head = file.text[:16_384]
    is_table = "BuildContext" not in head and len(_DART_ENTRY.findall(head)) >= _FEWEST_DART_ENTRIES
    return is_table or bool(_ENTRY.search(head))


class Translations:
    def __init__(self, files: Iterable[DesignFile]) -> None:
        """Where several files define a key, the first wins."""
        self._tables = [_remembered(file.content, file.name)[0] for file in files]

    def get(self, name: str) -> str | None:
        key = _plain(name)
        return next((table[key] for table in self._tables if key in table), None)

    def text_for(self, key: str) -> str | None:
        """A key that no file defines is shown as it is, unless it is plainly not meant to be."""
        text = self.get(key)
        return key if text is None and not _ONLY_A_KEY.fullmatch(key) else text

    def looked_up(self, value: Value) -> str | None:
        """The text for `tr("cart")`, `"cart".localized`, `S.of(context).cart` and their like."""
        code = value.code
        if code.kind not in {"name", "call"}:
            return None
        if _TRANSLATES.fullmatch(code.name):
            default = code.named.get("value") or code.named.get("defaultValue")
            if default and default.kind == "text":
                return default.name
            keys = [*code.arguments[:2], *filter(None, [code.receiver])]
            for key in (value.at(key).resolved().code for key in keys):
                if key.kind == "text":
                    return self.text_for(key.name)
                if key.receiver and (text := self._at(key.path)):
                    return text
        if code.name == "[]" and code.parts and any(map(_TABLE.fullmatch, code.path)):
            return self.get(code.parts[0].name) if code.parts[0].kind == "text" else None
        root = value
        while root.receiver and root.receiver.code.kind in {"name", "call"}:
            root = root.receiver
        path = [*root.resolved().code.path, *code.path[1:]]
        is_looked_up = code.receiver and any(map(_TABLE.fullmatch, [root.code.name, *path[:-1]]))
        return self._at(path) if is_looked_up else None

    def _at(self, path: Sequence[str]) -> str | None:
        """`L10n.Cart.title` may stand for `cart.title` or for `title`."""
        found = (self.get("".join(path[start:])) for start in range(len(path)))
        return next(filter(None, found), None)


def _plain(key: str) -> str:
    """Generators turn `cart_title` and `cart.title` into `cartTitle`."""
    return re.sub(r"[\W_]+", "", key).lower() or key


# Every file of a project comes with the same companions.
@cached(LRUCache(_REMEMBERED_BYTES, getsizeof=lambda entry: entry[1]), lock=threading.Lock())
def _remembered(content: bytes, name: str) -> tuple[Mapping[str, str], int]:
    return _table(content, name), len(content) + len(name) + _ENTRY_BYTES


def _table(content: bytes, name: str) -> Mapping[str, str]:
    file = DesignFile(content)
    try:
        if file.json:
            return {_plain(key): text for key, text in _flattened(file.json, "", 0)}
    except InvalidInputError as error:
        raise InvalidInputError(f"{one_line(name)}: {error}") from None
    in_dart = ((getter or key, text) for getter, key, _, text in _DART_ENTRY.findall(file.text))
    texts: dict[str, set[str]] = {}
    for key, text in (*_ENTRY.findall(file.text), *in_dart):
        texts.setdefault(_plain(key), set()).add(unescaped(text))
    # Sections are not told apart here, and each may have its own `title`.
    return {key: found.pop() for key, found in texts.items() if len(found) == 1}


def _flattened(tree: Mapping[str, Any], prefix: str, depth: int) -> Iterator[tuple[str, str]]:
    if "sourceLanguage" in tree and isinstance(catalog := tree.get("strings"), dict):
        for key, entry in catalog.items():
            for step in ("localizations", "en", "stringUnit", "value"):
                entry = entry.get(step) if isinstance(entry, dict) else None
            yield key, entry if isinstance(entry, str) else key
        return
    for key, value in tree.items():
        if key.startswith("@"):  # ARB's notes for translators
            continue
        if isinstance(value, str):
            yield prefix + key, value
        elif isinstance(value, dict) and depth < _DEEPEST:
            yield from _flattened(value, (prefix + key)[-200:], depth + 1)
