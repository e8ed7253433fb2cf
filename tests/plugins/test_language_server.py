"""`barsmith lsp`, through a real LSP client."""

import asyncio
import re
import subprocess
import threading
import zipfile
from pathlib import Path

import pytest
from lsprotocol import types
from lxml import etree
from pygls.lsp.client import LanguageClient
from pygls.protocol import default_converter

from barsmith_models.formats.readers.kotlin import parse_whole
from designs import STRINGS, typed
from processes import BARSMITH, environment, eventually, running

SCREEN = """package example.mail.ui

import androidx.compose.material3.TopAppBar

// Zoë's 🎵\u2028screen
@Composable
fun ComposeEmailScreen(onBack: () -> Unit) {
    TopAppBar(
        title = { Text("Write an email") },
        navigationIcon = { IconButton(onBack) { Icon(Icons.Filled.Close, "🎵 Close") } },
        actions = {
            ACTIONS
        },
    )
}
"""
MENU = """<menu xmlns:android="http://schemas.android.com/apk/res/android">
    ITEMS
</menu>
"""


def button(name, label=None, handler="{}"):
    label = label or f'"{name}"'
    return f"IconButton(onClick = {handler}) {{ Icon(Icons.Filled.{name}, {label}) }}"


def screen(*actions):
    return SCREEN.replace("ACTIONS", "\n            ".join(actions))


def applied(source, edits):
    lines = source.split("\n")

    def offset(position):
        head = lines[position.line].encode("utf-16-le")[: 2 * position.character]
        return sum(len(line) + 1 for line in lines[: position.line]) + len(head.decode("utf-16-le"))

    for edit in sorted(edits, key=lambda edit: -offset(edit.range.start)):
        source = (
            source[: offset(edit.range.start)] + edit.new_text + source[offset(edit.range.end) :]
        )
    return source


class Editor:
    def __init__(self, data_dir, capabilities=None):
        self._loop = asyncio.new_event_loop()
        threading.Thread(target=self._loop.run_forever, daemon=True).start()
        # lsprotocol would take a code action that has a command for a bare command.
        converter = default_converter()
        converter.register_structure_hook_func(
            lambda kind: kind == types.Command | types.CodeAction,
            lambda value, _: converter.structure(value, types.CodeAction),
        )
        self.client = LanguageClient("tests", "1", converter_factory=lambda: converter)
        self.diagnostics = {}

        @self.client.feature(types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS)
        def note(params):
            self.diagnostics[params.uri] = params.diagnostics

        self._run(
            lambda: self.client.start_io(
                *BARSMITH, "lsp", env=environment(BARSMITH_DATA_DIR=data_dir)
            )
        )
        self.ask("initialize", types.InitializeParams(capabilities or types.ClientCapabilities()))

    def _run(self, start):
        async def in_loop():
            outcome = start()
            return await outcome if outcome else None

        return asyncio.run_coroutine_threadsafe(in_loop(), self._loop).result(60)

    def ask(self, method, params):
        return self._run(lambda: getattr(self.client, f"{method}_async")(params))

    def tell(self, method, params):
        self._run(lambda: getattr(self.client, method)(params))

    def open(self, path, marked):
        """`|` marks the cursor."""
        before, _, after = marked.partition("|")
        self.source, self.document = before + after, types.TextDocumentIdentifier(path.as_uri())
        column = len(before.rpartition("\n")[2].encode("utf-16-le")) // 2
        self.cursor = types.Position(before.count("\n"), column)
        self.diagnostics.pop(path.as_uri(), None)
        item = types.TextDocumentItem(path.as_uri(), "", 1, self.source)
        self.tell("text_document_did_open", types.DidOpenTextDocumentParams(item))
        eventually(lambda: path.as_uri() in self.diagnostics)
        return self.diagnostics[path.as_uri()]

    def completions(self, path, marked):
        self.open(path, marked)
        items = self.ask(
            "text_document_completion", types.CompletionParams(self.document, self.cursor)
        )
        return {item.label: item for item in items}

    def accept(self, item):
        self.execute(item.command)
        return applied(self.source, [item.text_edit, *item.additional_text_edits])

    def fixed(self, diagnostic, choice=0):
        context = types.CodeActionContext([diagnostic])
        params = types.CodeActionParams(self.document, diagnostic.range, context)
        action = self.ask("text_document_code_action", params)[choice]
        self.execute(action.command)
        return applied(self.source, action.edit.changes[self.document.uri])

    def execute(self, command):
        if command:
            self.ask(
                "workspace_execute_command",
                types.ExecuteCommandParams(command.command, command.arguments),
            )

    def close(self):
        self.ask("shutdown", None)
        self.tell("exit", None)
        self._run(self.client.stop)
        self._loop.call_soon_threadsafe(self._loop.stop)


@pytest.fixture(scope="module")
def editor(tmp_path_factory, encoder):
    editor = Editor(tmp_path_factory.mktemp("data"))
    yield editor
    editor.close()


@pytest.fixture
def res(tmp_path):
    (tmp_path / "settings.gradle").touch()
    res = tmp_path / "app/src/main/res"
    for folder in ("values", "drawable", "menu"):
        (res / folder).mkdir(parents=True)
    (tmp_path / "app/build.gradle.kts").write_text('android { namespace = "example.mail" }')
    (res / "values/strings.xml").write_text(STRINGS)
    (res / "drawable/ic_baseline_attach_file_24.xml").touch()
    (res / "drawable/bg_send.xml").touch()
    return res


@pytest.fixture
def kotlin(res):
    return res.parent / "java/Screen.kt"


def strings(res):
    return {
        node.get("name"): node.text
        for node in etree.parse(res / "values/strings.xml").iter("string")
    }


def test_a_completion_brings_its_imports_drawable_and_string(editor, kotlin, res, read):
    offers = editor.completions(kotlin, screen("Ico|"))
    assert {"Send", "Attach"} <= set(list(offers)[:3])
    code = editor.accept(offers["Send"])

    assert parse_whole(code)
    assert typed(read(code)[0]) == ["close", "title=Write an email", "send"]
    for name in (
        "example.mail.R",
        "androidx.compose.ui.res.painterResource",
        "androidx.compose.material3.IconButton",
    ):
        assert code.count(f"\nimport {name}\n") == 1
    assert "R.drawable.ic_send)" in code
    assert etree.parse(res / "drawable/ic_send.xml").getroot().tag == "vector"
    assert strings(res)["action_send"] == "Send"


def test_completions_follow_the_habits_of_the_projects_other_screens(editor, kotlin):
    kotlin.parent.mkdir()
    for number in range(4):
        kotlin.with_name(f"Other{number}.kt").write_text(screen(button("Flight")))
    eventually(lambda: "Flight" in list(editor.completions(kotlin, screen("Ico|")))[:3])


def test_an_editor_with_snippets_gets_the_cursor_in_the_handler(tmp_path):
    item = types.ClientCompletionItemOptions(snippet_support=True)
    text = types.TextDocumentClientCapabilities(
        completion=types.CompletionClientCapabilities(completion_item=item)
    )
    editor = Editor(tmp_path, types.ClientCapabilities(text_document=text))
    snippet = editor.completions(tmp_path / "A.kt", screen("|"))["Send"].text_edit.new_text
    editor.close()
    assert snippet.startswith("IconButton(onClick = { $0 }) {\n    Icon(")


def test_it_goes_on_when_the_local_server_stops(tmp_path, encoder):
    with running(tmp_path, "serve"):
        editor = Editor(tmp_path)
        assert editor.completions(tmp_path / "A.kt", screen("|"))
    assert eventually(lambda: editor.completions(tmp_path / "A.kt", screen("|")))
    editor.close()


def test_crlf_is_kept(editor, tmp_path):
    item = editor.completions(tmp_path / "A.kt", screen("|").replace("\n", "\r\n"))["Send"]
    assert "\n" not in editor.accept(item).replace("\r\n", "")


def test_the_projects_own_icon_is_reused(editor, kotlin, res):
    code = editor.accept(editor.completions(kotlin, screen("|"))["Attach"])
    assert "R.drawable.ic_baseline_attach_file_24" in code
    assert len(list((res / "drawable").iterdir())) == 2


def test_another_modules_r_is_not_used_for_new_resources(editor, kotlin):
    marked = screen("|").replace("import androidx", "import example.core.R\nimport androidx")
    assert "(example.mail.R.drawable.ic_send)" in editor.accept(
        editor.completions(kotlin, marked)["Send"]
    )


def test_an_editor_that_runs_no_command_gets_the_resources_on_saving(editor, kotlin, res):
    item = editor.completions(kotlin, screen("|"))["Send"]
    editor.open(kotlin, applied(editor.source, [item.text_edit]))
    editor.tell("text_document_did_save", types.DidSaveTextDocumentParams(editor.document))
    eventually(lambda: "action_send" in (res / "values/strings.xml").read_text())
    assert len(list((res / "drawable").iterdir())) == 3  # and none of the other offers'


def test_outside_a_project_it_uses_materials_icons(editor, tmp_path):
    item = editor.completions(tmp_path / "Screen.kt", screen("|"))["Send"]
    assert "import androidx.compose.material.icons.automirrored.filled.Send" in editor.accept(item)
    assert item.command is None


def test_what_the_bar_has_is_not_offered_again_also_in_unfinished_code(editor, kotlin):
    unfinished = screen(button("Send"), "if (ready) {", "|").partition("|")[0] + "|"
    offers = editor.completions(kotlin, unfinished)
    assert offers and "Send" not in offers


@pytest.mark.parametrize(
    "marked",
    [
        screen("// later |"),
        screen('Text("a |")'),
        screen("IconButton(onClick = { | }) {}"),
        screen("IconButton(onClick = {}) { | }"),
        screen("Icons.|"),
        screen("").replace("    TopAppBar(", "    |\n    TopAppBar("),
        "fun f() { Snackbar(actions = { | }) }",
        "fun MyTopBar() { | }",
    ],
)
def test_it_stays_quiet_elsewhere(editor, kotlin, marked):
    assert editor.completions(kotlin, marked) == {}


def test_an_empty_top_bar_slot_is_offered_whole_bars(editor, kotlin, read, res):
    marked = (
        "@Composable\nfun EditNoteScreen() {\n    Scaffold(topBar = {\n        |\n    }) {}\n}\n"
    )
    offers = list(editor.completions(kotlin, marked).values())
    code = editor.accept(offers[0])
    assert len(offers) > 2 and parse_whole(code)
    assert read(code, (res / "values/strings.xml").read_text())[0].title == "Edit note"


def test_a_menu_gets_an_item_with_its_namespace_and_resources(editor, res, read):
    offers = editor.completions(res / "menu/compose_email.xml", MENU.replace("ITEMS", "<it|"))
    xml = editor.accept(offers["Send"])
    assert typed(read(xml)[0]) == ["title", "send"]
    assert (res / "drawable/ic_send.xml").exists()
    assert editor.completions(res / "menu/a.xml", MENU.replace("ITEMS", "<item |/>")) == {}
    assert editor.completions(res / "values/a.xml", MENU.replace("ITEMS", "|")) == {}


@pytest.mark.parametrize(
    ("actions", "rule", "mended"),
    [
        ([button("Share", "null")], "missing-label", ["share"]),
        ([button("Share"), button("Share")], "duplicate-action", ["share"]),
        ([button("Settings"), button("Search")], "unusual-order", ["search", "settings"]),
        (
            [
                button("Search"),
                button("Share"),
                button("Edit", handler="onBack"),
                button("Print", handler="{ go() }"),
            ],
            "too-many-actions",
            ["search", "share", "more"],
        ),
    ],
)
def test_a_quick_fix_mends_the_code_and_keeps_its_handlers(
    editor, kotlin, read, actions, rule, mended
):
    [diagnostic] = editor.open(kotlin, screen(*actions))
    assert diagnostic.code == rule
    assert "IconButton(onClick" in editor.source.split("\n")[diagnostic.range.start.line]
    silenced, code = editor.fixed(diagnostic, -1), editor.fixed(diagnostic)

    assert parse_whole(code)
    assert typed(read(code)[0])[2:] == mended
    assert code.count("go()") == editor.source.count("go()")
    assert list(editor.open(kotlin, code)) == list(editor.open(kotlin, silenced)) == []


def test_two_findings_of_one_bar_can_both_be_ignored(editor, kotlin):
    first, _ = editor.open(kotlin, screen(button("Share", "null"), button("Share")))
    [second] = editor.open(kotlin, editor.fixed(first, -1))
    assert not editor.open(kotlin, editor.fixed(second, -1))


@pytest.mark.parametrize(
    "header", ["", '@file:Suppress("all")\n', "package a\n", "package a\n\nimport b.C\n"]
)
def test_imports_follow_whatever_heads_the_file(editor, tmp_path, header):
    marked = header + "@Composable" + screen("|").partition("@Composable")[2]
    code = editor.accept(editor.completions(tmp_path / "A.kt", marked)["Send"])
    assert code.startswith(header) and parse_whole(code)
    assert "import androidx.compose.material3.Icon" in code.partition("@Composable")[0].split("\n")


def test_a_menus_findings_are_fixed_too(editor, res):
    item = '<item android:icon="@drawable/ic_{0}" android:title="{0}"\n showAsAction="always" />'
    items = "\n".join(map(item.format, ["search", "share", "edit", "print"]))
    [diagnostic] = editor.open(res / "menu/a.xml", MENU.replace("ITEMS", items))
    xml = editor.fixed(diagnostic)
    assert xml.count('"never"') == 2
    assert not editor.open(res / "menu/a.xml", xml)


def test_hover_previews_the_bar_and_its_text_stays_text(editor, kotlin):
    marked = screen("").replace("    TopAppBar(", "    Top|AppBar(").replace("Write an", "[a](b)")
    editor.open(kotlin, marked)
    shown = editor.ask("text_document_hover", types.HoverParams(editor.document, editor.cursor))
    assert re.fullmatch(
        r"🎵 Close · \\\[a\\\]\\\(b\\\) email\n\n!\[Preview\]\(data:\S+\)", shown.contents.value
    )
    assert (
        editor.ask("text_document_hover", types.HoverParams(editor.document, types.Position(0, 3)))
        is None
    )


def test_the_vs_code_extension_packs(tmp_path):
    package = tmp_path / "barsmith.vsix"
    subprocess.run(
        ["make", "-s", "vsix", f"VSIX={package}"], cwd=Path(__file__).parents[2], check=True
    )
    assert "extension/extension.js" in zipfile.ZipFile(package).namelist()
