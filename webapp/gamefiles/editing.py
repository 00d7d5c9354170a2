"""A game from a file in the editor."""

from collections.abc import Mapping
from typing import Any

from webapp.engine import Editing, Json, Section, Wording, usual_kinds
from webapp.gamefiles.compiling import compiled, game_of
from webapp.gamefiles.model import GameFile
from webapp.gamefiles.position import GamePosition
from webapp.words import name_from_id

_KEYS_OF = {"squads": ("squad",), "bases": ("captures", "loyalty"), "transports": ("capacity", "passengers")}


def _wordings(position: GamePosition) -> Mapping[str, Wording]:
    game = game_of(position)
    gaits = "/".join([*(game.file.movement.gaits or ["walkers"]), "fliers"])
    cards = {card for trait in game.file.traits.values() for card in trait.draws}
    return {
        "squad": Wording(choices={team.id: team.name for team in position.teams.values()}),
        "trait": Wording(choices={key: game.trait_name(key) for key in game.file.traits if key not in cards}),
        "skill": Wording(choices={key: name_from_id(key) for key in game.file.skills}),
        "order": Wording(hint="The lowest acts first."),
        "captures": Wording("Can capture bases"),
        "capacity": Wording(hint="How many units it can carry."),
        "hq": Wording("Headquarters"),
        "take_hq": Wording("Taking their headquarters wins"),
        "limit": Wording("Last round"),
        "costs": Wording(hint=f"For {gaits}, with x where it is closed."),
    }


def _tidy(_before: Json, after: Json) -> None:
    """A player's form has no squad, so it lets go of one that is deleted."""
    teams = {it["id"] for it in (*after["squads"], *after["bases"])}
    for entry in (*after["kinds"], *after["units"], *after["fallen"]):
        if entry.get("squad") not in teams and (entry.get("side") == "player" or entry in after["fallen"]):
            entry.pop("squad", None)


def _idle_keys(entry: Json) -> list[str]:
    of_enemies = ["squad", "trait", "awake", "post"] if entry.get("side") == "player" else []
    return of_enemies if entry.get("capacity") else [*of_enemies, "passengers"]


def editing_of(file: GameFile) -> Editing[Any]:
    sections = {
        "squads": Section("Squads", ("squads",), "squad", {"New squad": {}}),
        "bases": Section("Bases", ("bases",), "base", {"Base": {}}, is_marker=True, glyph="tower"),
    }
    unused = [key for part, keys in _KEYS_OF.items() if part not in file.uses for key in keys]
    unused += ["skill", "effects"] * (not file.skills) + ["gait"] * (not file.movement.gaits)
    unused += ["awake"] * (not any(trait.wakes for trait in file.traits.values()))
    unused += ["post"] * (not compiled(file).has_posts)
    return Editing(
        starter={"kinds": usual_kinds()},
        sections=[section for part, section in sections.items() if part in file.uses],
        kept=("game", "discards", "last_attacker", "waypoint", "result", "plays_on", *unused),
        idle_keys=_idle_keys,
        wordings=_wordings,
        tidy=_tidy,
    )
