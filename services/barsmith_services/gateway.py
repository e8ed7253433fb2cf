"""The public API: checks each request, and puts the services' answers together."""

from collections.abc import MutableSequence
from functools import partial

from google.protobuf.message import Message

from barsmith.v1 import bar_pb2, library_pb2, pattern_pb2, sequence_pb2, tag_pb2
from barsmith.v1 import gateway_pb2 as api
from barsmith.v1.bar_pb2 import Skeleton
from barsmith_models import limits
from barsmith_models.bars.bar import Bar, Element
from barsmith_models.bars.consistency import disagreements
from barsmith_models.bars.grammar import NAVIGATION
from barsmith_models.bars.vocabulary import END, VOCABULARY
from barsmith_models.errors import InvalidInputError
from barsmith_models.formats.writers.output import PLACEHOLDERS, icon_of
from barsmith_models.formats.writers.registry import write_bar
from barsmith_services.calls import Deadline, Servicer
from barsmith_services.icon_service import IconService
from barsmith_services.importing import Importer, reading
from barsmith_services.leaving_out import unless_unavailable
from barsmith_services.messages import (
    bar_message,
    description_message,
    read_bar,
    read_context,
    read_limit,
)
from barsmith_services.pattern_service import PatternService
from barsmith_services.sequence_service import SequenceService
from barsmith_services.tag_messages import read_tags
from barsmith_services.tag_service import TagService


class Gateway:
    """A call with no method here goes as it is to the service that has one of its name."""

    DESCRIPTOR = api.DESCRIPTOR.services_by_name["GatewayService"]

    def __init__(
        self,
        icons: IconService,
        sequences: SequenceService,
        patterns: PatternService,
        tags: TagService,
    ) -> None:
        self._icons = icons
        self._sequences = sequences
        self._patterns = patterns
        self._tags = tags
        self._importer = Importer(icons, sequences, patterns, tags)
        for kind, service in ((IconService, icons), (PatternService, patterns), (TagService, tags)):
            for name in kind.DESCRIPTOR.methods_by_name:
                if name in self.DESCRIPTOR.methods_by_name and not hasattr(self, name):
                    setattr(self, name, partial(_pass_on, service, name))

    def Complete(self, request: api.CompleteRequest, deadline: Deadline) -> api.CompleteResponse:
        bar = self._bar(request.bar, deadline, request.context)
        structure = bar.structure
        position = request.position if request.HasField("position") else len(structure)
        if not 0 <= position <= len(structure):
            raise InvalidInputError(
                f"position must be from 0 to {len(structure)}, and is {position}"
            )
        before, after = structure[:position], structure[position:]
        reply = api.CompleteResponse()
        question = sequence_pb2.PredictRequest(
            before=before,
            after=after,
            description=self._describe(bar, request.context, deadline, reply.left_out),
            limit=request.limit,
        )
        predicted = self._sequences.Predict(question, deadline)
        reply.suggestions.extend(predicted.suggestions)
        reply.left_out.extend(predicted.page.left_out)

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
        kept = self._bar(request.bar, deadline, request.context)
        reply = api.GenerateResponse()
        question = sequence_pb2.DraftRequest(
            kept=bar_message(kept),
            description=self._describe(kept, request.context, deadline, reply.left_out),
            limit=request.limit,
        )
        drafted = self._sequences.Draft(question, deadline)
        reply.skeletons.extend(drafted.skeletons)
        reply.left_out.extend(drafted.page.left_out)

        claims = pattern_pb2.FindEvidenceRequest(page=drafted.page.embedding)
        for skeleton in reply.skeletons:
            tokens = [element.token for element in skeleton.bar.elements]
            claims.claims.add(tokens=tokens)
            claims.label_buttons |= "button" in tokens and "button" not in kept.structure
        found = self._find_evidence(claims, deadline, reply.left_out)
        for skeleton, evidence in zip(reply.skeletons, found.evidence, strict=False):
            skeleton.evidence.CopyFrom(evidence)
            _label_buttons(skeleton, found)
        return reply

    def Search(self, request: api.SearchRequest, deadline: Deadline) -> api.SearchResponse:
        bar = self._bar(request.bar, deadline)
        if not bar.elements:
            raise InvalidInputError("the bar to search for is empty")
        left_out: list[str] = []
        description = self._describe(bar, request.context, deadline, left_out)
        question = sequence_pb2.EmbedRequest(tokens=bar.structure, description=description)
        embedded = self._sequences.Embed(question, deadline)
        query = pattern_pb2.FindSimilarRequest(
            tokens=question.tokens,
            structure=embedded.structure,
            page=embedded.page.embedding,
            limit=request.limit,
        )
        matches = self._patterns.FindSimilar(query, deadline).matches
        return api.SearchResponse(matches=matches, left_out=[*left_out, *embedded.page.left_out])

    def Recommend(self, request: api.RecommendRequest, deadline: Deadline) -> api.RecommendResponse:
        limit = read_limit(request.limit, default=3, most=limits.RESULTS)
        if not _says_anything(request.context):
            raise InvalidInputError("describe the page, or give its tags or screenshot")
        left_out: list[str] = []
        description = self._describe(Bar(), request.context, deadline, left_out)
        question = sequence_pb2.EmbedRequest(description=description)
        page = self._sequences.Embed(question, deadline).page
        query = pattern_pb2.RankPatternsRequest(page=page.embedding)
        patterns = self._patterns.RankPatterns(query, deadline).patterns
        return api.RecommendResponse(
            patterns=patterns[:limit], left_out=[*left_out, *page.left_out]
        )

    def WriteBar(self, request: api.WriteBarRequest, deadline: Deadline) -> api.WriteBarResponse:
        reply = api.WriteBarResponse()
        for output in write_bar(self._bar(request.bar, deadline), request.format):
            reply.files.add(name=output.name, content=output.content)
        return reply

    def Review(
        self, request: pattern_pb2.ReviewRequest, deadline: Deadline
    ) -> pattern_pb2.ReviewResponse:
        bar = bar_message(self._bar(request.bar, deadline))
        return self._patterns.Review(
            pattern_pb2.ReviewRequest(bar=bar, ignore=request.ignore), deadline
        )

    def CompareBars(
        self, request: api.CompareBarsRequest, deadline: Deadline
    ) -> api.CompareBarsResponse:
        limits.require_within(limits.BARS_PER_FILE, len(request.bars), "bars")
        reply = api.CompareBarsResponse()
        for found in disagreements([self._bar(bar, deadline) for bar in request.bars]):
            choices = reply.disagreements.add(topic=found.topic).choices
            for description, positions in found.choices:
                choices.add(description=description, bars=positions)
        return reply

    def ImportDesign(
        self, request: library_pb2.ImportDesignRequest, deadline: Deadline
    ) -> library_pb2.ImportDesignResponse:
        return self._importer.add(request, deadline)

    def ListTokens(
        self, request: api.ListTokensRequest, deadline: Deadline
    ) -> api.ListTokensResponse:
        from barsmith_models.formats.writers.glyphs import outlines  # slow to import

        reply = api.ListTokensResponse()
        for entry in VOCABULARY.values():
            synonyms = [*entry.synonyms, *entry.shapes]
            reply.tokens.add(
                token=entry.token,
                label=entry.label,
                synonyms=synonyms,
                outlines=()
                if entry.token in PLACEHOLDERS
                else outlines(icon_of(Element(entry.token))),
                directional=entry.is_directional,
            )
        return reply

    def _describe(
        self, bar: Bar, context: bar_pb2.Context, deadline: Deadline, left_out: MutableSequence[str]
    ) -> sequence_pb2.Description:
        if context.screenshot or (context.tags and read_tags(context.tags)):
            question = tag_pb2.SuggestTagsRequest(
                image=context.screenshot, tags=context.tags, limit=1
            )
            with unless_unavailable("The screenshot and tags were not used", left_out):
                seen = self._tags.SuggestTags(question, deadline)
                left_out.extend(seen.left_out)
                text = ", ".join(filter(None, [read_context(context).strip(), seen.context.text]))
                context.text = text[: limits.CONTEXT_CHARACTERS]
                context.page_text = context.page_text or seen.context.page_text
        return description_message(bar, context)

    def _bar(
        self, message: bar_pb2.Bar, deadline: Deadline, context: bar_pb2.Context | None = None
    ) -> Bar:
        """A file also tells what the `context` leaves out: its page, and its other bars."""
        if not message.HasField("file"):
            return read_bar(message)
        with_page_text = context is not None and not _says_anything(context)
        bars = self._icons.ReadBars(reading(message.file, with_page_text), deadline).bars
        if not bars:
            raise InvalidInputError("no bar is visible in the file")
        is_chosen = message.HasField("file_index") or len(bars) == 1
        if not (is_chosen and 0 <= message.file_index < len(bars)):
            raise InvalidInputError(
                f"the file has {len(bars)} bars: choose one with file_index, from 0"
            )
        chosen = bars.pop(message.file_index)
        if context is not None and not context.other_bars:
            context.other_bars.extend(bars[: limits.OTHER_BARS])
        chosen.style.MergeFrom(message.style)
        return read_bar(chosen)

    def _find_evidence(
        self,
        claims: pattern_pb2.FindEvidenceRequest,
        deadline: Deadline,
        left_out: MutableSequence[str],
    ) -> pattern_pb2.FindEvidenceResponse:
        """Advice without its evidence is still worth giving."""
        with unless_unavailable("There is no evidence", left_out):
            return self._patterns.FindEvidence(claims, deadline)
        return pattern_pb2.FindEvidenceResponse()


def _pass_on(service: Servicer, name: str, request: Message, deadline: Deadline) -> object:
    return getattr(service, name)(request, deadline)  # only now, since a service may load lazily


def _says_anything(context: bar_pb2.Context) -> bool:
    is_worded = context.text.strip() or context.page_text.strip()
    return bool(is_worded or context.screenshot or read_tags(context.tags))


def _label_buttons(skeleton: Skeleton, found: pattern_pb2.FindEvidenceResponse) -> None:
    elements = skeleton.bar.elements
    for position, element in enumerate(elements):
        if element.token == "button" and not element.text:
            text = found.trailing_button if position else found.leading_button
            # The navigation icon is already the way out.
            if not (text in {"Back", "Cancel", "Close"} and elements[0].token in NAVIGATION):
                element.text = text
