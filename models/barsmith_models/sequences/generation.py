"""Whole bars for a page: a beam search under the grammar, then a varied pick."""

import heapq
import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from barsmith_models import limits
from barsmith_models.bars.arrangement import action_slots
from barsmith_models.bars.bar import PHONE_WIDTH, Bar, Element, Structure
from barsmith_models.bars.grammar import CONTENT, actions_of, insertable
from barsmith_models.bars.vocabulary import END, VOCABULARY
from barsmith_models.sequences.model import Predictor
from barsmith_models.sequences.tokens import Floats, Tokens

_BEAM = 32
_REMEMBERED = 8192  # drafts; most pages lead to the same few hundred
_MOST_ACTIONS = action_slots(PHONE_WIDTH)
_MOST_BEFORE_CONTENT = 2
# In nats. Every action makes a bar less likely, so without a cost most picks would be bare.
_BARE_COST = 3.0
_REPEAT_COST = 0.3


@dataclass(frozen=True)
class Skeleton:
    bar: Bar
    probability: float
    """Among the well-formed bars found that keep the given elements."""


class _Draft(NamedTuple):
    score: float
    tokens: Structure
    placed: tuple[int, ...]
    """Where the kept elements have gone so far."""


def generate(predictor: Predictor, kept: Bar, limit: int) -> list[Skeleton]:
    drafts = _search(predictor, kept.structure, limit)
    total = np.logaddexp.reduce([draft.score for draft in drafts])
    skeletons = []
    for draft in sorted((draft for _, draft in _varied(drafts, limit)), reverse=True):
        given = dict(zip(draft.placed, kept.elements, strict=True))
        elements = tuple(given.get(i) or Element(token) for i, token in enumerate(draft.tokens))
        skeletons.append(Skeleton(replace(kept, elements=elements), math.exp(draft.score - total)))
    return skeletons


def _search(predictor: Predictor, kept: Structure, limit: int) -> list[_Draft]:
    tokens = predictor.tokens
    finished: list[_Draft] = []
    without_content: list[_Draft] = []
    beam = [_Draft(0.0, (), ())]
    while beam:
        scores = predictor.scores([draft.tokens for draft in beam])
        scores += np.array([draft.score for draft in beam], np.float32)[:, None]
        # Drafts compete only with those as far through the kept elements, since placing an
        # unlikely one would otherwise push a draft out of the beam.
        by_progress: list[list[_Draft]] = [[] for _ in range(len(kept) + 1)]
        rows_at = defaultdict(list)
        for row, (_, so_far, placed) in enumerate(beam):
            rows_at[len(placed)].append(row)
            if waiting := kept[len(placed) :]:
                score = scores.item(row, tokens.id_of(waiting[0]))
                child = _Draft(score, (*so_far, waiting[0]), (*placed, len(so_far)))
                by_progress[len(child.placed)].append(child)
            elif so_far:
                ended = _Draft(scores.item(row, tokens.id_of(END)), so_far, placed)
                (without_content if CONTENT.isdisjoint(so_far) else finished).append(ended)
        # Each token only lowers a score, so drafts below the weakest pick are not worth growing.
        picks = _varied(finished, limit)
        floor = min(picks[-1][0], picks[0][1].score) if len(picks) == limit else -math.inf
        for progress, rows in rows_at.items():
            parents = [beam[row] for row in rows]
            by_progress[progress] += _children(
                tokens, parents, scores[rows], kept[progress:], floor
            )
        beam = [
            draft
            for progress, rivals in enumerate(by_progress)
            for draft in sorted(rivals, reverse=True)[: _BEAM // (1 + (progress < len(kept)))]
            if draft.score > floor
        ]
    # A bar that the user filled without any content can only stay as it is.
    return finished or without_content


def _children(
    tokens: Tokens, parents: Sequence[_Draft], scores: Floats, waiting: Structure, floor: float
) -> Iterator[_Draft]:
    """The likeliest ways to add a token to any of the parents."""
    allowed = np.array([_addition_mask(tokens, parent.tokens, waiting) for parent in parents])
    allowed &= scores > floor
    rows, columns = allowed.nonzero()
    candidates = scores[allowed]
    best = np.argsort(-candidates)[:_BEAM]
    chosen = (candidates[best].tolist(), rows[best].tolist(), columns[best].tolist())
    for score, row, column in zip(*chosen, strict=True):
        yield _Draft(score, (*parents[row].tokens, tokens.names[column]), parents[row].placed)


@lru_cache(_REMEMBERED)
def _addition_mask(tokens: Tokens, before: Structure, after: Structure) -> NDArray[np.bool_]:
    return tokens.mask(_additions(before, after))


def _additions(before: Structure, after: Structure) -> frozenset[str]:
    """What the grammar allows, less what would crowd the bar."""
    allowed = insertable(before, after) - {END}
    whole = before + after
    if CONTENT.isdisjoint(before):
        last_place = len(whole) == limits.BAR_ELEMENTS - 1 and CONTENT.isdisjoint(after)
        crowded = len(before) >= _MOST_BEFORE_CONTENT or last_place
    else:
        crowded = len(actions_of(whole)) >= _MOST_ACTIONS
    return allowed & CONTENT if crowded else allowed


def _varied(drafts: list[_Draft], limit: int) -> list[tuple[float, _Draft]]:
    """The likeliest draft, then likely ones with actions, preferring actions not yet offered.

    Each comes after its worth, the highest first.
    """
    best: dict[tuple[Structure, frozenset[str]], _Draft] = {}
    for draft in sorted(drafts, reverse=True):
        best.setdefault(_outline(draft.tokens), draft)
    repeats: Counter[frozenset[str]] = Counter()
    worths: list[tuple[float, _Draft]] = []
    for (_, offers), draft in best.items():
        cost = _REPEAT_COST * repeats[offers] + _BARE_COST * (not offers)
        worths.append((draft.score - cost if worths else math.inf, draft))
        repeats[offers] += 1
    return heapq.nlargest(limit, worths)


@lru_cache(_REMEMBERED)
def _outline(structure: Structure) -> tuple[Structure, frozenset[str]]:
    """How a bar opens and what it offers: the same for any order, or any icon, of its actions."""
    actions = actions_of(structure)
    opening = tuple(token for token in structure if token not in actions)
    return opening, frozenset(VOCABULARY[token].action for token in actions)
