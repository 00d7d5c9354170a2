"""Skirmish: foes take their goals from a tactics bar. See docs/skirmish.md."""

from collections.abc import Sequence
from dataclasses import replace

from webapp.engine import HEX, UNIT, Details, Display, Json, Parameter, Procedure, Ruleset, UnitHooks
from webapp.engine.corrections.panels import hex_panel
from webapp.engine.turns.explaining import HEX_PREFIX
from webapp.rulesets.skirmish import (
    art,
    corrections,
    overruling,
    overview,
    panels,
    pieces,
    players,
    scenario,
    tactics,
    turn,
)
from webapp.rulesets.skirmish.editing import EDITING
from webapp.rulesets.skirmish.geometry import GEOMETRY
from webapp.rulesets.skirmish.model import TERRAIN, Skirmish, rules
from webapp.rulesets.skirmish.movement import Mover

_TREASURE: tuple[Parameter, ...] = (("gold|cards", "word"), ("AMOUNT", "number"))


def _details(game: Skirmish, subject: str, rows: Sequence[Json] | None) -> Details | None:
    name, grid = subject.removeprefix(HEX_PREFIX), game.board.grid
    if name != subject and name in grid.names:
        return panels.open_hex(game, grid.parse(name), hex_panel(RULESET, game, grid.parse(name)))
    return panels.details(game, subject, rows)


RULESET: Ruleset[Skirmish] = Ruleset(
    title="Skirmish",
    summary="a tactics bar gives each row a goal",
    position_type=Skirmish,
    rules=rules,
    acting_groups=overview.acting_groups,
    terrain=TERRAIN,
    faults=scenario.faults,
    set_up=scenario.set_up,
    begin_turn=turn.begin,
    next_activation=turn.next_activation,
    procedures={
        "balance-rows": Procedure((), tactics.balance_rows),
        "route": Procedure((("least|best", "word"),), players.set_route),
        "take-loot": Procedure((UNIT,), players.take_loot),
        "move": Procedure((UNIT, HEX), overruling.move),
        "adventure": Procedure((HEX, ("open|heroes|foes", "word")), corrections.set_adventure),
        "hold": Procedure((UNIT, *_TREASURE), corrections.set_held),
        "loot": Procedure((HEX, *_TREASURE), corrections.set_loot),
        "remove-loot": Procedure((HEX,), corrections.remove_loot),
        "drop-loot": Procedure((UNIT,), corrections.drop_loot),
        "ability": Procedure((UNIT, ("used|unused", "word")), corrections.set_ability),
        "put-back": Procedure((UNIT,), corrections.put_back),
        "bring-out": Procedure((UNIT,), corrections.bring_out),
        "row": Procedure((UNIT, ("white|gray|black", "word")), corrections.set_row),
        "seat": Procedure((UNIT, ("PLACE", "number")), corrections.set_seat),
        "luck": Procedure((("LUCK", "number"),), corrections.set_luck),
    },
    unit_hooks=UnitHooks(
        add=pieces.add,
        restore=pieces.restore,
        remove=pieces.remove,
        carry_over=players.carry_over,
    ),
    geometry=replace(GEOMETRY, reach=lambda game, unit: Mover(game, unit).stops),
    editing=EDITING,
    asks=("chance", "choice", "route", "report"),
    display=Display(
        tokens=overview.tokens,
        markers=overview.markers,
        marks=overview.dome_keys,
        panels=overview.table_panels,
        details=_details,
        glyphs=art.GLYPHS,
    ),
)
