"""Which spellings are one tag, and which category each tag is in."""

import gzip
import io
import json
import tomllib
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path

from barsmith_models import limits
from barsmith_models.tags.spelling import core, fold, tag_words, tidy

FILE_NAME = "tag_vocabulary.json.gz"

_CURATED: dict[str, dict[str, list[str]]] = tomllib.loads(
    Path(__file__).with_name("categories.toml").read_text(encoding="utf-8")
)
CATEGORIES = tuple(_CURATED)
CATEGORY_OF = {name: category for category, tags in _CURATED.items() for name in tags}


@dataclass(frozen=True)
class MinedTag:
    name: str
    forms: Sequence[str]
    """Its other spellings."""
    count: int
    community: int = 0
    """From 1; 0 if no rule links it to another tag."""


@dataclass(frozen=True)
class Rule:
    """Designs that have one tag tend to have the other."""

    given: str
    implied: str
    support: float
    confidence: float


@dataclass(frozen=True)
class Mined:
    tags: Sequence[MinedTag] = ()
    """The commonest first."""
    rules: Sequence[Rule] = ()

    def pack(self) -> bytes:
        return gzip.compress(json.dumps(asdict(self)).encode(), mtime=0)

    @classmethod
    def unpack(cls, packed: bytes) -> "Mined":
        with gzip.open(io.BytesIO(packed)) as file:
            stored = json.loads(file.read(limits.FILE_BYTES))
        tags = [
            MinedTag(
                tidy(t["name"]), list(map(tidy, t["forms"])), int(t["count"]), int(t["community"])
            )
            for t in stored["tags"]
        ]
        return cls(tags, [Rule(**rule) for rule in stored["rules"]])


@dataclass(frozen=True)
class Corrections:
    """What the user has said, which outranks all that is mined."""

    meanings: Mapping[str, str] = field(default_factory=dict)
    """A spelling and its tag. One that means itself is a tag of its own."""
    categories: Mapping[str, str] = field(default_factory=dict)


class TagVocabulary:
    def __init__(self, mined: Sequence[Mined] = (), corrections: Corrections | None = None) -> None:
        """Of several mined vocabularies, the earlier decides."""
        corrections = corrections or Corrections()
        self._spelling: dict[str, str] = {}
        self._meaning: dict[str, str] = {}
        for tags in _CURATED.values():
            for name, forms in tags.items():
                self._learn(name, forms)
        for tag in (tag for vocabulary in mined for tag in vocabulary.tags):
            self._learn(tag.name, tag.forms)
        self.corrected = [*corrections.meanings, *corrections.categories]
        for form, name in corrections.meanings.items():
            self._correct(form, name)
        self._categories = CATEGORY_OF | {
            self.name_of(name): category for name, category in corrections.categories.items()
        }
        self._keys: dict[str, list[str]] = defaultdict(list)
        for key, name in self._meaning.items():
            self._keys[name].append(key)

    def find(self, tag: str) -> str | None:
        """The tag that this is a spelling of."""
        if name := self._meaning.get(fold(tag)):
            return name
        essence = self._meaning.get(core(tag))
        return essence if essence in CATEGORY_OF else None

    def name_of(self, tag: str) -> str:
        """An unknown tag stays as it was typed."""
        return self.find(tag) or tag

    def is_same(self, tag: str, other: str) -> bool:
        return fold(self.name_of(tag)) == fold(self.name_of(other))

    def mentions(self, text: str, name: str) -> bool:
        """Whether any of the tag's spellings is among its words: `blue` in `blue and white`."""
        words, keys = tag_words(text), self.keys_of(name)
        phrases = (words[i : i + size] for i in range(len(words)) for size in (1, 2, 3))
        # `darkblue` holds it too, but `credit` does not hold `red`.
        is_inside = len(fold(name)) > 3 and fold(name) in "".join(words)
        return is_inside or self.find(text) == name or any("".join(p) in keys for p in phrases)

    def category_of(self, name: str) -> str:
        return self._categories.get(name, "")

    def keys_of(self, name: str) -> list[str]:
        return self._keys.get(name) or [fold(name)]

    def forms_of(self, name: str) -> list[str]:
        return [self._spelling[key] for key in self._keys.get(name, ()) if key != fold(name)]

    def renamed(self, rules: Iterable[Rule]) -> list[Rule]:
        """As the tags are called since they were mined."""
        rules = (
            replace(r, given=self.name_of(r.given), implied=self.name_of(r.implied)) for r in rules
        )
        return [rule for rule in rules if rule.given != rule.implied]

    def _learn(self, name: str, forms: Iterable[str]) -> None:
        meaning = self.find(name) or name
        for form in (name, *forms):
            self._spelling.setdefault(fold(form), form)
            self._meaning.setdefault(fold(form), self.find(form) or meaning)

    def _correct(self, form: str, name: str) -> None:
        key, old = fold(form), self._meaning.get(fold(form))
        self._spelling.setdefault(key, form)
        if key == fold(name):
            self._meaning[key] = old if old and fold(old) == key else name
            return
        self._learn(name, ())
        new = self._meaning[fold(name)]
        if old and fold(old) == key:  # a whole tag moves, with its spellings
            self._meaning = {k: new if was == old else was for k, was in self._meaning.items()}
        self._meaning[key] = new
