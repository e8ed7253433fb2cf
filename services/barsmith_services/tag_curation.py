"""The tag service's calls that show and change the vocabulary, and teach new tags."""

import random
from collections.abc import Iterable
from dataclasses import asdict
from itertools import islice
from pathlib import Path

from grpc import StatusCode

from barsmith.v1 import tag_pb2 as api
from barsmith.v1.library_pb2 import Design, DesignTag
from barsmith_models import limits
from barsmith_models.errors import InvalidInputError
from barsmith_models.image_encoder import ImageEncoder
from barsmith_models.tags.classifier import pack
from barsmith_models.tags.features import Observed
from barsmith_models.tags.origins import SUGGESTED
from barsmith_models.tags.suggesting import Tagger
from barsmith_models.tags.vocabulary import CATEGORIES, CATEGORY_OF
from barsmith_services.calls import CallError, Deadline
from barsmith_services.downloads import Download, TextModel
from barsmith_services.library.index import Library
from barsmith_services.tag_knowledge import (
    CATEGORY,
    MEANING,
    MINED,
    TAUGHT,
    TagKnowledge,
    check_fact,
)
from barsmith_services.tag_messages import observed, read_tag, read_tags, tag_messages
from barsmith_services.tagging import Tagging

_MOST_LEARNED_FROM = 1000  # of the library's designs with a tag, and of those without


class TagCuration:
    def __init__(
        self,
        models: Path,
        library: Library,
        text_model: TextModel,
        image_model: Download[ImageEncoder],
    ) -> None:
        self._models = models
        self._library = library
        self._text_model = text_model
        self._knowledge = TagKnowledge(models, library)
        self._tagging = Tagging(self._knowledge, text_model, image_model)

    def ListTags(self, request: api.ListTagsRequest, deadline: Deadline) -> api.ListTagsResponse:
        known = self._knowledge.now()
        words = known.vocabulary
        names = [*(tag.name for tag in known.mined.tags), *CATEGORY_OF, *known.classifiers]
        tags = tag_messages(map(words.name_of, [*names, *words.corrected]), known)
        if not request.with_graph:
            return api.ListTagsResponse(tags=tags, own=known.is_own)
        from barsmith_models.tags.layout import lay_out  # slow to import

        places, rules = lay_out([tag.name for tag in tags], words.renamed(known.mined.rules))
        for tag in (tag for tag in tags if tag.name in places):
            tag.x, tag.y = places[tag.name]
        return api.ListTagsResponse(tags=tags, rules=map(asdict, rules), own=known.is_own)

    def MineTags(self, request: api.MineTagsRequest, deadline: Deadline) -> api.MineTagsResponse:
        from barsmith_models.tags.mining import mine  # slow to import

        limits.require_within(limits.DESIGNS_TO_MINE, len(request.designs), "designs")
        given = (read_tags(design.tags) for design in request.designs)
        own = (observed(design).tags for design in self._designs(deadline))
        designs = list(
            islice(filter(None, given if request.designs else own), limits.DESIGNS_TO_MINE)
        )
        if not designs:
            raise InvalidInputError(
                "no design has a tag: give a collection, or import one with tags"
            )
        if not (encoder := self._text_model.encoder(patience=deadline.remaining() / 2)):
            raise CallError(StatusCode.UNAVAILABLE, self._text_model.why_missing())
        mined = mine(designs, encoder)
        deadline.remaining()
        self._library.tags.remember(MINED, "", mined.pack())
        return api.MineTagsResponse(
            design_count=len(designs),
            tag_count=len(mined.tags),
            form_count=sum(len(tag.forms) for tag in mined.tags),
            rule_count=len(mined.rules),
            community_count=max((tag.community for tag in mined.tags), default=0),
        )

    def CorrectTag(
        self, request: api.CorrectTagRequest, deadline: Deadline
    ) -> api.CorrectTagResponse:
        tag, category = read_tag(request.tag), request.category.lower().replace("colour", "color")
        if request.HasField("means"):
            self._library.tags.remember(MEANING, tag, read_tag(request.means).encode())
        elif request.HasField("category") and category in {*CATEGORIES, ""}:
            self._library.tags.remember(CATEGORY, tag, category.encode())
        else:
            raise InvalidInputError(f"say what it means, or its category: {', '.join(CATEGORIES)}")
        known = self._knowledge.now()
        return api.CorrectTagResponse(tag=tag_messages([known.vocabulary.name_of(tag)], known)[0])

    def TeachTag(self, request: api.TeachTagRequest, deadline: Deadline) -> api.TeachTagResponse:
        from barsmith_models.tags.teaching import teach  # slow to import

        limits.require_within(limits.EXAMPLES_PER_TAG, len(request.examples), "examples")
        left_out: list[str] = []
        tagger = self._tagging.tagger(deadline, left_out)
        name, examples = tagger.vocabulary.name_of(read_tag(request.name)), []
        for number, example in enumerate(request.examples, 1):
            try:
                tags = read_tags(example.tags)
                examples.append(
                    self._tagging.observe(example.image, tags, "", deadline, left_out)[0]
                )
            except InvalidInputError as error:
                raise InvalidInputError(f"example {number}: {error}") from None
        if left_out:  # it would be stored, and stay poorer for good
            raise CallError(StatusCode.UNAVAILABLE, left_out[0])

        having, lacking = _sample(name, map(observed, self._designs(deadline)), tagger)
        taught = {name: teach(name, examples + having, lacking, tagger, self._models)}
        tagger = Tagger(taught, tagger.vocabulary, tagger.features)
        suggestions = [
            (design.id, DesignTag(name=name, origin=SUGGESTED, probability=probability))
            for design in self._designs(deadline)
            for probability in tagger.likely(observed(design), None, False).values()
        ]
        self._library.tags.remember(TAUGHT, name, pack(taught))
        return api.TeachTagResponse(
            name=name,
            example_count=len(examples + having),
            suggested_count=self._library.tags.suggest(name, suggestions),
        )

    def ForgetTags(
        self, request: api.ForgetTagsRequest, deadline: Deadline
    ) -> api.ForgetTagsResponse:
        name = "" if request.mined else read_tag(request.tag)
        kinds = [MINED] if request.mined else [MEANING, CATEGORY, TAUGHT]
        return api.ForgetTagsResponse(forgot=self._library.tags.forget(kinds, name))

    def ListTagFacts(
        self, request: api.ListTagFactsRequest, deadline: Deadline
    ) -> api.ListTagFactsResponse:
        facts = self._library.tags.facts() if self._library.exists else ()
        return api.ListTagFactsResponse(facts=(fact._asdict() for fact in facts))

    def ImportTagFact(
        self, request: api.ImportTagFactRequest, deadline: Deadline
    ) -> api.ImportTagFactResponse:
        fact = request.tag_fact
        name = "" if fact.kind == MINED else read_tag(fact.name)
        check_fact(fact.kind, fact.value)
        is_new = self._library.tags.remember(fact.kind, name, fact.value, replace=False)
        return api.ImportTagFactResponse(skipped=not is_new)

    def _designs(self, deadline: Deadline) -> Iterable[Design]:
        for design in self._library.store.every_design() if self._library.exists else ():
            deadline.remaining()
            yield design


def _sample(
    name: str, designs: Iterable[Observed], tagger: Tagger
) -> tuple[list[Observed], list[Observed]]:
    """Some that have the tag and some that lack it, evenly from the whole library."""
    rng, seen = random.Random(0), [0, 0]
    samples: tuple[list[Observed], list[Observed]] = [], []
    for design in designs:
        side = name not in tagger.named(design).tags
        seen[side] += 1
        if len(samples[side]) < _MOST_LEARNED_FROM:
            samples[side].append(design)
        elif (place := rng.randrange(seen[side])) < _MOST_LEARNED_FROM:
            samples[side][place] = design
    return samples
