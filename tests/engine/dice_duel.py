"""A tiny ruleset that asks every kind of question: each enemy rolls, picks a target and reports a hit."""

from dataclasses import dataclass, replace

from tests.support import document
from webapp.engine.decisions.questions import Option, chance, choose, report
from webapp.engine.decisions.steps import Step
from webapp.engine.definition.documents import read_position
from webapp.engine.definition.ruleset import Activation, Ruleset
from webapp.engine.display.pieces import Token
from webapp.engine.display.views import Display
from webapp.engine.model.position import Position, Turn, Unit
from webapp.formats.scenario import Scenario


@dataclass(frozen=True, kw_only=True)
class DuelTurn(Turn):
    roll: int | None = None


@dataclass(frozen=True, kw_only=True)
class Duel(Position[Unit]):
    turn: DuelTurn | None = None


def act(duel, unit):
    if unit.name == "Gremlin":
        raise ZeroDivisionError
    if duel.turn.roll is None:
        roll = yield from chance("Roll a die.", [Option(face, str(face)) for face in range(1, 7)])
        duel = duel.with_progress(roll=roll)
        yield Step("roll", f"{unit.label} rolls {roll}.", duel, unit.id)
    beside = [foe for foe in duel.players if duel.board.is_adjacent(unit.at, foe.at)]
    target = duel.by_id[(yield from choose("Who?", [Option(foe.id, foe.label, foe.at) for foe in beside]))]
    damage = yield from report("How much?", duel.turn.roll)
    duel = duel.with_unit(replace(target, hp=target.hp - damage)).with_progress(roll=None).with_done(unit.id)
    yield Step(
        "attack", f"{unit.label} hits {target.label} for {damage}.", duel, unit.id, {"targets": [target.id]}
    )
    return duel


def next_activation(duel):
    unit = next((unit for unit in duel.enemies if unit.id not in duel.turn.done), None)
    return unit and Activation(act(duel, unit), unit.id, unit.label)


RULESET = Ruleset(
    title="Dice duel",
    position_type=Duel,
    faults=lambda duel: (),
    set_up=lambda duel: duel,
    acting_groups=lambda duel: [],
    begin_turn=lambda duel: replace(duel, turn=DuelTurn()),
    next_activation=next_activation,
    asks=("chance", "choice", "report"),
    display=Display(
        tokens=lambda duel: [Token.of(duel, unit) for unit in duel.units],
        details=lambda duel, subject, rows: None,
    ),
)


def duel(second="Imp", **keys):
    """The orc stands between Ann and Bob, and the imp beyond Bob."""
    units = [
        {"id": "ann", "side": "player", "at": "A1", "hp": 20},
        {"id": "orc", "side": "enemy", "at": "B1"},
        {"id": "bob", "side": "player", "at": "C1", "hp": 20},
        {"id": "imp", "name": second, "side": "enemy", "at": "D1"},
    ]
    return Scenario(
        RULESET, read_position(RULESET, document("duel", ". . . . . .", *units, terrain={}, **keys))
    )
