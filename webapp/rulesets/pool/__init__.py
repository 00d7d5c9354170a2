"""Pool: enemies bought from a pool of points, drawn from bags and deployed. See docs/pool.md."""

from functools import partial

from webapp.engine import AMOUNT, Display, Parameter, Procedure, UnitHooks, marks, one_of
from webapp.mechanics import glyphs_of
from webapp.rulesets.pool import (
    actor,
    bags,
    battles,
    corrections,
    deployment,
    markers,
    overview,
    panels,
    scenario,
    turn,
)
from webapp.rulesets.pool.editing import EDITING
from webapp.rulesets.pool.model import Battle, rules
from webapp.rulesets.pool.recall import PoolRuleset

_TILE: Parameter = ("TILE", "word")
_CHIP: Parameter = ("CHIP", "word")

RULESET = PoolRuleset(
    title="Pool",
    summary="enemies drawn from bags",
    for_players_of="The Elder Scrolls: Betrayal of the Second Era",
    position_type=Battle,
    rules=rules,
    acting_groups=turn.acting_groups,
    terrain=actor.TERRAIN,
    faults=scenario.faults,
    set_up=scenario.set_up,
    roll_results=scenario.roll_results,
    begin_turn=turn.begin,
    next_activation=turn.next_activation,
    procedures={
        "deploy": Procedure((), deployment.deploy, is_stepped=True),
        "reveal": Procedure((_TILE,), deployment.reveal, is_stepped=True),
        "end-battle": Procedure((), battles.end_battle),
        "xp": Procedure((AMOUNT,), battles.set_xp),
        "adventurers": Procedure((AMOUNT,), battles.set_adventurers),
        "defeated": Procedure((_CHIP, AMOUNT), partial(corrections.set_pile, "defeated")),
        "set-aside": Procedure((_CHIP, AMOUNT), partial(corrections.set_pile, "aside")),
        "hide": Procedure((_TILE,), corrections.hide),
        "filled": Procedure((_TILE, one_of("yes", "no")), corrections.set_filled),
        "placed": Procedure((("PIECE", "word"), one_of("yes", "no")), corrections.set_placed),
        "ep": Procedure((AMOUNT,), corrections.set_ep),
        "stop-deploying": Procedure((), corrections.stop_deploying),
    },
    unit_hooks=UnitHooks(
        add=corrections.add,
        restore=corrections.restore,
        remove=bags.with_defeated,
        carry_over=battles.carry_over,
    ),
    geometry=actor.GEOMETRY,
    unfinished=lambda battle: "deploy" if battle.deployment else None,
    next_action=overview.next_action,
    result=overview.result,
    editing=EDITING,
    asks=("chance", "choice", "damage"),
    display=Display(
        tokens=overview.tokens,
        markers=markers.markers,
        details=panels.details,
        panels=overview.panels,
        marks=lambda battle: [marks.border(tile.hexes) for tile in battle.tiles],
        hidden_hexes=lambda battle: battle.hidden,
        glyphs=glyphs_of(__package__),
    ),
)
