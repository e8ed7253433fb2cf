"""The command that reads real bars out of apps' repositories."""

import click

COMMANDS: tuple[click.Command, ...] = ()
