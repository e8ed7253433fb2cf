"""How many bars and apps have each structure, kept up to date as bars come and go."""

import hashlib
from collections import Counter
from collections.abc import Mapping

import sqlalchemy as sa

from barsmith_models.bars.bar import Structure
from barsmith_services.library.database import Database, revision_of
from barsmith_services.library.schema import structure_apps, structures

Counts = dict[Structure, tuple[int, int]]

_CHANGED = sa.select(structures).where(structures.c.revision > sa.bindparam("after"))
# As text, since SQLite and PostgreSQL share this syntax and SQLAlchemy's classes for it do not.
_ADD_TO_APP = sa.text(
    "INSERT INTO structure_apps VALUES (:structure, :app, :bars)"
    " ON CONFLICT (structure, app_digest) DO UPDATE"
    " SET bar_count = structure_apps.bar_count + :bars RETURNING bar_count"
)
_ADD_TO_TOTAL = sa.text(
    "INSERT INTO structures VALUES (:structure, :bars, :apps, :revision)"
    " ON CONFLICT (structure) DO UPDATE SET bar_count = structures.bar_count + :bars,"
    " app_count = structures.app_count + :apps, revision = :revision"
)
_DROP_APP = structure_apps.delete().where(
    structure_apps.c.structure == sa.bindparam("structure"),
    structure_apps.c.app_digest == sa.bindparam("app"),
)


def recount(connection: sa.Connection, changes: Mapping[tuple[str, str], int]) -> None:
    """`changes` has the bars gained or lost, by structure and app."""
    bars: Counter[str] = Counter()
    apps: Counter[str] = Counter()
    for (structure, app), change in changes.items():
        row = {"structure": structure, "app": hashlib.sha256(app.encode()).digest()}
        now = connection.scalars(_ADD_TO_APP, row | {"bars": change}).one()
        if not now:
            connection.execute(_DROP_APP, row)
        bars[structure] += change
        apps[structure] += bool(now) - bool(now - change)
    if bars:
        revision = revision_of(connection)
        connection.execute(
            _ADD_TO_TOTAL,
            [
                {"structure": s, "bars": bars[s], "apps": apps[s], "revision": revision}
                for s in bars
            ],
        )


def changed_since(database: Database, revision: int) -> tuple[int, Counts]:
    """The latest revision that changed a count, and the counts that changed after this one."""
    with database.reading() as connection:
        rows = connection.execute(_CHANGED, {"after": revision}).all()
    counts = {tuple(row.structure.split()): (row.bar_count, row.app_count) for row in rows}
    return max((row.revision for row in rows), default=revision), counts
