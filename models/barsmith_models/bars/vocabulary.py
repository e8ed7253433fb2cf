"""The tokens of `vocabulary.toml`, and the ways people spell them."""

import difflib
import re
import reprlib
import tomllib
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from barsmith_models.errors import InvalidInputError

END = "end"


@dataclass(frozen=True)
class Entry:
    token: str
    label: str
    synonyms: Sequence[str] = ()
    shapes: Sequence[str] = ()
    same_as: str = ""
    material: str = ""
    compose: str = ""
    flutter: str = ""
    sf_symbol: str = ""

    @property
    def action(self) -> str:
        return self.same_as or self.token

    @property
    def is_directional(self) -> bool:
        """Whether it is mirrored for right-to-left."""
        return "AutoMirrored" in self.compose

    @property
    def names(self) -> list[str]:
        return [self.token, self.label, *self.synonyms, *self.shapes]


_TABLES = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
VOCABULARY = {token: Entry(token, **table) for token, table in _TABLES.items()}
ICONS = tuple(token for token, entry in VOCABULARY.items() if entry.material)


def words(name: str) -> list[str]:
    """Split a name in any casing style: `arrowBack_24` gives arrow, back, 24."""
    return re.findall(r"[^\W\d_]+|\d+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name).lower())


_TOKEN_BY_NAME = {
    " ".join(words(name)): token for token, entry in VOCABULARY.items() for name in entry.names
}


def label(token: str) -> str:
    return "End of bar" if token == END else VOCABULARY[token].label


def resolve(name: str) -> str:
    """The token for a name that a person typed."""
    if name in VOCABULARY:
        return name
    spelling = " ".join(words(name))
    if spelling in _TOKEN_BY_NAME:
        return _TOKEN_BY_NAME[spelling]
    if spelling == END:
        raise InvalidInputError("'end' only says that a bar is complete: leave it out of the bar")
    close = difflib.get_close_matches(spelling, _TOKEN_BY_NAME, n=1)
    hint = f"did you mean '{close[0]}'?" if close else "`barsmith tokens` lists them all"
    raise InvalidInputError(f"unknown token {reprlib.repr(name)}: {hint}")
