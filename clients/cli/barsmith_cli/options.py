"""Options that several commands share. Each setting is also a BARSMITH_* variable."""

from collections.abc import Callable
from functools import reduce
from pathlib import Path
from typing import Any, TypeVar

import click

_Command = TypeVar("_Command", bound=Callable[..., Any])

FOLDER = click.Path(file_okay=False, path_type=Path)
EXISTING_FOLDER = click.Path(exists=True, file_okay=False, path_type=Path)
EXISTING_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
COUNT = click.IntRange(1, 1000)


def setting(
    flag: str, help: str, type: click.ParamType[Any] = click.STRING, default: object = None
) -> Callable[[_Command], _Command]:
    variable = "BARSMITH_" + flag.removeprefix("--").replace("-", "_").upper()
    return click.option(
        flag,
        help=help,
        type=type,
        default=default,
        envvar=variable,
        show_envvar=True,
        show_default=True,
    )


def together(*options: Callable[[Any], Any]) -> Callable[[_Command], _Command]:
    return lambda command: reduce(lambda done, option: option(done), reversed(options), command)


as_json = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
page_text = click.option("--page-text", is_flag=True, help="Also read screenshots' pages (slower).")
data_dir = setting("--data-dir", "For the token and library; by default, your app data.", FOLDER)
models = setting("--models", "A folder that `barsmith train` wrote.", EXISTING_FOLDER)
text_model = setting("--text-model", "A local copy of the text model.", EXISTING_FOLDER)
image_model = setting("--image-model", "A local copy of the image model.", EXISTING_FOLDER)
database_url = setting("--database-url", "Keep the library in this postgresql:// database.")
server = setting("--server", "[https://]HOST:PORT of a gateway's gRPC port.")
tls_ca = setting("--tls-ca", "Trust the servers that this PEM certificate signed.", EXISTING_FILE)

servicers = together(data_dir, models, text_model, image_model, database_url)
gateway = together(server, tls_ca, servicers)
"""What `connection.connect` takes."""
