"""What holds for Compose, Flutter and SwiftUI alike."""

import contextlib

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from barsmith_models.bars.arrangement import fitted
from barsmith_models.bars.bar import Bar, Element, Style, Variant
from barsmith_models.bars.vocabulary import ICONS
from barsmith_models.errors import InvalidInputError
from barsmith_models.formats.writers.registry import write_bar
from designs import COMPOSE, MENU, figma, rico, typed, uiautomator

ACTIONS = [token for token in ICONS if token not in {"more", "expand_more"}]
texts = st.text("ab \"'\\$<&@?{}%._é🎵", max_size=12).map(lambda t: " ".join(f"x{t}x".split()))
buttons = st.builds(Element, st.just("button"), texts)


@st.composite
def bars(draw):
    leading = draw(st.lists(st.sampled_from(["arrow_backward", "menu", "close"]), max_size=1))
    content = Element(draw(st.sampled_from(["title", "field"])), draw(texts))
    actions = draw(st.lists(st.builds(Element, st.sampled_from(ACTIONS)) | buttons, max_size=4))
    overflow = tuple(draw(st.lists(texts, max_size=2)))
    style = Style(
        draw(st.sampled_from(list(Variant)[:4])), draw(st.booleans()), draw(st.booleans())
    )
    return fitted(Bar((*map(Element, leading), content, *actions), overflow, style))


def written(design, format):
    return write_bar(design, format)[0].content.decode()


SAMPLE = Bar(tuple(map(Element, ["menu", "title", "search", "button", "more"])), ("Help",))
CODE = {format: written(SAMPLE, format) for format in ("compose", "flutter", "swiftui")}
FILES = [*CODE.values(), COMPOSE, MENU, rico(), uiautomator(), figma()]


@pytest.mark.parametrize("format", ["flutter", "swiftui"])
@given(design=bars())
@example(design=Bar((Element("field", "Find @zoe"),)))
def test_what_is_written_reads_back(read, format, design):
    [found] = read(written(design, format))
    assert (typed(found), found.overflow) == (typed(design), design.overflow)


@pytest.mark.parametrize("format", ["flutter", "swiftui"])
def test_every_icon_reads_back(read, format):
    for token in ACTIONS:
        design = Bar((Element("title", "T"), Element(token)))
        assert read(written(design, format))[0].structure == design.structure


@pytest.mark.parametrize("format", CODE)
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_bom_crlf_or_utf16_reads_like_the_clean_file(read, format, encoding):
    assert read(CODE[format].replace("\n", "\r\n").encode(encoding)) == read(CODE[format]) != []


@pytest.mark.parametrize("format", CODE)
def test_unfinished_code_gives_the_bar_so_far(read, format):
    source = CODE[format][: CODE[format].rindex("Action") + len("Action")]
    assert read(source)[0].structure[:3] == ("menu", "title", "search")


@pytest.mark.parametrize("format", CODE)
@pytest.mark.parametrize(
    ("more", "cause"), [("(" * 300, "nesting"), (" " * 10**6, "bytes of")], ids=["deep", "long"]
)
def test_code_past_a_limit_is_refused(read, format, more, cause):
    with pytest.raises(InvalidInputError, match=cause):
        read(CODE[format] + more)


@pytest.mark.parametrize(
    "source",
    [
        "Widget a(BuildContext c) => AppBar(title: Text(x" + ".trim()" * 3000 + "));",
        "Widget a(BuildContext c) => AppBar(title: Text(x), actions: [b()]); b() => [b(), a(c)];",
        "var body: some View { x.navigationTitle(t).toolbar { f" + "()" * 3000 + " } }",
        "var body: some View { x" + ".padding()" * 3000 + ".navigationTitle(t) }",
        "struct A: View { var body: some View { b.navigationTitle(b) }\n var b: some View { b } }",
    ],
    ids=["dart chain", "dart cycle", "swift calls", "swift modifiers", "swift cycle"],
)
def test_long_chains_and_cycles_end(read, source):
    assert "title" in read(source)[0].structure


@pytest.mark.parametrize("clean", FILES, ids=range(len(FILES)))
@given(st.data())
def test_a_damaged_file_gives_bars_or_a_refusal(read, clean, data):
    start, source = (data.draw(st.integers(0, len(clean))) for _ in range(2))
    length = data.draw(st.sampled_from([0, 1, 7, 40, len(clean)]))
    typo = data.draw(
        st.text("(){}[]<>\"'$.,:=?!\\#\n a", max_size=3) | st.just(clean[source:][:30])
    )
    with contextlib.suppress(InvalidInputError):
        assert all(found.elements for found in read(clean[:start] + typo + clean[start + length :]))
