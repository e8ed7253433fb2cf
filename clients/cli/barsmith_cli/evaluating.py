"""The command that scores the models against the paper's."""

import click

COMMANDS: tuple[click.Command, ...] = ()
