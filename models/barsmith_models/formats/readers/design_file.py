"""A file that a user sent, parsed at most once in each way."""

import json
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import PurePosixPath
from typing import Any

from lxml import etree

from barsmith_models import limits
from barsmith_models.errors import InvalidInputError

_IMAGE_SIGNATURE = re.compile(rb"\x89PNG|\xff\xd8\xff|RIFF....WEBP|GIF8|BM....\0\0", re.DOTALL)
_SILENCER = re.compile(r"barsmith:ignore\b((?:[ ,]+[a-z]+(?:-[a-z]+)+)*)")


@dataclass(frozen=True)
class DesignFile:
    """Its content decides its format; its name may be wrong."""

    content: bytes
    name: str = ""
    companions: Sequence["DesignFile"] = ()
    """Files that help to read it: a screenshot, string resources, the app's own bars."""

    @property
    def stem(self) -> str:
        return one_line(PurePosixPath(self.name.replace("\\", "/")).stem)

    @property
    def is_image(self) -> bool:
        return bool(_IMAGE_SIGNATURE.match(self.content))

    @cached_property
    def text(self) -> str:
        try:
            return self.content.decode(json.detect_encoding(self.content))
        except UnicodeDecodeError:
            raise InvalidInputError("neither a known image nor UTF-8 or UTF-16 text") from None

    @cached_property
    def opening(self) -> str:
        return "" if self.is_image else self.text.lstrip()[:1]

    @property
    def is_code(self) -> bool:
        return self.opening not in {"", "<", "{", "["}

    @cached_property
    def json(self) -> dict[str, Any]:
        """Empty unless it is a JSON object."""
        try:
            return json.loads(self.text) if self.opening == "{" else {}
        except RecursionError:
            raise InvalidInputError(f"nested more than {limits.NESTING} levels deep") from None
        except ValueError as error:
            raise InvalidInputError(f"the JSON is cut short or damaged: {error}") from None

    @cached_property
    def xml(self) -> etree._Element:
        """An element named `none` unless it is XML."""
        if self.opening != "<":
            return etree.Element("none")
        parser = etree.XMLParser(encoding="utf-8", resolve_entities=False, no_network=True)
        try:
            root = etree.fromstring(self.text.lstrip().encode(), parser)
        except etree.XMLSyntaxError as error:
            raise InvalidInputError(f"the XML cannot be read: {error.msg}") from None
        # String resources may name the app through an entity. Nothing else has a use for one.
        if root.getroottree().docinfo.internalDTD and root.tag != "resources":
            raise InvalidInputError("XML with a DOCTYPE or entities is not read")
        return root

    def resources(self) -> Iterator[etree._Element]:
        """The companions that are XML."""
        for file in self.companions:
            try:
                yield file.xml
            except InvalidInputError as error:
                raise InvalidInputError(f"{one_line(file.name)}: {error}") from None


def silenced_rules(text: str) -> frozenset[str]:
    """The rules that `barsmith:ignore a-rule, b-rule` names; `all` if it names none."""
    named = (match.replace(",", " ").split() or ["all"] for match in _SILENCER.findall(text))
    return frozenset(rule for rules in named for rule in rules)


def one_line(text: str) -> str:
    return " ".join(text.split())[: limits.ELEMENT_TEXT_CHARACTERS]


def page_text(lines: Sequence[str]) -> str:
    distinct = dict.fromkeys(line for line in map(one_line, lines) if any(map(str.isalpha, line)))
    return ", ".join(distinct)[: limits.CONTEXT_CHARACTERS]
