"""Opens the library's database, and brings its format up to date."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import sqlalchemy as sa
from grpc import StatusCode

from barsmith_models.errors import InvalidInputError
from barsmith_services.calls import CallError
from barsmith_services.library import schema

_LOCK_WAIT_SECONDS = 30
_CONNECT_SECONDS = 3
_MIGRATION_LOCK = 0xBA25  # any number that every process agrees on
_REVISION = sa.select(schema.revision.c.number)
_NEXT_REVISION = schema.revision.update().values(number=schema.revision.c.number + 1)


class Database:
    def __init__(self, location: Path | str) -> None:
        """A SQLite file, or the URL of a PostgreSQL database."""
        with _errors_as_statuses():
            self.engine = _sqlite(location) if isinstance(location, Path) else _postgres(location)
            if _version(self.engine) != schema.VERSION:
                _migrate(self.engine)
        self._writer = self.engine.execution_options(writes=True)

    @contextmanager
    def reading(self) -> Iterator[sa.Connection]:
        with _errors_as_statuses(), self.engine.connect() as connection:
            yield connection

    @contextmanager
    def writing(self) -> Iterator[sa.Connection]:
        """One writer at a time, across all processes."""
        with _errors_as_statuses(), self._writer.begin() as connection:
            connection.execute(_NEXT_REVISION)
            yield connection


def revision_of(connection: sa.Connection) -> int:
    number: int = connection.scalars(_REVISION).one()
    return number


@contextmanager
def _errors_as_statuses() -> Iterator[None]:
    try:
        yield
    except (sa.exc.DBAPIError, sa.exc.TimeoutError, OSError) as error:
        # PostgreSQL's further lines quote the row.
        cause = str(getattr(error, "orig", error)).partition("\n")[0]
        raise CallError(StatusCode.UNAVAILABLE, f"the library cannot be used: {cause}") from None


def _postgres(url: str) -> sa.Engine:
    scheme, _, rest = url.partition("://")
    try:
        address = sa.make_url(f"postgresql+psycopg://{rest}")
    except (sa.exc.ArgumentError, ValueError):
        address = None
    if not address or scheme not in {"postgres", "postgresql"} or "@" in (address.host or ""):
        raise InvalidInputError(
            "the database's URL must be like postgresql://user:password@host/name,"
            " with any @ or / in the password written as %40 or %2F"
        )
    return sa.create_engine(
        address,
        connect_args={"connect_timeout": _CONNECT_SECONDS},
        pool_pre_ping=True,
        hide_parameters=True,
    )


def _sqlite(path: Path) -> sa.Engine:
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
        if connection.get_execution_options().get("writes"):
            connection.exec_driver_sql("BEGIN IMMEDIATE")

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
        if engine.name == "postgresql":  # replicas start together
            connection.execute(sa.select(sa.func.pg_advisory_xact_lock(_MIGRATION_LOCK)))
        settings.attributes["connection"] = connection
        try:
            command.upgrade(settings, "head")
        except util.CommandError:
            message = "a newer Barsmith wrote this library: upgrade to open it"
            raise CallError(StatusCode.FAILED_PRECONDITION, message) from None
