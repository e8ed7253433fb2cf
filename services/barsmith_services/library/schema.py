"""The library's tables. A change here needs a migration in `migrations/versions`."""

import sqlalchemy as sa

VERSION = "2"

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
    sa.Column("tagged", sa.Boolean, nullable=False, server_default=sa.false()),
    sa.Column("text", sa.String, nullable=False, server_default=""),
    sa.Column("words", sa.String, nullable=False, server_default=""),  # see `searchable`
    # PostgreSQL's usual index refuses a long name.
    sa.Index("designs_by_name", "name", postgresql_using="hash"),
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

pictures = sa.Table(
    "pictures",
    metadata,
    sa.Column("design_id", sa.ForeignKey("designs.id", ondelete="CASCADE"), primary_key=True),
    sa.Column("thumbnail", sa.LargeBinary, nullable=False),
    sa.Column("appearance", sa.LargeBinary, nullable=False),  # a barsmith.v1.Embedding
)

# A tag is kept as it was typed, so correcting the vocabulary changes nothing here.
tags = sa.Table(
    "tags",
    metadata,
    sa.Column("design_id", sa.ForeignKey("designs.id", ondelete="CASCADE"), primary_key=True),
    sa.Column("key", sa.String, primary_key=True),
    sa.Column("core", sa.String, nullable=False),
    sa.Column("name", sa.String, nullable=False),
    sa.Column("origin", sa.String, nullable=False),
    sa.Column("probability", sa.Float, nullable=False),
    sa.Index("tags_by_key", "key"),
    sa.Index("tags_by_core", "core"),
)

# What the user has mined, corrected and taught.
tag_facts = sa.Table(
    "tag_facts",
    metadata,
    sa.Column("id", sa.Integer, primary_key=True),  # later facts build on earlier ones
    sa.Column("kind", sa.String, nullable=False),
    sa.Column("key", sa.String, nullable=False),
    sa.Column("name", sa.String, nullable=False),
    sa.Column("value", sa.LargeBinary, nullable=False),
    sa.UniqueConstraint("kind", "key", name="one_fact_of_a_kind"),
    sqlite_autoincrement=True,
)

# Counts of `bars`, kept in step with it so that a search need not read it.
structures = sa.Table(
    "structures",
    metadata,
    sa.Column("structure", sa.String, primary_key=True),
    sa.Column("bar_count", sa.Integer, nullable=False),  # a row stays at 0, for readers to notice
    sa.Column("app_count", sa.Integer, nullable=False),
    sa.Column("revision", sa.Integer, nullable=False),  # of its last change
    sa.Index("structures_by_revision", "revision"),
)
structure_apps = sa.Table(
    "structure_apps",
    metadata,
    sa.Column("structure", sa.String, primary_key=True),
    sa.Column("app_digest", sa.LargeBinary, primary_key=True),
    sa.Column("bar_count", sa.Integer, nullable=False),
)

# One row, raised by every write. It queues the writers, and tells readers when to look again.
revision = sa.Table("revision", metadata, sa.Column("number", sa.Integer, nullable=False))
