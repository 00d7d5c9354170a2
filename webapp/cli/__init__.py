"""The `hexplain` command."""

import gc
import io
import sys

import click

# Importing makes many objects and no garbage, so collecting meanwhile only slows every command's start.
gc.disable()
from webapp.cli import check, convert, render, run, schema, serve  # noqa: E402

gc.freeze()
gc.enable()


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
