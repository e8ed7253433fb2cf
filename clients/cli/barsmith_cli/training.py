"""The command that rebuilds the models."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import click

from barsmith_cli import display, options
from barsmith_cli.connection import connect

_PARTS = ("icons", "locator", "sequences", "patterns", "tags")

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
@click.option("--library", is_flag=True, help="Adapt suggestions and tags to your library.")
@click.option("--out", type=options.FOLDER, default="barsmith-models", show_default=True)
@click.option("--only", type=click.Choice(_PARTS), multiple=True, help="Rebuild just this part.")
@seed_option
@clusters_option
@effort_option
@click.option("--validate", is_flag=True, help="Hold out `valid` too, and report on it.")
@options.setting("--icon-sets", "The `json` folder of @iconify/json.", options.EXISTING_FOLDER)
@options.text_model
@options.image_model
@options.server
@options.tls_ca
@options.data_dir
@options.database_url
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
    image_model: Path | None,
    server: str | None,
    tls_ca: Path | None,
    data_dir: Path | None,
    database_url: str | None,
) -> None:
    """Rebuild the models from a DATA folder, and score them on apps held out.

    With --library and no DATA, only sequences and tags are rebuilt, from what ships.
    """
    if not data and (not library or {*only} - {"sequences", "tags"}):
        raise click.UsageError("give a DATA folder, or --library to adapt sequences and tags")
    with needing_extra():
        from barsmith_models.training import pipeline
        from barsmith_models.training.dataset import Dataset
    from barsmith_services.messages import read_bar
    from barsmith_services.tag_messages import observed

    designs = []
    if library:
        with connect(server, data_dir, None, text_model, None, database_url, tls_ca) as client:
            designs = [(list(map(read_bar, d.bars)), observed(d)) for d in client.designs()]
        if not designs:
            raise click.ClickException("the library is empty: add designs with `barsmith import`")
    own, tagged = [bar for bars, _ in designs for bar in bars], [seen for _, seen in designs]
    recipe = pipeline.Recipe(
        only or _PARTS, seed, clusters, effort, icon_sets, text_model, image_model, own, tagged
    )
    dataset = Dataset(data, "valid" if validate else "test") if data else None
    for line in pipeline.train(dataset, out, recipe):
        click.echo(display.printable(line))
    click.echo(f"Serve them with: barsmith serve --models {out}")


COMMANDS = (train,)
