"""View hierarchies and Figma exports."""

import json

import pytest

from designs import figma, figma_frame, layer, rico, text_layer, typed, uiautomator, view

TRIP = ["close", "title=Zoë's trip", "favorite", "more"]


def test_rico_gives_the_toolbars_leaves_from_left_to_right(read):
    [found] = read(rico())
    assert typed(found) == ["menu", "title=Zoë's inbox", "search"]
    assert [e.label for e in found.elements] == ["Open navigation drawer", None, ""]
    assert found.elements[0].box == pytest.approx((0, 84, 196, 280))
    assert (found.name, found.page_text) == ("InboxActivity", "No mail yet")


def test_a_title_may_hold_joined_emoji(read):
    title = "Art 👨\u200d🎨"
    assert read(rico().replace("Zoë's inbox", title))[0].title == title


def test_a_semantic_annotation_names_its_icons(read):
    icon = view("Icon", [0, 84, 196, 280], iconClass="arrow_backward", componentLabel="Icon")
    title = view("TextView", [252, 130, 600, 230], text="Trips", componentLabel="Text")
    toolbar = view("Custom", [0, 84, 1440, 280], icon, title, componentLabel="Toolbar")
    [found] = read(json.dumps(view("DecorView", [0, 0, 1440, 2560], toolbar)))
    assert typed(found) == ["arrow_backward", "title=Trips"]


def test_a_bar_with_no_toolbar_class_is_found_under_the_status_bar(read):
    assert typed(read(uiautomator())[0]) == ["arrow_backward", "title=Zoë's shoes", "share"]


def test_an_open_drawer_or_a_dialog_hides_the_bar(read):
    assert read(rico(view("android.widget.ListView", [-980, 0, 0, 2560])))
    assert read(rico(view("android.widget.ListView", [0, 0, 980, 2560]))) == []
    assert read(uiautomator(window="[60,80][1020,1500]")) == []


def test_a_toolbar_that_another_is_drawn_over_is_dropped(read):
    def toolbar(text):
        title = view("TextView", [252, 130, 600, 230], text=text)
        return view("androidx.appcompat.widget.Toolbar", [0, 84, 1440, 280], title)

    above = view("FrameLayout", [0, 0, 1440, 2560], toolbar("Above"))
    root = view("DecorView", [0, 0, 1440, 2560], toolbar("Covered"), above)
    assert read(json.dumps(root))[0].title == "Above"


def test_figma_icons_are_named_by_shape_component_and_loose_dots(read):
    [found] = read(figma())
    assert typed(found) == TRIP
    assert (found.name, found.page_text) == ("Trip", "Lisbon in May")
    assert (found.style.background, found.elements[2].color) == ("#ffffff", "#cccccc")


def test_a_nodes_reply_and_a_bare_node_read_like_the_whole_file(read):
    whole = json.loads(figma())
    nodes = {"nodes": {"1:2": whole | {"document": figma_frame()}, "9:9": None}}
    assert typed(read(json.dumps(nodes))[0]) == TRIP
    assert read(json.dumps(figma_frame()))[0].title == "Zoë's trip"


def test_a_scrim_hides_a_figma_bar_and_a_hidden_layer_does_not(read):
    assert read(figma(figma_frame(layer("RECTANGLE", 0, 0, 390, 844, fill=0, opacity=0.4)))) == []
    assert read(figma(figma_frame(layer("RECTANGLE", 0, 0, 390, 844, fill=0, visible=False))))


def test_an_illustration_under_a_figma_bar_does_not_get_in_its_way(read):
    frame = figma_frame()
    frame["children"][:0] = [layer("VECTOR", 100 + n % 180, 130, 3, 3, fill=0) for n in range(3000)]
    assert typed(read(figma(frame))[0]) == TRIP


def test_a_figma_search_field(read):
    field = layer("FRAME", 16, 8, 358, 48, text_layer("Search trips", 40, 22, 16), fill=0.9)
    [found] = read(figma(layer("FRAME", 0, 0, 390, 844, field, fill=1)))
    assert (typed(found), found.style.variant) == (["field=Search trips"], "search")
