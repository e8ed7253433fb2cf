import contextlib
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from barsmith_models.errors import InvalidInputError
from designs import COMPOSE, MENU, figma, rico, uiautomator

CLEAN = {"compose": COMPOSE, "menu": MENU, "rico": rico(), "dump": uiautomator(), "figma": figma()}
LAUGHS = (
    '<!DOCTYPE menu [<!ENTITY e0 "ha">'
    + "".join(f'<!ENTITY e{i + 1} "{f"&e{i};" * 10}">' for i in range(9))
    + ']><menu><item title="&e9;"/></menu>'
)


@pytest.mark.parametrize("name", CLEAN)
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be"])
def test_a_bom_crlf_or_utf16_reads_like_the_clean_file(read, name, encoding):
    clean = CLEAN[name]
    assert read(clean.replace("\n", "\r\n").encode(encoding)) == read(clean) != []


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        pytest.param("", "empty", id="empty"),
        pytest.param("Dear diary", "not a screenshot", id="prose"),
        pytest.param('{"name": "app"}', "not a screenshot", id="other json"),
        pytest.param(b"\x80\x81 binary", "neither a known image", id="binary"),
        pytest.param(rico()[:300], "cut short", id="truncated json"),
        pytest.param(uiautomator()[:300], "XML cannot be read", id="truncated xml"),
        pytest.param('{"bounds": "wide"}', "well-formed view hierarchy", id="wrong type"),
        pytest.param(LAUGHS, "(?i)entit", id="laughs"),
        pytest.param(
            '<!DOCTYPE menu [<!ENTITY x SYSTEM "notes.txt">]><menu>&x;</menu>', "entities", id="xxe"
        ),
        pytest.param('{"a":' * 100_000, "nested", id="deep json"),
        pytest.param("<menu>" * 100_000, "depth", id="deep xml"),
        pytest.param("fun f() " + "{" * 100_000, "nesting", id="deep kotlin"),
        pytest.param(
            '{"bounds":[0,0,9,9],"children":[' * 250 + "]}" * 250, "nesting", id="deep views"
        ),
        pytest.param(
            '{"document":' + '{"children":[' * 250 + "]}" * 250 + "}", "nesting", id="deep figma"
        ),
        pytest.param("fun f() {}\n" * 200_000, "bytes of source", id="long source"),
    ],
)
def test_a_bad_file_is_refused_with_the_cause(read, content, cause):
    with pytest.raises(InvalidInputError, match=cause):
        read(content)


def test_a_bad_companion_is_named(read):
    with pytest.raises(InvalidInputError, match="other: the XML"):
        read(MENU, "<resources>")


def _slots(value):
    for key, inner in value.items() if isinstance(value, dict) else enumerate(value):
        yield value, key
        if isinstance(inner, dict | list):
            yield from _slots(inner)


@given(
    st.sampled_from([rico(), figma()]),
    st.integers(0),
    st.sampled_from([None, "", "x", 0, -1, 1e308, [], {}, [None], True]),
)
def test_any_field_of_the_wrong_kind_is_read_or_refused(read, clean, place, value):
    document = json.loads(clean)
    slots = list(_slots(document))
    holder, key = slots[place % len(slots)]
    holder[key] = value
    with contextlib.suppress(InvalidInputError):
        assert all(found.elements for found in read(json.dumps(document)))
