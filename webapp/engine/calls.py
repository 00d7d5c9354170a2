"""Calls to procedures by name."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial
from typing import Any

from webapp.engine import adding, corrections, health, rounds
from webapp.engine.errors import Refusal, suggest
from webapp.engine.fields import parse_count
from webapp.engine.position import AnyPosition
from webapp.engine.procedures import place
from webapp.engine.ruleset import HEX, UNIT, AnyRuleset, Parameter, Procedure
from webapp.engine.steps import Flow, P

ENEMY_TURN = "enemy-turn"

_ENEMY: Parameter = ("ENEMY", "word")
_CONDITION: Parameter = ("CONDITION", "word")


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


def _common_procedures(ruleset: AnyRuleset) -> Mapping[str, Procedure[Any]]:
    return {
        ENEMY_TURN: Procedure((), partial(rounds.begin_turn, ruleset), is_stepped=True),
        "activate": Procedure((_ENEMY,), partial(rounds.activate, ruleset), is_stepped=True),
        "activate-squad": Procedure(
            (_ENEMY,), partial(rounds.activate, ruleset, whole_squad=True), is_stepped=True
        ),
        "skip": Procedure((_ENEMY,), partial(rounds.pass_over, ruleset)),
        "skip-squad": Procedure((_ENEMY,), partial(rounds.pass_over, ruleset, whole_squad=True)),
        "place": Procedure((UNIT, HEX), place),
        "move": Procedure((UNIT, HEX), partial(corrections.move, ruleset)),
        "wound": Procedure(health.UNIT_AND_AMOUNT, partial(health.wound, remove=ruleset.pieces.remove)),
        "heal": Procedure(health.UNIT_AND_AMOUNT, health.heal),
        "add": Procedure((("LIKE", "word"), HEX), partial(adding.add, ruleset)),
        "remove": Procedure((UNIT,), partial(corrections.remove, ruleset)),
        "mark": Procedure((UNIT, _CONDITION), corrections.mark),
        "mark-as": Procedure((UNIT, _CONDITION, ("EFFECT", "word")), corrections.mark_as),
        "unmark": Procedure((UNIT, _CONDITION), corrections.unmark),
    }


def find_procedure(ruleset: AnyRuleset, name: str) -> Procedure[Any]:
    procedures = {**_common_procedures(ruleset), **ruleset.procedures}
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
    try:
        arguments = [_parse_argument(ruleset, position, *pair) for pair in pairs]
    except ValueError as error:
        raise Refusal(f"{error}.") from None
    return procedure.run(position, *arguments)


def _parse_argument(ruleset: AnyRuleset, position: AnyPosition, parameter: Parameter, text: str) -> object:
    _, kind = parameter
    hidden = ruleset.display.hidden_hexes(position)
    if kind == "unit":
        units = {unit.id: unit for unit in position.units if unit.at not in hidden}
        if text not in units:
            raise Refusal(f'No unit "{text}" is on the board{suggest(text, units)}')
        return units[text]
    if kind == "hex":
        if (at := position.board.grid.parse(text)) in hidden:
            raise Refusal(f"{position.hex_name(at)} is still hidden. Reveal it first.")
        return at
    return parse_count(text) if kind == "number" else text
