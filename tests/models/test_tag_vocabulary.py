import pytest
from hypothesis import given
from hypothesis import strategies as st

from barsmith_models.onnx_model import SHIPPED
from barsmith_models.tags.mining import mine
from barsmith_models.tags.spelling import fold, tidy
from barsmith_models.tags.variants import find_variants
from barsmith_models.tags.vocabulary import FILE_NAME, Corrections, Mined, TagVocabulary

MINED = Mined.unpack((SHIPPED / FILE_NAME).read_bytes())


@pytest.mark.parametrize(
    "spellings",
    [
        ("E-Commerce", "e commerce", "#ecommerce", "Online Shop"),
        ("ui", "User Interface"),
        ("ux", "user experience"),
        ("travel", "Travel App", "travel ui design"),
    ],
)
def test_the_shipped_vocabulary_joins_spellings(spellings):
    assert len(set(map(TagVocabulary([MINED]).name_of, spellings))) == 1


@pytest.mark.parametrize(
    "pair", [("ui", "ux"), ("app store", "store"), ("c#", "c"), ("音楽", "音")]
)
def test_it_keeps_other_tags_apart(pair):
    assert not TagVocabulary([MINED]).is_same(*pair)


def test_variants_are_slips_plurals_and_abbreviations_but_not_other_words(encoder):
    many, few = set(range(40)), {0, 1, 2}
    uses = dict.fromkeys(["dashboard", "banking", "icon", "cms"], many)
    uses |= dict.fromkeys(["dashboad", "baking", "icons", "content management system"], few)
    assert find_variants(uses, encoder) == {
        "dashboad": "dashboard",
        "icons": "icon",
        "content management system": "cms",
    }


def test_a_tag_on_every_design_is_in_no_rule(encoder):
    mined = mine([["team", "kiosk", "touch"], ["team", "atlas", "globe"]] * 5, encoder)
    assert {frozenset((rule.given, rule.implied)) for rule in mined.rules} == {
        frozenset(("kiosk", "touch")),
        frozenset(("atlas", "globe")),
    }
    assert Mined.unpack(mined.pack()) == mined


@given(st.text(max_size=40))
def test_case_spacing_and_tidying_never_change_a_tags_key(tag):
    assert fold(tidy(tag)) == fold(f" {tag}-") == fold(tag)


@given(st.dictionaries(*[st.sampled_from(["dark", "black", "web", "a", "A-", "b"])] * 2))
def test_after_any_corrections_a_tags_name_names_itself(meanings):
    vocabulary = TagVocabulary(corrections=Corrections(meanings))
    for name in map(vocabulary.name_of, meanings):
        assert vocabulary.name_of(name) == name
