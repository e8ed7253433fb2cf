"""Brings one design into the library: read it, embed its pages, store it."""

import hashlib

from barsmith.v1 import icon_pb2, library_pb2, pattern_pb2, sequence_pb2
from barsmith.v1.bar_pb2 import DesignFile
from barsmith_models import limits
from barsmith_models.errors import InvalidInputError
from barsmith_services.calls import Deadline
from barsmith_services.icon_service import IconService
from barsmith_services.messages import bar_message, description_message, read_bar
from barsmith_services.pattern_service import PatternService
from barsmith_services.sequence_service import SequenceService


def import_design(
    request: library_pb2.ImportDesignRequest,
    deadline: Deadline,
    icons: IconService,
    sequences: SequenceService,
    patterns: PatternService,
) -> library_pb2.ImportDesignResponse:
    design = request.design
    if request.HasField("file"):
        design = library_pb2.Design(
            name=request.file.name, app=request.app, digest=_digest(request.file)
        )
    if not design.digest:
        raise InvalidInputError("there is neither a file nor an exported design to import")
    for fact in (design.name, design.app, design.kind, design.digest, design.imported_at):
        limits.require_within(limits.NAME_CHARACTERS, len(fact), "characters in a name")
    limits.require_within(limits.BARS_PER_FILE, len(design.bars), "bars")
    if patterns.HasDesign(pattern_pb2.HasDesignRequest(digest=design.digest), deadline).complete:
        return library_pb2.ImportDesignResponse(skipped=True)

    if request.HasField("file"):
        read = icons.ReadBars(reading(request.file, request.page_text), deadline)
        design.kind = read.kind
        design.bars.extend(read.bars)
    addition = pattern_pb2.AddDesignRequest(design=design)
    left_out: set[str] = set()
    for message in addition.design.bars:
        bar = read_bar(message)
        if not bar.elements:
            raise InvalidInputError("a design's bar is empty")
        message.CopyFrom(bar_message(bar))
        page = sequences.Embed(
            sequence_pb2.EmbedRequest(description=description_message(bar)), deadline
        ).page
        addition.pages.append(page.embedding)
        left_out.update(page.left_out)
    addition.complete = not left_out
    added = patterns.AddDesign(addition, deadline).added
    return library_pb2.ImportDesignResponse(
        skipped=not added, bar_count=len(design.bars) * added, left_out=sorted(left_out)
    )


def reading(file: DesignFile, page_text: bool) -> icon_pb2.ReadBarsRequest:
    return icon_pb2.ReadBarsRequest(
        file=file.content, file_name=file.name, companions=file.companions, page_text=page_text
    )


def _digest(file: DesignFile) -> str:
    contents = (file.content, *(companion.content for companion in file.companions))
    return hashlib.sha256(b"".join(hashlib.sha256(c).digest() for c in contents)).hexdigest()
