from functools import lru_cache
from pathlib import Path

from grpc import StatusCode

from barsmith.v1 import bar_pb2
from barsmith.v1 import pattern_pb2 as api
from barsmith_models import limits
from barsmith_models.bars.bar import Structure
from barsmith_models.errors import InvalidInputError
from barsmith_models.patterns.corpus import RealBar
from barsmith_models.patterns.evidence import support, usual_label
from barsmith_models.patterns.index import BarIndex, Group, Scores
from barsmith_models.text_encoder import MINILM
from barsmith_services.calls import CallError, Deadline
from barsmith_services.messages import (
    bar_message,
    read_limit,
    read_structure,
    read_vector,
    structure_message,
)


class PatternService:
    DESCRIPTOR = api.DESCRIPTOR.services_by_name["PatternService"]

    def __init__(self, models: Path) -> None:
        self._index = BarIndex(models)
        # A designer stays on one page for many calls.
        self._relevance = lru_cache(128)(self._relevance_to)

    def FindEvidence(
        self, request: api.FindEvidenceRequest, deadline: Deadline
    ) -> api.FindEvidenceResponse:
        relevance = self._relevance(request.page.values)
        reply = api.FindEvidenceResponse()
        for claim in request.claims:
            deadline.remaining()
            structure = read_structure(claim.tokens)
            if not 0 <= claim.focus < len(structure):
                raise InvalidInputError("a claim needs tokens, and its focus must be one of them")
            focus = claim.focus if claim.HasField("focus") else None
            shared, group = support(self._index, structure, focus)
            examples = self._index.examples(group, relevance)
            reply.evidence.append(_evidence(shared, group, examples))
        if request.label_buttons:
            reply.leading_button = usual_label(self._index, relevance, leading=True)
            reply.trailing_button = usual_label(self._index, relevance, leading=False)
        return reply

    def FindSimilar(
        self, request: api.FindSimilarRequest, deadline: Deadline
    ) -> api.FindSimilarResponse:
        if request.structure.model_version != self._index.sequence_version:
            message = "the sequence and pattern services run different models"
            raise CallError(StatusCode.FAILED_PRECONDITION, message)
        nearest = self._index.nearest(
            read_structure(request.tokens),
            read_vector(request.structure.values, self._index.dimensions),
            read_limit(request.limit, default=5, most=limits.RESULTS),
        )
        relevance = self._relevance(request.page.values)
        reply = api.FindSimilarResponse()
        shown_apps: set[str] = set()
        for structure, similarity in nearest:
            group = self._index.identical(structure)
            examples = self._index.examples(group, relevance, shown_apps)
            shown_apps.update(real.app for real in examples)
            reply.matches.add(
                bar=structure_message(structure),
                similarity=similarity,
                evidence=_evidence(structure, group, examples),
            )
        return reply

    def RankPatterns(
        self, request: api.RankPatternsRequest, deadline: Deadline
    ) -> api.RankPatternsResponse:
        relevance = self._relevance(request.page.values)
        ranking = [(number, pattern.share) for number, pattern in enumerate(self._index.patterns)]
        if request.page.values:
            ranking = self._index.recommend(relevance)
        reply = api.RankPatternsResponse()
        for number, score in ranking:
            pattern = self._index.patterns[number]
            reply.patterns.add(
                id=number + 1,
                name=pattern.name,
                share=pattern.share,
                score=score,
                typical=map(structure_message, pattern.typical),
                examples=map(_real_bar, self._index.examples(pattern.members, relevance)),
            )
        return reply

    def _relevance_to(self, page: bytes) -> Scores:
        return self._index.relevance(read_vector(page, MINILM.dimensions) if page else None)


def _evidence(shared: Structure, group: Group, examples: list[RealBar]) -> bar_pb2.Evidence:
    return bar_pb2.Evidence(
        tokens=shared,
        bar_count=len(group.rows),
        app_count=group.app_count,
        examples=map(_real_bar, examples),
    )


@lru_cache(4096)
def _real_bar(real: RealBar) -> bar_pb2.RealBar:
    return bar_pb2.RealBar(
        bar=bar_message(real.bar),
        app=real.app,
        app_name=real.app_name,
        category=real.category,
        page=real.page,
        source=real.source,
        navigation_unknown=not real.navigation_known,
    )
