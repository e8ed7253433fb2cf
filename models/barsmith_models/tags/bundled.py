"""Search by tags among the bars that ship."""

import gzip
import json
from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from barsmith_models.patterns.corpus import RealBar, load_corpus
from barsmith_models.tags.query import Term
from barsmith_models.tags.spelling import fold, searchable
from barsmith_models.tags.vocabulary import CATEGORY_OF, TagVocabulary

FILE_NAME = "screen_tags.json.gz"


class TaggedBar(NamedTuple):
    real: RealBar
    tags: Sequence[str]
    keys: frozenset[str]
    words: str


def save_screen_tags(by_source: Mapping[str, Sequence[str]], folder: Path) -> None:
    (folder / FILE_NAME).write_bytes(gzip.compress(json.dumps(by_source).encode(), mtime=0))


class BundledBars:
    def __init__(self, folder: Path) -> None:
        """A bar has its screenshot's tags, and those that its app's category and page name."""
        seen = json.loads(gzip.decompress((folder / FILE_NAME).read_bytes()))
        find, key_of = cache(TagVocabulary().find), cache(fold)
        self._bars = []
        for real in load_corpus(folder):
            title = real.bar.title
            named = [find(real.category)]
            # A page called `Dark theme` or `Web` is neither.
            named += [
                name
                for name in map(find, (real.page, *real.page.split(), title))
                if name and CATEGORY_OF[name] in {"screen", "layout"}
            ]
            tags = list(dict.fromkeys(filter(None, ["mobile", *named, *seen.get(real.source, ())])))
            words = searchable(title, real.page, real.app_name, real.category)
            self._bars.append(TaggedBar(real, tags, frozenset(map(key_of, tags)), words))

    def find(self, terms: Sequence[Term]) -> list[TaggedBar]:
        """Every app's first before any app's second."""
        found = self._bars
        for term in terms:
            keys = set(term.keys)
            found = [bar for bar in found if bar.keys & keys or term.is_in_text(bar.words)]
        turns: Counter[str] = Counter()

        def turn(bar: TaggedBar) -> int:
            turns[bar.real.app] += 1
            return turns[bar.real.app]

        return sorted(found, key=turn)
