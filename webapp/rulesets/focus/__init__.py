"""Focus: monsters that pick a focus, a group to hit and a hex. See docs/focus.md."""

from dataclasses import replace

from webapp.engine.checks import unit_faults
from webapp.engine.display import Display
from webapp.engine.position import number_namesakes
from webapp.engine.ruleset import HEX, UNIT, Pieces, Procedure, Ruleset
from webapp.rulesets.focus import art, cards, ground, overview, panels, survey, turn
from webapp.rulesets.focus.editing import EDITING
from webapp.rulesets.focus.model import TERRAIN, Dungeon

RULESET: Ruleset[Dungeon] = Ruleset(
    title="Focus",
    summary="monsters that pick a focus",
    position_type=Dungeon,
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
    pieces=Pieces(reach=survey.reach, carry_over=lambda fresh, _last: replace(fresh, cards=None)),
    survey=survey.SURVEY,
    editing=EDITING,
    asks=("choice", "report"),
    display=Display(
        tokens=overview.tokens,
        panels=overview.table_panels,
        turn_order=overview.turn_order,
        details=lambda dungeon, subject, _rows: (
            panels.details(dungeon, subject) or ground.hex_details(RULESET, dungeon, subject)
        ),
        glyphs=art.GLYPHS,
    ),
)
