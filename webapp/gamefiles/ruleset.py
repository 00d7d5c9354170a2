"""The ruleset that plays a game file."""

from dataclasses import replace
from typing import Any

from webapp.engine import Geometry, Ruleset, Sightline, Topic, UnitHooks, centre_to_centre, marks
from webapp.gamefiles import display, scenario, turn, victory, waking
from webapp.gamefiles.actor import GameActor
from webapp.gamefiles.compiling import compiled, game_of
from webapp.gamefiles.editing import editing_of
from webapp.gamefiles.model import GameFile
from webapp.gamefiles.position import GamePosition, GameUnit
from webapp.gamefiles.position_types import terrain_of, types_of
from webapp.gamefiles.procedures import PROCEDURES
from webapp.gamefiles.stats import taken_off


def _add(position: GamePosition, unit: GameUnit) -> GamePosition:
    """Its squad may have been deleted while it was off the board."""
    squad = unit.squad if unit.squad in position.teams else None
    return position.with_unit(
        replace(unit, squad=squad, passengers=(), effects=(), last_attacker=None, loyalty=None)
    )


def _sight(position: GamePosition, start: int, end: int) -> Sightline:
    if position.file.sight.by == "line":
        return centre_to_centre(position, start, end)
    eyes = game_of(position).actor(position, type(position).unit_type(id="eyes", side="enemy", at=start))
    is_blocked = eyes.sight_cost(end) == float("inf")
    line = marks.line((start, end) if start != end else (), "blocked" if is_blocked else "sight")
    return Sightline("terrain that no sight passes" if is_blocked else "", (line,))


def _geometry(file: GameFile) -> Geometry[Any]:
    sleeps = any(trait.wakes for trait in file.traits.values())
    actor = compiled(file).actor

    def afresh(position: GamePosition, unit: GameUnit) -> GameActor:
        """The overlays show a whole move, even for an enemy that has had its own."""
        return actor(replace(position, turn=None) if position.turn else position, unit)

    return actor.geometry(
        reach=lambda position, unit: afresh(position, unit).stops,
        threat=lambda position, unit: afresh(position, unit).attackable(),
        sight=_sight,
        wake_zone=waking.wake_zone if sleeps else None,
    )


def _topics(file: GameFile) -> tuple[Topic, ...]:
    by_chance = file.dice or file.turn.ties == "die" or any(trait.draws for trait in file.traits.values())
    asked: dict[Topic, object] = {"chance": by_chance, "choice": file.turn.ties == "players"}
    asked["report" if file.combat.damage == "table" else "damage"] = True
    return tuple(topic for topic, is_asked in asked.items() if is_asked)


def ruleset_of(file: GameFile, is_built_in: bool = False) -> Ruleset[Any]:
    """The file must have no faults. Positions of a game that is not built in hold it under `game`."""
    types = types_of(file)
    return Ruleset(
        title=file.title,
        summary=file.summary,
        for_players_of=file.for_players_of,
        position_type=type("Position", (types.position,), {"built_in": file})
        if is_built_in
        else types.position,
        landscape_type=types.landscape,
        terrain=terrain_of(file),
        rules=compiled(file).actor.rules,
        faults=scenario.faults,
        set_up=scenario.set_up,
        roll_results=scenario.roll_results,
        acting_groups=display.acting_groups,
        begin_turn=turn.begin,
        next_activation=turn.next_activation,
        procedures=PROCEDURES,
        result=victory.result,
        unit_hooks=UnitHooks(add=_add, remove=taken_off, carry_over=scenario.carry_over),
        geometry=_geometry(file),
        editing=editing_of(file),
        asks=_topics(file),
        display=display.DISPLAY,
    )
