"""A new library for each test, once in SQLite and once in PostgreSQL."""

import json
import subprocess
import uuid
from dataclasses import dataclass
from pathlib import Path

import psycopg
import pytest

from processes import BARSMITH, environment, run_cli, running, running_postgres


@dataclass
class Home:
    data_dir: Path
    database_url: str = ""

    @property
    def location(self):
        return self.database_url or self.data_dir / "library.sqlite3"

    def run(self, *arguments, **variables):
        return run_cli(self.data_dir, *arguments, **self._settings, **variables)

    def start(self, *arguments):
        variables = environment(BARSMITH_DATA_DIR=self.data_dir, **self._settings)
        return subprocess.Popen([*BARSMITH, *arguments], env=variables, stdout=subprocess.PIPE)

    def serve(self, *arguments):
        return running(self.data_dir, "serve", *arguments, **self._settings)

    def imported(self, *arguments):
        return json.loads(self.run("import", "--json", *arguments).stdout)

    def listed(self):
        lines = self.run("library", "list", "--json").stdout.splitlines()
        return [json.loads(line) for line in lines]

    @property
    def _settings(self):
        return {"BARSMITH_DATABASE_URL": self.database_url}


@pytest.fixture(scope="session")
def postgres():
    with running_postgres() as url:
        yield url


@pytest.fixture
def new_home(request, tmp_path, encoder):
    def new_home(kind):
        name = f"library_{uuid.uuid4().hex}"
        if kind == "sqlite":
            return Home(tmp_path / name)
        server = request.getfixturevalue("postgres")
        with psycopg.connect(server, autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return Home(tmp_path / name, f"{server.rpartition('/')[0]}/{name}")

    return new_home


@pytest.fixture(params=["sqlite", "postgres"])
def home(request, new_home):
    return new_home(request.param)
