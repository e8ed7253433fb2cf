"""The commands that run servers."""

import logging
import os
from pathlib import Path

import click

from barsmith_cli import options

_PORT = click.IntRange(0, 65535)
_SERVICE_PORTS = {"icon": 8721, "sequence": 8722, "pattern": 8723}

_host = options.setting("--host", "The address to listen on.", default="127.0.0.1")
_redis_url = options.setting("--redis-url", "Share cached embeddings through this Redis.")


@click.command()
@_host
@options.setting("--port", "For Connect JSON over HTTP; 0 picks a free one.", _PORT, 8710)
@options.setting("--grpc-port", "For gRPC; 0 picks a free one.", _PORT, 8711)
@options.data_dir
@_redis_url
@options.models
@options.text_model
@options.setting("--icon-service", "HOST:PORT of an icon service that runs apart.")
@options.setting("--sequence-service", "HOST:PORT of a sequence service that runs apart.")
@options.setting("--pattern-service", "HOST:PORT of a pattern service that runs apart.")
def serve(
    host: str,
    port: int,
    grpc_port: int,
    data_dir: Path | None,
    redis_url: str | None,
    models: Path | None,
    text_model: Path | None,
    icon_service: str | None,
    sequence_service: str | None,
    pattern_service: str | None,
) -> None:
    """Run the gateway, with every service that has no address of its own."""
    from barsmith import local
    from barsmith_services.running import run_gateway
    from barsmith_services.settings import Settings

    folder = data_dir or local.default_data_dir()
    addresses = {"icon": icon_service, "sequence": sequence_service, "pattern": pattern_service}
    token_at = "BARSMITH_TOKEN" if os.environ.get("BARSMITH_TOKEN") else folder / local.TOKEN_FILE
    logging.getLogger("barsmith_services").setLevel(logging.INFO)
    run_gateway(
        Settings(folder, models, text_model, redis_url=redis_url, addresses=addresses),
        host,
        port,
        grpc_port,
        lambda where: click.echo(f"Barsmith is ready.\n{where}\nToken  in {token_at}"),
    )


@click.command()
@click.argument("name", type=click.Choice(list(_SERVICE_PORTS)))
@_host
@options.setting("--grpc-port", "By default 8721, 8722 or 8723, in the order above.", _PORT)
@options.data_dir
@_redis_url
@options.models
@options.text_model
def service(
    name: str,
    host: str,
    grpc_port: int | None,
    data_dir: Path | None,
    redis_url: str | None,
    models: Path | None,
    text_model: Path | None,
) -> None:
    """Run one service alone, for a gateway to call."""
    from barsmith import local
    from barsmith_services.running import run_service
    from barsmith_services.settings import Settings

    logging.getLogger("barsmith_services").setLevel(logging.INFO)
    run_service(
        name,
        Settings(data_dir or local.default_data_dir(), models, text_model, redis_url=redis_url),
        host,
        _SERVICE_PORTS[name] if grpc_port is None else grpc_port,
        lambda where: click.echo(f"The {name} service is ready.\n{where}"),
    )


@click.command()
@click.argument("address", default="127.0.0.1:8711")
def health(address: str) -> None:
    """Exit with 0 if the gateway or service at this gRPC address is serving."""
    from barsmith import Client

    with Client(address) as client:
        if not client.is_serving():
            raise click.ClickException(f"nothing is serving at {address}")
    click.echo("SERVING")


COMMANDS = (serve, service, health)
