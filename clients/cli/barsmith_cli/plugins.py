"""The commands that put Barsmith into Figma and editors."""

from __future__ import annotations

import json
import re
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import click

from barsmith_cli import options
from barsmith_cli.connection import connect

_CODE = Path(__file__).with_name("figma") / "code.js"
_LANGUAGES = {"compose": "Compose", "xml": "Menu XML", "flutter": "Flutter", "swiftui": "SwiftUI"}


@click.group()
def plugin() -> None:
    """Write a plugin for a design tool."""


@plugin.command()
@click.argument("folder", type=options.FOLDER)
@click.option("--url", help="A team gateway's address.  [default: http://localhost:PORT]")
@options.setting("--port", "The local gateway's HTTP port.", click.IntRange(1, 65535), 8710)
def figma(folder: Path, url: str | None, port: int) -> None:
    """Write the Figma plugin into FOLDER. It holds no token, so it can be shared."""
    from barsmith_services.web import PANEL

    origin = _origin(url or f"http://localhost:{port}")
    manifest_path = folder / "manifest.json"
    ours = manifest_path.exists() and b'"Barsmith"' in manifest_path.read_bytes()
    if not ours and any(
        (folder / name).exists() for name in ("manifest.json", "code.js", "ui.html")
    ):
        raise click.ClickException(f"{folder} holds another plugin: choose an empty folder")
    manifest = {
        "name": "Barsmith",
        "id": "barsmith",
        "api": "1.0.0",
        "main": "code.js",
        "ui": "ui.html",
        "editorType": ["figma", "dev"],
        "capabilities": ["codegen"],
        "codegenLanguages": [{"label": label, "value": key} for key, label in _LANGUAGES.items()],
        "documentAccess": "dynamic-page",
        "networkAccess": {
            "allowedDomains": [origin],
            "reasoning": "Sends the selected frame to your own Barsmith server.",
        },
    }
    folder.mkdir(parents=True, exist_ok=True)
    manifest_path.write_text(json.dumps(manifest, indent=2) + "\n")
    (folder / "code.js").write_bytes(
        f"const GATEWAY = {json.dumps(origin)};\n".encode() + _CODE.read_bytes()
    )
    (folder / "ui.html").write_bytes(PANEL.read_bytes())
    click.echo(f"In Figma: Plugins > Development > Import plugin from manifest > {manifest_path}")


def _origin(url: str) -> str:
    """Figma allows host names only, and a secure page may use plain HTTP only with localhost."""
    url = re.sub(r"(?<=//)(127\.0\.0\.1|\[::1\])", "localhost", url)
    parts = urlsplit(url)
    if parts.scheme not in {"http", "https"} or not re.fullmatch(r"[\w.-]+(:\d+)?", parts.netloc):
        raise click.UsageError("--url must be like https://barsmith.example.com")
    if re.fullmatch(r"[\d.]+", parts.hostname or ""):
        raise click.UsageError("Figma does not accept an IP address: give --url a host name")
    if parts.scheme == "http" and parts.hostname != "localhost":
        raise click.UsageError("Figma can reach another machine only over https")
    return f"{parts.scheme}://{parts.netloc}"


@click.command()
@click.option("--stdio", is_flag=True, hidden=True, expose_value=False)  # editors add it
@options.gateway
def lsp(**where: Any) -> None:
    """Run the language server, on standard input and output."""
    from barsmith_lsp.server import serve

    serve(lambda: connect(**where))


COMMANDS = (plugin, lsp)
