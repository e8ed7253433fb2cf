from functools import lru_cache
from pathlib import Path

from grpc import StatusCode

from barsmith.v1 import library_pb2
from barsmith.v1 import pattern_pb2 as api
from barsmith.v1.bar_pb2 import Evidence
from barsmith_models import limits
from barsmith_models.bars.bar import Structure
from barsmith_models.bars.review import RULES, review
from barsmith_models.errors import InvalidInputError
from barsmith_models.patterns.evidence import support, usual_label
from barsmith_models.patterns.index import BarIndex, Group, Scores, pack_page
from barsmith_models.text_encoder import MINILM
from barsmith_services.calls import CallError, Deadline
from barsmith_services.library.index import Library
from barsmith_services.messages import (
    bar_message,
    read_bar,
    read_limit,
    read_name,
    read_structure,
    read_vector,
)
from barsmith_services.pattern_replies import Replies

_MOST_CLAIMS = 1000  # several for each token


class PatternService:
    DESCRIPTOR = api.DESCRIPTOR.services_by_name["PatternService"]

    def __init__(self, models: Path, library: Library) -> None:
        self._index = BarIndex(models)
        self._library = library
        self._replies = Replies(self._index, library)
        # A designer stays on one page for many calls.
        self._relevance = lru_cache(128)(self._relevance_to)
        self._evidence = lru_cache(2048)(self._evidence_for)

    def FindEvidence(
        self, request: api.FindEvidenceRequest, deadline: Deadline
    ) -> api.FindEvidenceResponse:
        page, reply = request.page.values, api.FindEvidenceResponse()
        limits.require_within(_MOST_CLAIMS, len(request.claims), "claims")
        for claim in request.claims:
            structure = read_structure(claim.tokens)
            if not 0 <= claim.focus < len(structure):
                raise InvalidInputError("a claim needs tokens, and its focus must be one of them")
            focus = claim.focus if claim.HasField("focus") else None
            reply.evidence.append(self._evidence(page, *support(self._index, structure, focus)))
        if request.label_buttons:
            relevance = self._relevance(page)
            reply.leading_button = usual_label(self._index, relevance, leading=True)
            reply.trailing_button = usual_label(self._index, relevance, leading=False)
        return reply

    def FindSimilar(
        self, request: api.FindSimilarRequest, deadline: Deadline
    ) -> api.FindSimilarResponse:
        if request.structure.model_version != self._index.sequence_version:
            message = "the sequence and pattern services run different models"
            raise CallError(StatusCode.FAILED_PRECONDITION, message)
        matches = self._replies.matches(
            read_structure(request.tokens),
            read_vector(request.structure.values, self._index.dimensions),
            self._relevance(request.page.values),
            read_limit(request.limit, default=5, most=limits.RESULTS),
        )
        return api.FindSimilarResponse(matches=matches)

    def RankPatterns(
        self, request: api.RankPatternsRequest, deadline: Deadline
    ) -> api.RankPatternsResponse:
        page = request.page
        relevance = self._relevance(page.values)
        if not page.values:
            return api.RankPatternsResponse(
                patterns=self._replies.bundled_patterns("", 0, relevance)
            )
        vector = read_vector(page.values, MINILM.dimensions)
        patterns = self._replies.recommendations(vector, page.model_version, relevance)
        return api.RankPatternsResponse(patterns=patterns)

    def ListPatterns(
        self, request: api.ListPatternsRequest, deadline: Deadline
    ) -> api.ListPatternsResponse:
        method, count = request.method, read_limit(request.clusters, 0, most=limits.RESULTS)
        own = (
            []
            if request.bundled
            else self._replies.library_patterns(method, count, request.with_map)
        )
        if own:
            return api.ListPatternsResponse(patterns=own, from_library=True)
        relevance = self._relevance(b"")
        patterns = self._replies.bundled_patterns(method, count, relevance, request.with_map)
        return api.ListPatternsResponse(patterns=patterns)

    def Review(self, request: api.ReviewRequest, deadline: Deadline) -> api.ReviewResponse:
        if unknown := set(request.ignore) - {*RULES, "all"}:
            raise InvalidInputError(
                f"no rule is named {min(unknown)[:40]!r}: choose from {', '.join(RULES)}"
            )
        reply = api.ReviewResponse()
        for found in review(read_bar(request.bar), self._index.order_counts, request.ignore):
            reply.findings.add(
                rule=found.rule,
                position=found.position,
                reason=found.reason,
                fix=found.fix,
                fixed=found.fixed and bar_message(found.fixed),
            )
        return reply

    def HasDesign(self, request: api.HasDesignRequest, deadline: Deadline) -> api.HasDesignResponse:
        return self._library.store.status(request.digest)

    def AddDesign(self, request: api.AddDesignRequest, deadline: Deadline) -> api.AddDesignResponse:
        if len(request.pages) != len(request.design.bars):
            raise InvalidInputError("each bar needs a page, even an empty one")
        pages = [
            (page.model_version, pack_page(read_vector(page.values, MINILM.dimensions)).tobytes())
            if page.values
            else ("", b"")
            for page in request.pages
        ]
        return self._library.store.add(request.design, pages, request.complete)

    def ListDesigns(
        self, request: library_pb2.ListDesignsRequest, deadline: Deadline
    ) -> library_pb2.ListDesignsResponse:
        if not self._library.exists:
            return library_pb2.ListDesignsResponse()
        designs = self._library.store.designs(read_name(request.app), request.after_id)
        return library_pb2.ListDesignsResponse(designs=designs)

    def RemoveDesigns(
        self, request: library_pb2.RemoveDesignsRequest, deadline: Deadline
    ) -> library_pb2.RemoveDesignsResponse:
        if bool(request.ids) == bool(request.app):
            raise InvalidInputError("name either the designs to remove, or their app")
        limits.require_within(limits.IDS_PER_CALL, len(request.ids), "ids")
        removed = self._library.store.remove(list(request.ids), read_name(request.app))
        return library_pb2.RemoveDesignsResponse(removed=removed)

    def _evidence_for(self, page: bytes, shared: Structure, group: Group) -> Evidence:
        examples = self._index.examples(group, self._relevance(page))
        return self._replies.evidence(shared, group, examples)

    def _relevance_to(self, page: bytes) -> Scores:
        return self._index.relevance(read_vector(page, MINILM.dimensions) if page else None)
