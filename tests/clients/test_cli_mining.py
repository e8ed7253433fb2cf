import json
import subprocess

import pytest

from barsmith.files import design_file
from barsmith_models.bars.bar import Bar, Element
from barsmith_models.bars.grammar import actions_of
from barsmith_models.patterns.corpus import RealBar
from barsmith_models.training.corpus import build_corpus, counted
from barsmith_models.training.dataset import Dataset
from barsmith_models.training.mined import MINED, load_mined, load_repositories, page_words
from processes import run_cli

PAGES = {"Cart": "delete", "Order": "share", "Shop": "search", "Address": "add"}
WRAPPER = """import 'package:flutter/material.dart';
class ShopAppBar extends StatelessWidget {
  ShopAppBar(this.title, this.icon);
  Widget build(BuildContext c) => AppBar(title: Text(title), actions: [Icon(icon)]);
}
"""


def page(name, icon):
    bar = f"ShopAppBar(context.l10n.{name.lower()}, Icons.{icon})"
    body = f"Scaffold(appBar: {bar}, body: Text('Free delivery'))"
    return f"class {name}Page extends StatelessWidget {{ Widget build(BuildContext c) => {body}; }}"


APP = {
    "pubspec.yaml": "name: shop",
    "lib/l10n/app_de.arb": json.dumps({"cart": "Korb"}),
    "lib/l10n/app_en.arb": json.dumps({name.lower(): name for name in PAGES}),
    "lib/bar.dart": WRAPPER,
    "lib/broken.dart": "AppBar(title: " + "[" * 300,
    "test/page_test.dart": page("Tested", "add"),
    "example/lib/page.dart": page("Example", "add"),
} | {f"lib/{name.lower()}.dart": page(name, icon) for name, icon in PAGES.items()}


def committed(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    git = ["git", "-C", folder, "-c", "user.name=Test", "-c", "user.email=test@example.com"]
    for step in (["init", "-q"], ["add", "."], ["commit", "-qm", "Start"]):
        subprocess.run([*git, *step], check=True)
    return subprocess.check_output([*git, "rev-parse", "HEAD"], text=True).strip()


@pytest.fixture
def mine(tmp_path):
    for name in ("screens/screens", "screens/annotated", "source/bars"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / f"{name}.jsonl").touch()

    def mine(*rows):
        listed = tmp_path / "list.csv"
        listed.write_text("\n".join(["name,commit,licence,domain", *rows]))
        options = ["--repositories", listed, "--out", tmp_path / "source" / MINED.name]
        return run_cli(tmp_path / "state", "mine", tmp_path, tmp_path, *options)

    return mine


def test_an_apps_commit_is_mined_and_its_copy_is_not(tmp_path, mine):
    commit, copied = (committed(tmp_path / name, APP) for name in ("example/shop", "example/copy"))
    (tmp_path / "example/shop/lib/cart.dart").write_text(page("Uncommitted", "add"))
    result = mine(f"example/shop,{commit},MIT,shopping", f"example/copy,{copied},MIT,shopping")
    assert "| All | 4 | 1 | 100% |" in result.stdout
    assert "example/copy: left out as a copy of example/shop" in result.stderr
    assert "example/shop: left out lib/broken.dart: too many levels of nesting" in result.stderr

    corpus = {real.bar.title: real for real in build_corpus(Dataset(tmp_path))}
    cart = corpus["Cart"]
    assert corpus.keys() == PAGES.keys()
    assert (cart.bar.structure, cart.bar.navigation_known) == (("title", "delete"), False)
    assert cart.source == f"https://github.com/example/shop/blob/{commit}/lib/cart.dart#L1"
    assert page_words(tmp_path / "source" / MINED.name)[cart.source] == "free delivery"
    assert "--force" in mine().stderr


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        (f"example/shop,{'0' * 40},MIT,shopping", "is missing: clone"),
        ("example/shop,main,MIT,shopping", "line 2: the commit"),
        (f"../shop,{'0' * 40},MIT,shopping", "line 2: the name"),
    ],
)
def test_a_bad_list_is_refused_with_the_cause(mine, row, cause):
    result = mine(row)
    assert result.returncode == 1
    assert cause in result.stderr


def test_a_page_is_sent_with_its_english_texts_and_its_wrapper(tmp_path):
    committed(tmp_path, APP)
    sent = design_file(tmp_path / "lib/cart.dart")
    assert [file.name for file in sent.companions] == ["app_en.arb", "bar.dart"]


def test_a_bar_counts_once_and_an_app_sixty_times():
    def real(app, title, number):
        return RealBar(Bar((Element("title", title),)), app, app, "", "", str(number), "train")

    bars = [real("big", f"Page {n}", n) for n in range(100)]
    bars += [real("small", "Home", n) for n in range(100, 103)]
    assert [bar.app for bar in counted(bars)] == ["big"] * 60 + ["small"]


def test_the_shipped_bars_are_those_of_the_listed_commits():
    listed = {repository.name: repository for repository in load_repositories()}
    bars = [mined.real for mined in load_mined()]
    assert counted(bars) == bars
    assert any(actions_of(real.bar.structure) for real in bars)
    for real in bars:
        assert listed[real.app].commit in real.source
        assert real.split == listed[real.app].split
