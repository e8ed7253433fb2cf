"""Training on a tiny made-up data folder: it checks the machinery, and measures nothing."""

import hashlib
import json
from itertools import product

import numpy as np
import pytest
import torch

from barsmith_models.bars.bar import Bar, Element
from barsmith_models.onnx_model import SHIPPED
from barsmith_models.patterns.corpus import RealBar
from barsmith_models.sequences.habits import Habits
from barsmith_models.sequences.model import NO_TEXT, SequenceModel
from barsmith_models.training.captions import bar_from_toolbar
from barsmith_models.training.corpus import build_corpus
from barsmith_models.training.dataset import Dataset
from barsmith_models.training.evaluation.clusters import agreement
from barsmith_models.training.evaluation.rows import frozen_bars
from barsmith_models.training.examples import real_examples
from barsmith_models.training.mined import save_mined
from barsmith_models.training.sequence_network import load_networks
from drawings import TOKENS, draw_icon
from processes import run_cli

CODE = {
    "repo": "example/notes",
    "commit": "c0ffee",
    "path": "res/menu/menu_note_list.xml",
    "kind": "menu",
    "screen": "menu_note_list",
    "title": None,
    "has_title": True,
    "navigation": None,
    "navigation_known": False,
    "actions": [
        {"icon": f"ic_{name}_24dp", "label": name, "show": "ifRoom"}
        for name in ("search", "sort", "share", "delete")
    ],
    "overflow": [],
    "split": "train",
    "domain": "notes",
}
SPLITS = ("train", "valid", "test")
SHOTS = (["music", "vinyl", "mobile"], ["finance", "ledger", "website"])
TOOLBAR = [
    {"type": "PICTOGRAM", "text": "a white arrow pointing to the right .", "x": [20, 110]},
    {"type": "TEXT", "text": "user@example.com", "x": [170, 500]},
    {"type": "TEXT", "text": "subtitle", "x": [172, 400]},
    {"type": "PICTOGRAM", "text": "a magnifying glass is sitting on a table .", "x": [780, 880]},
    {"type": "PICTOGRAM", "text": "three white squares in a row .", "x": [900, 999]},
]


@pytest.fixture(scope="module")
def data(tmp_path_factory):
    folder = tmp_path_factory.mktemp("data")
    for name in ("screens", "source", "tags", "icon-sets"):
        (folder / name).mkdir()
    screens = []
    for number, token in enumerate(TOKENS * 2):
        draw_icon(token).save(folder / f"screens/{number}.png")
        bar = [
            {"token": "title", "text": f"Page {number}"},
            {"token": token, "box": [0, 0, 96, 96]},
        ]
        split = "train" if number < len(TOKENS) else "test"
        screen = {"id": f"s{number}", "app": f"app{number}", "split": split, "state": "bar"}
        screens.append(screen | {"bar": bar, "kind": number % 2, "image": f"{number}.png"})
    annotated = {"id": "a", "app": "mail", "split": "train", "toolbar": TOOLBAR, "page_text": []}
    files = {"screens/screens": screens, "screens/annotated": [annotated], "source/bars": [CODE]}
    files["tags/dribbble"] = [
        {"id": str(n), "split": split, "palette": [], "tags": tags}
        for n, (_, split, tags) in enumerate(product(range(12), SPLITS, SHOTS))
    ]
    for name, rows in files.items():
        (folder / f"{name}.jsonl").write_text("\n".join(map(json.dumps, rows)))
    save_mined([], folder / "source/mined.jsonl.gz")
    glyphs = {"minus": '<path d="M2 7h12v2H2z"/>', "blob": '<circle cx="8" cy="8" r="5"/>'}
    icon_set = {"icons": {name: {"body": body} for name, body in glyphs.items()}}
    (folder / "icon-sets/mdi.json").write_text(json.dumps(icon_set))
    return folder


def test_captions_become_tokens():
    assert bar_from_toolbar(TOOLBAR).structure == ("arrow_backward", "title", "search", "more")


def test_the_corpus_keeps_facts_and_drops_addresses(data):
    by_app = {real.app: real for real in build_corpus(Dataset(data))}
    menu = by_app["example/notes"]
    assert menu.bar.structure == ("title", "search", "sort", "more")
    assert (menu.page, menu.category, menu.bar.navigation_known) == ("note list", "notes", False)
    assert menu.source == "https://github.com/example/notes/blob/c0ffee/" + CODE["path"]
    assert not any(element.text for element in by_app["mail"].bar.elements)


def test_the_shipped_graphs_agree_with_the_modules_rebuilt_from_them(encoder):
    pages, sequences = load_networks(SHIPPED)
    model = SequenceModel(SHIPPED)
    texts = [encoder.embed("inbox"), encoder.embed("no mail yet")]
    others = [Bar.of(["menu", "title", "search"]), Bar.of(["title", "add", "more"])]
    habits = Habits(others, model.tokens)
    page = pages(*(torch.from_numpy(part[None]) for part in (*texts, habits.held)))
    blank = pages(*(torch.from_numpy(part[None]) for part in (texts[0], NO_TEXT, habits.held)))
    start = map(torch.from_numpy, (model.tokens.ids_of([()]), habits.following([()])))
    unworded = model.on_page(texts[0], others=others).scores([()])
    np.testing.assert_allclose(unworded, sequences(*start, *blank).detach(), atol=1e-3)
    for prefixes in ([()], [("menu", "title"), (), ("title",)], [("title", "add") * 6] * 5):
        rows = model.tokens.ids_of(prefixes), habits.following(prefixes)
        trained = sequences(*map(torch.from_numpy, rows), *page).detach()
        served = model.on_page(*texts, others).scores(prefixes)
        np.testing.assert_allclose(served, trained, atol=1e-3)


def test_another_state_of_a_page_is_never_one_of_its_other_bars():
    def real(source, title, page, app="app"):
        return RealBar(Bar((Element("title", title),), name=source), app, app, "", page, source, "")

    bars = [
        real("Inbox.kt#L1", "Inbox", "inbox"),
        real("Inbox.kt#L9", "3 selected", "selection"),
        real("Mail.kt#L1", "INBOX", "mail"),
        real("Drafts.kt#L1", "", "drafts"),
        real("DraftsBar.kt#L1", "", "drafts"),
        real("Sent.kt#L1", "Sent", "sent", app="another"),
    ]
    others = [{bar.name for bar in example.others} for example in real_examples(bars, {})]
    assert others[0] == {"Drafts.kt#L1", "DraftsBar.kt#L1"}
    assert others[3] == {"Inbox.kt#L1", "Inbox.kt#L9", "Mail.kt#L1"}
    assert others[5] == set()


def test_the_frozen_rows_never_change():
    facts = [(real.source, real.bar.structure, real.description) for real in frozen_bars()]
    assert len(facts) == 570
    assert hashlib.sha256(json.dumps(facts).encode()).hexdigest()[:16] == "6a646eaf35fd998c"


def test_agreement_counts_pairs():
    # Of the 10 pairs, 2 share a label and a cluster, 2 only a label, and 2 only a cluster.
    expected = {"Jaccard": 1 / 3, "Fowlkes-Mallows": 0.5, "Purity": 0.8, "Rand": 0.6, "F-1": 0.5}
    assert agreement(list("aaabb"), np.array([0, 0, 1, 1, 1])) == pytest.approx(expected)


def test_evaluating_gives_tables_and_plots_of_any_folder(tmp_path, data, encoder):
    options = ["--effort", "0.001", "--clusters", "2", "--folds", "2", "--label", "kind"]
    result = run_cli(tmp_path, "evaluate", data, "--out", tmp_path / "out", *options)
    assert result.returncode == 0, result.stderr
    assert (tmp_path / "out/tables.md").read_text("utf-8") == result.stdout
    assert f"of {len(TOKENS)} |" in result.stdout  # its own test rows, and not the frozen ones
    for name in ("2 folds", "Paper, random split", "Barsmith, spectral", "Fowlkes-Mallows"):
        assert name in result.stdout
    assert len(list((tmp_path / "out").glob("*.png"))) == 3


def test_the_command_is_seeded_and_its_models_can_be_used(tmp_path, data, encoder):
    options = ["--effort", "0.0005", "--clusters", "2", "--icon-sets", data / "icon-sets"]
    for out in ("first", "second"):
        result = run_cli(tmp_path, "train", data, "--out", tmp_path / out, *options)
        assert result.returncode == 0, result.stderr
        for figure in ("Icon right", "Shots, the paper's tags", "Pattern first"):
            assert f"[test] {figure}" in result.stdout
    for first in (tmp_path / "first").iterdir():
        assert first.read_bytes() == (tmp_path / "second" / first.name).read_bytes(), first.name

    found = run_cli(tmp_path, "search", "title", "add", "--models", tmp_path / "first")
    assert 'title="Page 3" add' in found.stdout
    tagged = run_cli(tmp_path, "tag", "-t", "ledger", "-n", 2, "--models", tmp_path / "first")
    assert "finance" in tagged.stdout

    (tmp_path / "first/pages.onnx").unlink()  # as an earlier release left it
    refused = run_cli(tmp_path, "search", "title", "--models", tmp_path / "first")
    assert "lacks pages.onnx" in refused.stderr


def test_a_folder_without_data_is_named(tmp_path):
    result = run_cli(tmp_path, "train", tmp_path, "--out", tmp_path / "out")
    assert result.returncode == 1
    assert "screens.jsonl is missing" in result.stderr
