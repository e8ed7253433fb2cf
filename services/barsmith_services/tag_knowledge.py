"""The shipped tag models, with what the user has mined, corrected and taught laid over them."""

import threading
import zlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from zipfile import BadZipFile

from barsmith_models.errors import InvalidInputError
from barsmith_models.tags import classifier, vocabulary
from barsmith_models.tags.classifier import Classifier
from barsmith_models.tags.spelling import tidy
from barsmith_models.tags.vocabulary import CATEGORIES, Corrections, Mined, MinedTag, TagVocabulary
from barsmith_services.library.index import Library

MINED, MEANING, CATEGORY, TAUGHT = "mined", "meaning", "category", "taught"


@dataclass(frozen=True)
class Knowledge:
    vocabulary: TagVocabulary
    classifiers: Mapping[str, Classifier]
    mined: Mined
    """The user's if there is one."""
    is_own: bool


def check_fact(kind: str, value: bytes) -> None:
    """One that could not be read back would stop every later call."""
    try:
        if kind == MINED:
            TagVocabulary([Mined.unpack(value)])
        elif kind == TAUGHT:
            classifier.unpack(value)
        elif kind == MEANING:
            tidy(value.decode())
        elif kind != CATEGORY or value.decode() not in {*CATEGORIES, ""}:
            raise ValueError(kind)
    except (ValueError, KeyError, TypeError, OSError, EOFError, zlib.error, BadZipFile):
        raise InvalidInputError("not a fact that ListTagFacts gave") from None


class TagKnowledge:
    def __init__(self, models: Path, library: Library) -> None:
        self._models = models
        self._library = library
        self._latest: tuple[Sequence[int], Knowledge] | None = None
        self._lock = threading.Lock()

    def now(self) -> Knowledge:
        """As of the last change, whichever process made it."""
        ids = self._library.tags.fact_ids() if self._library.exists else []
        with self._lock:
            if not self._latest or self._latest[0] != ids:
                self._latest = ids, self._gather(has_facts=bool(ids))
            return self._latest[1]

    def _gather(self, has_facts: bool) -> Knowledge:
        said: dict[str, dict[str, bytes]] = {
            kind: {} for kind in (MINED, MEANING, CATEGORY, TAUGHT)
        }
        for kind, name, value in self._library.tags.facts() if has_facts else ():
            said[kind][name] = value
        shipped, classifiers = self._shipped
        mined = [*map(Mined.unpack, said[MINED].values()), shipped]
        corrections = Corrections(
            {tag: name.decode() for tag, name in said[MEANING].items()},
            {tag: category.decode() for tag, category in said[CATEGORY].items()},
        )
        for packed in said[TAUGHT].values():
            classifiers = classifiers | classifier.unpack(packed)
        known = Mined([MinedTag(name, (), 0) for name in classifiers])
        words = TagVocabulary([*mined, known], corrections)
        return Knowledge(words, classifiers, mined[0], is_own=bool(said[MINED]))

    @cached_property
    def _shipped(self) -> tuple[Mined, dict[str, Classifier]]:
        return (
            Mined.unpack((self._models / vocabulary.FILE_NAME).read_bytes()),
            classifier.unpack((self._models / classifier.FILE_NAME).read_bytes()),
        )
