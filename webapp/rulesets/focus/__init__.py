"""Focus: monsters that pick a focus, a group to hit and a hex. See docs/focus.md."""

from dataclasses import replace

from webapp.engine import HEX, UNIT, Display, Procedure, Ruleset, UnitHooks, number_namesakes
from webapp.engine.model.checks import unit_faults
from webapp.rulesets.focus import art, cards, geometry, ground, overview, panels, turn
from webapp.rulesets.focus.editing import EDITING
from webapp.rulesets.focus.model import TERRAIN, Dungeon, rules

RULESET: Ruleset[Dungeon] = Ruleset(
    title="Focus",
    summary="monsters that pick a focus",
    position_type=Dungeon,
    rules=rules,
    acting_groups=overview.acting_groups,
    terrain=TERRAIN,
    faults=unit_faults,
    set_up=lambda dungeon: replace(dungeon, units=tuple(number_namesakes(dungeon.units))),
    begin_turn=turn.begin,
    next_activation=turn.next_activation,
    procedures={
        "card": Procedure((("UNIT", "word"), ("KEY", "word"), ("VALUE", "word")), cards.set_card),
        "area": Procedure((("UNIT", "word"), ("WALK", "word")), cards.toggle_area),
        "clear-card": Procedure((("UNIT", "word"),), cards.clear_card),
        "ground": Procedure((HEX, ("GROUND", "word")), ground.set_ground),
        "move": Procedure((UNIT, HEX), ground.move_by_hand),
    },
    unit_hooks=UnitHooks(carry_over=lambda fresh, _last: replace(fresh, cards=None)),
    geometry=replace(geometry.GEOMETRY, reach=geometry.reach),
    editing=EDITING,
    asks=("choice", "report"),
    display=Display(
        tokens=overview.tokens,
        panels=overview.table_panels,
        details=lambda dungeon, subject, _rows: (
            panels.details(dungeon, subject) or ground.hex_details(RULESET, dungeon, subject)
        ),
        glyphs=art.GLYPHS,
    ),
)
