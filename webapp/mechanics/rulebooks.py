"""Reads a game's rules from the `rules.toml` beside its code."""

import tomllib
from importlib.resources import files

from webapp.engine import Rule, Rulebook


def _read(package: str) -> dict[str, Rule]:
    tables = tomllib.loads(files(package).joinpath("rules.toml").read_text(encoding="utf-8"))
    return {
        name: Rule(rule["id"], rule["title"], rule["source"] == "printed", rule["text"])
        for name, rule in tables.items()
    }


def rules_of(package: str | None) -> Rulebook:
    assert package is not None
    return Rulebook(**_read(package))


def usual_rules(**own: Rule) -> Rulebook:
    """The house defaults that the mechanics cite, with a game's own rules added or in their place."""
    return Rulebook(**_read(__package__) | own)
