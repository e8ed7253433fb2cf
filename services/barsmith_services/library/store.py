"""The library's queries."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path

import sqlalchemy as sa
from grpc import StatusCode

from barsmith.v1.bar_pb2 import Bar, RealBar
from barsmith.v1.library_pb2 import Design
from barsmith_models.bars.bar import Structure
from barsmith_models.bars.description import page_name
from barsmith_services.calls import CallError
from barsmith_services.library.database import open_database
from barsmith_services.library.schema import bars, designs, revision

# Code has its history elsewhere, so a new version of a file replaces the old. Pictures never do.
_REPLACEABLE = ("Compose file", "menu")
_PAGE_DESIGNS = 200
_PAGE_BYTES = 1_000_000
_CHUNK = 2048
_WITH_ORIGIN = sa.select(bars.c.id, bars.c.message, designs.c.app, designs.c.name).join(designs)


class Store:
    def __init__(self, path: Path) -> None:
        with _database_errors():
            self._engine = open_database(path)

    def revision(self) -> int:
        with self._reading() as connection:
            return connection.scalars(sa.select(revision.c.number)).one()  # type: ignore[no-any-return]

    def has_complete(self, digest: str) -> bool:
        with self._reading() as connection:
            query = sa.select(designs.c.complete).where(designs.c.digest == digest)
            return bool(connection.scalar(query))

    def add(self, design: Design, pages: Sequence[tuple[str, bytes]], complete: bool) -> bool:
        """`pages` has each bar's text model and embedding. False if it was there already."""
        with self._writing() as connection:
            same = designs.c.digest == design.digest
            if known := connection.execute(
                sa.select(designs.c.id, designs.c.complete).where(same)
            ).first():
                if complete and not known.complete:
                    _add_pages(connection, known.id, pages)
                return False
            if design.kind in _REPLACEABLE and design.app and design.name:
                place = (designs.c.app == design.app, designs.c.name == design.name)
                connection.execute(designs.delete().where(*place, designs.c.kind == design.kind))
            insert = designs.insert().values(
                digest=design.digest,
                name=design.name,
                app=design.app,
                kind=design.kind,
                imported_at=design.imported_at or datetime.now(UTC).isoformat(timespec="seconds"),
                complete=complete,
            )
            design_id = connection.scalar(insert.returning(designs.c.id))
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
            return True

    def remove(self, ids: Sequence[int], app: str) -> int:
        with self._writing() as connection:
            chosen = designs.c.id.in_(ids) if ids else designs.c.app == app
            shown = sa.select(sa.func.count()).where(
                chosen, sa.exists().where(bars.c.design_id == designs.c.id)
            )
            count: int = connection.scalars(shown).one()
            connection.execute(designs.delete().where(chosen))
            return count

    def designs(self, app: str, after_id: int) -> list[Design]:
        """A page of those that have bars."""
        query = sa.select(designs, bars.c.message).join(bars).where(designs.c.id > after_id)
        query = query.where(designs.c.app == app) if app else query
        page: list[Design] = []
        size = 0
        with self._reading() as connection:
            for row in connection.execute(query.order_by(designs.c.id, bars.c.id)):
                if not page or page[-1].id != row.id:
                    if len(page) == _PAGE_DESIGNS or size > _PAGE_BYTES:
                        break
                    facts = ("id", "name", "app", "kind", "digest", "imported_at")
                    page.append(Design(**{fact: getattr(row, fact) for fact in facts}))
                page[-1].bars.add().ParseFromString(row.message)
                size += len(row.message)
        return page

    def structures(self) -> dict[Structure, tuple[int, int]]:
        """How many bars and apps have each."""
        counts = sa.func.count(), sa.func.count(designs.c.app.distinct())
        query = sa.select(bars.c.structure, *counts).join(designs).group_by(bars.c.structure)
        with self._reading() as connection:
            return {tuple(s.split()): (count, apps) for s, count, apps in connection.execute(query)}

    def newest(self, structure: Structure, limit: int) -> list[RealBar]:
        query = _WITH_ORIGIN.where(bars.c.structure == " ".join(structure))
        with self._reading() as connection:
            return list(
                map(_real_bar, connection.execute(query.order_by(bars.c.id.desc()).limit(limit)))
            )

    def by_id(self, ids: Sequence[int]) -> dict[int, RealBar]:
        with self._reading() as connection:
            rows = connection.execute(_WITH_ORIGIN.where(bars.c.id.in_(ids)))
            return {row.id: _real_bar(row) for row in rows}

    def pages(self, model: str) -> Iterator[Sequence[sa.Row[int, bytes]]]:
        """Chunks of (bar id, embedding), so that memory does not grow with the library."""
        query = sa.select(bars.c.id, bars.c.page).where(bars.c.page_model == model)
        with self._reading() as connection:
            yield from connection.execution_options(yield_per=_CHUNK).execute(query).partitions()

    @contextmanager
    def _reading(self) -> Iterator[sa.Connection]:
        with _database_errors(), self._engine.connect() as connection:
            yield connection

    @contextmanager
    def _writing(self) -> Iterator[sa.Connection]:
        with _database_errors(), self._engine.execution_options(writes=True).begin() as connection:
            connection.execute(revision.update().values(number=revision.c.number + 1))
            yield connection


@contextmanager
def _database_errors() -> Iterator[None]:
    try:
        yield
    except (sa.exc.DatabaseError, OSError) as error:
        cause = getattr(error, "orig", error)
        raise CallError(StatusCode.UNAVAILABLE, f"the library cannot be used: {cause}") from None


def _add_pages(
    connection: sa.Connection, design_id: int, pages: Sequence[tuple[str, bytes]]
) -> None:
    ids = sa.select(bars.c.id).where(bars.c.design_id == design_id).order_by(bars.c.id)
    for bar_id, (model, page) in zip(connection.scalars(ids).all(), pages, strict=False):
        connection.execute(
            bars.update().where(bars.c.id == bar_id).values(page_model=model, page=page)
        )
    connection.execute(designs.update().where(designs.c.id == design_id).values(complete=True))


def _real_bar(row: sa.Row[int, bytes, str, str]) -> RealBar:
    bar = Bar.FromString(row.message)
    bar.ClearField("context")
    page = page_name(bar.name)
    return RealBar(
        bar=bar, app=row.app, app_name=row.app, page=page, source=row.name, in_library=True
    )
