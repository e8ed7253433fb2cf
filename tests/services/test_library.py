"""The user's library, through the command line and real processes."""

import json
import shutil
import sqlite3
import subprocess
from contextlib import closing
from pathlib import Path

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from barsmith import DesignFile
from barsmith_services.library import schema
from barsmith_services.library.database import open_database
from designs import COMPOSE, MENU, STRINGS, bar, figma, rico, screenshot, typed
from processes import BARSMITH, environment, eventually, run_cli, running

ICONS = ["Search", "Share", "Delete", "Edit", "Star", "Flight", "Map", "Print"]


def compose(title, *icons):
    actions = "\n".join(f'Icon(Icons.Filled.{icon}, "{icon}")' for icon in icons)
    call = f'TopAppBar(title = {{ Text("{title}") }}, actions = {{ {actions} }})'
    return f"@Composable fun S() {{ {call} }}"


def lay_out(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(content)
    return folder


def imported(data_dir, *arguments):
    return json.loads(run_cli(data_dir, "import", "--json", *arguments).stdout)


def listed(data_dir):
    lines = run_cli(data_dir, "library", "list", "--json").stdout.splitlines()
    return [json.loads(line) for line in lines]


@pytest.fixture
def data_dir(tmp_path, encoder):
    return tmp_path / "data"


@pytest.fixture
def many(tmp_path):
    files = {f"{n}.kt": compose(f"Page {n}", ICONS[n % 8], ICONS[n // 8 % 8]) for n in range(300)}
    return lay_out(tmp_path / "many", files)


def test_a_folder_of_everything_is_imported_once_and_bad_files_are_listed(tmp_path, data_dir):
    files = {
        "rico/combined/1.json": rico(),
        "export.JSON": figma(),
        "broken.json": "{",
        "mail/settings.gradle": "",
        "mail/app/src/Inbox.kt": COMPOSE,
        "mail/app/build/Copy.kt": COMPOSE + "\n",
        "mail/app/res/menu/inbox.xml": MENU,
        "mail/app/res/values/strings.xml": STRINGS,
        "mail/app/res/drawable/ic_launcher.png": "",
    }
    folder = lay_out(tmp_path / "designs", files)
    screenshot(bar("menu", "title=Inbox", "search")).save(folder / "rico/combined/1.jpg")
    screenshot(bar("arrow_backward", "title=Basket")).save(folder / "shot.PNG")

    first = run_cli(data_dir, "import", folder)
    assert first.returncode == 1
    assert "Added 5 bars from 5 files" in first.stdout
    assert "broken.json: the JSON is cut short" in first.stderr
    assert imported(data_dir, folder) == {
        "added": 0,
        "bars": 0,
        "skipped": 5,
        "without_a_bar": 0,
        "bad": 1,
    }

    by_kind = {design["kind"]: design for design in listed(data_dir)}
    assert by_kind["Compose file"]["app"] == "mail"
    assert by_kind["Compose file"]["bars"][0]["elements"][1]["text"] == "Zoë's inbox"
    assert by_kind["view hierarchy"]["bars"][0]["style"]["background"]  # it found its screenshot


def test_edited_code_replaces_its_design_and_another_picture_does_not(tmp_path, data_dir):
    for title in ("Before", "After"):
        folder = lay_out(tmp_path / "app", {"Screen.kt": compose(title)})
        screenshot(bar("menu", f"title={title}")).save(folder / "screen.png")
        imported(data_dir, folder)
    titles = [(d["kind"], d["bars"][0]["elements"][-1]["text"]) for d in listed(data_dir)]
    assert sorted(titles) == [
        ("Compose file", "After"),
        ("screenshot", "After"),
        ("screenshot", "Before"),
    ]


def test_search_and_recommendations_follow_the_library_at_once(data_dir):
    with running(data_dir, "serve") as server, server.client() as client:
        assert client.search("title flight print").matches[0].similarity < 1
        file = DesignFile(name="Vet.kt", content=compose("Vet visits", "Flight", "Print").encode())
        assert client.import_design(file, "pets").bar_count == 1

        match = client.search("title flight print").matches[0]
        assert (match.similarity, match.evidence.bar_count) == (1, 1)
        assert match.evidence.examples[0].in_library
        examples = [
            e for p in client.recommend("A pet's visits to the vet").patterns for e in p.examples
        ]
        assert [e.source for e in examples if e.in_library] == ["Vet.kt"]
        unrelated = [e for p in client.recommend("Music player").patterns for e in p.examples]
        assert not any(example.in_library for example in unrelated)

        assert client.remove_designs(app="pets") == 1
        assert client.search("title flight print").matches[0].similarity < 1


def test_an_export_restores_the_library_whole(tmp_path, data_dir, many):
    imported(data_dir, many)
    export = tmp_path / "library.jsonl"
    assert run_cli(data_dir, "library", "export", export).returncode == 0
    assert run_cli(data_dir, "library", "export", export).returncode == 1  # never over a file
    assert imported(tmp_path / "other", export)["added"] == 300

    def contents(folder):
        return {design["digest"]: design | {"id": 0} for design in listed(folder)}

    assert contents(tmp_path / "other") == contents(data_dir)
    assert run_cli(data_dir, "library", "remove", 1, 2).stdout == "Removed 2 designs.\n"
    assert len(listed(data_dir)) == 298


def test_an_import_that_is_killed_resumes_with_nothing_lost(data_dir, many):
    def stored():
        try:
            with closing(
                sqlite3.connect(f"file:{data_dir}/library.sqlite3?mode=ro", uri=True)
            ) as db:
                return db.execute("SELECT count(*) FROM designs").fetchone()[0]
        except sqlite3.OperationalError:
            return 0

    command = [*BARSMITH, "import", many, "--data-dir", data_dir]
    with subprocess.Popen(command, env=environment()) as process:
        seen = eventually(stored)
        process.kill()
    tally = imported(data_dir, many)
    assert tally["skipped"] >= seen
    assert tally["skipped"] + tally["added"] == 300
    assert [len(design["bars"]) for design in listed(data_dir)] == [1] * 300


def test_two_imports_at_once_store_each_design_once(data_dir, many):
    command = [*BARSMITH, "import", "--json", many, "--data-dir", data_dir]
    both = [subprocess.Popen(command, env=environment(), stdout=subprocess.PIPE) for _ in range(2)]
    assert sum(json.loads(process.communicate()[0])["added"] for process in both) == 300


def test_every_method_clusters_the_library(data_dir, many):
    imported(data_dir, many)
    with running(data_dir, "serve") as server, server.client() as client:
        for method in ("kmeans", "gmm", "birch", "spectral"):
            reply = client.list_patterns(method=method, clusters=4)
            assert (reply.from_library, len(reply.patterns)) == (True, 4)
            assert sum(pattern.share for pattern in reply.patterns) == pytest.approx(1)
            assert all(e.in_library for pattern in reply.patterns for e in pattern.examples)
        assert not client.list_patterns(bundled=True).from_library


def test_the_sequence_model_adapts_to_the_library(tmp_path, data_dir):
    files = {f"{n}.kt": compose(f"Report {n}", "Print", "Flight") for n in range(40)}
    imported(data_dir, lay_out(tmp_path / "app", files))
    result = run_cli(data_dir, "train", "--library", "--effort", 0.1, "--out", tmp_path / "own")
    assert result.returncode == 0, result.stderr
    reply = run_cli(
        data_dir, "complete", "title=Report", "print", "--models", tmp_path / "own", "--json"
    )
    assert json.loads(reply.stdout)["suggestions"][0]["token"] == "flight"


def test_the_migrations_give_the_schema(tmp_path):
    with open_database(tmp_path / "library.sqlite3").connect() as connection:
        context = MigrationContext.configure(connection)
        assert context.get_current_revision() == schema.VERSION
        assert compare_metadata(context, schema.metadata) == []


def test_a_library_of_the_first_format_opens_whole(data_dir):
    data_dir.mkdir()
    shutil.copy(Path(__file__).parents[1] / "data/library-1.sqlite3", data_dir / "library.sqlite3")
    with running(data_dir, "serve") as server, server.client() as client:
        assert [typed(found) for design in client.designs() for found in design.bars] == [
            ["arrow_backward", "title", "search"],
            ["close", "title=Zoë's trip", "favorite", "more"],
        ]


def test_a_newer_library_is_refused_and_left_alone(data_dir, tmp_path):
    imported(data_dir, lay_out(tmp_path / "app", {"a.kt": compose("A")}))
    with closing(sqlite3.connect(data_dir / "library.sqlite3")) as db, db:
        db.execute("UPDATE alembic_version SET version_num = '999'")
    assert "a newer Barsmith" in run_cli(data_dir, "library", "list").stderr
