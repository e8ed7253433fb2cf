"""The user's library, through the command line and real processes."""

import json
import random
import shutil
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import psutil
import pytest
import sqlalchemy as sa
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from barsmith import Bar, BarsmithError, DesignFile
from barsmith.v1.library_pb2 import Design
from barsmith_services.library import schema
from barsmith_services.library.database import Database
from designs import COMPOSE, MENU, STRINGS, bar, figma, rico, screenshot, typed
from processes import eventually, free_port

pytestmark = pytest.mark.usefixtures("image_model")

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


@pytest.fixture
def many(tmp_path):
    files = {f"{n}.kt": compose(f"Page {n}", ICONS[n % 8], ICONS[n // 8 % 8]) for n in range(210)}
    return lay_out(tmp_path / "many", files)


def test_a_folder_of_everything_is_imported_once_and_bad_files_are_listed(tmp_path, home):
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
        "shop/pubspec.yaml": "",
        "shop/lib/cart.dart": "Widget cart() => Scaffold(appBar: AppBar(title: Text('Cart')));",
    }
    folder = lay_out(tmp_path / "designs", files)
    screenshot(bar("menu", "title=Inbox", "search")).save(folder / "rico/combined/1.jpg")
    screenshot(bar("arrow_backward", "title=Basket")).save(folder / "shot.PNG")

    first = home.run("import", folder)
    assert first.returncode == 1
    assert "Added 6 bars from 6 files" in first.stdout
    assert "broken.json: the JSON is cut short" in first.stderr
    assert home.imported(folder) == {
        "added": 0,
        "bars": 0,
        "skipped": 6,
        "without_a_bar": 0,
        "bad": 1,
    }

    by_kind = {design["kind"]: design for design in home.listed()}
    assert by_kind["Compose file"]["app"] == "mail"
    assert by_kind["Flutter file"]["app"] == "shop"
    assert by_kind["Compose file"]["bars"][0]["elements"][1]["text"] == "Zoë's inbox"
    assert by_kind["view hierarchy"]["bars"][0]["style"]["background"]  # it found its screenshot


def test_edited_code_replaces_its_design_and_another_picture_does_not(tmp_path, home):
    for title in ("Before", "After"):
        folder = lay_out(tmp_path / "app", {"Screen.kt": compose(title)})
        screenshot(bar("menu", f"title={title}")).save(folder / "screen.png")
        home.imported(folder)
    titles = [(d["kind"], d["bars"][0]["elements"][-1]["text"]) for d in home.listed()]
    assert sorted(titles) == [
        ("Compose file", "After"),
        ("screenshot", "After"),
        ("screenshot", "Before"),
    ]


def test_search_and_recommendations_follow_the_library_at_once(home):
    with home.serve() as server, server.client() as client:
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


def test_an_export_restores_the_library_whole(tmp_path, home, new_home, many):
    home.imported(many)
    export = tmp_path / "library.jsonl"
    assert home.run("library", "export", export).returncode == 0
    assert home.run("library", "export", export).returncode == 1  # never over a file
    other = new_home("sqlite" if home.database_url else "postgres")
    assert other.imported(export)["added"] == 210

    def contents(library):
        return {design["digest"]: design | {"id": 0} for design in library.listed()}

    assert contents(other) == contents(home)
    assert home.run("library", "remove", 1, 2).stdout == "Removed 2 designs.\n"
    assert len(home.listed()) == 208


def test_an_import_that_is_killed_resumes_with_nothing_lost(home, many):
    database = Database(home.location)

    def stored():
        with database.reading() as connection:
            return connection.scalar(sa.text("SELECT count(*) FROM designs"))

    with home.start("import", many) as process:
        seen = eventually(stored)
        process.kill()
    tally = home.imported(many)
    assert tally["skipped"] >= seen
    assert tally["skipped"] + tally["added"] == 210
    assert [len(design["bars"]) for design in home.listed()] == [1] * 210


def test_two_imports_at_once_store_each_design_once(home, many):
    both = [home.start("import", "--json", many) for _ in range(2)]
    assert sum(json.loads(process.communicate()[0])["added"] for process in both) == 210


def test_every_method_clusters_the_library(new_home, many):
    home = new_home("sqlite")
    home.imported(many)
    with home.serve() as server, server.client() as client:
        for method in ("kmeans", "gmm", "birch", "spectral"):
            reply = client.list_patterns(method=method, clusters=4)
            assert (reply.from_library, len(reply.patterns)) == (True, 4)
            assert sum(pattern.share for pattern in reply.patterns) == pytest.approx(1)
            assert all(e.in_library for pattern in reply.patterns for e in pattern.examples)
        assert not client.list_patterns(bundled=True).from_library


def test_the_sequence_model_adapts_to_the_library(tmp_path, new_home):
    home = new_home("sqlite")
    files = {f"{n}.kt": compose(f"Report {n}", "Print", "Flight") for n in range(40)}
    home.imported(lay_out(tmp_path / "app", files))
    result = home.run("train", "--library", "--effort", 0.1, "--out", tmp_path / "own")
    assert result.returncode == 0, result.stderr
    reply = home.run("complete", "title=Report", "print", "--models", tmp_path / "own", "--json")
    assert json.loads(reply.stdout)["suggestions"][0]["token"] == "flight"


def test_every_replica_follows_random_imports_and_removals(home):
    rng, stored = random.Random(0), {}
    with home.serve() as first, home.serve() as second, ThreadPoolExecutor(4) as pool:
        writer, reader = first.client(), second.client()
        for turn in range(6):
            new = {f"{turn}.{n}": (rng.choice("abc"), rng.choice(ICONS[5:])) for n in range(5)}
            designs = [
                Design(
                    digest=key,
                    app=app,
                    bars=[Bar(elements=[{"token": "logo"}, *[{"token": icon}] * 3])],
                )
                for key, (app, icon) in new.items()
            ]
            list(pool.map(writer.import_design, designs))
            gone = rng.choice("abc")
            writer.remove_designs(app=gone)
            stored = {key: row for key, row in (stored | new).items() if row[0] != gone}
            for icon in ICONS[5:]:
                apps = [app for app, own in stored.values() if own == icon]
                match = reader.search(["logo", icon, icon, icon]).matches[0]
                if apps:
                    assert (match.evidence.bar_count, match.evidence.app_count) == (
                        len(apps),
                        len(set(apps)),
                    )
                    assert {example.app for example in match.evidence.examples} <= set(apps)
                else:
                    assert match.similarity < 1


def test_a_full_disk_loses_nothing_that_was_acknowledged(new_home):
    home, acknowledged = new_home("sqlite"), []

    def add(client, number):
        design = Design(
            digest=str(number), text="word " * 1000, bars=[Bar(elements=[{"token": "title"}])]
        )
        client.import_design(design)
        acknowledged.append(design.digest)

    with home.serve() as server, server.client() as client:
        add(client, 0)
        process = psutil.Process(server.process.pid)
        process.rlimit(psutil.RLIMIT_FSIZE, (600_000, psutil.RLIM_INFINITY))
        with pytest.raises(BarsmithError, match="the library cannot be used"):
            for number in range(1, 500):
                add(client, number)
        assert client.search("title").matches[0].evidence.examples[0].in_library
        process.rlimit(psutil.RLIMIT_FSIZE, (psutil.RLIM_INFINITY,) * 2)
        add(client, 500)
    assert [design["digest"] for design in home.listed()] == acknowledged


def test_the_longest_names_are_stored_whole(home):
    name, app = ("".join(random.Random(n).choices("äß文字%_'", k=4096)) for n in range(2))
    with home.serve() as server, server.client() as client:
        client.import_design(DesignFile(name=name, content=compose("A").encode()), app)
        assert [(design.name, design.app) for design in client.designs(app)] == [(name, app)]
        with pytest.raises(BarsmithError, match="NUL"):
            client.import_design(DesignFile(name="a\0", content=compose("B").encode()))


def test_a_database_that_is_away_is_named_without_its_password(new_home):
    home = new_home("sqlite")
    home.database_url = f"postgresql://me:hunter2@127.0.0.1:{free_port()}/designs"
    problem = home.run("library", "list").stderr
    assert "the library cannot be used" in problem
    assert "hunter2" not in problem
    assert home.run("complete", "back").returncode == 0


def test_the_migrations_give_the_schema(home):
    with Database(home.location).reading() as connection:
        context = MigrationContext.configure(connection)
        assert context.get_current_revision() == schema.VERSION
        assert compare_metadata(context, schema.metadata) == []


def opened(new_home, version):
    home = new_home("sqlite")
    home.data_dir.mkdir()
    shutil.copy(Path(__file__).parents[1] / f"data/library-{version}.sqlite3", home.location)
    return home.serve()


def test_a_library_of_the_first_format_opens_whole(new_home):
    with opened(new_home, 1) as server, server.client() as client:
        assert [typed(found) for design in client.designs() for found in design.bars] == [
            ["arrow_backward", "title", "search"],
            ["close", "title=Zoë's trip", "favorite", "more"],
        ]
        assert client.search("close title favorite more").matches[0].evidence.examples[0].in_library
        [design] = client.find("zoë").designs
        assert client.remove_designs([design.id]) == 1
        examples = client.search("close title favorite more").matches[0].evidence.examples
        assert not any(example.in_library for example in examples)


def test_a_library_of_the_second_format_opens_whole(new_home):
    with opened(new_home, 2) as server, server.client() as client:
        [design] = client.find("launch mobile humidity").designs
        said = {tag.name: tag.origin for tag in design.tags if tag.origin != "suggested"}
        assert said == {"Q3": "owner", "weather": "rejected"}
        assert design.thumbnail and design.appearance.values
        assert {fact.kind for fact in client.tag_facts()} == {
            "mined",
            "meaning",
            "category",
            "taught",
        }
        assert "dots" in [tag.name for tag in client.suggest_tags(design.thumbnail, limit=50).tags]
        assert client.search("close title favorite more").matches[0].evidence.examples[0].in_library


def test_a_newer_library_is_refused_and_left_alone(home):
    with Database(home.location).writing() as connection:
        connection.execute(sa.text("UPDATE alembic_version SET version_num = '999'"))
    assert "a newer Barsmith" in home.run("library", "list").stderr
