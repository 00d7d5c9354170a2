"""Pool: enemies bought from a pool of points, drawn from bags and deployed. See docs/pool.md."""

from dataclasses import replace
from functools import partial

from webapp.engine import Display, Parameter, Procedure, Ruleset, UnitHooks
from webapp.rulesets.pool import (
    bags,
    corrections,
    deployment,
    markers,
    overview,
    panels,
    players,
    reach,
    scenario,
    turn,
)
from webapp.rulesets.pool.editing import EDITING
from webapp.rulesets.pool.geometry import GEOMETRY
from webapp.rulesets.pool.model import Battle, rules

_AMOUNT: Parameter = ("AMOUNT", "number")
_TILE: Parameter = ("TILE", "word")
_CHIP: Parameter = ("CHIP", "word")
_YES_OR_NO: Parameter = ("YES-OR-NO", "word")

RULESET = Ruleset(
    title="Pool",
    summary="enemies drawn from bags",
    position_type=Battle,
    rules=rules,
    acting_groups=overview.acting_groups,
    terrain=reach.TERRAIN,
    faults=scenario.faults,
    set_up=scenario.set_up,
    roll_results=scenario.roll_results,
    begin_turn=turn.begin,
    next_activation=turn.next_activation,
    procedures={
        "deploy": Procedure((), deployment.deploy, is_stepped=True),
        "reveal": Procedure((_TILE,), deployment.reveal, is_stepped=True),
        "end-battle": Procedure((), players.end_battle),
        "xp": Procedure((_AMOUNT,), players.set_xp),
        "adventurers": Procedure((_AMOUNT,), players.set_adventurers),
        "defeated": Procedure((_CHIP, _AMOUNT), partial(corrections.set_pile, "defeated")),
        "set-aside": Procedure((_CHIP, _AMOUNT), partial(corrections.set_pile, "aside")),
        "hide": Procedure((_TILE,), corrections.hide),
        "filled": Procedure((_TILE, _YES_OR_NO), corrections.set_filled),
        "placed": Procedure((("PIECE", "word"), _YES_OR_NO), corrections.set_placed),
        "ep": Procedure((_AMOUNT,), corrections.set_ep),
        "stop-deploying": Procedure((), corrections.stop_deploying),
    },
    unit_hooks=UnitHooks(
        add=players.add,
        restore=players.restore,
        remove=bags.with_defeated,
        carry_over=players.carry_over,
    ),
    geometry=replace(
        GEOMETRY, reach=lambda battle, unit: reach.Actor(battle, unit).walk(unit.move_now).spent
    ),
    unfinished=deployment.unfinished,
    editing=EDITING,
    asks=("chance", "choice", "damage"),
    display=Display(
        tokens=overview.tokens,
        markers=markers.markers,
        details=panels.details,
        panels=overview.panels,
        marks=markers.tile_borders,
        hidden_hexes=lambda battle: battle.hidden,
        glyphs=markers.GLYPHS,
    ),
)
