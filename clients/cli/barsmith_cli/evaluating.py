"""The command that scores the models against the paper's."""

from pathlib import Path

import click

from barsmith_cli import options
from barsmith_cli.training import clusters_option, effort_option, needing_extra, seed_option


@click.command()
@click.argument("data", type=options.EXISTING_FOLDER)
@click.option("--out", type=options.FOLDER, default="barsmith-evaluation", show_default=True)
@click.option("--label", help="The column of screens.jsonl to compare clusters with (topic).")
@click.option(
    "--folds", type=click.IntRange(0), default=5, help="Of the cross-validation (5); 0 skips it."
)
@seed_option
@clusters_option
@effort_option
@options.models
@options.text_model
def evaluate(
    data: Path,
    out: Path,
    label: str | None,
    folds: int,
    seed: int,
    clusters: int,
    effort: float,
    models: Path | None,
    text_model: Path | None,
) -> None:
    """Score suggestions and clusters on a DATA folder, beside the paper's model.

    Prints Markdown tables, and writes them and their plots to --out.
    """
    if folds == 1:
        raise click.UsageError("--folds must be 0, or at least 2")
    with needing_extra():
        from barsmith_models.onnx_model import SHIPPED
        from barsmith_models.training.dataset import Dataset
        from barsmith_models.training.evaluation.study import Study, labels_of
        from barsmith_models.training.pipeline import Recipe

    labels = labels_of(Dataset(data), label or "topic")
    if label and not labels:
        raise click.UsageError(f"no line of screens/screens.jsonl has {label!r}")
    recipe = Recipe((), seed, clusters, effort, text_model=text_model)
    study = Study(Dataset(data), models or SHIPPED, recipe)
    out.mkdir(parents=True, exist_ok=True)
    with (out / "tables.md").open("w", encoding="utf-8") as file:
        for table in study.tables(labels, folds, out):
            click.echo(table)
            print(table, file=file, flush=True)
    click.echo(f"The tables and plots are in {out}", err=True)


COMMANDS = (evaluate,)
