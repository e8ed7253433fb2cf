"""The public API: checks each request, and puts the services' answers together."""

from collections.abc import MutableSequence

from grpc import StatusCode

from barsmith.v1 import gateway_pb2 as api
from barsmith.v1 import icon_pb2, pattern_pb2, sequence_pb2
from barsmith.v1.bar_pb2 import Context, Skeleton
from barsmith_models import limits
from barsmith_models.bars.bar import Bar, structure_of, title_of
from barsmith_models.bars.vocabulary import END, VOCABULARY
from barsmith_models.errors import InvalidInputError
from barsmith_services.calls import CallError, Deadline
from barsmith_services.icon_service import IconService
from barsmith_services.messages import read_bar, read_limit
from barsmith_services.pattern_service import PatternService
from barsmith_services.sequence_service import SequenceService


class Gateway:
    DESCRIPTOR = api.DESCRIPTOR.services_by_name["GatewayService"]

    def __init__(
        self, icons: IconService, sequences: SequenceService, patterns: PatternService
    ) -> None:
        self._icons = icons
        self._sequences = sequences
        self._patterns = patterns

    def Complete(self, request: api.CompleteRequest, deadline: Deadline) -> api.CompleteResponse:
        bar = read_bar(request.bar)
        structure = structure_of(bar)
        position = request.position if request.HasField("position") else len(bar)
        if not 0 <= position <= len(bar):
            raise InvalidInputError(f"position must be from 0 to {len(bar)}, and is {position}")
        before, after = structure[:position], structure[position:]
        question = sequence_pb2.PredictRequest(
            before=before,
            after=after,
            description=_description(bar, request.context),
            limit=request.limit,
        )
        predicted = self._sequences.Predict(question, deadline)
        reply = api.CompleteResponse(
            suggestions=predicted.suggestions, left_out=predicted.page.left_out
        )

        claims = pattern_pb2.FindEvidenceRequest(page=predicted.page.embedding)
        for suggestion in reply.suggestions:
            if suggestion.token == END:
                claims.claims.add(tokens=structure)
            else:
                claims.claims.add(tokens=(*before, suggestion.token, *after), focus=position)
        found = self._find_evidence(claims, deadline, reply.left_out)
        for suggestion, evidence in zip(reply.suggestions, found.evidence, strict=False):
            suggestion.evidence.CopyFrom(evidence)
        return reply

    def Generate(self, request: api.GenerateRequest, deadline: Deadline) -> api.GenerateResponse:
        kept = read_bar(request.bar)
        question = sequence_pb2.DraftRequest(
            kept=request.bar, description=_description(kept, request.context), limit=request.limit
        )
        drafted = self._sequences.Draft(question, deadline)
        reply = api.GenerateResponse(skeletons=drafted.skeletons, left_out=drafted.page.left_out)

        claims = pattern_pb2.FindEvidenceRequest(page=drafted.page.embedding)
        for skeleton in reply.skeletons:
            tokens = [element.token for element in skeleton.bar.elements]
            claims.claims.add(tokens=tokens)
            claims.label_buttons |= "button" in tokens and "button" not in structure_of(kept)
        found = self._find_evidence(claims, deadline, reply.left_out)
        for skeleton, evidence in zip(reply.skeletons, found.evidence, strict=False):
            skeleton.evidence.CopyFrom(evidence)
            _label_buttons(skeleton, found)
        return reply

    def Search(self, request: api.SearchRequest, deadline: Deadline) -> api.SearchResponse:
        bar = read_bar(request.bar)
        if not bar:
            raise InvalidInputError("the bar to search for is empty")
        question = sequence_pb2.EmbedRequest(
            tokens=structure_of(bar), description=_description(bar, request.context)
        )
        embedded = self._sequences.Embed(question, deadline)
        query = pattern_pb2.FindSimilarRequest(
            tokens=question.tokens,
            structure=embedded.structure,
            page=embedded.page.embedding,
            limit=request.limit,
        )
        matches = self._patterns.FindSimilar(query, deadline).matches
        return api.SearchResponse(matches=matches, left_out=embedded.page.left_out)

    def Recommend(self, request: api.RecommendRequest, deadline: Deadline) -> api.RecommendResponse:
        limit = read_limit(request.limit, default=3, most=limits.RESULTS)
        description = _description((), request.context)
        if not description:
            raise InvalidInputError("describe the page to get patterns for it")
        question = sequence_pb2.EmbedRequest(description=description)
        page = self._sequences.Embed(question, deadline).page
        query = pattern_pb2.RankPatternsRequest(page=page.embedding)
        patterns = self._patterns.RankPatterns(query, deadline).patterns
        return api.RecommendResponse(patterns=patterns[:limit], left_out=page.left_out)

    def ClassifyIcons(
        self, request: icon_pb2.ClassifyIconsRequest, deadline: Deadline
    ) -> icon_pb2.ClassifyIconsResponse:
        return self._icons.ClassifyIcons(request, deadline)

    def ListPatterns(
        self, request: api.ListPatternsRequest, deadline: Deadline
    ) -> api.ListPatternsResponse:
        ranked = self._patterns.RankPatterns(pattern_pb2.RankPatternsRequest(), deadline)
        return api.ListPatternsResponse(patterns=ranked.patterns)

    def ListTokens(
        self, request: api.ListTokensRequest, deadline: Deadline
    ) -> api.ListTokensResponse:
        reply = api.ListTokensResponse()
        for entry in VOCABULARY.values():
            synonyms = [*entry.synonyms, *entry.shapes]
            reply.tokens.add(token=entry.token, label=entry.label, synonyms=synonyms)
        return reply

    def _find_evidence(
        self,
        claims: pattern_pb2.FindEvidenceRequest,
        deadline: Deadline,
        left_out: MutableSequence[str],
    ) -> pattern_pb2.FindEvidenceResponse:
        """Advice without its evidence is still worth giving."""
        try:
            return self._patterns.FindEvidence(claims, deadline)
        except CallError as error:
            if error.code != StatusCode.UNAVAILABLE:
                raise
            left_out.append(f"There is no evidence: {error}.")
            return pattern_pb2.FindEvidenceResponse()


def _description(bar: Bar, context: Context) -> str:
    """A bar's own title says what its page is about, too."""
    limits.require_within(limits.CONTEXT_CHARACTERS, len(context.text), "characters of context")
    return ", ".join(filter(None, (title_of(bar).strip(), context.text.strip())))


def _label_buttons(skeleton: Skeleton, found: pattern_pb2.FindEvidenceResponse) -> None:
    for position, element in enumerate(skeleton.bar.elements):
        if element.token == "button" and not element.text:
            element.text = found.trailing_button if position else found.leading_button
