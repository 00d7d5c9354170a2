"""Focus: monsters that pick a focus, a group to hit and a hex. See docs/focus.md."""

from dataclasses import replace

from webapp.engine import HEX, UNIT, Display, Parameter, Procedure, Ruleset, UnitHooks
from webapp.rulesets.focus import cards, corrections, overview, panels, turn
from webapp.rulesets.focus.actor import GEOMETRY
from webapp.rulesets.focus.editing import EDITING
from webapp.rulesets.focus.model import TERRAIN, Dungeon, MonsterTurn, rules

_HOLDER: Parameter = ("UNIT", "word")

RULESET: Ruleset[Dungeon] = Ruleset(
    title="Focus",
    summary="monsters that pick a focus",
    position_type=Dungeon,
    rules=rules,
    acting_groups=overview.acting_groups,
    terrain=TERRAIN,
    begin_turn=lambda dungeon: replace(dungeon, turn=MonsterTurn(kind="")),
    next_activation=turn.next_activation,
    procedures={
        "card": Procedure((_HOLDER, ("KEY", "word"), ("VALUE", "word")), cards.set_card),
        "area": Procedure((_HOLDER, ("WALK", "word")), cards.toggle_area),
        "clear-card": Procedure((_HOLDER,), cards.clear_card),
        "ground": Procedure((HEX, ("GROUND", tuple(corrections.GROUNDS))), corrections.set_ground),
        "move": Procedure((UNIT, HEX), corrections.move_by_hand),
    },
    unit_hooks=UnitHooks(carry_over=lambda fresh, _last: replace(fresh, cards=None)),
    geometry=GEOMETRY,
    editing=EDITING,
    asks=("choice", "report"),
    display=Display(
        tokens=overview.tokens,
        panels=overview.table_panels,
        details=lambda dungeon, subject, _rows: panels.details(dungeon, subject),
        hex_widgets=corrections.ground_controls,
        glyphs=overview.GLYPHS,
    ),
)
