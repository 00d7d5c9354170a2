"""Voyage: enemy cards, Act decks, on-deck enemies and enemy ships. See docs/voyage.md."""

from dataclasses import replace

from webapp.engine import HEX, Display, Parameter, Procedure, Ruleset, UnitHooks, health
from webapp.engine.corrections.units import mark, mark_as, unmark
from webapp.rulesets.voyage import (
    art,
    decks,
    harm,
    overview,
    panels,
    pieces,
    players,
    scenario,
    spawning,
    turn,
)
from webapp.rulesets.voyage.corrections import put_aboard, set_act, set_agenda, set_discards
from webapp.rulesets.voyage.editing import EDITING
from webapp.rulesets.voyage.geometry import GEOMETRY
from webapp.rulesets.voyage.model import Sea, rules

SHIP: Parameter = ("SHIP", "unit")
PIECE: Parameter = ("UNIT", "word")
"""A ship, or an enemy on deck."""
CARD: Parameter = ("CARD", "word")
CONDITION: Parameter = ("CONDITION", "word")

RULESET: Ruleset[Sea] = Ruleset(
    title="Voyage",
    summary="ships, cards and dice",
    position_type=Sea,
    rules=rules,
    acting_groups=overview.acting_groups,
    terrain=art.TERRAIN,
    faults=scenario.faults,
    set_up=scenario.set_up,
    roll_results=scenario.roll_results,
    begin_turn=turn.begin,
    next_activation=turn.next_activation,
    procedures={
        "spawn-ship": Procedure((), spawning.spawn_ship),
        "spawn-on-deck": Procedure((SHIP,), spawning.spawn_on_deck),
        "next-act": Procedure((), decks.next_act),
        "act": Procedure((("ACT", "number"),), set_act),
        "agenda": Procedure((("AMOUNT", "number"),), set_agenda),
        "discards": Procedure((CARD, ("AMOUNT", "number")), set_discards),
        "put-aboard": Procedure((CARD, SHIP), put_aboard),
        "ship-deck": Procedure((("MODE", "word"),), decks.set_ship_deck),
        "wound": Procedure((("ENEMY", "word"), ("TRAUMA", "number")), pieces.wound),
        "heal": Procedure((PIECE, ("AMOUNT", "number")), pieces.also_on_deck(health.heal)),
        "mark": Procedure((PIECE, CONDITION), pieces.also_on_deck(mark)),
        "mark-as": Procedure((PIECE, CONDITION, ("EFFECT", "word")), pieces.also_on_deck(mark_as)),
        "unmark": Procedure((PIECE, CONDITION), pieces.also_on_deck(unmark)),
        "remove": Procedure((PIECE,), lambda sea, piece_id: pieces.remove(RULESET, sea, piece_id)),
        "move": Procedure((SHIP, HEX), players.move),
        "face": Procedure((SHIP, ("DIRECTION", "word")), players.face),
    },
    unit_hooks=UnitHooks(
        add=pieces.add,
        restore=pieces.restore,
        remove=harm.taken_off,
        carry_over=pieces.carry_over,
    ),
    geometry=replace(GEOMETRY, reach=players.moves_to_stops),
    editing=EDITING,
    asks=("chance", "choice", "report", "damage"),
    display=Display(
        tokens=overview.tokens,
        markers=overview.markers,
        panels=overview.panels,
        off_board=overview.on_deck,
        details=panels.details,
        glyphs=art.GLYPHS,
    ),
)
