"""Tags, as a user meets them: through the SDK and the command line, against real servers."""

import base64
import io
import json
import random

import grpc
import numpy as np
import pytest
from PIL import Image, ImageDraw

from barsmith import BarsmithError, Context, DesignFile
from barsmith.v1.tag_pb2 import TagFact
from designs import COMPOSE, FORECAST, PLAYLIST, SIGN_IN, page
from drawings import encode
from processes import eventually, free_port, running

pytestmark = pytest.mark.usefixtures("image_model")


def likely(reply):
    return {tag.name for tag in reply.tags if tag.probability >= 0.5}


def by_origin(design, origin):
    return {tag.name for tag in design.tags if tag.origin == origin}


def pattern(kind, seed):
    """Dots or stripes, which no shipped tag describes."""
    rng, image = random.Random(seed), Image.new("RGB", (270, 480), "white")
    pen, step = ImageDraw.Draw(image), rng.randrange(30, 60)
    for x, y in ((x, y) for x in range(0, 270, step) for y in range(0, 480, step)):
        if kind == "dots":
            pen.circle((x, y), step / 4, (rng.randrange(99), 0, 90))
        else:
            pen.line((0, y, 270, y + 200), (0, rng.randrange(99), 90), 9)
    return encode(image)


def test_tags_alone_give_the_missing_ones_in_any_spelling(client):
    reply = client.suggest_tags(tags=["Wallets", "Credit-Card", "#iOS", "bitcoin"], explain=True)
    [finance] = [tag for tag in reply.tags if tag.name == "finance"]
    assert (finance.category, finance.probability > 0.5) == ("app", True)
    assert set(finance.because) == {"Wallets", "Credit-Card", "bitcoin"}
    assert "mobile" not in {tag.name for tag in reply.tags}  # it has that one, as iOS
    plain = client.suggest_tags(tags="wallet, credit card, mobile, bitcoin")
    assert [tag.probability for tag in plain.tags] == [tag.probability for tag in reply.tags]


def test_an_image_alone_gives_platform_colour_and_topic(server):
    image = base64.b64encode(encode(page(FORECAST, dark=True))).decode()
    tags = server.post("SuggestTags", {"image": image, "limit": 50}).json()["tags"]
    assert {tag["name"] for tag in tags if tag.get("probability", 0) > 0.5} >= {
        "mobile",
        "black",
        "weather",
    }
    assert sum(tag.get("probability", 0) > 0.5 for tag in tags) <= 5
    assert tags == sorted(tags, key=lambda tag: -tag.get("probability", 0))


def test_image_and_tags_count_together(client):
    def chance(**design):
        return next(
            t.probability
            for t in client.suggest_tags(**design, limit=50).tags
            if t.name == "travel"
        )

    image, tags = encode(page(["Lisbon", "2 nights", "Book now"])), ["hotel", "booking"]
    assert chance(image=image, tags=tags) > chance(image=image)
    assert chance(image=image, tags=["Q3", "final"]) == pytest.approx(chance(image=image), abs=0.15)


def test_tags_that_speak_against_a_suggestion_are_not_its_reasons(client):
    reply = client.suggest_tags(encode(page(FORECAST)), ["wallet", "credit card"], explain=True)
    assert [list(tag.because) for tag in reply.tags if tag.name == "weather"] == [[]]


def test_saliency_lights_the_words_that_counted(client):
    reply = client.suggest_tags(encode(page(FORECAST[:3])), explain=True)
    [weather] = [tag for tag in reply.tags if tag.name == "weather"]
    heat = np.asarray(Image.open(io.BytesIO(weather.saliency)))
    assert heat.shape[0] / heat.shape[1] == pytest.approx(960 / 540, abs=0.02)
    assert 0.15 < heat.max(1).argmax() / len(heat) < 0.45


@pytest.mark.parametrize(
    ("design", "cause"),
    [
        ({}, "an image, tags or both"),
        ({"tags": [" ", "--"]}, "an image, tags or both"),
        ({"image": b"GIF89a"}, "image"),
        ({"image": encode(page(SIGN_IN))[:900], "tags": ["form"]}, "damaged"),
        ({"tags": ["x" * 101]}, "characters in a tag"),
        ({"tags": map(str, range(101))}, "too many tags"),
    ],
)
def test_a_bad_design_fails_with_the_cause(client, design, cause):
    with pytest.raises(BarsmithError, match=cause) as raised:
        client.suggest_tags(**design)
    assert raised.value.code == grpc.StatusCode.INVALID_ARGUMENT


def test_bundled_bars_are_found_by_tags_in_any_spelling_and_by_words(client):
    reply = client.find("Mobile DARK music", limit=50)
    assert [term.name for term in reply.terms] == ["mobile", "black", "music"]
    assert reply.bars
    assert all({"mobile", "black", "music"} <= set(bar.tags) for bar in reply.bars)
    assert client.find("E-Commerce") == client.find("e commerce") == client.find("#ecommerce")
    worded = client.find("music equaliz")
    assert [term.is_tag for term in worded.terms] == [True, False]
    assert worded.bars
    assert all("equaliz" in str(bar.real).lower() for bar in worded.bars)
    assert client.find("music", offset=1).bars[0] == client.find("music").bars[1]


def test_a_screenshot_without_a_bar_gives_advice_for_its_page(client):
    music, sign_in = (Context(screenshot=encode(page(lines))) for lines in (PLAYLIST, SIGN_IN))
    examples = [e for pattern in client.recommend(music).patterns for e in pattern.examples]
    assert sum("music" in example.category for example in examples) > len(examples) / 2

    def search_chance(context):
        reply = client.complete("back title", context, limit=50)
        return next(s.probability for s in reply.suggestions if s.token == "search")

    assert search_chance(music) > search_chance(sign_in)
    described = client.suggest_tags(music.screenshot).context
    assert client.generate(music) == client.generate(described)
    assert client.generate(Context(tags=["Shop"])) != client.generate("")


def test_imported_designs_gain_tags_apart_from_their_owners(home, tmp_path):
    folder = tmp_path / "designs"
    folder.mkdir()
    page(PLAYLIST, dark=True).save(folder / "Player.png")
    page(FORECAST).save(folder / "today.png")
    sheet = folder / "tags.csv"
    sheet.write_text('File;Tags\nplayer;"Q3 Launch, 音楽, iOS"\nlost.png;x\n', encoding="utf-8-sig")
    with home.serve() as server, server.client() as client:
        result = home.run("import", folder, "--tags", sheet)
        assert (result.returncode, "lost.png" in result.stderr) == (0, True)
        [player] = client.find("mobile dark music").designs
        assert by_origin(player, "owner") == {"Q3 Launch", "音楽", "iOS"}
        assert {"black", "music"} <= by_origin(player, "suggested")
        assert "mobile" not in by_origin(player, "suggested")
        assert Image.open(io.BytesIO(player.thumbnail)).width == 160
        for query in ("q3-launch", "音楽", "android shuff", "player.png"):
            assert client.find(query).design_count == 1, query
        assert client.find("mobile").design_count == 2
        assert not client.find("music humidity").designs

        client.judge_tag(player.id, "Dark", accepted=False)
        client.judge_tag(player.id, "music", accepted=True)
        with pytest.raises(BarsmithError, match="owner"):
            client.judge_tag(player.id, "mobile", accepted=False)
        assert client.import_design(folder / "Player.png", tags=["final"]).retagged
        assert not client.import_design(folder / "Player.png", tags=["final"]).retagged
        assert not client.find("dark music").designs
        [player] = client.find("final music").designs
        assert (by_origin(player, "accepted"), by_origin(player, "rejected")) == (
            {"music"},
            {"black"},
        )
        assert len(by_origin(player, "owner")) == 4


def test_what_was_said_of_a_source_file_outlives_an_edit(home):
    with home.serve() as server, server.client() as client:
        client.import_design(DesignFile(name="A.kt", content=COMPOSE.encode()), "app", tags=["v1"])
        client.judge_tag(next(client.designs()).id, "mobile", accepted=False)
        client.import_design(DesignFile(name="A.kt", content=COMPOSE.encode() + b"\n"), "app")
        [design] = client.designs()
        assert (by_origin(design, "owner"), by_origin(design, "rejected")) == ({"v1"}, {"mobile"})


def test_the_vocabulary_is_mined_corrected_and_backed_up(home, new_home, tmp_path):
    designs = [
        ["Design-Tokens", "theming"],
        ["design tokens", "theming"],
        *[["kiosk", "touch"]] * 2,
    ] * 9
    collection = tmp_path / "collection.json"
    collection.write_text(json.dumps([{"tags": tags} for tags in [*designs, ["themeing"]]]))
    with home.serve() as server, home.serve() as replica, replica.client() as client:
        assert "Mined 4 tags from 37 designs" in home.run("tags", "mine", collection).stdout
        reply = client.list_tags(with_graph=True)
        tags = {tag.name: tag for tag in reply.tags}
        assert reply.own
        assert (tags["theming"].count, tags["theming"].forms) == (19, ["themeing"])
        assert (
            tags["theming"].community == tags["Design-Tokens"].community != tags["kiosk"].community
        )
        assert len(reply.rules) == 2

        writer = server.client()
        writer.import_design(DesignFile(content=COMPOSE.encode()), tags=["Terminal", "dark"])
        writer.correct_tag("terminal", means="Kiosk")
        writer.correct_tag("dark", means="dark")
        assert writer.correct_tag("kiosk", category="platform").tag.category == "platform"
        writer.mine_tags(designs)
        assert client.find("kiosk").design_count == 1
        assert (client.find("dark").design_count, client.find("black").design_count) == (1, 0)

        home.run("library", "export", tmp_path / "all.jsonl")
        other = new_home("sqlite")
        assert other.imported(tmp_path / "all.jsonl")["bad"] == 0
        assert (
            other.run("tags", "list", "--json").stdout == home.run("tags", "list", "--json").stdout
        )
        for kind in ("mined", "taught", "category", "other"):
            with pytest.raises(BarsmithError, match="not a fact"):
                client.import_tag_fact(TagFact(kind=kind, name="x", value=b"PK\3\4"))

        assert writer.forget_tag("dark") and writer.forget_mined_tags()
        assert (client.find("black").design_count, client.list_tags().own) == (1, False)


def test_a_new_tag_is_learned_from_examples_and_changes_no_other(new_home):
    with new_home("sqlite").serve() as server, server.client() as client:
        for kind in ("dots", "stripes"):
            client.import_design(DesignFile(name=kind, content=pattern(kind, 100)))
        unseen = pattern("dots", 101)
        before = client.suggest_tags(unseen, limit=20).tags
        with pytest.raises(BarsmithError, match="at least 3 examples"):
            client.teach_tag("Горошек", [unseen])

        assert (
            client.teach_tag("Горошек", [pattern("dots", n) for n in range(5)]).suggested_count == 1
        )
        assert [design.name for design in client.find("горошек").designs] == ["dots"]
        after = client.suggest_tags(unseen, limit=21)
        assert "Горошек" in likely(after)
        assert [tag for tag in after.tags if tag.name != "Горошек"] == list(before)


def test_training_on_the_library_fits_pictures_and_tags_together(new_home, tmp_path):
    home = new_home("sqlite")
    with home.serve() as server, server.client() as client:
        for seed, kind in enumerate(["dots", "stripes"] * 10):
            client.import_design(
                DesignFile(content=pattern(kind, seed)), tags=[kind, f"{kind[0]}7"]
            )
        result = home.run("train", "--library", "--only", "tags", "--out", tmp_path / "own")
    assert "dots" in result.stdout, result.stderr
    with home.serve("--models", tmp_path / "own") as server, server.client() as client:
        for design in ({"image": pattern("dots", 99)}, {"tags": ["d7"]}):
            assert likely(client.suggest_tags(**design)) & {"dots", "stripes"} == {"dots"}


def test_without_the_tag_service_the_rest_works_and_tags_come_later(new_home, tmp_path):
    home, port, image = new_home("sqlite"), free_port(), encode(page(FORECAST))
    with home.serve("--tag-service", f"127.0.0.1:{port}") as gateway, gateway.client() as client:
        reply = client.complete("back title", Context(text="Inbox", screenshot=image))
        assert reply.suggestions == client.complete("back title", "Inbox").suggestions
        assert "TagService cannot be reached" in reply.left_out[0]
        assert client.import_design(DesignFile(content=image), tags=["mine"]).left_out
        with running(home.data_dir, "service", "tag", "--grpc-port", port):
            eventually(lambda: client.import_design(DesignFile(content=image)).retagged)
            assert client.find("mine weather").design_count == 1
