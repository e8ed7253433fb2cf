"""Brings one design into the library: read it, embed its pages, tag it, store it."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass

from barsmith.v1 import icon_pb2, library_pb2, pattern_pb2, sequence_pb2, tag_pb2
from barsmith.v1.bar_pb2 import DesignFile
from barsmith.v1.library_pb2 import Design, DesignTag
from barsmith_models import limits
from barsmith_models.bars.description import page_name
from barsmith_models.errors import InvalidInputError
from barsmith_models.formats.readers import design_file
from barsmith_models.tags.origins import ORIGINS, OWNER, VOUCHED_FOR
from barsmith_models.tags.spelling import fold
from barsmith_services.calls import Deadline
from barsmith_services.icon_service import IconService
from barsmith_services.leaving_out import unless_unavailable
from barsmith_services.messages import bar_message, description_message, read_bar, read_name
from barsmith_services.pattern_service import PatternService
from barsmith_services.sequence_service import SequenceService
from barsmith_services.tag_messages import observed, read_tag, read_tags
from barsmith_services.tag_service import TagService

_THUMBNAIL_BYTES = 200_000
_DIGEST_CHARACTERS = 128


@dataclass(frozen=True)
class Importer:
    icons: IconService
    sequences: SequenceService
    patterns: PatternService
    tags: TagService

    def add(
        self, request: library_pb2.ImportDesignRequest, deadline: Deadline
    ) -> library_pb2.ImportDesignResponse:
        is_file, design = request.HasField("file"), request.design
        if is_file:
            design = Design(name=request.file.name, app=request.app, digest=_digest(request.file))
        design.tags.extend(DesignTag(name=tag, origin=OWNER) for tag in read_tags(request.tags))
        _check(design)
        known = self.patterns.HasDesign(
            pattern_pb2.HasDesignRequest(digest=design.digest), deadline
        )
        has = {(fold(tag.name), tag.origin) for tag in known.tags}
        has_news = any((fold(tag.name), tag.origin) not in has for tag in design.tags)
        wants_tags = is_file and not request.skip_tagging
        if known.complete and not has_news and (known.tagged or not wants_tags):
            return library_pb2.ImportDesignResponse(skipped=True)

        left_out: list[str] = []
        if is_file:
            read = self.icons.ReadBars(reading(request.file, request.page_text), deadline)
            design.kind = read.kind
            design.bars.extend(read.bars)
        addition = self._with_pages(design, deadline, left_out)
        if wants_tags:
            self._tag(addition.design, request.file, known.tags, deadline, left_out)
        stored = self.patterns.AddDesign(addition, deadline)
        return library_pb2.ImportDesignResponse(
            skipped=not stored.added,
            bar_count=len(design.bars) * stored.added,
            left_out=sorted(set(left_out)),
            retagged=stored.retagged,
        )

    def _with_pages(
        self, design: Design, deadline: Deadline, left_out: list[str]
    ) -> pattern_pb2.AddDesignRequest:
        addition = pattern_pb2.AddDesignRequest(design=design)
        for message in addition.design.bars:
            bar = read_bar(message)
            if not bar.elements:
                raise InvalidInputError("a design's bar is empty")
            message.CopyFrom(bar_message(bar))
            question = sequence_pb2.EmbedRequest(description=description_message(bar))
            page = self.sequences.Embed(question, deadline).page
            addition.pages.append(page.embedding)
            left_out.extend(page.left_out)
        addition.complete = not left_out
        return addition

    def _tag(
        self,
        design: Design,
        file: DesignFile,
        known: Sequence[DesignTag],
        deadline: Deadline,
        left_out: list[str],
    ) -> None:
        contents = (file.content, *(companion.content for companion in file.companions))
        image = next((c for c in contents if design_file.DesignFile(c).is_image), b"")
        if not (image or design.bars or design.tags):
            design.tagged = True
            return
        vouched = {tag.name: None for tag in (*known, *design.tags) if tag.origin in VOUCHED_FOR}
        question = tag_pb2.TagDesignRequest(
            image=image,
            tags=list(vouched)[: limits.TAGS_PER_DESIGN],
            text=_text(design) if not image or any(b.context.text for b in design.bars) else "",
            is_mobile=bool(design.bars) and not image,
        )
        with unless_unavailable("No tags were recovered", left_out):
            found = self.tags.TagDesign(question, deadline)
            design.MergeFrom(found.design)
            design.tagged = not found.left_out
            left_out.extend(found.left_out)


def _check(design: Design) -> None:
    if not design.digest:
        raise InvalidInputError("there is neither a file nor an exported design to import")
    limits.require_within(_DIGEST_CHARACTERS, len(design.digest), "characters in the digest")
    for fact in (design.name, design.app, design.kind, design.digest, design.imported_at):
        read_name(fact)
    limits.require_within(limits.BARS_PER_FILE, len(design.bars), "bars")
    limits.require_within(limits.CONTEXT_CHARACTERS, len(design.text), "characters of text")
    limits.require_within(_THUMBNAIL_BYTES, len(design.thumbnail), "bytes in the thumbnail")
    limits.require_within(limits.STORED_TAGS, len(design.tags), "tags on one design")
    observed(design)
    for tag in design.tags:
        tag.name = read_tag(tag.name)
        if tag.origin not in ORIGINS or not 0 <= tag.probability <= 1:
            raise InvalidInputError(
                f"a tag needs a probability and an origin: {', '.join(ORIGINS)}"
            )


def _text(design: Design) -> str:
    lines = []
    for bar in design.bars:
        lines += [page_name(bar.name), *(element.text for element in bar.elements)]
    for bar in design.bars:
        lines += bar.context.text.split(", ")
    return "\n".join(dict.fromkeys(filter(None, lines)))[: limits.CONTEXT_CHARACTERS]


def reading(file: DesignFile, page_text: bool) -> icon_pb2.ReadBarsRequest:
    return icon_pb2.ReadBarsRequest(
        file=file.content, file_name=file.name, companions=file.companions, page_text=page_text
    )


def _digest(file: DesignFile) -> str:
    contents = (file.content, *(companion.content for companion in file.companions))
    return hashlib.sha256(b"".join(hashlib.sha256(c).digest() for c in contents)).hexdigest()
