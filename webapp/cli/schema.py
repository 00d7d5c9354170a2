"""`hexplain schema`."""

import json

import click

from webapp.cli.files import BadInput
from webapp.engine.model.errors import Refusal
from webapp.formats.schema import scenario_schema


@click.command()
@click.argument("ruleset", required=False)
def schema(ruleset: str | None) -> None:
    """Print the JSON Schema of scenario files, or only of RULESET's."""
    try:
        click.echo(json.dumps(scenario_schema(ruleset and ruleset.lower()), indent=2))
    except Refusal as refusal:
        raise BadInput(str(refusal)) from None
