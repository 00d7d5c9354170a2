"""Skirmish: foes take their goals from a tactics bar. See docs/skirmish.md."""

from webapp.engine import AMOUNT, HEX, UNIT, Display, Procedure, Ruleset, UnitHooks, one_of
from webapp.mechanics import glyphs_of
from webapp.rulesets.skirmish import (
    controls,
    corrections,
    minions,
    overruling,
    overview,
    panels,
    prizes,
    scenario,
    tactics_bar,
    turn,
)
from webapp.rulesets.skirmish.actor import SkirmishActor, sight
from webapp.rulesets.skirmish.editing import EDITING
from webapp.rulesets.skirmish.model import HOLDERS, ROWS, TERRAIN, Skirmish, rules

_TREASURE = (one_of("gold", "cards"), AMOUNT)

RULESET: Ruleset[Skirmish] = Ruleset(
    title="Skirmish",
    summary="a tactics bar gives each row a goal",
    for_players_of="Worldspanner Factions, in its solo Skirmish mode",
    position_type=Skirmish,
    rules=rules,
    acting_groups=overview.acting_groups,
    terrain=TERRAIN,
    faults=scenario.faults,
    set_up=scenario.set_up,
    begin_turn=turn.begin,
    next_activation=turn.next_activation,
    procedures={
        "balance-rows": Procedure((), tactics_bar.balance_rows),
        "route": Procedure((one_of("least", "best"),), corrections.set_route),
        "take-loot": Procedure((UNIT,), prizes.take_loot),
        "move": Procedure((UNIT, HEX), overruling.move),
        "adventure": Procedure((HEX, one_of(*HOLDERS)), corrections.set_adventure),
        "hold": Procedure((UNIT, *_TREASURE), corrections.set_held),
        "loot": Procedure((HEX, *_TREASURE), corrections.set_loot),
        "remove-loot": Procedure((HEX,), corrections.remove_loot),
        "drop-loot": Procedure((UNIT,), corrections.drop_loot),
        "ability": Procedure((UNIT, one_of("used", "unused")), corrections.set_ability),
        "put-back": Procedure((UNIT,), corrections.put_back),
        "bring-out": Procedure((UNIT,), corrections.bring_out),
        "row": Procedure((UNIT, one_of(*ROWS)), corrections.set_row),
        "seat": Procedure((UNIT, ("PLACE", "number")), corrections.set_seat),
        "luck": Procedure((("LUCK", "number"),), corrections.set_luck),
    },
    unit_hooks=UnitHooks(
        add=minions.add, restore=minions.restore, remove=minions.remove, carry_over=scenario.carry_over
    ),
    geometry=SkirmishActor.geometry(sight=sight),
    editing=EDITING,
    asks=("chance", "choice", "route", "report"),
    display=Display(
        tokens=overview.tokens,
        markers=overview.markers,
        marks=overview.dome_keys,
        panels=overview.table_panels,
        details=panels.details,
        hex_widgets=controls.hex_controls,
        glyphs=glyphs_of(__package__),
    ),
)
