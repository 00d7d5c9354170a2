"""Skirmish: foes take their goals from a tactics bar. See docs/skirmish.md."""

from webapp.engine.display import Display
from webapp.engine.ruleset import UNIT, Pieces, Procedure, Ruleset
from webapp.rulesets.skirmish import art, overview, panels, players, scenario, tactics, turn
from webapp.rulesets.skirmish.editing import EDITING
from webapp.rulesets.skirmish.model import TERRAIN, Skirmish
from webapp.rulesets.skirmish.movement import Mover
from webapp.rulesets.skirmish.survey import SURVEY

RULESET = Ruleset(
    title="Skirmish",
    summary="a tactics bar gives each row a goal",
    position_type=Skirmish,
    terrain=TERRAIN,
    faults=scenario.faults,
    set_up=scenario.set_up,
    begin_turn=turn.begin,
    next_activation=turn.next_activation,
    procedures={
        "balance-rows": Procedure((), tactics.balance_rows),
        "route": Procedure((("least|best", "word"),), players.set_route),
        "take-loot": Procedure((UNIT,), players.take_loot),
    },
    pieces=Pieces(
        reach=lambda game, unit: Mover(game, unit).stops,
        add=players.add,
        remove=players.remove,
        carry_over=players.carry_over,
    ),
    survey=SURVEY,
    editing=EDITING,
    asks=("chance", "choice", "route", "report"),
    display=Display(
        tokens=overview.tokens,
        markers=overview.markers,
        marks=overview.dome_keys,
        panels=overview.table_panels,
        turn_order=overview.turn_order,
        details=panels.details,
        glyphs=art.GLYPHS,
    ),
)
