"""Tags, searchable text, and running counts of structures."""

import hashlib
from typing import Any

import sqlalchemy as sa
from alembic import op

from barsmith.v1.bar_pb2 import Bar
from barsmith_models.tags.spelling import searchable

revision = "2"
down_revision = "1"

_BATCH = 2000


def upgrade() -> None:
    op.drop_index("designs_by_place")
    op.create_index("designs_by_name", "designs", ["name"], postgresql_using="hash")
    op.add_column("designs", _required("tagged", sa.Boolean(), sa.false()))
    op.add_column("designs", _required("text", sa.String(), ""))
    op.add_column("designs", _required("words", sa.String(), ""))
    op.create_table(
        "pictures",
        _design_id(),
        *(_required(name, sa.LargeBinary()) for name in ("thumbnail", "appearance")),
    )
    op.create_table(
        "tags",
        _design_id(),
        sa.Column("key", sa.String, primary_key=True),
        *(_required(name, sa.String()) for name in ("core", "name", "origin")),
        _required("probability", sa.Float()),
        sa.Index("tags_by_key", "key"),
        sa.Index("tags_by_core", "core"),
    )
    op.create_table(
        "tag_facts",
        sa.Column("id", sa.Integer, primary_key=True),
        *(_required(name, sa.String()) for name in ("kind", "key", "name")),
        _required("value", sa.LargeBinary()),
        sa.UniqueConstraint("kind", "key", name="one_fact_of_a_kind"),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "structures",
        sa.Column("structure", sa.String, primary_key=True),
        *(_required(name, sa.Integer()) for name in ("bar_count", "app_count", "revision")),
        sa.Index("structures_by_revision", "revision"),
    )
    by_app = op.create_table(
        "structure_apps",
        sa.Column("structure", sa.String, primary_key=True),
        sa.Column("app_digest", sa.LargeBinary, primary_key=True),
        _required("bar_count", sa.Integer()),
    )
    _count_structures(by_app)
    _gather_words()


def _count_structures(by_app: sa.Table) -> None:
    counts = op.get_bind().exec_driver_sql(
        "SELECT structure, app, count(*) FROM bars JOIN designs ON designs.id = design_id"
        " GROUP BY structure, app"
    )
    for rows in counts.partitions(_BATCH):
        op.bulk_insert(
            by_app,
            [
                {
                    "structure": s,
                    "app_digest": hashlib.sha256(app.encode()).digest(),
                    "bar_count": n,
                }
                for s, app, n in rows
            ],
        )
    op.execute(
        "INSERT INTO structures SELECT structure, sum(bar_count), count(*), 0"
        " FROM structure_apps GROUP BY structure"
    )


def _gather_words() -> None:
    connection = op.get_bind()
    append = sa.text("UPDATE designs SET words = words || :words WHERE id = :id")
    found = connection.exec_driver_sql(
        "SELECT design_id, name, app, message FROM bars JOIN designs ON designs.id = design_id"
    )
    for rows in found.partitions(_BATCH):
        additions = []
        for design_id, name, app, message in rows:
            bar = Bar.FromString(message)
            texts = [bar.name, bar.context.text, *(element.text for element in bar.elements)]
            file = name.rpartition("/")[2]
            additions.append({"id": design_id, "words": searchable(file, app, *texts)})
        connection.execute(append, additions)


def _design_id() -> sa.Column[int]:
    reference = sa.ForeignKey("designs.id", ondelete="CASCADE")
    return sa.Column("design_id", sa.Integer, reference, primary_key=True)


def _required(name: str, kind: sa.types.TypeEngine[Any], default: Any = None) -> sa.Column[Any]:
    return sa.Column(name, kind, nullable=False, server_default=default)
