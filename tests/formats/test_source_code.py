import pytest
from hypothesis import given
from hypothesis import strategies as st

from designs import COMPOSE, MENU, STRINGS, typed

INBOX = ["arrow_backward", "title=Zoë's inbox", "search"]
WRAPPER = """
@Composable
fun AppTopBar(
    title: String,
    onBack: (() -> Unit)? = null,
    actions: @Composable RowScope.() -> Unit = {},
) {
    CenterAlignedTopAppBar(
        title = { Column { Text(title); Text("A subtitle") } },
        navigationIcon = { if (onBack != null) Tool(Icons.Filled.Close, "Close", onBack) },
        actions = actions,
    )
}

@Composable
fun Tool(icon: ImageVector, label: String, onClick: () -> Unit) {
    IconButton(onClick) { Icon(imageVector = icon, contentDescription = label) }
}
"""
USES = """
@Composable
fun NoteScreen() {
    AppTopBar("Note", onBack = { leave() }) {
        if (selectionMode) Tool(Icons.Filled.Delete, "Delete") {}
        else Tool(AppIcons.Share, "Share") {}
        TextButton(onClick = { save() }) { Text("Save") }
    }
}

@Composable
fun HomeScreen() = AppTopBar(title = "Hello, $name")

@Preview
@Composable
fun Sample() { AppTopBar("Not a screen") }
"""


def test_compose_gives_elements_labels_lines_and_the_page(read):
    [found] = read(COMPOSE, STRINGS)
    assert typed(found) == INBOX
    assert [(e.label, e.line) for e in found.elements] == [("Back", 9), (None, 7), ("", 13)]
    assert (found.name, found.line, found.page_text) == ("InboxScreen", 6, "mail")


@pytest.mark.parametrize("files", [(USES, WRAPPER), (USES + WRAPPER,)], ids=["apart", "together"])
def test_an_apps_wrapper_is_read_with_each_callers_arguments(read, files):
    note, home = read(*files)
    assert typed(note) == ["close", "title=Note", "share", "button=Save"]
    assert (note.style.variant, typed(home)) == ("centered", ["title"])


def test_a_screen_that_previews_something_is_not_a_preview(read):
    assert read(COMPOSE.replace("InboxScreen", "PreviewScreen"))


def test_a_wrapper_whose_code_is_not_at_hand_is_read_from_its_parameters(read):
    assert typed(read(USES)[0]) == ["arrow_backward", "title=Note", "share", "button=Save"]


@pytest.mark.parametrize(
    ("cut_after", "expected"),
    [
        ("contentDescription = null)", INBOX),
        ("actions = {", INBOX[:2]),
        ('ArrowBack, "Ba', INBOX[:2]),
        ("R.string.inbox", INBOX[1:2]),
    ],
)
def test_unfinished_code_gives_the_bar_so_far(read, cut_after, expected):
    source = COMPOSE[: COMPOSE.index(cut_after) + len(cut_after)]
    assert typed(read(source, STRINGS)[0]) == expected


@given(
    st.integers(0, len(USES + WRAPPER)), st.integers(0, 40), st.text('(){}"$.,=\n a', max_size=4)
)
def test_no_edit_breaks_the_compose_reader(read, place, length, typo):
    source = USES + WRAPPER
    edited = "package example.notes\n" + source[:place] + typo + source[place + length :]
    assert all(found.elements for found in read(edited))


def test_calls_that_fan_out_or_recur_end(read):
    chain = "".join(f"fun P{i}() {{ P{i + 1}(); P{i + 1}(); P0() }}\n" for i in range(60))
    [found] = read(chain + 'fun S() { TopAppBar(title = { Text("T") }, actions = { P0() }) }')
    assert found.title == "T"


def test_long_chains_and_defaults_that_name_themselves_end(read):
    wrapper = "fun MyTopBar(x: String = getString(x), a: Boolean = if (a) true else false) {"
    call = "TopAppBar(title = { Text(x) }, actions = { if (a) Text(x" + ".trim()" * 3000 + ") })"
    assert read(f"{wrapper} {call} }}\nfun Screen() {{ MyTopBar() }}")[0].structure[0] == "title"


def test_a_menu_resolves_strings_and_fills_the_overflow(read):
    [found] = read(MENU, STRINGS)
    assert typed(found) == ["title", "search", "more"]
    assert (found.elements[1].label, found.elements[1].line) == ("Search", 6)
    assert (found.overflow, found.navigation_known) == (("Help",), False)


def test_a_menu_shows_what_a_phone_has_room_for_in_its_order(read):
    items = "".join(
        f'<item a:title="{name}" a:icon="@drawable/ic_{name}" a:showAsAction="ifRoom|withText"'
        f' a:orderInCategory="{order}"/>'
        for name, order in [("delete", 9), ("share", 2), ("edit", 3), ("search", 1)]
    )
    [found] = read(f'<menu xmlns:a="urn:a"><group>{items}</group></menu>')
    assert (found.structure[1:], found.overflow) == (
        ("search", "share", "more"),
        ("edit", "delete"),
    )
