"""Calls to procedures by name, and the procedures that every ruleset has."""

from dataclasses import dataclass, replace
from typing import Any

from webapp.engine import marks
from webapp.engine.checks import why_unstandable
from webapp.engine.errors import Refusal, suggest
from webapp.engine.fields import parse_count
from webapp.engine.position import AnyPosition, Unit
from webapp.engine.rules import Rule
from webapp.engine.ruleset import HEX, UNIT, AnyRuleset, Parameter, Procedure
from webapp.engine.steps import Flow, P, Step

ENEMY_TURN = "enemy-turn"


@dataclass(frozen=True)
class Call:
    procedure: str
    arguments: tuple[str, ...] = ()

    @classmethod
    def parse(cls, text: str) -> "Call":
        procedure, *arguments = text.split(":")
        return cls(procedure, tuple(arguments))

    def __str__(self) -> str:
        return ":".join((self.procedure, *self.arguments))


def find_procedure(ruleset: AnyRuleset, name: str) -> Procedure[Any]:
    procedures: dict[str, Procedure[Any]] = {
        ENEMY_TURN: Procedure((), lambda position: _begin_turn(ruleset, position), is_stepped=True),
        "place": Procedure((UNIT, HEX), place),
        **ruleset.procedures,
    }
    if name not in procedures:
        raise Refusal(f'There is no procedure "{name}"{suggest(name, procedures)}')
    return procedures[name]


def unfinished_call(ruleset: AnyRuleset, position: AnyPosition) -> Call | None:
    """The call that carries on from a position that is in the middle of something."""
    name = ENEMY_TURN if position.turn else ruleset.unfinished(position)
    return Call.parse(name) if name else None


def start_call(ruleset: AnyRuleset, position: P, call: Call) -> Flow[P]:
    procedure = find_procedure(ruleset, call.procedure)
    if len(call.arguments) != len(procedure.parameters):
        usage = Call(call.procedure, tuple(name for name, _ in procedure.parameters))
        raise Refusal(f"The arguments do not fit; write {usage}")
    pairs = zip(procedure.parameters, call.arguments, strict=True)
    return procedure.run(position, *(_parse_argument(position, *pair) for pair in pairs))


def _parse_argument(position: AnyPosition, parameter: Parameter, text: str) -> object:
    _, kind = parameter
    if kind == "unit":
        if text not in position.by_id:
            raise Refusal(f'No unit "{text}" is on the board{suggest(text, position.by_id)}')
        return position.by_id[text]
    try:
        return (
            position.board.grid.parse(text)
            if kind == "hex"
            else parse_count(text)
            if kind == "number"
            else text
        )
    except ValueError as error:
        raise Refusal(f"{error}.") from None


def _begin_turn(ruleset: AnyRuleset, position: P) -> Flow[P]:
    yield from ()
    return position if position.turn else ruleset.begin_turn(position)


def end_turn(position: P) -> Flow[P]:
    position = replace(position, turn=None, round=position.round + 1)
    if position.players and position.enemies:
        text = "The enemies are done. Your move."
    else:
        text = f"The turn is over. No {'enemy' if position.players else 'player unit'} is on the board."
    yield Step("end", text, position)
    return position


def skip(position: P, actor: str, label: str) -> Flow[P]:
    position = position.with_done(actor)
    yield Step("wait", f"{label} is skipped.", position, actor)
    return position


def fall(position: AnyPosition, unit: Unit, *rules: Rule) -> Step:
    """Announces a unit that `position` no longer holds."""
    text = f"{unit.label} falls. Take it off {position.hex_name(unit.at)}."
    return Step("remove", text, position, unit.id, rules=rules, marks=(marks.ghost(unit), marks.cross(unit)))


def place(position: P, unit: Unit, to: int, reasons: tuple[str, ...] = ()) -> Flow[P]:
    if cause := why_unstandable(position.board, to):
        raise Refusal(f"{cause}.")
    start, end = position.hex_name(unit.at), position.hex_name(to)
    if (holder := position.by_hex.get(to, unit)).id != unit.id:
        raise Refusal(f"{holder.label} is already on {end}.")
    position = position.with_unit(replace(unit, at=to))
    text = f"{unit.label} stays on {end}." if to == unit.at else f"{unit.label} is moved {start} → {end}."
    drawn = () if to == unit.at else (marks.ghost(unit), marks.line((unit.at, to), "later"))
    yield Step("place", text, position, unit.id, {"to": end}, reasons=reasons, marks=drawn)
    return position
