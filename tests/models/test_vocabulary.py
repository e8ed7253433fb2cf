from collections import Counter

import pytest

from barsmith_models.bars.names import icon_named
from barsmith_models.bars.vocabulary import ICONS, VOCABULARY, resolve
from barsmith_models.errors import InvalidInputError
from barsmith_models.icons.classifier import IconClassifier
from barsmith_models.onnx_model import SHIPPED
from barsmith_models.sequences.model import SequenceModel


def test_every_name_means_its_own_token_alone():
    for token, entry in VOCABULARY.items():
        assert {resolve(name) for name in entry.names} == {token}


@pytest.mark.parametrize("platform", ["material", "compose", "flutter", "sf_symbol"])
def test_each_icon_has_its_own_name_on_each_platform(platform):
    names = Counter(getattr(VOCABULARY[token], platform) for token in ICONS)
    assert "" not in names
    assert max(names.values()) == 1


def test_the_shipped_models_know_the_whole_vocabulary():
    assert set(IconClassifier(SHIPPED).tokens) == {*ICONS, "other"}
    assert set(SequenceModel(SHIPPED).tokens) == {*VOCABULARY, "end"}


@pytest.mark.parametrize(
    ("typed", "token"),
    [
        ("back", "arrow_backward"),
        (" Heart ", "favorite"),
        ("THUMBS-UP", "thumbs_up"),
        ("moreVert", "more"),
        ("camera", "photo"),
    ],
)
def test_people_may_type_synonyms_in_any_style(typed, token):
    assert resolve(typed) == token


@pytest.mark.parametrize(
    ("typed", "message"),
    [("serach", "did you mean 'search'"), ("", "barsmith tokens"), ("end", "leave it out")],
)
def test_an_unknown_name_gets_a_hint(typed, message):
    with pytest.raises(InvalidInputError, match=message):
        resolve(typed)


@pytest.mark.parametrize(
    ("name", "token"),
    [
        ("ic_menu_share", "share"),
        ("ic_menu_white_24dp", "menu"),
        ("baseline_arrow_back_ios_new_24", "arrow_backward"),
        ("PersonAddAlt1", "follow"),
        ("ic_navigation_close", "close"),
        ("CloudOff", None),
        ("ic_diamond", None),
    ],
)
def test_names_in_code_map_to_icons(name, token):
    assert icon_named(name) == token
