import json

import pytest

from designs import COMPOSE, STRINGS, figma, figma_frame
from processes import run_cli


@pytest.fixture
def run(server, tmp_path):
    (tmp_path / "settings.gradle").touch()
    (tmp_path / "res/values").mkdir(parents=True)
    (tmp_path / "res/values/strings.xml").write_text(STRINGS)
    (tmp_path / "Inbox.kt").write_text(COMPOSE)
    (tmp_path / "two.json").write_text(figma(figma_frame(), figma_frame() | {"name": "Other"}))
    return lambda *arguments: run_cli(server.data_dir, *arguments, cwd=tmp_path)


def test_read_finds_the_projects_strings_and_goes_on_after_a_bad_file(run):
    result = run("read", "missing.png", "Inbox.kt")
    assert 'back title="Zoë\'s inbox" search  [InboxScreen, line 6]' in result.stdout
    assert (result.returncode, result.stderr) == (
        1,
        "barsmith: missing.png: No such file or directory\n",
    )
    assert len(json.loads(run("read", "two.json", "--json").stdout)["bars"]) == 2


def test_every_command_that_takes_a_bar_takes_a_file(run):
    assert "1.00  back title search" in run("search", "Inbox.kt").stdout
    assert "(end)" in run("complete", "Inbox.kt").stdout
    assert "Zoë's inbox" in run("generate", "--keep", "Inbox.kt").stdout
    assert "Icons.arrow_back" in run("write", "Inbox.kt", "-f", "flutter").stdout
    assert "choose one with --bar" in run("search", "two.json").stderr
    assert run("search", "two.json", "--bar", "Other").returncode == 0


def test_the_api_takes_a_file_in_place_of_a_bar(run, client, tmp_path):
    assert client.search(tmp_path / "Inbox.kt").matches[0].similarity == 1
    assert [f.rule for f in client.review(tmp_path / "Inbox.kt").findings] == ["missing-label"]


def test_write_makes_folders_and_never_replaces_a_file_unasked(run, tmp_path):
    assert run("write", "back", "title=Mail", "share", "-f", "xml", "-o", "out").returncode == 0
    assert (tmp_path / "out/res/drawable/ic_share.xml").exists()
    refused = run("write", "menu", "title", "-o", "Inbox.kt")
    assert "--force" in refused.stderr
    assert (tmp_path / "Inbox.kt").read_text() == COMPOSE
    assert run("generate", "Edit a note", "-n", 3, "-f", "svg", "-o", "ideas").returncode == 0
    assert len(list((tmp_path / "ideas").iterdir())) == 3


def test_reviews_status_tells_clean_from_findings_from_failure(run):
    found = run("review", ".")
    assert found.returncode == 1
    assert found.stdout.startswith("Inbox.kt:13: missing-label: Search has no label")
    assert run("review", ".", "--ignore", "missing-label").returncode == 0
    assert run("review", "title", "more", "share").returncode == 1
    assert run("review", "missing.kt").returncode == 2
    assert run("review", ".", "--ignore", "no-such-rule").returncode == 2
