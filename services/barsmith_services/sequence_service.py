from dataclasses import replace
from functools import lru_cache, partial
from itertools import starmap
from pathlib import Path
from typing import NamedTuple

from barsmith.v1 import sequence_pb2 as api
from barsmith.v1.bar_pb2 import Embedding
from barsmith_models import limits
from barsmith_models.bars.bar import Bar, Structure
from barsmith_models.bars.description import blend
from barsmith_models.bars.vocabulary import label
from barsmith_models.sequences.generation import generate
from barsmith_models.sequences.model import NO_TEXT, Predictor, SequenceModel
from barsmith_models.text_encoder import MINILM, TextEncoder, Vector
from barsmith_services.cache import EmbeddingCache
from barsmith_services.calls import Deadline
from barsmith_services.downloads import TextModel
from barsmith_services.messages import (
    bar_message,
    read_bar,
    read_limit,
    read_structure,
    read_vector,
)

_PAGES = 64

_Outlines = tuple[tuple[Structure, bool], ...]
"""Some bars, each with whether its navigation icon is known."""


class _Page(NamedTuple):
    message: api.Page
    subject: bytes = b""
    background: bytes = b""


class SequenceService:
    DESCRIPTOR = api.DESCRIPTOR.services_by_name["SequenceService"]

    def __init__(self, models: Path, text_model: TextModel, cache: EmbeddingCache) -> None:
        self._model = SequenceModel(models)
        self._text_model = text_model
        self._cache = cache
        # A designer stays on one page for many calls.
        self._embedded = lru_cache(_PAGES)(self._embed_page)
        self._predictor_of = lru_cache(_PAGES)(self._build_predictor)

    def Embed(self, request: api.EmbedRequest, deadline: Deadline) -> api.EmbedResponse:
        reply = api.EmbedResponse(page=self._page(request.description, deadline).message)
        if structure := read_structure(request.tokens):
            reply.structure.model_version = self._model.version
            reply.structure.values = self._cache.get(
                self._model.version, " ".join(structure), lambda: self._model.embed(structure)
            )
        return reply

    def Predict(self, request: api.PredictRequest, deadline: Deadline) -> api.PredictResponse:
        before, after = read_structure(request.before), read_structure(request.after)
        limit = read_limit(request.limit, default=5, most=len(self._model.tokens))
        page, predictor = self._predictor(request.description, deadline)
        reply = api.PredictResponse(page=page)
        add = reply.suggestions.add
        for token, probability in predictor.complete(before, after, limit):
            add(token=token, probability=probability, label=label(token))
        return reply

    def Draft(self, request: api.DraftRequest, deadline: Deadline) -> api.DraftResponse:
        kept = read_bar(request.kept)
        limit = read_limit(request.limit, default=5, most=limits.RESULTS)
        page, predictor = self._predictor(request.description, deadline)
        reply = api.DraftResponse(page=page)
        for skeleton in generate(predictor, kept, limit):
            reply.skeletons.add(bar=bar_message(skeleton.bar), probability=skeleton.probability)
        return reply

    def _predictor(
        self, description: api.Description, deadline: Deadline
    ) -> tuple[api.Page, Predictor]:
        limits.require_within(limits.OTHER_BARS, len(description.other_bars), "other bars")
        others = tuple(
            (read_structure([e.token for e in bar.elements]), not bar.navigation_unknown)
            for bar in description.other_bars
            if bar.elements
        )
        message, subject, background = self._page(description, deadline)
        return message, self._predictor_of(subject, background, others)

    def _page(self, description: api.Description, deadline: Deadline) -> _Page:
        subject, background = description.subject, description.background
        longest = max(len(subject), len(background))
        limits.require_within(2 * limits.CONTEXT_CHARACTERS, longest, "characters of description")
        if not (subject.strip() or background.strip()):
            return _Page(api.Page())
        if encoder := self._text_model.encoder(patience=deadline.remaining() / 2):
            return self._embedded(encoder, subject, background)
        reason = self._text_model.why_missing()
        return _Page(api.Page(left_out=[f"The page's description was not used: {reason}."]))

    def _embed_page(self, encoder: TextEncoder, *parts: str) -> _Page:
        # The model reads neither case nor spacing, so the cache need not either.
        texts = [" ".join(part.lower().split()) for part in parts]
        each = [
            self._cache.get(encoder.version, text, partial(encoder.embed, text)) if text else b""
            for text in texts
        ]
        whole = blend(*map(_vector, each)).tobytes() if all(each) else b"".join(each)
        return _Page(
            api.Page(embedding=Embedding(values=whole, model_version=encoder.version)), *each
        )

    def _build_predictor(self, subject: bytes, background: bytes, others: _Outlines) -> Predictor:
        bars = list(starmap(_outlined, others))
        return self._model.on_page(_vector(subject), _vector(background), bars)


@lru_cache(4096)
def _outlined(structure: Structure, navigation_known: bool) -> Bar:
    return replace(Bar.of(structure), navigation_known=navigation_known)


def _vector(values: bytes) -> Vector:
    return read_vector(values, MINILM.dimensions) if values else NO_TEXT
