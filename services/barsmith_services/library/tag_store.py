"""Searching by tags, the user's verdicts on them, and what the user has said of the vocabulary."""

from collections.abc import Collection, Sequence

import sqlalchemy as sa
from grpc import StatusCode

from barsmith.v1.library_pb2 import Design, DesignTag
from barsmith_models import limits
from barsmith_models.errors import InvalidInputError
from barsmith_models.tags.origins import ACCEPTED, OWNER, REJECTED, SUGGESTED
from barsmith_models.tags.query import Term
from barsmith_models.tags.spelling import fold
from barsmith_models.tags.vocabulary import TagVocabulary
from barsmith_services.calls import CallError
from barsmith_services.library.database import Database
from barsmith_services.library.design_tags import merge_tags, set_tags, tags_of
from barsmith_services.library.schema import designs, tag_facts, tags
from barsmith_services.library.store import IS_SHOWN, whole_designs

_FACT_IDS = sa.select(tag_facts.c.id).order_by(tag_facts.c.id)


class TagStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    def used_keys(self, keys: list[str]) -> Collection[str]:
        with self._database.reading() as connection:
            query = sa.select(tags.c.key).where(tags.c.key.in_(keys), tags.c.origin != REJECTED)
            return set(connection.scalars(query.distinct()))

    def find(self, terms: Sequence[Term], offset: int, limit: int) -> tuple[list[Design], int]:
        """A page of the designs that have every term, and how many there are."""
        matching = sa.select(designs.c.id).where(*map(_has, terms), IS_SHOWN)
        with self._database.reading() as connection:
            page = matching.order_by(designs.c.id.desc()).offset(offset).limit(limit)
            count = connection.scalar(sa.select(sa.func.count()).select_from(matching.subquery()))
            return whole_designs(connection, connection.scalars(page).all()), count or 0

    def judge(
        self, design_id: int, name: str, accepted: bool, vocabulary: TagVocabulary
    ) -> list[DesignTag]:
        with self._database.writing() as connection:
            if not _exists(connection, design_id):
                raise CallError(StatusCode.NOT_FOUND, f"there is no design {design_id}")
            own = tags_of(connection, [design_id])[design_id]
            same = [tag for tag in own if vocabulary.is_same(tag.name, name)]
            if not accepted and any(tag.origin == OWNER for tag in same):
                raise InvalidInputError(f"{name!r} is its owner's tag, and not a suggestion")
            if not same:
                own += (same := [DesignTag(name=name)])
                limits.require_within(limits.STORED_TAGS, len(own), "tags on one design")
            for tag in (tag for tag in same if tag.origin != OWNER):
                tag.origin = ACCEPTED if accepted else REJECTED
            set_tags(connection, design_id, own)
            return tags_of(connection, [design_id])[design_id]

    def suggest(self, name: str, suggestions: Sequence[tuple[int, DesignTag]]) -> int:
        """In place of this tag's earlier suggestions. Returns how many designs now have one."""
        with self._database.writing() as connection:
            earlier = tags.c.key == fold(name), tags.c.origin == SUGGESTED
            connection.execute(tags.delete().where(*earlier))
            return sum(
                merge_tags(connection, design_id, [tag])
                for design_id, tag in suggestions
                if _exists(connection, design_id)
            )

    def fact_ids(self) -> Sequence[int]:
        """They change whenever a fact does."""
        with self._database.reading() as connection:
            return connection.scalars(_FACT_IDS).all()

    def facts(self) -> Sequence[sa.Row[str, str, bytes]]:
        """Each one's kind, name and value, the oldest first."""
        query = sa.select(tag_facts.c.kind, tag_facts.c.name, tag_facts.c.value)
        with self._database.reading() as connection:
            return connection.execute(query.order_by(tag_facts.c.id)).all()

    def remember(self, kind: str, name: str, value: bytes, *, replace: bool = True) -> bool:
        """Whether it was stored."""
        with self._database.writing() as connection:
            same = tag_facts.c.kind == kind, tag_facts.c.key == fold(name)
            if not replace and connection.scalar(_FACT_IDS.where(*same)):
                return False
            _forget(connection, [kind], name)
            fact = {"kind": kind, "key": fold(name), "name": name, "value": value}
            connection.execute(tag_facts.insert(), fact)
            return True

    def forget(self, kinds: Sequence[str], name: str) -> bool:
        with self._database.writing() as connection:
            return _forget(connection, kinds, name)


def _has(term: Term) -> sa.ColumnElement[bool]:
    spelled = [tags.c.key.in_(term.keys)] + [tags.c.core.in_(term.keys)] * term.takes_fillers
    tagged = sa.select(tags.c.design_id).where(sa.or_(*spelled), tags.c.origin != REJECTED)
    said = [designs.c.words.contains(needle, autoescape=True) for needle in term.needles]
    return sa.or_(designs.c.id.in_(tagged), sa.and_(*said) if said else sa.false())


def _exists(connection: sa.Connection, design_id: int) -> bool:
    return bool(connection.scalar(sa.select(designs.c.id).where(designs.c.id == design_id)))


def _forget(connection: sa.Connection, kinds: Sequence[str], name: str) -> bool:
    chosen = tag_facts.c.kind.in_(kinds), tag_facts.c.key == fold(name)
    return bool(connection.execute(tag_facts.delete().where(*chosen)).rowcount)
