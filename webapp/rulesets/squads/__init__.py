"""Squads: deterministic enemies that follow their squad's trait. See docs/squads.md."""

from webapp.engine.display import Display
from webapp.engine.ruleset import HEX, UNIT, Parameter, Pieces, Procedure, Ruleset
from webapp.engine.survey import Survey
from webapp.rulesets.squads import corrections, overview, panels, players, scenario, turn
from webapp.rulesets.squads.editing import EDITING
from webapp.rulesets.squads.model import Battle
from webapp.rulesets.squads.movement import attackable_by, moves_of, route_round_foes
from webapp.rulesets.squads.waking import wake_zone_of

_MEMBER: Parameter = ("UNIT", "word")
_BASE: Parameter = ("BASE", "word")

RULESET = Ruleset(
    title="Squads",
    summary="traits and waking, for any hex game",
    position_type=Battle,
    faults=scenario.faults,
    set_up=scenario.set_up,
    begin_turn=turn.begin,
    next_activation=turn.next_activation,
    procedures={
        "attack": Procedure((UNIT, ("TARGET", "unit")), players.attack),
        "move": Procedure((UNIT, HEX), players.move),
        "wake": Procedure((_MEMBER,), corrections.wake),
        "sleep": Procedure((_MEMBER,), corrections.sleep),
        "owner": Procedure((_BASE, ("player|neutral|enemy", "word")), corrections.set_owner),
        "captured": Procedure((_BASE, ("yes|no", "word")), corrections.set_captured),
        "put-back": Procedure((UNIT,), corrections.put_back),
        "bring-out": Procedure((_BASE,), corrections.bring_out),
        "waypoint": Procedure((UNIT, ("NUMBER", "number")), corrections.set_waypoint),
        "post": Procedure((UNIT, HEX), corrections.set_post),
    },
    pieces=Pieces(
        reach=lambda battle, unit: moves_of(battle, unit).stops, add=players.add, restore=players.restore
    ),
    survey=Survey(threat=attackable_by, route=route_round_foes, wake_zone=wake_zone_of),
    editing=EDITING,
    asks=("damage",),
    display=Display(
        tokens=overview.tokens,
        markers=overview.markers,
        turn_order=overview.turn_order,
        details=panels.details,
    ),
)
