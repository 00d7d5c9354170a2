"""A game from a file in the editor."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import partial
from typing import Any

from webapp.engine import Editing, Json, Section, Wording, adapter, usual_kinds
from webapp.engine.definition.documents import write_position
from webapp.gamefiles.compiling import compiled, game_of
from webapp.gamefiles.model import GameFile
from webapp.gamefiles.position import GamePosition
from webapp.hexes.headings import compass_word, direction_names
from webapp.words import name_from_id

_KEYS_OF = {"squads": ("squad",), "bases": ("captures", "loyalty"), "transports": ("capacity", "passengers")}


def _wordings(position: GamePosition) -> Mapping[str, Wording]:
    game, grid = game_of(position), position.board.grid
    gaits = "/".join([*(game.file.movement.gaits or ["walkers"]), "fliers"])
    cards = {card for trait in game.file.traits.values() for card in trait.draws}
    return {
        "squad": Wording(choices={team.id: team.name for team in position.teams.values()}),
        "trait": Wording(choices={key: game.trait_name(key) for key in game.file.traits if key not in cards}),
        "skill": Wording(choices={key: name_from_id(key) for key in game.file.skills}),
        "type": Wording(choices={key: name_from_id(key) for key in game.file.markers}),
        "facing": Wording(choices={it: compass_word(grid, n) for n, it in enumerate(direction_names(grid))}),
        "order": Wording(hint="The lowest acts first."),
        "captures": Wording("Can capture bases"),
        "capacity": Wording(hint="How many units it can carry."),
        "hq": Wording("Headquarters"),
        "take_hq": Wording("Taking their headquarters wins"),
        "limit": Wording("Last round"),
        "costs": Wording(hint=f"For {gaits}, with x where it is closed."),
    }


def _sleepers(file: GameFile, document: Json) -> Iterator[tuple[Json, bool]]:
    """Each unit and base, and whether its trait starts asleep."""
    game = document.get("game") or adapter(GameFile).dump_python(file, mode="json")
    teams = {it["id"]: it for it in (*document["squads"], *document["bases"])}
    usual = game.get("turn", {}).get("trait") or next(iter(game["traits"]))
    for it in (*document["units"], *document["bases"]):
        key = it.get("trait") or teams.get(it.get("squad"), {}).get("trait") or usual
        yield it, it.get("side") != "player" and bool(game["traits"].get(key, {}).get("wakes"))


def _tidy(file: GameFile, before: Json, after: Json) -> None:
    _leave_deleted_squads(after)
    never_slept = {it["id"] for it, sleeps in _sleepers(file, before) if not sleeps}
    for member, sleeps in _sleepers(file, after):
        if sleeps and member["id"] in never_slept:  # It was awake only because its trait had no waking.
            member["awake"] = False


def _leave_deleted_squads(after: Json) -> None:
    """A player's form has no squad, so it lets go of one that is deleted."""
    teams = {it["id"] for it in (*after["squads"], *after["bases"])}
    for entry in (*after["kinds"], *after["units"], *after["fallen"]):
        if entry.get("squad") not in teams and (entry.get("side") == "player" or entry in after["fallen"]):
            entry.pop("squad", None)


def _idle_keys(entry: Json) -> list[str]:
    of_enemies = ["squad", "trait", "awake", "post"] if entry.get("side") == "player" else []
    return of_enemies if entry.get("capacity") else [*of_enemies, "passengers"]


def _as_game(position: GamePosition) -> Json:
    copy = replace(position.file, title=f"My {position.file.title}")
    return write_position(replace(position, ruleset=f"my-{position.ruleset}.toml", game=copy))


def editing_of(file: GameFile) -> Editing[Any]:
    sections = {
        "squads": Section("Squads", ("squads",), "squad", {"New squad": {}}),
        "bases": Section("Bases", ("bases",), "base", {"Base": {}}, is_marker=True, glyph="tower"),
    }
    fresh = {name_from_id(word): {"type": word} for word in file.markers}
    markers = [Section("Markers", ("markers",), "marker", fresh, is_marker=True, glyph="disc")] * bool(fresh)
    unused = [key for part, keys in _KEYS_OF.items() if part not in file.uses for key in keys]
    is_used = {
        "skill": file.skills,
        "effects": file.skills,
        "gait": file.movement.gaits,
        "awake": any(trait.wakes for trait in file.traits.values()),
        "facing": file.sight.arc < 360,
        "post": compiled(file).has_posts,
    }
    is_used["markers"] = file.markers
    unused += [key for key, used in is_used.items() if not used]
    return Editing(
        starter={"kinds": usual_kinds()},
        sections=[section for part, section in sections.items() if part in file.uses] + markers,
        kept=(
            "game",
            "discards",
            "tracks",
            "age",
            "added",
            "last_attacker",
            "waypoint",
            "result",
            "plays_on",
            *unused,
        ),
        idle_keys=_idle_keys,
        wordings=_wordings,
        tidy=partial(_tidy, file),
        as_game=_as_game,
    )
