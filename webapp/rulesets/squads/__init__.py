"""Squads: deterministic enemies that follow their squad's trait. See docs/squads.md."""

from webapp.engine.display import Display
from webapp.engine.ruleset import HEX, UNIT, Pieces, Procedure, Ruleset
from webapp.rulesets.squads import overview, panels, players, scenario, turn
from webapp.rulesets.squads.model import Battle
from webapp.rulesets.squads.movement import moves_of

RULESET = Ruleset(
    title="Squads",
    position_type=Battle,
    faults=scenario.faults,
    set_up=scenario.set_up,
    begin_turn=turn.begin,
    next_activation=turn.next_activation,
    procedures={
        "attack": Procedure((UNIT, ("TARGET", "unit")), players.attack),
        "move": Procedure((UNIT, HEX), players.move),
        "wake": Procedure((("UNIT", "word"),), players.wake),
    },
    pieces=Pieces(reach=lambda battle, unit: moves_of(battle, unit).stops, add=players.add),
    asks=("damage",),
    display=Display(
        tokens=overview.tokens,
        markers=overview.markers,
        turn_order=overview.turn_order,
        details=panels.details,
    ),
)
