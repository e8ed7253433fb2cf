"""The gateway's answers, through the SDK and over HTTP."""

import base64

import grpc
import pytest
from google.protobuf.json_format import MessageToDict

from barsmith import Bar, BarsmithError, Element
from barsmith_models.bars.bar import contains_in_order
from drawings import TOKENS, draw_icon, encode


def tokens(bar):
    return [element.token for element in bar.elements]


def bar(*names):
    return {"elements": [{"token": name} for name in names]}


def test_complete_follows_the_page(client):
    shop = client.complete("back title", "Product details in a shop", limit=4)
    assert {"cart", "share"} <= {suggestion.token for suggestion in shop.suggestions}
    assert client.complete("back title", "Terms of service").suggestions[0].token == "end"
    assert not shop.left_out


def test_a_title_is_context_too(client):
    titled = client.complete(["back", Element(token="title", text="Compose email")], limit=3)
    assert "send" in [suggestion.token for suggestion in titled.suggestions]


def test_a_pages_text_informs_but_does_not_drown_its_title(client):
    def ranked(title, page):
        bar = Bar(elements=[Element(token="back"), Element(token="title", text=title)])
        bar.context.text = page
        return {s.token: s.probability for s in client.complete(bar, limit=200).suggestions}

    shop = "Running shoes, Price, Add to basket, Free delivery, Customer reviews, Size, Colour"
    assert ranked("", shop)["cart"] > 2 * ranked("", "")["cart"]
    assert "send" in list(ranked("Compose email", shop))[:3]


def test_an_empty_bar_starts_with_navigation(client):
    assert client.complete().suggestions[0].token == "arrow_backward"


def test_evidence_is_real_bars_that_do_what_is_suggested(client):
    reply = client.complete("back title more", "An album", position=2, limit=20)
    assert len(reply.suggestions) == 20
    for suggestion in reply.suggestions:
        evidence = suggestion.evidence
        assert suggestion.token in evidence.tokens
        assert evidence.bar_count >= evidence.app_count >= len(evidence.examples) > 0
        for example in evidence.examples:
            assert contains_in_order(tokens(example.bar), evidence.tokens)
            assert example.app and example.source


def test_generate_keeps_the_users_elements_and_their_text(client):
    title = Element(token="title", text="“Ünïcode” <b>$x</b> 🎵")
    skeletons = client.generate("Edit a note", keep=[title, "trash"]).skeletons
    assert len({tuple(tokens(skeleton.bar)) for skeleton in skeletons}) == 5
    for skeleton in skeletons:
        assert title in skeleton.bar.elements
        assert contains_in_order(tokens(skeleton.bar), ["title", "delete"])


def test_a_generated_button_says_what_similar_pages_say(client):
    skeletons = client.generate("Edit profile", limit=10).skeletons
    labels = {e.text for s in skeletons for e in s.bar.elements[1:] if e.token == "button"}
    assert labels == {"Save"}


def test_search_puts_the_identical_structure_first_and_varies_the_apps(client):
    matches = client.search("menu title search", limit=8).matches
    assert (tokens(matches[0].bar), matches[0].similarity) == (["menu", "title", "search"], 1)
    assert len({tuple(tokens(match.bar)) for match in matches}) == 8
    assert [m.similarity for m in matches] == sorted((m.similarity for m in matches), reverse=True)
    assert len({example.app for example in matches[0].evidence.examples}) == 3
    for match in matches:
        assert all(tokens(e.bar) == tokens(match.bar) for e in match.evidence.examples)


def test_search_finds_neighbours_of_a_bar_that_no_app_has(client):
    best = client.search("menu title search gift").matches[0]
    assert best.similarity < 1
    assert tokens(best.bar)[0] == "menu"


def test_recommend_shows_pages_like_the_one_described(client):
    patterns = client.recommend("Music player").patterns
    categories = [example.category for pattern in patterns for example in pattern.examples]
    assert len(patterns) == 3
    assert sum("music" in category for category in categories) > len(categories) / 2


def test_patterns_have_names_shares_and_typical_bars(client):
    patterns = client.list_patterns().patterns
    assert len({pattern.name for pattern in patterns}) == 10
    assert sum(pattern.share for pattern in patterns) == pytest.approx(1)
    assert all(pattern.typical and pattern.examples for pattern in patterns)
    assert tokens(patterns[0].typical[0]) == ["arrow_backward", "title"]


def test_icons_come_back_in_order_across_batches(client):
    reply = client.classify_icons([encode(draw_icon(token)) for token in TOKENS] * 10)
    assert [icon.candidates[0].token for icon in reply.icons] == TOKENS * 10


def test_http_gives_the_same_answers_as_grpc(server, client):
    page, image = {"text": "Inbox"}, encode(draw_icon("search"))
    calls = [
        ("Complete", {"bar": bar("menu"), "context": page}, client.complete("menu", "Inbox")),
        ("Generate", {"context": page, "limit": 2}, client.generate("Inbox", limit=2)),
        ("Search", {"bar": bar("back", "title")}, client.search("back title")),
        ("Recommend", {"context": page}, client.recommend("Inbox")),
        ("ListPatterns", {}, client.list_patterns()),
        ("ListTokens", {}, client.list_tokens()),
        (
            "ClassifyIcons",
            {"images": [base64.b64encode(image).decode()]},
            client.classify_icons([image]),
        ),
    ]
    for method, body, expected in calls:
        assert server.post(method, body).json() == MessageToDict(expected), method


@pytest.mark.parametrize(
    ("method", "body", "cause"),
    [
        ("Complete", {"bar": bar("back", "titel")}, "did you mean 'title'"),
        ("Complete", {"bar": bar(*["star"] * 13)}, "too many elements"),
        ("Complete", {"bar": bar("x" * 100_000)}, "characters in an element"),
        ("Complete", {"bar": bar("title"), "position": 2}, "from 0 to 1"),
        ("Complete", {"limit": -1}, "negative"),
        ("Complete", {"limit": "many"}, "limit"),
        ("Generate", {"context": {"text": "x" * 10_001}}, "characters of context"),
        ("Search", {}, "empty"),
        ("Recommend", {"context": {"text": " "}}, "describe the page"),
        ("ClassifyIcons", {}, "no images"),
        ("ClassifyIcons", {"images": ["AAAA"]}, "image 1: not a PNG"),
        ("ClassifyIcons", {"images": ["AAAA"] * 513}, "too many images"),
    ],
)
def test_bad_input_is_an_invalid_argument_with_its_cause(server, method, body, cause):
    reply = server.post(method, body)
    assert (reply.status_code, reply.json()["code"]) == (400, "invalid_argument")
    assert cause in reply.json()["message"]


def test_bars_are_compared(client):
    centred = Bar(elements=[{"token": "title"}], style={"variant": "centered"})
    [found] = client.compare(["title", "title", centred]).disagreements
    assert [list(choice.bars) for choice in found.choices] == [[0, 1], [2]]


def test_the_sdk_raises_the_status(client):
    with pytest.raises(BarsmithError, match="image 2: too many bytes") as raised:
        client.classify_icons([encode(draw_icon("add")), bytes(12_000_000)])
    assert raised.value.code == grpc.StatusCode.INVALID_ARGUMENT
