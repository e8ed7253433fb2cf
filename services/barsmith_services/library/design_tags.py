"""A design's tags. What a person said always outranks what Barsmith suggests."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

import sqlalchemy as sa

from barsmith.v1.library_pb2 import DesignTag
from barsmith_models import limits
from barsmith_models.tags.origins import ORIGINS, SUGGESTED
from barsmith_models.tags.spelling import core, fold
from barsmith_services.library.schema import tags

_OF_DESIGNS = sa.select(tags).where(tags.c.design_id.in_(sa.bindparam("ids", expanding=True)))


def tags_of(connection: sa.Connection, ids: Sequence[int]) -> dict[int, list[DesignTag]]:
    found = defaultdict(list)
    for row in sorted(
        connection.execute(_OF_DESIGNS, {"ids": ids}),
        key=lambda row: (ORIGINS.index(row.origin), -row.probability, row.key),
    ):
        tag = DesignTag(name=row.name, origin=row.origin, probability=row.probability)
        found[row.design_id].append(tag)
    return found


def merge_tags(
    connection: sa.Connection, design_id: int, new: Sequence[DesignTag], *, afresh: bool = False
) -> bool:
    """Whether that changed any. `afresh` drops the suggestions that `new` does not repeat."""
    if not new and not afresh:
        return False
    before = {fold(tag.name): tag for tag in tags_of(connection, [design_id])[design_id]}
    after = {key: tag for key, tag in before.items() if not (afresh and tag.origin == SUGGESTED)}
    for tag in new:
        known = after.setdefault(key := fold(tag.name), tag)
        if ORIGINS.index(tag.origin) < ORIGINS.index(known.origin):
            after[key] = tag
    limits.require_within(limits.STORED_TAGS, len(after), "tags on one design")
    if after != before:
        set_tags(connection, design_id, after.values())
    return after != before


def set_tags(connection: sa.Connection, design_id: int, own: Iterable[DesignTag]) -> None:
    connection.execute(tags.delete().where(tags.c.design_id == design_id))
    rows = [
        {
            "design_id": design_id,
            "key": fold(tag.name),
            "core": core(tag.name),
            "name": tag.name,
            "origin": tag.origin,
            "probability": tag.probability,
        }
        for tag in own
    ]
    if rows:
        connection.execute(tags.insert(), rows)
