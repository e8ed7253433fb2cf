import io
import re
import zipfile
from importlib.metadata import distribution
from pathlib import Path

import pytest
import tree_sitter_dart
import tree_sitter_kotlin
import tree_sitter_swift
from hypothesis import given
from hypothesis import strategies as st
from lxml import etree
from PIL import Image
from tree_sitter import Language, Parser

from barsmith_models.bars.bar import Bar, Element, Style, Variant
from barsmith_models.bars.vocabulary import ICONS, VOCABULARY, words
from barsmith_models.formats.writers.glyphs import outlines
from barsmith_models.formats.writers.registry import write_bar
from designs import bar, typed

GRAMMARS = {
    "compose": tree_sitter_kotlin,
    "flutter": tree_sitter_dart,
    "swiftui": tree_sitter_swift,
}
HOSTILE = "@\"a\" 'b' $c ${d} \\(e) \\n <f> & %s */ 🎵"
ACTIONS = [token for token in ICONS if token not in {"more", "expand_more"}]

texts = st.just(HOSTILE) | st.text("ab \"'\\$<&@?{}%é🎵\n\x00", min_size=1, max_size=12).map(
    "x{}x".format
)
styles = st.builds(
    Style,
    variant=st.sampled_from(Variant),
    dark=st.booleans(),
    right_to_left=st.booleans(),
    width=st.integers(200, 900),
    background=st.sampled_from(["", "#3f51b5"]),
)
any_bars = st.builds(
    Bar,
    st.lists(
        st.builds(Element, st.sampled_from([*list(VOCABULARY)[:12], "more", "expand_more"]), texts),
        min_size=1,
        max_size=12,
    ).map(tuple),
    st.lists(texts, max_size=2).map(tuple),
    styles,
)


def source(design, format):
    return write_bar(design, format)[0].content


def nodes(node):
    yield node
    for child in node.children:
        yield from nodes(child)


@pytest.mark.parametrize("format", GRAMMARS)
@given(any_bars)
def test_code_parses_and_no_text_becomes_a_template(format, design):
    tree = Parser(Language(GRAMMARS[format].language())).parse(source(design, format))
    assert not tree.root_node.has_error
    assert not [n for n in nodes(tree.root_node) if re.search("interpolat|substitution", n.type)]


@given(any_bars)
def test_drawings_and_resources_are_well_formed_xml(design):
    for output in write_bar(design, "svg") + write_bar(design, "xml"):
        tags = {etree.QName(node).localname for node in etree.fromstring(output.content).iter()}
        assert tags <= {"svg", "title", "rect", "g", "text", "path", "menu", "item", "vector"}


@pytest.mark.parametrize("format", ["compose", "xml"])
@given(
    st.sampled_from([[], ["arrow_backward"], ["menu"]]),
    texts,
    st.lists(st.sampled_from(ACTIONS), max_size=2, unique=True),
    st.sampled_from([[], ["more"], ["button=Save"]]),
)
def test_what_is_written_reads_back_the_same(read, format, navigation, title, actions, last):
    names = [*navigation, f"title={' '.join(title.replace(chr(0), ' ').split())}", *actions, *last]
    assert [typed(found) for found in read(source(bar(*names), format))] == [names]


@pytest.mark.parametrize("format", ["compose", "xml"])
def test_every_icon_reads_back_as_itself_with_a_label(read, format):
    for token in ICONS:
        icon = read(source(bar("title", token), format))[0].elements[-1]
        assert (icon.token, icon.label) == (token, VOCABULARY[token].label)


@pytest.mark.parametrize("variant", Variant)
def test_compose_keeps_the_variant_and_colours(read, variant):
    design = bar("menu", "title=Inbox", variant=variant, background="#102030", foreground="#ffeedd")
    style = read(source(design, "compose"))[0].style
    assert (style.variant, style.background, style.foreground) == (variant, "#102030", "#ffeedd")


@pytest.mark.parametrize("format", ["compose", "xml"])
def test_extra_actions_move_to_the_overflow(read, format):
    [found] = read(
        source(bar("title=T", "more", "search", "share", "delete", "button=Undo"), format)
    )
    assert typed(found) == ["title=T", "search", "share", "more"]
    assert found.overflow == ("Delete", "Undo")


def test_compose_imports_each_name_that_it_uses_and_no_other():
    design = bar(
        "menu",
        "logo",
        "field",
        "star",
        "edit",
        "share",
        "delete",
        dark=True,
        right_to_left=True,
        background="#000000",
    )
    head, _, code = source(design, "compose").decode().partition("\n\n")
    imported = {line.rpartition(".")[2] for line in head.splitlines()}
    code = re.sub(r'".*?"|//.*', "", code)
    used = set(re.findall(r"(?<![\w.])[A-Z]\w+", code)) | set(re.findall(r"Filled\.(\w+)", code))
    functions = {"remember", "mutableStateOf", "getValue", "setValue", "darkColorScheme"}
    assert imported == used - {"OptIn", "PageTopBar"} | functions


def test_a_menu_comes_with_the_drawables_that_it_names():
    menu, *drawables = write_bar(bar("arrow_backward", "title", "share", "other"), "xml")
    named = set(re.findall(r"@drawable/(\w+)", menu.content.decode()))
    assert {f"res/drawable/{name}.xml" for name in named} == {file.name for file in drawables}


def test_icon_names_are_in_the_published_lists():
    pack = distribution("justmyresource-material-icons")
    archive = zipfile.ZipFile(pack.locate_file("justmyresource_material_icons/icons.zip"))
    material = {Path(name).stem.replace("-", "_") for name in archive.namelist()}
    symbols = Path(__file__).parents[2] / "node_modules/sf-symbols-typescript/dist/index.d.ts"
    apple = set(re.findall(r"'([\w.]+)'", symbols.read_text()))
    for icon in map(VOCABULARY.get, ICONS):
        assert "_".join(words(icon.compose.rpartition(".")[2])) in material
        assert icon.flutter.removeprefix("Icons.") in material
        assert icon.sf_symbol in apple
        assert outlines(icon)


def test_an_svg_keeps_hostile_text_as_text():
    svg = etree.fromstring(source(bar(f"title={HOSTILE}", width=900), "svg"))
    assert svg.findtext("{*}text") == HOSTILE


@pytest.mark.parametrize(("variant", "height"), [("small", 64), ("medium", 112), ("large", 120)])
def test_a_png_has_materials_height(variant, height):
    image = Image.open(io.BytesIO(source(bar("title", variant=Variant(variant)), "png")))
    assert image.size == (1080, 3 * height)


def test_right_to_left_mirrors_the_order_and_only_directional_icons():
    svg = etree.fromstring(
        source(bar("arrow_backward", "title", "search", right_to_left=True), "svg")
    )
    back, search = (group.get("transform") for group in svg.findall("{*}g"))
    assert (back, search) == ("translate(320 20) matrix(-1 0 0 1 24 0)", "translate(16 20)")
