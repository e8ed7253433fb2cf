"""The command that reads real bars out of apps' repositories."""

from pathlib import Path

import click

from barsmith_cli import options


@click.command()
@click.argument("data", type=options.EXISTING_FOLDER)
@click.argument("checkouts", type=options.EXISTING_FOLDER, required=False)
@click.option(
    "--repositories",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="A CSV file of name, commit, licence and domain, in place of Barsmith's list.",
)
@click.option(
    "--out",
    type=click.Path(dir_okay=False, path_type=Path),
    default="mined.jsonl.gz",
    show_default=True,
)
@click.option("--force", is_flag=True, help="Replace the file if it is there.")
def mine(
    data: Path, checkouts: Path | None, repositories: Path | None, out: Path, force: bool
) -> None:
    """Read the bars of open-source apps, and count the corpus that they make with DATA.

    CHECKOUTS holds a clone of each listed repository as OWNER/NAME, bare or not. Without it, the
    bars that were mined before are counted.
    """
    from tqdm import tqdm

    from barsmith_cli.checkouts import bars_at, clone_of
    from barsmith_models.training import mined, mining
    from barsmith_models.training.corpus import given_bars, mined_file
    from barsmith_models.training.dataset import Dataset

    if repositories and not checkouts:
        raise click.UsageError("--repositories needs a CHECKOUTS folder")
    given = given_bars(Dataset(data))
    if not checkouts:
        click.echo("\n".join(mining.count_rows(given, mined.load_mined(mined_file(data)))))
        return
    if out.exists() and not force:
        raise click.ClickException(f"{out} exists: add --force to replace it")

    # The data folder's own apps keep the bars that it has for them.
    known = {real.app.lower() for real in given}
    listed = mined.load_repositories(repositories or mined.REPOSITORIES)
    clones = {r: clone_of(r.name, checkouts) for r in listed if r.name.lower() not in known}
    out.parent.mkdir(parents=True, exist_ok=True)
    bars = []
    for repository, clone in tqdm(clones.items(), unit=" apps", disable=None):
        problems: list[str] = []
        bars += mining.facts_of(repository, bars_at(clone, repository.commit, problems))
        for problem in problems:
            click.echo(f"{repository.name}: left out {problem}", err=True)
    copies = mining.copies([*given, *(bar.real for bar in bars)])
    for copy in sorted(copies.keys() & {repository.name for repository in clones}):
        click.echo(f"{copy}: left out as a copy of {copies[copy]}", err=True)
    bars = [bar for bar in bars if bar.real.app not in copies]
    mined.save_mined(bars, out)
    click.echo("\n".join(mining.count_rows(given, bars)))


COMMANDS = (mine,)
