import json

import pytest

from designs import typed

VIEW = """import SwiftUI

struct TripsView: View {
    @State private var planning = false

    var body: some View {
        NavigationStack {
            List { Text("Upcoming flights") }
                .navigationTitle("trips.title")
                .toolbar { items }
                .sheet(isPresented: $planning) {
                    Text("Plan a journey").navigationTitle("New trip").toolbar {
                        ToolbarItem(placement: .cancellationAction) { Button("Cancel") {} }
                        ToolbarItem(placement: .confirmationAction) { Button("Save") {} }
                    }
                }
        }
    }

    @ToolbarContentBuilder var items: some ToolbarContent {
        #if os(macOS)
        ToolbarItem { Button("Reload", systemImage: "arrow.clockwise") {} }
        #else
        ToolbarItem(placement: .bottomBar) { EditButton() }
        #endif
        ToolbarItemGroup(placement: .topBarTrailing) {
            Button { planning.toggle() } label: { Label("Add", systemImage: "plus.circle.fill") }
                .symbolEffect(.bounce)
            Menu { Button("Archive") {} } label: { Image(systemName: "ellipsis.circle") }
        }
    }
}

#Preview { TripsView().navigationTitle("Not a screen") }
"""
STRINGS = '/* A note */\n"trips.title" = "Zoë\'s trips";\n'
UNIT = {"localizations": {"en": {"stringUnit": {"value": "Zoë's trips"}}}}
CATALOG = json.dumps({"sourceLanguage": "en", "strings": {"trips.title": UNIT}})
SHARED = """import SwiftUI

extension View {
    func navigationBarCloseButton(_ label: String) -> some View {
        toolbar { ToolbarItem(placement: .topBarLeading) { Tool(symbol: "xmark", text: label) } }
    }
}

struct Tool: View {
    let symbol: String
    let text: String
    var body: some View { Button(action: {}) { Label(text, systemImage: symbol) } }
}
"""


def view(body):
    return f"import SwiftUI\nstruct Page: View {{ var body: some View {{ {body} }} }}\n"


@pytest.mark.parametrize("table", [STRINGS, CATALOG])
def test_a_view_and_its_sheet_each_have_a_bar(read, table):
    trips, sheet = read(VIEW, table)
    assert (typed(trips), trips.overflow) == (["title=Zoë's trips", "add", "more"], ("Archive",))
    assert (trips.name, trips.line, trips.elements[1].label) == ("TripsView", 9, "Add")
    assert typed(sheet) == ["button=Cancel", "title=New trip", "button=Save"]


def test_the_pages_words_leave_out_the_bar_and_what_it_opens(read):
    assert read(VIEW)[0].page_text == "upcoming flights list"


def test_an_apps_own_modifier_and_views_are_followed(read):
    [found] = read(view('Form {}.navigationTitle("Help").navigationBarCloseButton("Done")'), SHARED)
    assert (typed(found), found.elements[0].label) == (["close", "title=Help"], "Done")


@pytest.mark.parametrize(
    ("body", "opener", "first", "is_known"),
    [
        ('List {}.navigationTitle("T")', "", "title", False),
        ('NavigationStack { List {}.navigationTitle("T") }', "", "title", True),
        ('List {}.navigationTitle("T").navigationBarBackButtonHidden()', "", "title", True),
        ('List {}.navigationTitle("T")', "NavigationLink { Page() }", "arrow_backward", True),
    ],
)
def test_the_back_button_is_given_only_where_code_shows_it(read, body, opener, first, is_known):
    [found] = read(view(body), f"import SwiftUI\nvar link: some View {{ {opener} }}")
    assert (found.structure[0], found.navigation_known) == (first, is_known)


@pytest.mark.parametrize(
    ("snippet", "expected"),
    [
        ('.navigationTitle("Hi \\(name)").toolbar { EditButton() }', ["title", "button=Edit"]),
        ('.navigationTitle("T").font(.body).toolbar { EditButton() }', ["title=T", "button=Edit"]),
        ('.navigationTitle("T").searchable(text: $query)', ["title=T"]),
        (
            '.navigationTitle("T").navigationBarItems(trailing: ShareLink(item: url))',
            ["title=T", "share"],
        ),
        (
            '.toolbar { ToolbarItem(placement: .secondaryAction) { Button("Help") {} } }',
            ["more"],
        ),
    ],
)
def test_modifiers_are_read_also_as_a_snippet(read, snippet, expected):
    assert typed(read(snippet)[0]) == expected
