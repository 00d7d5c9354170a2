"""The `hexplain` command."""

import io
import sys

import click

from webapp.cli import check, convert, render, run, schema, serve


@click.group(
    commands=[check.check, convert.convert, render.render, run.run, schema.schema, serve.serve],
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
        serve.serve.main([], "hexplain")
