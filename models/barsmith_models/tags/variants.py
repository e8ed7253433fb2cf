"""Finds the tags that are another's misspelling, inflection, synonym or abbreviation."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence, Set
from functools import cache
from itertools import chain

import numpy as np
from rapidfuzz import process
from rapidfuzz.distance import OSA

from barsmith_models.tags.spelling import fold, tag_words
from barsmith_models.text_encoder import TextEncoder, Vector

_HEADS = 2000  # only the commonest tags gather others, which bounds the work
_SHORTEST_MISSPELT = 6
_MISSPELT_RARITY = 8
# Cosine similarities. The less that two spellings share, the more their meanings must.
_ENDINGS = {"s": 0.78, "es": 0.78, "ing": 0.84, "ism": 0.78, "ist": 0.78, "istic": 0.78}
_SYNONYM, _ABBREVIATION = 0.94, 0.5
_LONGEST_ABBREVIATION = 4
_USED_TOGETHER = 0.3

_Embed = Callable[[str], Vector]
_Pairs = Iterator[tuple[str, str]]
Uses = Mapping[str, Set[int]]
"""The designs that have each tag, the commonest tag first."""


def find_variants(uses: Uses, encoder: TextEncoder) -> dict[str, str]:
    """Each tag that is a form of a commoner one, and that one."""
    embed = cache(lambda tag: encoder.embed(" ".join(tag_words(tag))))
    # The text model reads English, and takes any two words of a script it lacks for the same.
    tags = list(filter(str.isascii, uses))
    heads = {fold(tag): tag for tag in tags[:_HEADS] if len(uses[tag]) > 1}
    rank = {tag: place for place, tag in enumerate(tags)}
    variants: dict[str, str] = {}
    for pair in chain(
        _inflections(tags, heads, embed),
        _misspellings(tags, heads, uses, encoder),
        _abbreviations(heads, uses, embed),
        _synonyms(list(heads.values()), embed),
    ):
        common, rare = sorted(pair, key=rank.__getitem__)
        variants.setdefault(rare, common)

    def root(tag: str) -> str:
        return root(variants[tag]) if tag in variants else tag

    return {tag: root(tag) for tag in variants}


def _inflections(tags: Sequence[str], heads: Mapping[str, str], embed: _Embed) -> _Pairs:
    for tag in tags:
        for ending, least in _ENDINGS.items():
            stem = heads.get(fold(tag).removesuffix(ending), tag)
            if stem != tag and embed(stem) @ embed(tag) >= least:
                yield stem, tag


def _misspellings(
    tags: Sequence[str], heads: Mapping[str, str], uses: Uses, encoder: TextEncoder
) -> _Pairs:
    common = [key for key, head in heads.items() if len(uses[head]) >= _MISSPELT_RARITY]
    for tag in tags:
        for near, _, _ in process.extract(fold(tag), common, scorer=OSA.distance, score_cutoff=1):
            head = heads[near]
            is_rare = len(uses[head]) >= _MISSPELT_RARITY * len(uses[tag])
            if is_rare and _misspelt(tag, head, encoder):
                yield head, tag


def _abbreviations(heads: Mapping[str, str], uses: Uses, embed: _Embed) -> _Pairs:
    """The text model does not know a trade's own abbreviations, but designers often give both."""
    phrases = [(tag, words) for tag in heads.values() if len(words := tag_words(tag)) > 1]
    for key, short in heads.items():
        for full, words in phrases if len(key) <= _LONGEST_ABBREVIATION else ():
            if _abbreviates(key, words) and (
                len(uses[short] & uses[full]) >= max(3, _USED_TOGETHER * len(uses[full]))
                or embed(short) @ embed(full) >= _ABBREVIATION
            ):
                yield short, full
                break  # its commonest expansion alone


def _synonyms(heads: Sequence[str], embed: _Embed) -> _Pairs:
    vectors = np.array([embed(tag) for tag in heads], ndmin=2)
    for i, j in np.argwhere(np.triu(vectors @ vectors.T, 1) >= _SYNONYM):
        words, others = set(tag_words(heads[i])), set(tag_words(heads[j]))
        is_narrower = words < others or others < words  # however close it is
        if not is_narrower and _numbers(heads[i]) == _numbers(heads[j]):
            yield heads[i], heads[j]


def _misspelt(tag: str, head: str, encoder: TextEncoder) -> bool:
    """`dashboad` is one edit from `dashboard`, and so is `baking` from `banking`."""
    strange = set(tag_words(tag)) - set(tag_words(head))
    replaced = set(tag_words(head)) - set(tag_words(tag))
    return (
        _numbers(tag) == _numbers(head)
        and fold(tag)[0] == fold(head)[0]
        and not all(map(encoder.knows, strange))
        and len("".join(replaced)) >= _SHORTEST_MISSPELT
        and not any(len(word) <= 2 for word in replaced)  # `uxdesign` is no slip for `ui design`
    )


def _abbreviates(short: str, words: Sequence[str]) -> bool:
    """A letter from each word in turn: its first, or the `x` of `experience`."""
    return len(short) == len(words) and all(
        len(word) > 2 and word.startswith((letter, "ex" if letter == "x" else letter))
        for letter, word in zip(short, words, strict=True)
    )


def _numbers(tag: str) -> list[str]:
    return re.findall(r"\d+", tag)
