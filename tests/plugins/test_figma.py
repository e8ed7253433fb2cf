"""The plugin that `barsmith plugin figma` writes, in a stand-in for Figma."""

import json
import os
from itertools import pairwise
from pathlib import Path

import pytest
from playwright.sync_api import expect

from barsmith import DesignFile
from barsmith_models.bars.vocabulary import VOCABULARY
from barsmith_models.formats.writers.glyphs import outlines
from designs import layer, text_layer, typed
from processes import eventually, free_port, run_cli

STAND_IN = Path(__file__).with_name("figma_stand_in.js")
BRAND = {"color": {"type": "VARIABLE_ALIAS", "id": "brand"}}
# Real exports are not in the repository. Where the data folder is named, they are tried too.
EXPORTS = Path(os.environ.get("BARSMITH_TEST_DATA", "no data")) / "figma"
REAL_FRAMES = [
    ("ride", "2:696"),
    ("ride", "2:2"),
    ("parabeac", "0:201"),
    ("food", "22:1305"),
    ("morphr", "332:2"),
]


def icon(token, x, y, size=20, kind="FRAME", **more):
    shape = layer("VECTOR", x, y, size, size, fill=0.2)
    shape["fillGeometry"] = [{"path": path} for path in outlines(VOCABULARY[token])]
    shape["fills"][0]["boundVariables"] = BRAND
    return layer(kind, x, y, size, size, shape, **{"name": token} | more)


def loose_screen(id="screen", kind="FRAME", font="Inter"):
    title = text_layer("Albums", 64, 18)
    title["style"]["fontFamily"] = font
    members = [icon("menu", 18, 20), title, icon("search", 304, 20), icon("more", 348, 20)]
    return layer(
        "FRAME",
        0,
        0,
        390,
        844,
        layer(kind, 0, 0, 390, 60, *members, fill=1),
        id=id,
        name=id,
        fill=1,
    )


def flowing_screen():
    def button(token, x):
        return layer("FRAME", x, 10, 40, 40, icon(token, x + 10, 20))

    row = {"layoutMode": "HORIZONTAL", "counterAxisAlignItems": "CENTER"}
    actions = layer(
        "FRAME", 310, 10, 80, 40, button("search", 310), button("more", 350), id="actions", **row
    )
    start = layer("FRAME", 0, 10, 160, 40, button("menu", 0), text_layer("Albums", 40, 18), **row)
    fixed = {"primaryAxisSizingMode": "FIXED", "counterAxisSizingMode": "FIXED"}
    bar = layer(
        "FRAME",
        0,
        0,
        390,
        60,
        start,
        actions,
        primaryAxisAlignItems="SPACE_BETWEEN",
        **row,
        **fixed,
    )
    return layer("FRAME", 0, 0, 390, 844, bar, id="screen", name="screen", fill=1)


def document(*frames):
    return {"document": {"type": "DOCUMENT", "children": [{"type": "CANVAS", "children": frames}]}}


class Plugin:
    def __init__(self, page, client):
        self.page, self._client = page, client
        self.ui = page.frame_locator("iframe")

    def select(self, *ids):
        self.page.evaluate(
            "(ids) => { host.figma.currentPage.selection = ids.map((id) => host.nodes.get(id)) }",
            ids,
        )

    def open(self, id):
        self.select(id)
        expect(self.ui.get_by_text("Suggestions go into the bar")).to_be_visible()

    def add(self, *names):
        for name in names:
            self.ui.get_by_label("Find another element").fill(name)
            self.page.keyboard.press("Enter")

    def after_one_undo_step(self):
        eventually(lambda: self.log["undoSteps"] or self.log["notices"])
        assert [notice for notice in self.log["notices"] if notice.get("error")] == []
        assert (len(self.log["undoSteps"]), self.log["uncommitted"]) == (1, 0)

    def export(self, id):
        return self.page.evaluate("(id) => host.exported(host.nodes.get(id), true)", id)

    def bar(self, id):
        return self._client.read(DesignFile(content=json.dumps(self.export(id)).encode())).bars[0]

    def new_layers(self, id):
        def walk(node):
            yield node
            for child in node.get("children", ()):
                yield from walk(child)

        return {node["name"]: node for node in walk(self.export(id))}

    @property
    def log(self):
        return self.page.evaluate("host.log")


@pytest.fixture(scope="module")
def folder(server, tmp_path_factory):
    folder = tmp_path_factory.mktemp("plugin")
    assert run_cli(folder, "plugin", "figma", folder, "--url", server.http).returncode == 0
    return folder


@pytest.fixture
def start(page, server, client, folder):
    def start(file, token=server.token, folder=folder, mode="default"):
        [url] = json.loads((folder / "manifest.json").read_text())["networkAccess"][
            "allowedDomains"
        ]
        # Any page on loopback will do. Figma's own needs the user's leave to reach it.
        page.goto(f"{server.http}/healthz")
        page.add_script_tag(path=STAND_IN)
        sources = {
            "code": (folder / "code.js").read_text(),
            "html": (folder / "ui.html").read_text(),
        }
        options = {"mode": mode, "storage": {url: token}}
        page.evaluate("(given) => startPlugin(given)", {"file": file, "options": options} | sources)
        return Plugin(page, client)

    return start


def test_the_manifest_names_the_gateway_and_no_file_holds_the_token(server, folder, tmp_path):
    manifest = json.loads((folder / "manifest.json").read_text())
    assert manifest["networkAccess"]["allowedDomains"] == [
        server.http.replace("127.0.0.1", "localhost")
    ]
    assert manifest["documentAccess"] == "dynamic-page"
    assert not any(server.token in path.read_text() for path in folder.iterdir())
    for url in ("http://team.example", "https://192.0.2.1", "team.example"):
        assert run_cli(tmp_path, "plugin", "figma", tmp_path, "--url", url).returncode == 2


def test_a_designer_pastes_the_token_once_and_selects_a_frame(start, server, violations):
    plugin = start(document(loose_screen(), loose_screen("other")), token="")
    plugin.ui.get_by_label("Access token").fill(server.token)
    plugin.ui.get_by_role("button", name="Connect").click()
    expect(plugin.ui.get_by_text("Select a frame")).to_be_visible()
    eventually(lambda: list(plugin.page.evaluate("host.storage").values()) == [server.token])
    assert plugin.page.frames[1].evaluate("origin") == "null"

    plugin.select("screen", "other")
    expect(plugin.ui.get_by_text("2 frames are selected")).to_be_visible()
    plugin.open("screen")
    expect(plugin.ui.get_by_role("option", name="Title: Albums")).to_be_visible()
    expect(plugin.ui.get_by_role("button", name="Add ").first).to_be_visible()
    assert violations(plugin.page.frames[1]) == []


def test_an_unreachable_gateway_is_explained(start, tmp_path):
    run_cli(tmp_path, "plugin", "figma", tmp_path, "--port", free_port())
    plugin = start(document(), folder=tmp_path)
    expect(plugin.ui.get_by_role("alert")).to_contain_text("does not answer at http://localhost")
    expect(plugin.ui.get_by_text("barsmith serve")).to_be_visible()


@pytest.mark.parametrize("screen", [loose_screen(), flowing_screen()], ids=["loose", "auto layout"])
def test_an_icon_joins_the_bar_at_its_neighbours_size_colour_and_spacing(start, screen):
    plugin = start(document(screen))
    plugin.open("screen")
    plugin.add("share")
    plugin.after_one_undo_step()

    bar = plugin.bar("screen")
    assert typed(bar) == ["menu", "title=Albums", "search", "share", "more"]
    middles = [(e.box.left + e.box.right) / 2 for e in bar.elements[2:]]
    assert len({round(b - a) for a, b in pairwise(middles)}) == 1
    assert len({round(e.box.top + e.box.bottom) for e in bar.elements[2:]}) == 1
    share = plugin.new_layers("screen")["Share"]
    assert share["absoluteBoundingBox"]["width"] == pytest.approx(20)
    assert share["children"][0]["fills"][0]["boundVariables"] == BRAND
    expect(plugin.ui.get_by_role("option", name="Share")).to_be_visible()


def test_the_files_own_component_is_used_even_with_no_telling_name(start):
    component = icon("delete", 900, 0, 24, "COMPONENT", id="bin", name="Component 7")
    plugin = start(document(loose_screen(), component))
    with plugin.page.expect_response("**/ClassifyIcons"):
        plugin.open("screen")
    plugin.add("delete")
    plugin.after_one_undo_step()
    instance = plugin.new_layers("screen")["Component 7"]
    assert (instance["type"], instance["componentId"]) == ("INSTANCE", "bin")
    assert instance["children"][0]["fills"][0]["boundVariables"] == BRAND


def test_a_bar_that_is_an_instance_gets_the_icon_on_top(start):
    plugin = start(document(loose_screen(kind="INSTANCE")))
    plugin.open("screen")
    plugin.add("share")
    plugin.after_one_undo_step()
    assert typed(plugin.bar("screen"))[2:] == ["share", "search", "more"]
    assert "instance" in plugin.log["notices"][0]["text"]


def test_a_missing_font_gives_way_to_one_that_loads(start):
    plugin = start(document(loose_screen(font="Not Installed")))
    plugin.open("screen")
    plugin.add("button")
    plugin.after_one_undo_step()
    assert "button=Action" in typed(plugin.bar("screen"))


@pytest.mark.parametrize("variant", ["Small", "Centred", "Large"])
def test_a_skeleton_arrives_as_auto_layout_of_the_frames_width(start, variant):
    plugin = start(document(layer("FRAME", 0, 0, 412, 900, id="empty", name="Empty", fill=1)))
    plugin.select("empty")
    expect(plugin.ui.get_by_text("Empty has no bar yet")).to_be_visible()
    plugin.add("back", "title", "share", "cart")
    plugin.ui.get_by_label("Variant").select_option(variant)
    plugin.ui.get_by_role("button", name="Insert bar").click()
    plugin.after_one_undo_step()

    layers = plugin.new_layers("empty")
    assert layers["Top app bar"]["absoluteBoundingBox"]["width"] == 412
    assert (layers["Title"]["type"], layers["Cart"]["children"][0]["type"]) == ("TEXT", "VECTOR")
    assert plugin.page.evaluate("host.figma.currentPage.selection[0].layoutMode") == "VERTICAL"
    assert plugin.page.evaluate("host.figma.currentPage.children.length") == 1  # nothing left over
    assert sorted(typed(plugin.bar("empty"))) == ["arrow_backward", "cart", "share", "title=Title"]


def test_the_page_tab_shows_where_bars_disagree_and_selects_them(start, violations):
    odd = loose_screen("odd")
    members = odd["children"][0]["children"]
    members[2:] = [icon("more", 304, 20), icon("search", 348, 20)]
    plugin = start(document(loose_screen("a"), loose_screen("b"), odd))
    plugin.ui.get_by_role("tab", name="Page").click()
    expect(plugin.ui.get_by_text("3 bars in 3 frames")).to_be_visible()
    expect(plugin.ui.get_by_text("overflow at the end")).to_be_visible()
    assert violations(plugin.page.frames[1]) == []
    plugin.ui.get_by_role("button", name="More options first").click()
    eventually(lambda: plugin.page.evaluate("host.figma.currentPage.selection[0]?.id") == "odd")


def test_the_tags_tab_takes_the_selected_frames_picture(start, image_model):
    plugin = start(document(loose_screen()))
    plugin.open("screen")
    plugin.ui.get_by_role("tab", name="Tags").click()
    plugin.ui.get_by_role("button", name="Use frame").click()
    expect(plugin.ui.get_by_role("button", name="white color")).to_be_visible()


def test_dev_mode_shows_the_selected_bar_as_code(start):
    screen = loose_screen()
    screen["children"][0]["children"][1]["characters"] = "Zoë's 🎵"
    generate = "(language) => host.handlers.generate({ node: host.nodes.get('screen'), language })"
    page = start(document(screen), mode="codegen").page
    for language in ("compose", "xml", "flutter", "swiftui"):
        assert "s 🎵" in page.evaluate(generate, language)[0]["code"]
    page = start(document(screen), token="stale", mode="codegen").page
    assert "paste your token" in page.evaluate(generate, "compose")[0]["code"]


if EXPORTS.is_dir():

    @pytest.mark.parametrize(("name", "frame"), REAL_FRAMES)
    def test_an_icon_joins_a_real_designers_bar(start, name, frame):
        plugin = start(json.loads((EXPORTS / f"{name}.json").read_text()))
        plugin.open(frame)
        before = plugin.bar(frame)
        plugin.add("print")
        plugin.after_one_undo_step()
        after = plugin.bar(frame)
        assert sorted(typed(after)) == sorted([*typed(before), "print"])
        assert all(a.box.right <= b.box.left + 1 for a, b in pairwise(after.elements))
