"""Reads the TOML files beside a game's code. Each function takes that code's `__package__`."""

import tomllib
from collections.abc import Callable, Mapping
from dataclasses import replace
from importlib.resources import files
from typing import Any

from webapp.engine import Editing, Json, Rule, Rulebook, Section, Wording, art


def read_toml(package: str | None, name: str) -> Json:
    assert package is not None
    return tomllib.loads(files(package).joinpath(name).read_text(encoding="utf-8"))


def _rules(package: str | None) -> dict[str, Rule]:
    return {
        name: Rule(rule["id"], rule["title"], rule["source"] == "printed", rule["text"])
        for name, rule in read_toml(package, "rules.toml").items()
    }


def rules_of(package: str | None) -> Rulebook:
    return Rulebook(**_rules(package))


def usual_rules(**own: Rule) -> Rulebook:
    """The house defaults that the mechanics cite, with a game's own rules added or in their place."""
    return Rulebook(**_rules(__package__) | own)


def glyphs_of(package: str | None) -> Mapping[str, art.Glyph]:
    return read_toml(package, "glyphs.toml")


def editing_from(
    package: str | None,
    choices: Callable[[Any], Mapping[str, Mapping[Any, str]]] = lambda _position: {},
    built_in: Mapping[str, Mapping[str, Json]] = {},
    sort_of: Callable[[Json], str | None] = lambda entry: entry.get("side"),
    **more: Any,
) -> Editing[Any]:
    """Reads `editing.toml`. Code adds `choices` by key, `built_in` entries by section, and its hooks.

    `sort_of` says which of the file's `idle_keys` an entry has.
    """
    file = read_toml(package, "editing.toml")
    fixed = {key: Wording(**it) for key, it in file["wordings"].items()}

    def wordings(position: Any) -> Mapping[str, Wording]:
        offered = choices(position).items()
        return fixed | {key: replace(fixed.get(key, Wording()), choices=them) for key, them in offered}

    editing: Editing[Any] = Editing(
        starter=file["starter"],
        sections=[
            Section(**it | {"path": tuple(it["path"])}, built_in=built_in.get(it["title"], {}))
            for it in file["sections"]
        ],
        kept=file["kept"],
        idle_keys=lambda entry: file["idle_keys"].get(sort_of(entry), ()),
        wordings=wordings,
    )
    return replace(editing, **more)
