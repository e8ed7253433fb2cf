from functools import cached_property

from barsmith.v1 import tag_pb2 as api
from barsmith_models import limits
from barsmith_models.errors import InvalidInputError
from barsmith_models.tags.bundled import BundledBars
from barsmith_models.tags.origins import SUGGESTED
from barsmith_models.tags.picture import encoded
from barsmith_models.tags.query import read_query
from barsmith_services.calls import Deadline
from barsmith_services.messages import read_limit, real_bar_message
from barsmith_services.tag_curation import TagCuration
from barsmith_services.tag_messages import appearance_message, read_tag, read_tags


class TagService(TagCuration):
    DESCRIPTOR = api.DESCRIPTOR.services_by_name["TagService"]

    def SuggestTags(
        self, request: api.SuggestTagsRequest, deadline: Deadline
    ) -> api.SuggestTagsResponse:
        tags, left_out = read_tags(request.tags), list[str]()
        if not tags and not request.image:
            raise InvalidInputError("give an image, tags or both")
        limit = read_limit(request.limit, default=10, most=limits.RESULTS)
        design, picture = self._tagging.observe(request.image, tags, "", deadline, left_out)
        tagger = self._tagging.tagger(deadline, left_out)
        missing = tagger.missing(design, picture)
        reply = api.SuggestTagsResponse(left_out=left_out)
        reply.context.text, reply.context.page_text = (
            part[: limits.CONTEXT_CHARACTERS] for part in tagger.description(design, missing)
        )
        for name, probability in list(missing.items())[:limit]:
            category = tagger.vocabulary.category_of(name)
            tag = reply.tags.add(name=name, category=category, probability=probability)
            if request.explain:
                deadline.remaining()
                tag.because.extend(tagger.reasons(name, design, picture))
                if picture and (saliency := tagger.saliency(name, design, picture)):
                    tag.saliency = encoded(saliency, "PNG")
        return reply

    def TagDesign(self, request: api.TagDesignRequest, deadline: Deadline) -> api.TagDesignResponse:
        limits.require_within(limits.CONTEXT_CHARACTERS, len(request.text), "characters of text")
        tags, left_out = read_tags(request.tags), list[str]()
        seen, picture = self._tagging.observe(request.image, tags, request.text, deadline, left_out)
        likely = self._tagging.tagger(deadline, left_out).likely(seen, picture, request.is_mobile)
        reply = api.TagDesignResponse(left_out=left_out)
        reply.design.text = "\n".join(seen.lines)[: limits.CONTEXT_CHARACTERS]
        for name, probability in likely.items():
            reply.design.tags.add(name=name, origin=SUGGESTED, probability=probability)
        if picture:
            reply.design.thumbnail = encoded(picture.thumbnail, "WEBP")
        if seen.appearance is not None:
            reply.design.appearance.CopyFrom(appearance_message(seen.appearance))
        return reply

    def FindDesigns(
        self, request: api.FindDesignsRequest, deadline: Deadline
    ) -> api.FindDesignsResponse:
        start, limit = request.offset, read_limit(request.limit, default=10, most=limits.RESULTS)
        if start < 0:
            raise InvalidInputError(f"offset cannot be negative, and is {start}")
        own = self._library.tags if self._library.exists else None
        vocabulary = self._knowledge.now().vocabulary
        terms = read_query(request.query, vocabulary, own.used_keys if own else lambda _: ())
        designs, count = own.find(terms, start, limit) if own else ([], 0)
        bars = self._bundled.find(terms)
        reply = api.FindDesignsResponse(designs=designs, design_count=count, bar_count=len(bars))
        for term in terms:
            reply.terms.add(name=term.name, is_tag=term.is_tag)
        for bar in bars[start : start + limit]:
            reply.bars.add(real=real_bar_message(bar.real), tags=bar.tags)
        return reply

    def JudgeTag(self, request: api.JudgeTagRequest, deadline: Deadline) -> api.JudgeTagResponse:
        vocabulary = self._knowledge.now().vocabulary
        name = read_tag(request.tag)
        return api.JudgeTagResponse(
            tags=self._library.tags.judge(request.design_id, name, request.accepted, vocabulary)
        )

    @cached_property
    def _bundled(self) -> BundledBars:
        return BundledBars(self._models)
