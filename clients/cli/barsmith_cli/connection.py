"""Finds a gateway to ask, or runs one for the length of the command."""

import functools
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import click

from barsmith_cli import options

if TYPE_CHECKING:
    from google.protobuf.message import Message

    from barsmith import Client

_Reply = TypeVar("_Reply", bound="Message")


@dataclass(frozen=True)
class Connection:
    server: str | None
    data_dir: Path | None
    models: Path | None
    text_model: Path | None
    as_json: bool

    def ask(self, question: Callable[["Client"], _Reply]) -> _Reply:
        from grpc import StatusCode

        from barsmith import BarsmithError, Client, local

        folder = self.data_dir or local.default_data_dir()
        # A running server may hold other models than the ones named here.
        use_own = not self.models and local.read_setting(folder, local.ADDRESS_FILE)
        if self.server or use_own:
            try:
                with Client(self.server, data_dir=folder) as client:
                    return question(client)
            except BarsmithError as error:
                # A server that was killed leaves its address behind.
                if self.server or error.code != StatusCode.UNAVAILABLE:
                    raise

        from barsmith_services.running import private_gateway
        from barsmith_services.settings import Settings

        with private_gateway(Settings(folder, self.models, self.text_model)) as client:
            return question(client)

    def show(self, reply: _Reply, readable: Callable[[_Reply], str]) -> None:
        if self.as_json:
            from google.protobuf.json_format import MessageToJson

            click.echo(MessageToJson(reply, always_print_fields_with_no_presence=True))
            return
        click.echo(readable(reply))
        for omission in getattr(reply, "left_out", ()):
            click.echo(omission, err=True)


def connected(command: Callable[..., None]) -> Callable[..., None]:
    """Adds the options that make a `Connection`, which becomes the first argument."""

    @click.option("--json", "as_json", is_flag=True, help="Print the API's reply.")
    @options.setting("--server", "HOST:PORT of a gateway's gRPC port.")
    @options.data_dir
    @options.models
    @options.text_model
    @functools.wraps(command)
    def with_connection(**given: Any) -> None:
        own = {name: given.pop(name) for name in Connection.__dataclass_fields__}
        command(Connection(**own), **given)

    return with_connection
