"""Skirmish: foes take their goals from a tactics bar. See docs/skirmish.md."""

from functools import partial

from webapp.engine import health
from webapp.engine.display import Display
from webapp.engine.ruleset import UNIT, Procedure, Ruleset
from webapp.rulesets.skirmish import art, overview, panels, players, scenario, tactics, turn
from webapp.rulesets.skirmish.model import TERRAIN, Skirmish

RULESET = Ruleset(
    title="Skirmish",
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
        "wound": Procedure(health.UNIT_AND_AMOUNT, partial(health.wound, remove=players.remove)),
        "heal": Procedure(health.UNIT_AND_AMOUNT, health.heal),
    },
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
