"""Between the tags' messages and the models' own types. Reading a message checks it."""

from collections.abc import Iterable, Sequence

from barsmith.v1.bar_pb2 import Embedding
from barsmith.v1.library_pb2 import Design
from barsmith.v1.tag_pb2 import Tag
from barsmith_models import limits
from barsmith_models.errors import InvalidInputError
from barsmith_models.image_encoder import DINOV2
from barsmith_models.tags.colors import COLORS
from barsmith_models.tags.features import PIXELS, TAGS, Observed
from barsmith_models.tags.origins import VOUCHED_FOR
from barsmith_models.tags.spelling import fold, tidy
from barsmith_models.text_encoder import Vector
from barsmith_services.messages import read_vector
from barsmith_services.tag_knowledge import Knowledge

_APPEARANCE_VERSION = DINOV2.revision[:16]


def read_tags(tags: Sequence[str]) -> list[str]:
    """Each once, as it was first typed. Blanks are dropped."""
    limits.require_within(limits.TAGS_PER_DESIGN, len(tags), "tags")
    by_key: dict[str, str] = {}
    for tag in map(tidy, tags):
        by_key.setdefault(fold(tag), tag)
    return [tag for key, tag in by_key.items() if key]


def read_tag(tag: str) -> str:
    if not (tags := read_tags([tag])):
        raise InvalidInputError("the tag is blank")
    return tags[0]


def appearance_message(appearance: Vector) -> Embedding:
    values = appearance.astype("<f4").tobytes()
    return Embedding(values=values, model_version=_APPEARANCE_VERSION)


def observed(design: Design) -> Observed:
    """A stored design, with the tags that a person vouches for."""
    stored = design.appearance
    is_usable = stored.model_version == _APPEARANCE_VERSION
    return Observed(
        read_vector(stored.values, DINOV2.dimensions) if is_usable else None,
        design.text.splitlines(),
        [tag.name for tag in design.tags if tag.origin in VOUCHED_FOR],
    )


def tag_messages(names: Iterable[str], known: Knowledge) -> list[Tag]:
    words = known.vocabulary
    tags = {
        name: Tag(
            name=name,
            category=words.category_of(name),
            forms=words.forms_of(name),
            from_image=name in {*COLORS, "mobile"},
        )
        for name in names
    }
    for mined in known.mined.tags:
        if tag := tags.get(words.name_of(mined.name)):
            tag.count += mined.count
            tag.community = tag.community or mined.community
    for name, classifier in known.classifiers.items():
        if tag := tags.get(words.name_of(name)):
            tag.from_image |= classifier.uses(PIXELS)
            tag.from_tags |= classifier.uses(TAGS)
    return sorted(tags.values(), key=lambda tag: -tag.count)
