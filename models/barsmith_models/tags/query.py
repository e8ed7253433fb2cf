"""What a search for `mobile dark music` asks for."""

from collections.abc import Callable, Collection
from dataclasses import dataclass

from barsmith_models import limits
from barsmith_models.errors import InvalidInputError
from barsmith_models.tags.spelling import fold, tag_words
from barsmith_models.tags.vocabulary import CATEGORY_OF, TagVocabulary

_LONGEST_TAG = 4  # words


@dataclass(frozen=True)
class Term:
    name: str
    is_tag: bool
    keys: Collection[str]
    """A design that has a tag with one of these keys has the term."""
    needles: Collection[str]
    """So has one whose `searchable` text holds all of these, if there are any."""

    @property
    def takes_fillers(self) -> bool:
        return self.name in CATEGORY_OF

    def is_in_text(self, searchable: str) -> bool:
        return bool(self.needles) and all(needle in searchable for needle in self.needles)


def read_query(
    query: str, vocabulary: TagVocabulary, used_keys: Callable[[list[str]], Collection[str]]
) -> list[Term]:
    """The longest phrase that is a tag is taken first. `used_keys` picks the library's own."""
    limits.require_within(limits.CONTEXT_CHARACTERS, len(query), "characters in the query")
    words = [word.lstrip("#") for word in tag_words(query) if word.strip("#")]
    limits.require_within(limits.QUERY_WORDS, len(words), "words in the query")
    if not words:
        raise InvalidInputError("give tags or words to search for")

    def phrases(start: int) -> list[list[str]]:
        ends = range(min(start + _LONGEST_TAG, len(words)), start, -1)
        return [words[start:end] for end in ends]

    used = used_keys(["".join(p) for start in range(len(words)) for p in phrases(start)])
    terms, start = [], 0
    while start < len(words):
        for phrase in phrases(start):
            typed = " ".join(phrase)
            name = vocabulary.find(typed)
            is_tag = bool(name) or fold(typed) in used
            if name in CATEGORY_OF or fold(typed) in used or _is_worth_keeping(name, vocabulary):
                break
        name = name or typed
        # `black` is a colour, and not the text of a Black Friday banner.
        needles = () if name in CATEGORY_OF else [_needle(word) for word in phrase]
        terms.append(Term(name, is_tag, vocabulary.keys_of(name), needles))
        start += len(phrase)
    return terms


def _is_worth_keeping(name: str | None, vocabulary: TagVocabulary) -> bool:
    """`mobile banking` is a mined tag, but its two words find far more than it would."""
    return bool(name) and not any(
        vocabulary.find(word) in CATEGORY_OF for word in tag_words(name or "")
    )


def _needle(word: str) -> str:
    """The start of a word; anywhere in one for other scripts, some of which use no spaces."""
    return f" {word}" if word.isascii() else word
