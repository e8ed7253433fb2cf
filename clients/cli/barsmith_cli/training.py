"""The command that rebuilds the models."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import click

from barsmith_cli import options
from barsmith_cli.connection import connect

_PARTS = ("icons", "locator", "sequences", "patterns")

seed_option = click.option(
    "--seed", type=click.IntRange(0, 2**32 - 1), default=0, show_default=True
)
clusters_option = click.option(
    "--clusters", type=click.IntRange(2), default=10, help="How many patterns (10)."
)
effort_option = click.option(
    "--effort",
    type=click.FloatRange(0, min_open=True),
    default=1.0,
    help="The share of the usual training steps (1).",
)


@contextmanager
def needing_extra() -> Iterator[None]:
    try:
        yield
    except ModuleNotFoundError as error:
        raise click.ClickException(
            f"training needs {error.name}: in a clone, run pip install '.[train]'"
        ) from None


@click.command()
@click.argument("data", type=options.EXISTING_FOLDER, required=False)
@click.option("--library", is_flag=True, help="Adapt the sequence model to your library.")
@click.option("--out", type=options.FOLDER, default="barsmith-models", show_default=True)
@click.option("--only", type=click.Choice(_PARTS), multiple=True, help="Rebuild just this part.")
@seed_option
@clusters_option
@effort_option
@click.option("--validate", is_flag=True, help="Hold out `valid` too, and report on it.")
@options.setting("--icon-sets", "The `json` folder of @iconify/json.", options.EXISTING_FOLDER)
@options.text_model
@options.server
@options.data_dir
def train(
    data: Path | None,
    library: bool,
    out: Path,
    only: tuple[str, ...],
    seed: int,
    clusters: int,
    effort: float,
    validate: bool,
    icon_sets: Path | None,
    text_model: Path | None,
    server: str | None,
    data_dir: Path | None,
) -> None:
    """Rebuild the models from a DATA folder, and score them on apps held out.

    With --library and no DATA, only the sequence model is rebuilt, from the bars that ship.
    """
    if not data and (not library or {*only} - {"sequences"}):
        raise click.UsageError("give a DATA folder, or --library to adapt the sequence model")
    with needing_extra():
        from barsmith_models.training import pipeline
        from barsmith_models.training.dataset import Dataset
    from barsmith_services.messages import read_bar

    own = []
    if library:
        with connect(server, data_dir, None, text_model) as client:
            own = [read_bar(bar) for design in client.designs() for bar in design.bars]
        if not own:
            raise click.ClickException("the library is empty: add designs with `barsmith import`")
    held_out = "valid" if validate and data else "test"
    recipe = pipeline.Recipe(only or _PARTS, seed, clusters, effort, icon_sets, text_model, own)
    for figure in pipeline.train(Dataset(data, held_out) if data else None, out, recipe):
        click.echo(f"[{held_out}] {figure}")
    click.echo(f"Serve them with: barsmith serve --models {out}")


COMMANDS = (train,)
