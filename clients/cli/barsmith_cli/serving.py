"""The commands that run servers."""

from __future__ import annotations

import dataclasses
import json
import logging
import os
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Any
from urllib.parse import quote

import click

from barsmith_cli import options

if TYPE_CHECKING:
    from barsmith_services.settings import Serving, Settings

_PORT = click.IntRange(0, 65535)
_SERVICE_PORTS = {"icon": 8721, "sequence": 8722, "pattern": 8723, "tag": 8724}

_host = options.setting("--host", "The address to listen on.", default="127.0.0.1")
_service_addresses = options.together(
    *(
        options.setting(
            f"--{name}-service", f"[https://]HOST:PORT, if the {name} service runs apart."
        )
        for name in _SERVICE_PORTS
    )
)
_any_server = options.together(
    options.servicers,
    options.setting("--redis-url", "Share cached embeddings through this Redis."),
    options.setting("--tls-cert", "Serve TLS with this PEM certificate.", options.EXISTING_FILE),
    options.setting("--tls-key", "The certificate's PEM key.", options.EXISTING_FILE),
    options.setting("--metrics-port", "Serve Prometheus metrics on this port.", _PORT),
    options.setting("--otlp-endpoint", "Send traces to this OpenTelemetry collector's HTTP URL."),
    options.setting(
        "--log-format", "How to write the log.", click.Choice(["text", "json"]), "text"
    ),
    click.option(
        "--log-calls",
        is_flag=True,
        help="Log each call's method, status and time.",
        envvar="BARSMITH_LOG_CALLS",
        show_envvar=True,
    ),
)


@click.command()
@_host
@options.setting("--port", "For Connect JSON over HTTP; 0 picks a free one.", _PORT, 8710)
@options.setting("--grpc-port", "For gRPC; 0 picks a free one.", _PORT, 8711)
@options.setting(
    "--rate-limit", "Calls a second from one address; 0 for any.", click.IntRange(0), 5000
)
@_any_server
@_service_addresses
@options.tls_ca
def serve(port: int, rate_limit: int, log_format: str, **given: Any) -> None:
    """Run the gateway, with every service that has no address of its own."""
    from barsmith import local
    from barsmith_services.access import load_token
    from barsmith_services.running import run_gateway

    addresses = {name: given.pop(f"{name}_service") for name in _SERVICE_PORTS}
    settings, serving = _prepare(log_format, addresses=addresses, **given)

    def announce(where: dict[str, str]) -> None:
        link = where["HTTP"]
        # Anything but a terminal is probably a log, which the token must stay out of.
        if sys.stdout.isatty() and log_format == "text" and local.is_loopback(f"{serving.host}:"):
            link += f"/#token={quote(load_token(settings.data_dir), safe='')}"
        token_file = settings.data_dir / local.TOKEN_FILE
        token_at = "BARSMITH_TOKEN" if os.environ.get("BARSMITH_TOKEN") else token_file
        _announce("Barsmith", {"Panel": link, **where, "Token": f"in {token_at}"}, log_format)

    run_gateway(settings, serving, port, rate_limit, announce)


@click.command()
@click.argument("name", type=click.Choice(list(_SERVICE_PORTS)))
@_host
@options.setting("--grpc-port", "By default 8721 to 8724, in the order above.", _PORT)
@_any_server
def service(name: str, grpc_port: int | None, log_format: str, **given: Any) -> None:
    """Run one service alone, for a gateway to call."""
    from barsmith_services.running import run_service

    port = _SERVICE_PORTS[name] if grpc_port is None else grpc_port
    settings, serving = _prepare(log_format, grpc_port=port, **given)
    run_service(
        name, settings, serving, lambda where: _announce(f"The {name} service", where, log_format)
    )


@click.command()
@click.argument("address", default="127.0.0.1:8711")
@options.tls_ca
def health(address: str, tls_ca: Path | None) -> None:
    """Exit with 0 if the gateway or service at this gRPC [https://]HOST:PORT is serving."""
    from barsmith import Client

    with Client(address, tls_ca=tls_ca) as client:
        client.check_health()
    click.echo("SERVING")


def _prepare(log_format: str, data_dir: Path | None, **given: Any) -> tuple[Settings, Serving]:
    from barsmith import local
    from barsmith_services.settings import Serving, Settings

    logging.getLogger("barsmith_services").setLevel(logging.INFO)
    if log_format == "json":
        from barsmith_services.monitoring.logs import write_json

        write_json()
    serving = Serving(
        **{field.name: given.pop(field.name) for field in dataclasses.fields(Serving)}
    )
    return Settings(data_dir or local.default_data_dir(), **given), serving


def _announce(who: str, where: dict[str, str], log_format: str) -> None:
    message = f"{who} is ready."
    if log_format == "json":
        click.echo(json.dumps({"message": message} | {k.lower(): v for k, v in where.items()}))
    else:
        click.echo("\n".join([message, *(f"{name:<6} {place}" for name, place in where.items())]))


COMMANDS = (serve, service, health)
