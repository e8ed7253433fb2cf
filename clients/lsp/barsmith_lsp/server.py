"""The protocol: documents in, completions, diagnostics, fixes and previews out."""

import asyncio
import base64
import logging
import re
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager
from dataclasses import asdict
from pathlib import Path
from typing import Any

import grpc
from cachetools import TTLCache
from lsprotocol import types
from pygls.lsp.server import LanguageServer
from pygls.uris import to_fs_path

from barsmith import BarsmithError, Client, Context
from barsmith.files import Project
from barsmith.v1.pattern_pb2 import Finding
from barsmith_lsp import advice
from barsmith_lsp.compose_file import ComposeFile
from barsmith_lsp.language import Language
from barsmith_lsp.menu_file import MenuFile
from barsmith_lsp.project import Module, strings_edit
from barsmith_lsp.project_bars import ProjectBars
from barsmith_lsp.text import Change, Edit, Needs, Text
from barsmith_models.bars.arrangement import spoken
from barsmith_models.bars.bar import Bar, Element
from barsmith_models.errors import InvalidInputError
from barsmith_models.formats.writers.menu_xml import drawable
from barsmith_models.formats.writers.output import icon_of
from barsmith_models.formats.writers.registry import write_bar
from barsmith_services.messages import bar_message

ADD_RESOURCES = "barsmith.addResources"
_TYPING_PAUSE_SECONDS = 0.3

Connect = Callable[[], AbstractContextManager[Client]]

_log = logging.getLogger(__name__)


class Server(LanguageServer):
    def __init__(self, connect: Connect, connections: ExitStack) -> None:
        super().__init__("barsmith", "1", text_document_sync_kind=types.TextDocumentSyncKind.Full)
        self._connect, self._connections = connect, connections
        self.gateway = connections.enter_context(connect())
        # Files change outside the editor too, so what is known of a project does not last.
        self._projects: TTLCache[Path | None, Project] = TTLCache(8, ttl=300)
        self._bars: TTLCache[Project, ProjectBars] = TTLCache(8, ttl=300)
        self._modules: TTLCache[Path, Module] = TTLCache(32, ttl=20)
        self.reviews: dict[str, asyncio.TimerHandle] = {}
        self.offered: dict[str, Needs] = {}

    @contextmanager
    def quietly(self) -> Iterator[None]:
        """A file past the limits, or a gateway that is down, is no reason to interrupt typing."""
        try:
            yield
        except (BarsmithError, InvalidInputError, OSError, UnicodeError) as error:
            _log.warning("%s", error)
            # An editor stays open for longer than the local server runs.
            if isinstance(error, BarsmithError) and error.code == grpc.StatusCode.UNAVAILABLE:
                self._connections.close()
                self.gateway = self._connections.enter_context(self._connect())

    def module(self, path: Path) -> Module:
        folder = Module.resources_of(path)
        if not (module := self._modules.get(folder)):
            fresh = Project.around(path)
            module = self._modules[folder] = Module(
                folder, self._projects.setdefault(fresh.root, fresh)
            )
        return module

    def other_bars(self, path: Path) -> Context:
        project = self.module(path).project
        if not (known := self._bars.get(project)):
            known = self._bars[project] = ProjectBars(project, self.gateway)
        return known.around(path)

    def forget_resources(self) -> None:
        self._modules.clear()

    def text(self, uri: str) -> Text:
        return Text(self.workspace.get_text_document(uri).source, self.workspace.position_codec)

    def open(self, uri: str) -> tuple[Language, Text] | None:
        path = _path(uri)
        is_menu = path.suffix == ".xml" and path.parent.name.partition("-")[0] == "menu"
        if path.suffix != ".kt" and not is_menu:
            return None
        text = self.text(uri)
        return (MenuFile if is_menu else ComposeFile)(text, path, self.module(path)), text

    def findings(
        self, language: Language, text: Text
    ) -> Iterator[tuple[Bar, Finding, types.Diagnostic]]:
        for bar in language.bars():
            for finding in self.gateway.review(bar_message(bar)).findings:
                span = text.span_of_line(bar.elements[finding.position].line or bar.line)
                diagnostic = types.Diagnostic(
                    text.range(*span),
                    f"{finding.reason} {finding.fix}",
                    types.DiagnosticSeverity.Warning,
                    code=finding.rule,
                    source="barsmith",
                )
                yield bar, finding, diagnostic

    def publish(self, uri: str) -> None:
        diagnostics = []
        with self.quietly():
            if uri in self.workspace.text_documents and (opened := self.open(uri)):
                self.other_bars(_path(uri))  # so that they are read before the first completion
                diagnostics = [diagnostic for *_, diagnostic in self.findings(*opened)]
        self.text_document_publish_diagnostics(types.PublishDiagnosticsParams(uri, diagnostics))

    def command_for(self, uri: str, change: Change) -> types.Command | None:
        """Edits to other files cannot be part of a completion, so they follow as a command."""
        if not (change.needs.drawables or change.needs.strings):
            return None
        pending = self.offered.setdefault(uri, Needs())
        pending.drawables.update(change.needs.drawables)
        pending.strings.update(change.needs.strings)
        return types.Command(
            "Add the resources", ADD_RESOURCES, arguments=[uri, asdict(change.needs)]
        )

    def add_resources(self, uri: str, needs: Needs) -> None:
        folder = self.module(_path(uri)).resources
        for name, token in needs.drawables.items():
            path = folder / "drawable" / f"{name}.xml"
            if re.fullmatch(r"\w+", name) and not path.exists():
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_bytes(drawable(icon_of(Element(token))).content)

        path = folder / "values/strings.xml"
        open_uri = next((u for u in self.workspace.text_documents if _path(u) == path), None)
        if open_uri:  # the editor's copy is the true one
            text = self.text(open_uri)
            if edit := strings_edit(text.source, needs.strings):
                changes = types.WorkspaceEdit({open_uri: [_text_edit(text, edit)]})
                self.workspace_apply_edit(types.ApplyWorkspaceEditParams(changes))
        else:
            source = path.read_bytes().decode() if path.exists() else ""
            if edit := strings_edit(source, needs.strings):
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_bytes((source[: edit.start] + edit.text + source[edit.end :]).encode())
        self.forget_resources()


def serve(connect: Connect) -> None:
    connections = ExitStack()
    server = Server(connect, connections)
    server.feature(types.INITIALIZED)(_warm_up)
    server.feature(types.TEXT_DOCUMENT_DID_OPEN)(_opened_or_closed)
    server.feature(types.TEXT_DOCUMENT_DID_CLOSE)(_opened_or_closed)
    server.feature(types.TEXT_DOCUMENT_DID_CHANGE)(_changed)
    server.feature(types.TEXT_DOCUMENT_DID_SAVE)(_saved)
    server.feature(types.TEXT_DOCUMENT_COMPLETION, types.CompletionOptions(["<"]))(_complete)
    quick_fixes = types.CodeActionOptions([types.CodeActionKind.QuickFix])
    server.feature(types.TEXT_DOCUMENT_CODE_ACTION, quick_fixes)(_fix)
    server.feature(types.TEXT_DOCUMENT_HOVER)(_preview)
    server.command(ADD_RESOURCES)(_add_resources)
    with connections:
        server.start_io()


def _warm_up(ls: Server, _: types.InitializedParams) -> None:
    with ls.quietly():
        ls.gateway.complete("title")


def _opened_or_closed(ls: Server, params: types.DidOpenTextDocumentParams) -> None:
    ls.publish(params.text_document.uri)


def _changed(ls: Server, params: types.DidChangeTextDocumentParams) -> None:
    uri = params.text_document.uri
    if waiting := ls.reviews.get(uri):
        waiting.cancel()
    ls.reviews[uri] = asyncio.get_running_loop().call_later(_TYPING_PAUSE_SECONDS, ls.publish, uri)


def _saved(ls: Server, params: types.DidSaveTextDocumentParams) -> None:
    """Some editors never run a completion's command; the file shows what was taken."""
    uri = params.text_document.uri
    if not (offered := ls.offered.pop(uri, None)):
        return
    source = ls.text(uri).source

    def used(kind: str, names: dict[str, str]) -> dict[str, str]:
        return {
            name: value
            for name, value in names.items()
            if re.search(rf"\b{kind}[./]{name}\b", source)
        }

    ls.add_resources(
        uri, Needs(used("drawable", offered.drawables), used("string", offered.strings))
    )


def _complete(ls: Server, params: types.CompletionParams) -> list[types.CompletionItem]:
    uri, items = params.text_document.uri, []
    with ls.quietly():
        opened = ls.open(uri)
        if not opened or not (spot := opened[0].spot(opened[1].offset(params.position))):
            return []
        language, text = opened
        takes_snippets = ls.client_capabilities.text_document and (
            (completion := ls.client_capabilities.text_document.completion)
            and completion.completion_item
            and completion.completion_item.snippet_support
        )
        context = ls.other_bars(_path(uri))
        for rank, offer in enumerate(advice.offers(ls.gateway, language, spot, context)):
            main, *others = (_text_edit(text, edit) for edit in offer.change.edits)
            if takes_snippets:
                main.new_text = _snippet(
                    main.new_text, text.newline + text.indentation(spot.typed[0])
                )
            item = types.CompletionItem(
                offer.change.title,
                kind=types.CompletionItemKind.Snippet,
                detail=offer.detail,
                sort_text=f"{rank:02}",
                filter_text=offer.keywords,
                insert_text_format=types.InsertTextFormat(2 if takes_snippets else 1),
                text_edit=main,
                additional_text_edits=others,
                command=ls.command_for(uri, offer.change),
            )
            items.append(item)
    return items


def _fix(ls: Server, params: types.CodeActionParams) -> list[types.CodeAction]:
    uri, actions = params.text_document.uri, []
    with ls.quietly():
        if not (opened := ls.open(uri)):
            return []
        language, text = opened
        for bar, finding, diagnostic in ls.findings(language, text):
            if not params.range.start.line <= diagnostic.range.start.line <= params.range.end.line:
                continue
            for change in advice.fixes(language, text, bar, finding):
                edits = [_text_edit(text, edit) for edit in change.edits]
                action = types.CodeAction(
                    change.title,
                    types.CodeActionKind.QuickFix,
                    diagnostics=[diagnostic],
                    edit=types.WorkspaceEdit({uri: edits}),
                    command=ls.command_for(uri, change),
                )
                actions.append(action)
    return actions


def _preview(ls: Server, params: types.HoverParams) -> types.Hover | None:
    with ls.quietly():
        opened = ls.open(params.text_document.uri)
        if not opened:
            return None
        language, text = opened
        line = params.position.line + 1
        if not re.search(
            "Bar|Scaffold|[tT]oolbar|<menu", text.source[slice(*text.span_of_line(line))]
        ):
            return None
        for bar in language.bars():
            if bar.line == line or isinstance(language, MenuFile):
                picture = base64.b64encode(write_bar(bar, "svg")[0].content).decode()
                # In words too, for editors that show no pictures.
                said = re.sub(r"[!-/:-@\[-`{-~]", r"\\\g<0>", " · ".join(map(spoken, bar.elements)))
                markdown = f"{said}\n\n![Preview](data:image/svg+xml;base64,{picture})"
                return types.Hover(types.MarkupContent(types.MarkupKind.Markdown, markdown))
    return None


def _add_resources(ls: Server, uri: str, needs: dict[str, Any]) -> None:
    ls.add_resources(uri, Needs(**needs))


def _snippet(code: str, line_start: str) -> str:
    """Puts the cursor in the first empty handler. Editors indent a snippet's lines themselves."""
    escaped = re.sub(r"[\\$]", r"\\\g<0>", code.replace(line_start, "\n"))
    return escaped.replace("onClick = {}", "onClick = { $0 }", 1)


def _text_edit(text: Text, edit: Edit) -> types.TextEdit:
    return types.TextEdit(text.range(edit.start, edit.end), edit.text)


def _path(uri: str) -> Path:
    return Path(to_fs_path(uri) or "")
