"""Voyage: enemy cards, Act decks, on-deck enemies and enemy ships. See docs/voyage.md."""

from dataclasses import replace

from webapp.engine import (
    AMOUNT,
    HEX,
    Display,
    Parameter,
    Procedure,
    Ruleset,
    UnitHooks,
    one_of,
    unit_corrections,
)
from webapp.mechanics import glyphs_of
from webapp.rulesets.voyage import corrections, damage, decks, overview, panels, scenario, spawning, turn
from webapp.rulesets.voyage.actor import GEOMETRY
from webapp.rulesets.voyage.corrections import by_id
from webapp.rulesets.voyage.editing import EDITING
from webapp.rulesets.voyage.model import DECK_MODES, TERRAIN, Sea, VoyageTurn, rules

_SHIP: Parameter = ("SHIP", "unit")
_PIECE: Parameter = ("UNIT", "word")
"""A ship, or an enemy on deck."""
_CARD: Parameter = ("CARD", "word")
_CONDITION: Parameter = ("CONDITION", "word")

RULESET: Ruleset[Sea] = Ruleset(
    title="Voyage",
    summary="ships, cards and dice",
    for_players_of="The Everrain",
    position_type=Sea,
    rules=rules,
    acting_groups=overview.acting_groups,
    terrain=TERRAIN,
    faults=scenario.faults,
    set_up=scenario.set_up,
    roll_results=scenario.roll_results,
    begin_turn=lambda sea: replace(sea, turn=VoyageTurn()),
    next_activation=turn.next_activation,
    procedures={
        "spawn-ship": Procedure((), spawning.spawn_ship),
        "spawn-on-deck": Procedure((_SHIP,), spawning.spawn_on_deck),
        "next-act": Procedure((), decks.next_act),
        "ship-deck": Procedure((one_of(*DECK_MODES),), decks.set_ship_deck),
        "act": Procedure((("ACT", "number"),), corrections.set_act),
        "agenda": Procedure((AMOUNT,), corrections.set_agenda),
        "discards": Procedure((_CARD, AMOUNT), corrections.set_discards),
        "put-aboard": Procedure((_CARD, _SHIP), corrections.put_aboard),
        "wound": Procedure((("ENEMY", "word"), ("TRAUMA", "number")), by_id(damage.wound)),
        "heal": Procedure((_PIECE, AMOUNT), by_id(damage.heal)),
        "mark": Procedure((_PIECE, _CONDITION), by_id(unit_corrections.mark)),
        "mark-as": Procedure((_PIECE, _CONDITION, ("EFFECT", "word")), by_id(unit_corrections.mark_as)),
        "unmark": Procedure((_PIECE, _CONDITION), by_id(unit_corrections.unmark)),
        "remove": Procedure((_PIECE,), by_id(lambda sea, piece: corrections.remove(RULESET, sea, piece))),
        "move": Procedure((_SHIP, HEX), corrections.move),
        "face": Procedure((_SHIP, ("DIRECTION", "word")), corrections.face),
    },
    unit_hooks=UnitHooks(
        add=corrections.add,
        restore=corrections.restore,
        remove=damage.taken_off,
        carry_over=scenario.carry_over,
    ),
    geometry=GEOMETRY,
    result=overview.result,
    editing=EDITING,
    asks=("chance", "choice", "report", "damage"),
    display=Display(
        tokens=overview.tokens,
        markers=overview.markers,
        panels=overview.panels,
        off_board=overview.on_deck,
        details=panels.details,
        glyphs=glyphs_of(__package__),
    ),
)
