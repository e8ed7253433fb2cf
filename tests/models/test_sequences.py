import csv
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from barsmith_models import limits
from barsmith_models.bars.bar import Bar, Element, contains_in_order
from barsmith_models.bars.description import describe
from barsmith_models.bars.grammar import CONTENT, actions_of, insertable
from barsmith_models.bars.vocabulary import VOCABULARY
from barsmith_models.onnx_model import SHIPPED
from barsmith_models.sequences.generation import generate
from barsmith_models.sequences.model import NO_TEXT, SequenceModel

MODEL = SequenceModel(SHIPPED)
ANY_PAGE = MODEL.on_page()
BACK_TITLE = ("arrow_backward", "title")
COMMON = [*BACK_TITLE, "menu", "close", "field", "search", "more", "button"]
structures = st.lists(
    st.sampled_from(COMMON) | st.sampled_from(list(VOCABULARY)), max_size=limits.BAR_ELEMENTS
).map(tuple)


@given(structures, st.integers(0, limits.BAR_ELEMENTS))
def test_suggestions_never_repeat_an_action_or_misplace_navigation(structure, position):
    before, after = structure[:position], structure[position:]
    suggestions = dict(ANY_PAGE.complete(before, after))

    assert not suggestions.keys() & {*structure, "other"} - {"button"}
    assert not (before and suggestions.keys() & {"arrow_backward", "menu"})
    assert not (after and suggestions.keys() & {"end", "more"})
    assert list(suggestions.values()) == sorted(suggestions.values(), reverse=True)
    assert sum(suggestions.values()) == pytest.approx(1 if suggestions else 0, abs=1e-4)


def test_the_grammar_knows_the_special_places():
    assert insertable((), BACK_TITLE) == set()
    assert insertable((*BACK_TITLE, "more")) == {"end"}
    assert "close" not in insertable(BACK_TITLE)
    assert "close" in insertable(("arrow_backward", "field"))
    assert "close" in insertable(("title",))
    assert "button" in insertable(("button", "title"))
    assert "button" not in insertable(("title", "button"))
    assert "filter_list" not in insertable(("title", "filter"))


def test_what_follows_a_position_counts():
    assert ANY_PAGE.complete((), ("title",))[0][0] == "arrow_backward"
    assert ANY_PAGE.complete(("arrow_backward",), ("close",))[0][0] == "field"


@given(structures)
def test_skeletons_keep_what_was_placed(structure):
    kept = Bar(tuple(Element(token, f"text {i}") for i, token in enumerate(structure)))
    skeletons = generate(ANY_PAGE, kept, 5)

    assert skeletons
    for skeleton in skeletons:
        assert tuple(element for element in skeleton.bar.elements if element.text) == kept.elements
        assert contains_in_order(skeleton.bar.structure, structure)
        assert len(skeleton.bar.elements) <= limits.BAR_ELEMENTS


@pytest.mark.parametrize("page", ["Edit a note", "Settings", "Search results", "zxqv"])
def test_skeletons_are_well_formed_and_offer_different_actions(encoder, page):
    bars = [s.bar.structure for s in generate(MODEL.on_page(encoder.embed(page)), Bar(), 8)]

    assert len(set(map(frozenset, bars))) == 8
    assert len({frozenset(actions_of(bar)) for bar in bars}) >= 4
    for bar in bars:
        assert CONTENT.intersection(bar)
        assert len(actions_of(bar)) <= 3
        assert all(token in insertable(bar[:i]) for i, token in enumerate(bar))


def test_a_plain_page_gets_a_plain_bar_first(encoder):
    first = generate(MODEL.on_page(encoder.embed("Privacy policy")), Bar(), 5)[0]
    assert first.bar.structure == BACK_TITLE


def test_the_words_of_a_page_count_without_a_title(encoder):
    words = encoder.embed("running shoes, $89, size, colour, add to cart, free delivery")
    shop = dict(MODEL.on_page(NO_TEXT, words).complete(BACK_TITLE))
    assert shop["cart"] > 3 * dict(ANY_PAGE.complete(BACK_TITLE))["cart"]


def test_a_context_gives_a_subject_and_then_the_words_of_the_page():
    bar = Bar((Element("title", "Shoes"),), name="ShoeListScreen", page_text="size, colour")
    assert describe(bar) == ("Shoes, shoe list", "size, colour")
    assert describe(bar, "a shop") == ("Shoes, a shop", "")
    assert describe(bar, "a shop", "sale\nboots") == ("Shoes, a shop", "sale boots")
    assert describe(Bar(), "", "sale " * 500) == ("", " ".join(["sale"] * 40))


def test_suggestions_follow_the_habits_of_the_document(encoder):
    others = [Bar.of((*BACK_TITLE, "help")), Bar.of(("close", "title", "help", "check"))] * 2
    page = encoder.embed("Delivery")
    alone = dict(MODEL.on_page(page).complete(BACK_TITLE))
    followed = MODEL.on_page(page, others=others).complete(BACK_TITLE)
    assert dict(followed)["help"] > 3 * alone["help"]
    assert next(token for token, _ in followed if token != "end") == "help"


@given(st.lists(structures, max_size=5), st.lists(structures, min_size=1, max_size=5))
def test_a_prefix_scores_the_same_in_any_batch(others, prefixes):
    predictor = MODEL.on_page(others=[Bar.of(structure) for structure in others])
    for prefix, scores in zip(prefixes, predictor.scores(prefixes), strict=True):
        assert scores == pytest.approx(predictor.scores([prefix])[0], abs=1e-4)


def test_an_embedding_remembers_more_than_the_last_token():
    query = MODEL.embed(("menu", "title", "search", "more"))
    alike = MODEL.embed(("menu", "title", "search"))
    same_ending = MODEL.embed(("close", "field", "more"))
    assert query @ alike > query @ same_ending


def test_described_pages_get_fitting_actions(encoder):
    lines = (Path(__file__).parents[1] / "data/page_descriptions.tsv").read_text().splitlines()
    pages = list(csv.DictReader((line for line in lines if line[0] != "#"), delimiter="\t"))
    missed, wrong = [], []
    for page in pages:
        wanted = page["wanted"].split()
        ranked = MODEL.on_page(encoder.embed(page["description"])).complete(BACK_TITLE)
        top = {*[token for token, _ in ranked if token != "end" or "end" in wanted][:3]}
        if top.isdisjoint(wanted):
            missed.append((page["description"], top))
        if not top.isdisjoint(page["unwanted"].split()):
            wrong.append((page["description"], top))
    assert len(missed) <= 6, missed
    assert len(wrong) <= 6, wrong
