from dataclasses import replace
from functools import lru_cache, partial
from pathlib import Path

from barsmith.v1 import sequence_pb2 as api
from barsmith.v1.bar_pb2 import Embedding
from barsmith_models import limits
from barsmith_models.bars.bar import Bar
from barsmith_models.bars.description import blend
from barsmith_models.bars.vocabulary import label
from barsmith_models.sequences.generation import generate
from barsmith_models.sequences.model import NO_TEXT, Predictor, SequenceModel
from barsmith_models.text_encoder import MINILM, Vector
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
_MOST_OTHER_BARS = 200

_Outlines = tuple[tuple[tuple[str, ...], bool], ...]
"""Some bars' tokens as they were sent, each with whether its navigation icon is unknown."""


class SequenceService:
    DESCRIPTOR = api.DESCRIPTOR.services_by_name["SequenceService"]

    def __init__(self, models: Path, text_model: TextModel, cache: EmbeddingCache) -> None:
        self._model = SequenceModel(models)
        self._text_model = text_model
        self._cache = cache
        # A designer stays on one page for many calls.
        self._predictor = lru_cache(_PAGES)(self._predictor_for)

    def Embed(self, request: api.EmbedRequest, deadline: Deadline) -> api.EmbedResponse:
        reply = api.EmbedResponse(page=self._page(request.description, deadline)[0])
        if structure := read_structure(request.tokens):
            reply.structure.model_version = self._model.version
            reply.structure.values = self._cache.get(
                self._model.version, " ".join(structure), lambda: self._model.embed(structure)
            )
        return reply

    def Predict(self, request: api.PredictRequest, deadline: Deadline) -> api.PredictResponse:
        before, after = read_structure(request.before), read_structure(request.after)
        limit = read_limit(request.limit, default=5, most=len(self._model.tokens))
        page, texts = self._page(request.description, deadline)
        predictor = self._predictor(*texts, _other_bars(request.description))
        reply = api.PredictResponse(page=page)
        for token, probability in predictor.complete(before, after)[:limit]:
            reply.suggestions.add(token=token, probability=probability, label=label(token))
        return reply

    def Draft(self, request: api.DraftRequest, deadline: Deadline) -> api.DraftResponse:
        kept = read_bar(request.kept)
        limit = read_limit(request.limit, default=5, most=limits.RESULTS)
        page, texts = self._page(request.description, deadline)
        predictor = self._predictor(*texts, _other_bars(request.description))
        reply = api.DraftResponse(page=page)
        for skeleton in generate(predictor, kept, limit):
            reply.skeletons.add(bar=bar_message(skeleton.bar), probability=skeleton.probability)
        return reply

    def _page(
        self, description: api.Description, deadline: Deadline
    ) -> tuple[api.Page, list[bytes]]:
        """Also the embeddings of its subject and its background, each empty if there is none."""
        # The model reads neither case nor spacing, so the cache need not either.
        parts = (description.subject, description.background)
        texts = [" ".join(part.lower().split()) for part in parts]
        if not any(texts):
            return api.Page(), [b"", b""]
        encoder = self._text_model.encoder(patience=deadline.remaining() / 2)
        if not encoder:
            reason = self._text_model.why_missing()
            return api.Page(left_out=[f"The page's description was not used: {reason}."]), [
                b"",
                b"",
            ]
        each = [
            self._cache.get(encoder.version, text, partial(encoder.embed, text)) if text else b""
            for text in texts
        ]
        whole = blend(*map(_vector, each)).tobytes() if all(each) else b"".join(each)
        return api.Page(embedding=Embedding(values=whole, model_version=encoder.version)), each

    def _predictor_for(self, subject: bytes, background: bytes, others: _Outlines) -> Predictor:
        bars = [
            replace(Bar.of(read_structure(tokens)), navigation_known=not cut)
            for tokens, cut in others
        ]
        return self._model.on_page(_vector(subject), _vector(background), bars)


def _other_bars(description: api.Description) -> _Outlines:
    limits.require_within(_MOST_OTHER_BARS, len(description.other_bars), "other bars")
    return tuple(
        (tuple(element.token for element in bar.elements), bar.navigation_unknown)
        for bar in description.other_bars
        if bar.elements
    )


def _vector(values: bytes) -> Vector:
    return read_vector(values, MINILM.dimensions) if values else NO_TEXT
