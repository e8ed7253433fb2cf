import click

from benchmarks import calls, commands, editor, library, references, sizing

PARTS = {
    "empty": references.against_empty_calls,
    "plain": references.against_the_plain_build,
    "busy": references.while_busy,
    "calls": calls.every_call,
    "commands": commands.every_command,
    "editor": editor.completion,
    "library": library.growth,
    "sizing": sizing.each_process,
}


@click.command()
@click.argument("parts", nargs=-1, type=click.Choice(list(PARTS)))
def main(parts: tuple[str, ...]) -> None:
    """Time real Barsmith processes on loopback, and print Markdown. With no PARTS, all run."""
    for part in parts or PARTS:
        click.echo(f"\n## {part}\n")
        for line in PARTS[part]():
            click.echo(line)


main()
