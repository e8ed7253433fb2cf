import atexit
import gc
import logging
import os
import sys

import click

from barsmith_cli import (
    asking,
    designing,
    evaluating,
    library,
    mining,
    plugins,
    serving,
    tags,
    training,
)


@click.group(context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100})
@click.version_option(package_name="barsmith")
def barsmith() -> None:
    """Complete, generate and search mobile top app bars, learned from real ones."""


for module in (asking, designing, evaluating, library, mining, plugins, serving, tags, training):
    for command in module.COMMANDS:
        barsmith.add_command(command)


def main() -> None:
    # gRPC's own log would repeat, in its terms, errors that are reported here.
    os.environ.setdefault("GRPC_VERBOSITY", "NONE")
    # Calls run side by side already, and BLAS threads only spin between these small products.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Starting makes many objects and no garbage, so scanning them, then or at the exit, is waste.
    gc.set_threshold(20_000)
    atexit.register(gc.freeze)
    logging.basicConfig(format="%(levelname)s %(name)s: %(message)s")
    try:
        barsmith.main(prog_name="barsmith", standalone_mode=False)
    except click.exceptions.NoArgsIsHelpError as error:
        error.show()
        sys.exit(error.exit_code)
    except click.ClickException as error:
        _fail(error.format_message(), error.exit_code)
    except BrokenPipeError:
        os._exit(0)  # the reader, such as `head`, has what it wanted
    except click.Abort:
        sys.exit(130)
    except Exception as error:
        from barsmith import BarsmithError
        from barsmith_models.errors import InvalidInputError

        if not isinstance(error, BarsmithError | InvalidInputError | OSError | UnicodeError):
            raise
        # For `review`, 1 means findings.
        _fail(str(error), 2 if sys.argv[1:2] == ["review"] else 1)


def _fail(message: str, status: int) -> None:
    click.echo(f"barsmith: {' '.join(message.split())}", err=True)
    sys.exit(status)
