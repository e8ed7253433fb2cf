from dataclasses import replace

import pytest

from barsmith_models.bars.bar import Bar, Element
from barsmith_models.bars.geometry import Box
from barsmith_models.bars.review import review
from barsmith_models.onnx_model import SHIPPED
from barsmith_models.patterns.index import BarIndex
from designs import COMPOSE, MENU, bar, figma, figma_frame, layer, uiautomator

ORDERS = BarIndex(SHIPPED).order_counts


def rules(design, ignored=()):
    return [finding.rule for finding in review(design, ORDERS, ignored)]


@pytest.mark.parametrize(
    ("names", "rule", "mended"),
    [
        ("title search share edit delete", "too-many-actions", "title search share more"),
        ("title more share", "overflow-not-last", "title share more"),
        ("title filter filter_list", "duplicate-action", "title filter"),
        ("title arrow_backward", "misplaced-navigation", "arrow_backward title"),
        ("menu arrow_backward title", "misplaced-navigation", "menu title"),
        ("title settings search", "unusual-order", "title search settings"),
    ],
)
def test_a_fault_is_found_and_its_fix_mends_it(names, rule, mended):
    [finding] = review(bar(*names.split()), ORDERS)
    assert (finding.rule, finding.fixed.structure) == (rule, tuple(mended.split()))
    assert finding.reason and finding.fix
    assert rules(finding.fixed) == []


@pytest.mark.parametrize(
    "names",
    [
        "arrow_backward title search share more",
        "close field close",
        "button=Cancel title button=Save",
        "logo search menu",
        "menu arrow_backward title arrow_forward",
        "menu title expand_more other other more",
    ],
)
def test_what_real_apps_do_is_left_alone(names):
    assert rules(bar(*names.split())) == []


def test_a_wider_bar_holds_more_actions():
    assert rules(bar("title", "search", "share", "edit", "delete", width=500)) == []


def test_contrast_asks_more_of_small_text_than_of_icons():
    [finding] = review(
        bar("menu", "title", "button=Save", background="#2196f3", foreground="#ffffff"), ORDERS
    )
    assert (finding.rule, finding.position) == ("weak-contrast", 2)
    assert "3.1:1" in finding.reason
    assert rules(finding.fixed) == []


def test_icons_that_stand_too_close_cannot_have_full_targets():
    def icons(step):
        boxes = (Box(200, 20, 224, 44).moved(step * i, 0) for i in range(2))
        return Bar(
            tuple(Element(t, box=box) for t, box in zip(("share", "more"), boxes, strict=True))
        )

    assert (rules(icons(28)), rules(icons(48))) == (["small-target"], [])


def test_files_give_their_targets_labels_and_colours(read):
    assert rules(read(uiautomator())[0]) == ["small-target", "missing-label"]
    assert rules(read(COMPOSE)[0]) == ["missing-label"]
    assert rules(read(figma())[0]) == ["weak-contrast"]


def test_a_finding_can_be_silenced(read):
    commented = COMPOSE.replace(
        "        TopAppBar(", "// barsmith:ignore missing-label\nTopAppBar("
    )
    assert rules(read(commented)[0]) == []
    assert rules(read(commented.replace("missing-label", "small-target"))[0]) == ["missing-label"]
    note = layer("FRAME", 0, 700, 9, 9, name="barsmith:ignore weak-contrast")
    assert rules(read(figma(figma_frame(note)))[0]) == []
    assert read(MENU + "<!-- barsmith:ignore -->")[0].silenced == {"all"}

    faulty = bar("title", "more", "share")
    assert rules(faulty, ["overflow-not-last"]) == rules(replace(faulty, silenced={"all"})) == []
