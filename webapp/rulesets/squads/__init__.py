"""Squads: deterministic enemies that follow their squad's trait. See docs/squads.md."""

from dataclasses import replace

from webapp.engine import HEX, UNIT, Display, Parameter, Procedure, Ruleset, UnitHooks, one_of
from webapp.mechanics.bases import OWNERS, set_post
from webapp.rulesets.squads import combat, corrections, overruling, overview, panels, scenario, turn
from webapp.rulesets.squads.actor import SquadActor
from webapp.rulesets.squads.editing import EDITING
from webapp.rulesets.squads.model import Battle, SquadTurn, rules
from webapp.rulesets.squads.waking import wake_zone_of

_MEMBER: Parameter = ("UNIT", "word")
_BASE: Parameter = ("BASE", "word")

RULESET = Ruleset(
    title="Squads",
    summary="traits and waking, for any hex game",
    for_players_of="any game that needs an opponent",
    position_type=Battle,
    rules=rules,
    acting_groups=overview.acting_groups,
    faults=scenario.faults,
    set_up=scenario.set_up,
    begin_turn=lambda battle: replace(battle, turn=SquadTurn()),
    next_activation=turn.next_activation,
    procedures={
        "attack": Procedure((UNIT, ("TARGET", "unit")), combat.players_attack),
        "move": Procedure((UNIT, HEX), overruling.move),
        "wake": Procedure((_MEMBER,), corrections.wake),
        "sleep": Procedure((_MEMBER,), corrections.sleep),
        "owner": Procedure((_BASE, one_of(*OWNERS)), corrections.set_owner),
        "captured": Procedure((_BASE, one_of("yes", "no")), corrections.set_captured),
        "put-back": Procedure((UNIT,), corrections.put_back),
        "bring-out": Procedure((_BASE,), corrections.bring_out),
        "waypoint": Procedure((UNIT, ("NUMBER", "number")), corrections.set_waypoint),
        "post": Procedure((UNIT, HEX), set_post),
    },
    unit_hooks=UnitHooks(add=corrections.add, restore=corrections.restore),
    geometry=SquadActor.geometry(wake_zone=wake_zone_of),
    result=overview.result,
    editing=EDITING,
    asks=("damage",),
    display=Display(tokens=overview.tokens, markers=overview.markers, details=panels.details),
)
