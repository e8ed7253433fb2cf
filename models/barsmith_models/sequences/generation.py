"""Whole bars for a page: a beam search under the grammar, then a varied pick."""

import heapq
import math
from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from barsmith_models import limits
from barsmith_models.bars.arrangement import action_slots
from barsmith_models.bars.bar import PHONE_WIDTH, Bar, Element, Structure
from barsmith_models.bars.grammar import CONTENT, actions_of, insertable
from barsmith_models.bars.vocabulary import END, VOCABULARY
from barsmith_models.sequences.model import START, Floats, SequenceModel
from barsmith_models.text_encoder import Vector

_BEAM = 32
_BRANCHES = 12
_MOST_ACTIONS = action_slots(PHONE_WIDTH)
_MOST_BEFORE_CONTENT = 2
# In nats. Every action makes a bar less likely, so without a reward all picks would be bare.
_ACTION_WORTH = 1.0
_OVERLAP_COST = 2.0


@dataclass(frozen=True)
class Skeleton:
    bar: Bar
    probability: float
    """Among the well-formed bars found that keep the given elements."""


@dataclass(frozen=True, slots=True)
class _Draft:
    score: float
    tokens: Structure
    placed: tuple[int, ...]
    """Where the kept elements have gone so far."""
    parent: int = 0


def generate(model: SequenceModel, kept: Bar, page: Vector, limit: int) -> list[Skeleton]:
    drafts = _search(model, kept.structure, page)
    # A bar that the user filled without any content can only stay as it is.
    drafts = [draft for draft in drafts if CONTENT.intersection(draft.tokens)] or drafts
    total = np.logaddexp.reduce([draft.score for draft in drafts])
    skeletons = []
    for draft in _varied(drafts, limit):
        given = dict(zip(draft.placed, kept.elements, strict=True))
        elements = tuple(given.get(i, Element(token)) for i, token in enumerate(draft.tokens))
        skeletons.append(Skeleton(replace(kept, elements=elements), math.exp(draft.score - total)))
    return skeletons


def _search(model: SequenceModel, kept: Structure, page: Vector) -> list[_Draft]:
    finished = []
    beam = [_Draft(0.0, (), ())]
    scores, states = model.read([(START,)], page)
    while True:
        # Drafts compete only with those as far through the kept elements, since placing an
        # unlikely one would otherwise push a draft out of the beam.
        by_progress: list[list[_Draft]] = [[] for _ in range(len(kept) + 1)]
        for row, draft in enumerate(beam):
            if draft.tokens and len(draft.placed) == len(kept):
                ending = float(scores[row, 0, model.id_of(END)])
                finished.append(_Draft(draft.score + ending, draft.tokens, draft.placed))
            for child in _children(model, draft, row, scores[row, 0], kept):
                by_progress[len(child.placed)].append(child)
        beam = [
            draft
            for progress, rivals in enumerate(by_progress)
            for draft in heapq.nlargest(
                _BEAM if progress == len(kept) else _BEAM // 2, rivals, key=lambda d: d.score
            )
        ]
        if not beam:
            return finished
        parents = states[:, [draft.parent for draft in beam]]
        scores, states = model.read([draft.tokens[-1:] for draft in beam], page, parents)


def _children(
    model: SequenceModel, draft: _Draft, row: int, scores: Floats, kept: Structure
) -> Iterator[_Draft]:
    waiting = kept[len(draft.placed) :]
    if waiting:
        score = draft.score + float(scores[model.id_of(waiting[0])])
        yield _Draft(score, (*draft.tokens, waiting[0]), (*draft.placed, len(draft.tokens)), row)
    allowed = _additions(draft.tokens, waiting)
    if allowed:
        likeliest = (i for i in np.argsort(-scores).tolist() if model.tokens[i] in allowed)
        for _, i in zip(range(_BRANCHES), likeliest, strict=False):
            score = draft.score + float(scores[i])
            yield _Draft(score, (*draft.tokens, model.tokens[i]), draft.placed, row)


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


def _varied(drafts: list[_Draft], limit: int) -> list[_Draft]:
    """The likeliest draft, then good ones that offer other actions than those picked."""
    best: dict[frozenset[str], _Draft] = {}
    for draft in sorted(drafts, key=lambda draft: -draft.score):
        offers = frozenset(VOCABULARY[token].action for token in actions_of(draft.tokens))
        best.setdefault(offers | ({"field"} & {*draft.tokens}), draft)
    shared = frozenset.intersection(*best)
    worth = {offers: draft.score + _ACTION_WORTH * len(offers) for offers, draft in best.items()}
    overlap = dict.fromkeys(best, 0.0)
    pick, picked = next(iter(best)), []
    while True:
        picked.append(best[pick])
        del overlap[pick]
        if not overlap or len(picked) == limit:
            return sorted(picked, key=lambda draft: -draft.score)
        for offers, before in overlap.items():
            now = len((offers & pick) - shared) / len((offers | pick) - shared)
            overlap[offers] = max(before, now)
        pick = max(overlap, key=lambda offers: worth[offers] - _OVERLAP_COST * overlap[offers])
