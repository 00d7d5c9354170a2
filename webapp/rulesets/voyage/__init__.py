"""Voyage: enemy cards, Act decks, on-deck enemies and enemy ships. See docs/voyage.md."""

from webapp.engine import health
from webapp.engine.display import Display
from webapp.engine.ruleset import HEX, Parameter, Procedure, Ruleset
from webapp.rulesets.voyage import art, decks, harm, overview, panels, players, scenario, spawning, turn
from webapp.rulesets.voyage.model import Sea

SHIP: Parameter = ("SHIP", "unit")

RULESET = Ruleset(
    title="Voyage",
    position_type=Sea,
    terrain=art.TERRAIN,
    faults=scenario.faults,
    set_up=scenario.set_up,
    begin_turn=turn.begin,
    next_activation=turn.next_activation,
    procedures={
        "spawn-ship": Procedure((), spawning.spawn_ship),
        "spawn-on-deck": Procedure((SHIP,), spawning.spawn_on_deck),
        "next-act": Procedure((), decks.next_act),
        "ship-deck": Procedure((("MODE", "word"),), decks.set_ship_deck),
        "wound": Procedure((("ENEMY", "word"), ("TRAUMA", "number")), harm.wound),
        "heal": Procedure(health.UNIT_AND_AMOUNT, health.heal),
        "move": Procedure((SHIP, HEX), players.move),
        "face": Procedure((SHIP, ("DIRECTION", "word")), players.face),
    },
    asks=("chance", "choice", "report"),
    display=Display(
        tokens=overview.tokens,
        markers=overview.markers,
        turn_order=overview.turn_order,
        panels=overview.panels,
        details=panels.details,
        glyphs=art.GLYPHS,
    ),
)
