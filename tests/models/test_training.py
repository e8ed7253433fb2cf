"""Training on a tiny made-up data folder: it checks the machinery, and measures nothing."""

import json

import numpy as np
import pytest
import torch

from barsmith_models.sequences.model import SequenceModel
from barsmith_models.training import sequences
from barsmith_models.training.captions import bar_from_toolbar
from barsmith_models.training.corpus import build_corpus
from barsmith_models.training.dataset import Dataset
from barsmith_models.training.examples import Example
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
    for name in ("screens", "source", "icon-sets"):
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
        screens.append(screen | {"bar": bar, "image": f"{number}.png"})
    annotated = {"id": "a", "app": "mail", "split": "train", "toolbar": TOOLBAR}
    files = {"screens/screens": screens, "screens/annotated": [annotated], "source/bars": [CODE]}
    for name, rows in files.items():
        (folder / f"{name}.jsonl").write_text("\n".join(map(json.dumps, rows)))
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


def test_the_sequence_graph_agrees_with_torch_at_any_shape(tmp_path, encoder):
    page = encoder.embed("inbox")
    examples = [Example(("menu", "title", "search"), ["inbox"], 1, names=["inbox"])]
    network = sequences.train_sequences(examples, {"inbox": page}, seed=0, steps=10)
    sequences.export_sequences(network, tmp_path)
    model = SequenceModel(tmp_path)
    rng = np.random.default_rng(0)
    for rows, length in [(1, 1), (7, 5), (2, 13)]:
        ids = rng.integers(len(model.tokens), size=(rows, length))
        states = rng.normal(size=(2, rows, 64)).astype(np.float32)
        served = model.read([[model.tokens[i] for i in row] for row in ids], page, states)
        trained = network(*map(torch.from_numpy, (ids, states, page[None])))
        for actual, expected in zip(served, trained, strict=True):
            np.testing.assert_allclose(actual, expected.detach(), atol=1e-4)


def test_the_command_is_seeded_and_its_models_can_be_used(tmp_path, data, encoder):
    options = ["--effort", "0.0005", "--clusters", "2", "--icon-sets", data / "icon-sets"]
    for out in ("first", "second"):
        result = run_cli(tmp_path, "train", data, "--out", tmp_path / out, *options)
        assert result.returncode == 0, result.stderr
        assert "[test] Icon right" in result.stdout
    for first in (tmp_path / "first").iterdir():
        assert first.read_bytes() == (tmp_path / "second" / first.name).read_bytes(), first.name

    found = run_cli(tmp_path, "search", "title", "add", "--models", tmp_path / "first")
    assert 'title="Page 3" add' in found.stdout


def test_a_folder_without_data_is_named(tmp_path):
    result = run_cli(tmp_path, "train", tmp_path, "--out", tmp_path / "out")
    assert result.returncode == 1
    assert "screens.jsonl is missing" in result.stderr
