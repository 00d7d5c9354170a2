"""`hexplain schema`."""

import json

import click

from webapp.cli.files import named_ruleset
from webapp.formats.schema import game_schema, ruleset_schema, scenario_schema


@click.command()
@click.argument("ruleset", required=False)
@click.option("--game", "of_games", is_flag=True, help="Print the schema of game files instead.")
def schema(ruleset: str | None, of_games: bool) -> None:
    """Print the JSON Schema of scenario files, or only of RULESET's, which may be a game file."""
    if of_games and ruleset:
        raise click.UsageError("--game takes no RULESET, as all game files have one schema.")
    if ruleset:
        described = ruleset_schema(*named_ruleset(ruleset))
    else:
        described = game_schema() if of_games else scenario_schema()
    click.echo(json.dumps(described, indent=2))
