from functools import partial
from pathlib import Path

from barsmith.v1 import sequence_pb2 as api
from barsmith.v1.bar_pb2 import Embedding
from barsmith_models import limits
from barsmith_models.bars.description import blend
from barsmith_models.bars.vocabulary import label
from barsmith_models.sequences.generation import generate
from barsmith_models.sequences.model import NO_PAGE, SequenceModel
from barsmith_models.text_encoder import MINILM, Vector
from barsmith_services.cache import EmbeddingCache
from barsmith_services.calls import Deadline
from barsmith_services.messages import (
    bar_message,
    read_bar,
    read_limit,
    read_structure,
    read_vector,
)
from barsmith_services.text_model import TextModel


class SequenceService:
    DESCRIPTOR = api.DESCRIPTOR.services_by_name["SequenceService"]

    def __init__(self, models: Path, text_model: TextModel, cache: EmbeddingCache) -> None:
        self._model = SequenceModel(models)
        self._text_model = text_model
        self._cache = cache

    def Embed(self, request: api.EmbedRequest, deadline: Deadline) -> api.EmbedResponse:
        reply = api.EmbedResponse(page=self._page(request.description, deadline))
        if structure := read_structure(request.tokens):
            reply.structure.model_version = self._model.version
            reply.structure.values = self._cache.get(
                self._model.version, " ".join(structure), lambda: self._model.embed(structure)
            )
        return reply

    def Predict(self, request: api.PredictRequest, deadline: Deadline) -> api.PredictResponse:
        before, after = read_structure(request.before), read_structure(request.after)
        limit = read_limit(request.limit, default=5, most=len(self._model.tokens))
        reply = api.PredictResponse(page=self._page(request.description, deadline))
        for token, probability in self._model.complete(before, after, _vector(reply.page))[:limit]:
            reply.suggestions.add(token=token, probability=probability, label=label(token))
        return reply

    def Draft(self, request: api.DraftRequest, deadline: Deadline) -> api.DraftResponse:
        kept = read_bar(request.kept)
        limit = read_limit(request.limit, default=5, most=limits.RESULTS)
        reply = api.DraftResponse(page=self._page(request.description, deadline))
        for skeleton in generate(self._model, kept, _vector(reply.page), limit):
            reply.skeletons.add(bar=bar_message(skeleton.bar), probability=skeleton.probability)
        return reply

    def _page(self, description: api.Description, deadline: Deadline) -> api.Page:
        # The model reads neither case nor spacing, so the cache need not either.
        parts = (description.subject, description.background)
        texts = [text for part in parts if (text := " ".join(part.lower().split()))]
        if not texts:
            return api.Page()
        encoder = self._text_model.encoder(patience=deadline.remaining() / 2)
        if not encoder:
            reason = self._text_model.why_missing()
            return api.Page(left_out=[f"The page's description was not used: {reason}."])
        each = [self._cache.get(encoder.version, t, partial(encoder.embed, t)) for t in texts]
        if each[1:]:
            each = [blend(*(read_vector(values, MINILM.dimensions) for values in each)).tobytes()]
        return api.Page(embedding=Embedding(values=each[0], model_version=encoder.version))


def _vector(page: api.Page) -> Vector:
    values = page.embedding.values
    return read_vector(values, MINILM.dimensions) if values else NO_PAGE
