"""Puts another game file in place of a table's game."""

from dataclasses import replace
from itertools import product

from webapp.editor.draft import Draft
from webapp.editor.game.following import follow_game
from webapp.engine.decisions.steps import Step
from webapp.engine.definition.documents import adapter
from webapp.engine.model.errors import Refusal
from webapp.engine.model.kinds import units_in
from webapp.engine.model.position import AnyPosition
from webapp.gamefiles.model import GameFile
from webapp.gamefiles.position import GamePosition
from webapp.gamefiles.position_types import NEW_DEFAULTS, default_of
from webapp.gamefiles.stats import stat_word


def playing_a_game_file(position: AnyPosition) -> GamePosition:
    if not isinstance(position, GamePosition):
        raise Refusal("This table’s rules are not a game file. Open a game file in the lobby to play one.")
    return position


def replace_game(draft: Draft, file_name: str, game: GameFile) -> Step:
    old = playing_a_game_file(draft.position).file
    _refuse_to_lose_stats(draft.position, old, game)
    before, after = (
        adapter(GameFile).dump_python(it, mode="json", by_alias=True, exclude_none=True) for it in (old, game)
    )
    draft.document |= {"ruleset": file_name, "game": after}
    follow_game({"game": before}, draft.document)
    return draft.step(f"The game is now {game.title}, from {file_name}.")


def _refuse_to_lose_stats(position: AnyPosition, old: GameFile, new: GameFile) -> None:
    """It may be the wrong file, or a slip in it. The fallen do not count, as nobody can change theirs."""
    lost = [name for name in old.stats if name not in new.stats and name not in NEW_DEFAULTS]
    for unit, name in product(units_in(replace(position, fallen=())), lost):
        if (value := getattr(unit, name)) != default_of(old.stats[name]):
            stat = f"{stat_word(name)} {str(value).lower()}"
            raise Refusal(f"{unit.label} has {stat}, a stat that this game lacks. Reset it first.")
