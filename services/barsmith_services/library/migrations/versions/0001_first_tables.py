"""The first format."""

import sqlalchemy as sa
from alembic import op

revision = "1"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "designs",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("digest", sa.String, nullable=False, unique=True),
        sa.Column("name", sa.String, nullable=False),
        sa.Column("app", sa.String, nullable=False),
        sa.Column("kind", sa.String, nullable=False),
        sa.Column("imported_at", sa.String, nullable=False),
        sa.Column("complete", sa.Boolean, nullable=False),
        sa.Index("designs_by_place", "app", "name"),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "bars",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column(
            "design_id", sa.Integer, sa.ForeignKey("designs.id", ondelete="CASCADE"), nullable=False
        ),
        sa.Column("structure", sa.String, nullable=False),
        sa.Column("page_model", sa.String, nullable=False),
        sa.Column("page", sa.LargeBinary, nullable=False),
        sa.Column("message", sa.LargeBinary, nullable=False),
        sa.Index("bars_by_design", "design_id"),
        sa.Index("bars_by_structure", "structure", "id"),
    )
    counter = op.create_table("revision", sa.Column("number", sa.Integer, nullable=False))
    op.bulk_insert(counter, [{"number": 0}])
