"""Squads as a game file, for a designer to copy. Its traits are already in that language."""

from collections.abc import Mapping
from dataclasses import replace

from webapp.engine import Json, adapter, write_position
from webapp.rulesets.squads.model import Battle, Options
from webapp.rulesets.squads.traits import Trait, built_in_traits


def game_file(options: Options, own_traits: Mapping[str, Trait]) -> Json:
    traits = adapter(dict[str, Trait]).dump_python(
        {**built_in_traits(), **own_traits}, mode="json", by_alias=True, exclude_defaults=True
    )
    for row in (row for trait in traits.values() for row in trait["rows"] if row["do"] == "capture"):
        row.pop("on", None)
    counters = {"counters": "distance(self, target) == 1 and in_range(self, target)"}
    return {
        "game": 1,
        "title": "My Squads",
        "uses": ["squads", "bases"],
        "movement": {"zone_of_control": options.zone_of_control},
        "combat": counters if options.counterattacks else {},
        "turn": {
            "order": ["closest-to-a-foe"],
            "begins": {"hp": "max_hp if side == 'enemy' and base.side == side else hp"},
        },
        "traits": traits,
    }


def as_game(battle: Battle) -> Json:
    """Between turns, as a turn's progress is kept differently there."""
    document = write_position(replace(battle, turn=None), but=("traits", "options"))
    orders = {team_id: place for place, team_id in enumerate(battle.teams)}
    for team in (*document["squads"], *document["bases"]):
        team["order"] = orders[team["id"]]
    reserves = [reserve for base in document["bases"] for reserve in base["reserves"]]
    for entry in (*document["units"], *document["kinds"], *document["fallen"], *document["bases"], *reserves):
        entry.pop("woke", None)
    for base in document["bases"]:
        is_shut_in = base.pop("captured")
        for reserve in base["reserves"]:
            loyalty = "enemy" if base["side"] == "player" else "player"
            reserve |= {"awake": True, "loyalty": loyalty if is_shut_in else base["side"]}
    return document | {"ruleset": "my-squads.toml", "game": game_file(battle.options, battle.traits)}
