"""The `hexplain` command."""

import io
import sys

import click

from webapp.cli.check import check
from webapp.cli.convert import convert
from webapp.cli.render import render
from webapp.cli.run import run
from webapp.cli.schema import schema
from webapp.cli.serve import serve


@click.group(
    commands=[check, convert, render, run, schema, serve],
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(package_name="hexplain")
@click.pass_context
def main(context: click.Context) -> None:
    """Plays a tabletop game's enemy turn step by step, and shows why. With no command, serves the lobby."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # Not every console can show an arrow.
    if context.invoked_subcommand is None:
        serve.main([], "hexplain")
