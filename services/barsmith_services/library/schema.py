"""The library's tables. A change here needs a migration in `migrations/versions`."""

import sqlalchemy as sa

VERSION = "1"

metadata = sa.MetaData()

designs = sa.Table(
    "designs",
    metadata,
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

bars = sa.Table(
    "bars",
    metadata,
    sa.Column("id", sa.Integer, primary_key=True),
    sa.Column("design_id", sa.ForeignKey("designs.id", ondelete="CASCADE"), nullable=False),
    sa.Column("structure", sa.String, nullable=False),  # tokens, split by spaces
    sa.Column("page_model", sa.String, nullable=False),
    sa.Column("page", sa.LargeBinary, nullable=False),  # empty if there is no embedding
    sa.Column("message", sa.LargeBinary, nullable=False),  # a barsmith.v1.Bar
    sa.Index("bars_by_design", "design_id"),
    sa.Index("bars_by_structure", "structure", "id"),
)

# One row, raised by every write. It queues the writers, and tells readers when to look again.
revision = sa.Table("revision", metadata, sa.Column("number", sa.Integer, nullable=False))
