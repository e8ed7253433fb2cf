"""Opens the library's database, and brings its format up to date."""

import sqlite3
from pathlib import Path

import sqlalchemy as sa
from grpc import StatusCode

from barsmith_services.calls import CallError
from barsmith_services.library import schema

_LOCK_WAIT_SECONDS = 30


def open_database(path: Path) -> sa.Engine:
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    if not path.exists():
        path.touch(mode=0o600)
    engine = sa.create_engine(
        sa.URL.create("sqlite", database=str(path)),
        connect_args={"timeout": _LOCK_WAIT_SECONDS, "isolation_level": None},
        hide_parameters=True,  # errors would otherwise carry designs into the log
    )

    @sa.event.listens_for(engine, "connect")
    def configure(connection: sqlite3.Connection, _: object) -> None:
        for pragma in ("journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON"):
            connection.execute(f"PRAGMA {pragma}")

    # The driver would begin transactions late, and none for schema changes.
    @sa.event.listens_for(engine, "begin")
    def begin(connection: sa.Connection) -> None:
        writes = connection.get_execution_options().get("writes")
        connection.exec_driver_sql("BEGIN IMMEDIATE" if writes else "BEGIN")

    if _version(engine) != schema.VERSION:
        _migrate(engine)
    return engine


def _version(engine: sa.Engine) -> str | None:
    with engine.connect() as connection:
        if not sa.inspect(connection).has_table("alembic_version"):
            return None
        return str(connection.scalar(sa.text("SELECT version_num FROM alembic_version")))


def _migrate(engine: sa.Engine) -> None:
    from alembic import command, config, util  # slow to import, and seldom needed

    settings = config.Config()
    settings.set_main_option("script_location", "barsmith_services.library:migrations")
    with engine.execution_options(writes=True).begin() as connection:
        settings.attributes["connection"] = connection
        try:
            command.upgrade(settings, "head")
        except util.CommandError:
            message = "a newer Barsmith wrote this library: upgrade to open it"
            raise CallError(StatusCode.FAILED_PRECONDITION, message) from None
