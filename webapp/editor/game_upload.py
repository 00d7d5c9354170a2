"""Puts another game file in place of a table's game."""

from collections.abc import Iterator
from typing import Any

from webapp.editor.draft import Draft
from webapp.engine.decisions.steps import Step
from webapp.engine.definition.documents import adapter
from webapp.engine.model.errors import Refusal
from webapp.engine.model.fields import Json
from webapp.engine.model.position import AnyPosition
from webapp.formats.fault_locations import tables_in
from webapp.gamefiles.model import GameFile
from webapp.gamefiles.position import GamePosition
from webapp.gamefiles.position_types import NEW_DEFAULTS, default_of
from webapp.gamefiles.stats import stat_word


def playing_a_game_file(position: AnyPosition) -> GamePosition:
    if not isinstance(position, GamePosition):
        raise Refusal("This table’s rules are not a game file. Open a game file in the lobby to play one.")
    return position


def replace_game(draft: Draft, file_name: str, game: GameFile) -> Step:
    """Whatever was left to the old game, such as a stat at its default, is left to the new one."""
    old, document = playing_a_game_file(draft.position).file, draft.document
    before, after = (
        adapter(GameFile).dump_python(it, mode="json", by_alias=True, exclude_none=True) for it in (old, game)
    )
    defaults: dict[str, Any] = {
        name: default_of(stat) for name, stat in old.stats.items() if name not in NEW_DEFAULTS
    }
    defaults["gait"] = next(iter(old.movement.gaits), None)
    lost = old.stats.keys() - game.stats.keys() - NEW_DEFAULTS.keys()
    for unit in _units_in(document):
        for name in [name for name in unit if name in defaults]:
            # Nobody can change a fallen unit's stats.
            if unit[name] == defaults[name] or (name in lost and unit in document["fallen"]):
                del unit[name]
            elif name in lost:
                stat = f"{stat_word(name)} {str(unit[name]).lower()}"
                raise Refusal(f"{unit['name']} has {stat}, a stat that this game lacks. Reset it first.")
    if document.get("victory") == before.get("victory"):
        document["victory"] = after.get("victory")
    document |= {"ruleset": file_name, "game": after}
    return draft.step(f"The game is now {game.title}, from {file_name}.")


def _units_in(document: Json) -> Iterator[Json]:
    outside_the_game = [value for key, value in document.items() if key != "game"]
    return (table for table in tables_in(outside_the_game) if "id" in table and "hp" in table)
