"""Finds a gateway to ask, or runs one for the length of the command."""

import functools
import inspect
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import click

from barsmith_cli import options

if TYPE_CHECKING:
    from google.protobuf.message import Message

    from barsmith import Client

_Reply = TypeVar("_Reply", bound="Message")
_PATIENCE_SECONDS = 300


def connected(command: Callable[..., None]) -> Callable[..., None]:
    """Adds the options that find a gateway, and gives the command a client for it."""

    @options.gateway
    @functools.wraps(command)
    def with_client(**given: Any) -> None:
        where = {name: given.pop(name) for name in inspect.signature(connect).parameters}
        with connect(**where) as client:
            command(client, **given)

    return with_client


@contextmanager
def connect(
    server: str | None,
    data_dir: Path | None,
    models: Path | None,
    text_model: Path | None,
    image_model: Path | None = None,
    database_url: str | None = None,
    tls_ca: Path | None = None,
) -> Iterator["Client"]:
    from barsmith import Client, local

    folder = data_dir or local.default_data_dir()
    with ExitStack() as stack:
        # A running server may hold other models, or another library, than the ones named here.
        if server or (
            not (models or database_url) and local.read_setting(folder, local.ADDRESS_FILE)
        ):
            client = stack.enter_context(
                Client(server, data_dir=folder, timeout=_PATIENCE_SECONDS, tls_ca=tls_ca)
            )
            # A server that was killed leaves its address behind.
            if server or client.is_serving():
                yield client
                return

        from barsmith_services.running import private_gateway
        from barsmith_services.settings import Settings

        settings = Settings(folder, models, text_model, image_model, database_url)
        yield stack.enter_context(private_gateway(settings))


def show(reply: _Reply, readable: Callable[[_Reply], str], as_json: bool) -> None:
    click.echo(json_of(reply) if as_json else readable(reply))
    for omission in () if as_json else getattr(reply, "left_out", ()):
        click.echo(omission, err=True)


def json_of(message: "Message", indent: int | None = 2) -> str:
    from google.protobuf.json_format import MessageToJson

    return MessageToJson(message, indent=indent, always_print_fields_with_no_presence=bool(indent))
