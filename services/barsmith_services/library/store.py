"""Storing, listing and removing designs."""

from collections import Counter
from collections.abc import Iterator, Sequence
from datetime import UTC, datetime
from functools import cache

import sqlalchemy as sa

from barsmith.v1.bar_pb2 import Bar, RealBar
from barsmith.v1.library_pb2 import Design
from barsmith.v1.pattern_pb2 import AddDesignResponse, HasDesignResponse
from barsmith_models.bars.bar import Structure
from barsmith_models.bars.description import page_name
from barsmith_models.patterns.index import EXAMPLES
from barsmith_models.tags.origins import SUGGESTED
from barsmith_models.tags.spelling import searchable
from barsmith_services.library.database import Database
from barsmith_services.library.design_tags import merge_tags, tags_of
from barsmith_services.library.schema import bars, designs, pictures, tags
from barsmith_services.library.structures import recount

Pages = Sequence[tuple[str, bytes]]
"""Each bar's text model and embedding."""

# Code has its history elsewhere, so a new version of a file replaces the old. Pictures never do.
_NEVER_REPLACED = ("screenshot", "view hierarchy", "Figma export", "")
_FACTS = ("name", "app", "kind", "digest", "imported_at", "text", "tagged")
_PAGE_DESIGNS = 200
_PAGE_BYTES = 1_000_000
_CHUNK = 2048
_WITH_ORIGIN = sa.select(bars.c.id, bars.c.message, designs.c.app, designs.c.name).join(designs)
_BY_DIGEST = sa.select(designs.c.id, designs.c.complete, designs.c.tagged).where(
    designs.c.digest == sa.bindparam("digest")
)
# The others are kept only so that an import need not read their files again.
IS_SHOWN = sa.or_(*(sa.exists().where(part.c.design_id == designs.c.id) for part in (bars, tags)))


class Store:
    def __init__(self, database: Database) -> None:
        self._database = database

    def status(self, digest: str) -> HasDesignResponse:
        with self._database.reading() as connection:
            if not (known := connection.execute(_BY_DIGEST, {"digest": digest}).first()):
                return HasDesignResponse()
            own = tags_of(connection, [known.id])[known.id]
            return HasDesignResponse(complete=known.complete, tagged=known.tagged, tags=own)

    def add(self, design: Design, pages: Pages, complete: bool) -> AddDesignResponse:
        """One that is there already gains what it lacked."""
        with self._database.writing() as connection:
            design.text = design.text.replace("\0", " ")  # PostgreSQL's text cannot hold it
            known = connection.execute(_BY_DIGEST, {"digest": design.digest}).first()
            design_id = known.id if known else _insert(connection, design, pages, complete)
            if known and complete and not known.complete:
                _add_pages(connection, design_id, pages)
            if known and design.text:
                facts = {"text": design.text, "words": _words(design)}
                connection.execute(designs.update().where(designs.c.id == design_id), facts)
            if known and design.tagged:
                connection.execute(
                    designs.update().where(designs.c.id == design_id), {"tagged": True}
                )
            if design.thumbnail or design.HasField("appearance"):
                _set_picture(connection, design_id, design)
            changed = merge_tags(connection, design_id, design.tags, afresh=design.tagged)
            return AddDesignResponse(added=not known, retagged=bool(known) and changed)

    def remove(self, ids: Sequence[int], app: str) -> int:
        with self._database.writing() as connection:
            chosen = designs.c.id.in_(ids) if ids else designs.c.app == app
            shown = sa.select(sa.func.count()).select_from(designs).where(chosen, IS_SHOWN)
            count: int = connection.scalars(shown).one()
            _delete(connection, chosen)
            return count

    def designs(self, app: str, after_id: int) -> list[Design]:
        """A page of them."""
        query = sa.select(designs.c.id).where(designs.c.id > after_id, IS_SHOWN)
        query = query.where(designs.c.app == app) if app else query
        with self._database.reading() as connection:
            ids = connection.scalars(query.order_by(designs.c.id).limit(_PAGE_DESIGNS)).all()
            sizes = sa.select(bars.c.design_id, sa.func.sum(sa.func.length(bars.c.message)))
            sizes = sizes.where(bars.c.design_id.in_(ids)).group_by(bars.c.design_id)
            size_of, size, page = dict(connection.execute(sizes).tuples().all()), 0, []
            for design_id in ids:
                if size <= _PAGE_BYTES:
                    page.append(design_id)
                    size += size_of.get(design_id, 0)
            return whole_designs(connection, page)

    def every_design(self) -> Iterator[Design]:
        page = self.designs("", 0)
        while page:
            yield from page
            page = self.designs("", page[-1].id)

    def newest(self, structures: Sequence[Structure]) -> dict[Structure, list[RealBar]]:
        """A few bars of each, in one query."""
        found: dict[Structure, list[RealBar]] = {structure: [] for structure in structures}
        names = {f"s{place}": " ".join(structure) for place, structure in enumerate(structures)}
        with self._database.reading() as connection:
            for real in map(_real_bar, connection.execute(_newest_query(len(names)), names)):
                found[tuple(element.token for element in real.bar.elements)].append(real)
        return found

    def by_id(self, ids: Sequence[int]) -> dict[int, RealBar]:
        with self._database.reading() as connection:
            rows = connection.execute(_WITH_ORIGIN.where(bars.c.id.in_(ids)))
            return {row.id: _real_bar(row) for row in rows}

    def pages(self, model: str) -> Iterator[Sequence[sa.Row[int, bytes]]]:
        """Chunks of (bar id, embedding)."""
        query = sa.select(bars.c.id, bars.c.page).where(bars.c.page_model == model)
        with self._database.reading() as connection:
            yield from connection.execute(query.execution_options(yield_per=_CHUNK)).partitions()


def whole_designs(connection: sa.Connection, ids: Sequence[int]) -> list[Design]:
    query = sa.select(designs, pictures.c.thumbnail, pictures.c.appearance).outerjoin(pictures)
    own_tags, found = tags_of(connection, ids), {}
    for row in connection.execute(query.where(designs.c.id.in_(ids))):
        facts = {fact: getattr(row, fact) for fact in ("id", "thumbnail", *_FACTS)}
        found[row.id] = Design(**facts, tags=own_tags[row.id])
        if row.appearance:
            found[row.id].appearance.ParseFromString(row.appearance)
    own_bars = sa.select(bars.c.design_id, bars.c.message).where(bars.c.design_id.in_(found))
    for design_id, message in connection.execute(own_bars.order_by(bars.c.id)):
        found[design_id].bars.add().ParseFromString(message)
    return [found[design_id] for design_id in ids if design_id in found]


@cache
def _newest_query(count: int) -> sa.Executable:
    each = (
        sa.select(bars.c.id)
        .where(bars.c.structure == sa.bindparam(f"s{place}"))
        .order_by(bars.c.id.desc())
        .limit(EXAMPLES)
        .subquery()
        .select()
        for place in range(count)
    )
    return _WITH_ORIGIN.where(bars.c.id.in_(sa.union_all(*each))).order_by(bars.c.id.desc())


def _insert(connection: sa.Connection, design: Design, pages: Pages, complete: bool) -> int:
    facts = {fact: getattr(design, fact) for fact in _FACTS}
    facts["imported_at"] = design.imported_at or datetime.now(UTC).isoformat(timespec="seconds")
    facts |= {"complete": complete, "words": _words(design)}
    design_id: int = connection.scalars(designs.insert().returning(designs.c.id), facts).one()
    if design.kind not in _NEVER_REPLACED and design.app and design.name:
        _replace_earlier(connection, design_id, design)
    rows = [
        {
            "design_id": design_id,
            "structure": " ".join(element.token for element in bar.elements),
            "page_model": model,
            "page": page,
            "message": bar.SerializeToString(),
        }
        for bar, (model, page) in zip(design.bars, pages, strict=True)
    ]
    if rows:
        connection.execute(bars.insert(), rows)
    recount(connection, Counter((str(row["structure"]), design.app) for row in rows))
    return design_id


def _replace_earlier(connection: sa.Connection, design_id: int, design: Design) -> None:
    """What people said of the file carries over to its new version."""
    same = (designs.c[fact] == getattr(design, fact) for fact in ("name", "app", "kind"))
    query = sa.select(designs.c.id).where(*same, designs.c.id != design_id)
    if earlier := connection.scalars(query).all():
        for said in tags_of(connection, earlier).values():
            merge_tags(connection, design_id, [tag for tag in said if tag.origin != SUGGESTED])
        _delete(connection, designs.c.id.in_(earlier))


def _delete(connection: sa.Connection, chosen: sa.ColumnElement[bool]) -> None:
    kinds = bars.c.structure, designs.c.app
    lost = sa.select(*kinds, sa.func.count()).join(designs).where(chosen).group_by(*kinds)
    recount(connection, {(s, app): -count for s, app, count in connection.execute(lost)})
    connection.execute(designs.delete().where(chosen))


def _set_picture(connection: sa.Connection, design_id: int, design: Design) -> None:
    connection.execute(pictures.delete().where(pictures.c.design_id == design_id))
    picture = {"thumbnail": design.thumbnail, "appearance": design.appearance.SerializeToString()}
    connection.execute(pictures.insert(), {"design_id": design_id, **picture})


def _add_pages(connection: sa.Connection, design_id: int, pages: Pages) -> None:
    ids = sa.select(bars.c.id).where(bars.c.design_id == design_id).order_by(bars.c.id)
    for bar_id, (model, page) in zip(connection.scalars(ids).all(), pages, strict=False):
        connection.execute(
            bars.update().where(bars.c.id == bar_id).values(page_model=model, page=page)
        )
    connection.execute(designs.update().where(designs.c.id == design_id).values(complete=True))


def _words(design: Design) -> str:
    texts = [design.name.rpartition("/")[2], design.app, design.text]
    for bar in design.bars:
        texts += [bar.name, bar.context.text, *(element.text for element in bar.elements)]
    return searchable(*texts)


def _real_bar(row: sa.Row[int, bytes, str, str]) -> RealBar:
    bar = Bar.FromString(row.message)
    bar.ClearField("context")
    page = page_name(bar.name)
    return RealBar(
        bar=bar, app=row.app, app_name=row.app, page=page, source=row.name, in_library=True
    )
