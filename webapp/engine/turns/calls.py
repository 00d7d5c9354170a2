"""Calls to procedures by name."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any, Final

from webapp.engine.corrections import adding, health, units
from webapp.engine.corrections.placing import place
from webapp.engine.decisions.bookmarks import Call
from webapp.engine.decisions.steps import Flow
from webapp.engine.definition.ruleset import AMOUNT, HEX, UNIT, AnyRuleset, Parameter, Procedure
from webapp.engine.model.errors import Refusal, look_up
from webapp.engine.model.fields import parse_count
from webapp.engine.model.position import AnyPosition, P
from webapp.engine.turns import rounds
from webapp.words import listing

ENEMY_TURN: Final = "enemy-turn"

_ENEMY: Parameter = ("ENEMY", "word")
_CONDITION: Parameter = ("CONDITION", "word")


_USUAL: Mapping[str, Callable[[AnyRuleset], Procedure[Any]]] = {
    ENEMY_TURN: lambda game: Procedure((), partial(rounds.begin_turn, game), is_stepped=True),
    "activate": lambda game: Procedure((_ENEMY,), partial(rounds.activate, game), is_stepped=True),
    "activate-squad": lambda game: Procedure(
        (_ENEMY,), partial(rounds.activate, game, whole_squad=True), is_stepped=True
    ),
    "skip": lambda game: Procedure((_ENEMY,), partial(rounds.pass_over, game)),
    "skip-squad": lambda game: Procedure((_ENEMY,), partial(rounds.pass_over, game, whole_squad=True)),
    "place": lambda _: Procedure((UNIT, HEX), place),
    "move": lambda game: Procedure((UNIT, HEX), partial(units.move, game)),
    "wound": lambda game: Procedure((UNIT, AMOUNT), partial(health.wound, remove=game.unit_hooks.remove)),
    "heal": lambda _: Procedure((UNIT, AMOUNT), health.heal),
    "add": lambda game: Procedure((("LIKE", "word"), HEX), partial(adding.add, game)),
    "remove": lambda game: Procedure((UNIT,), partial(units.remove, game)),
    "mark": lambda _: Procedure((UNIT, _CONDITION), units.mark),
    "mark-as": lambda _: Procedure((UNIT, _CONDITION, ("EFFECT", "word")), units.mark_as),
    "unmark": lambda _: Procedure((UNIT, _CONDITION), units.unmark),
}


def find_procedure(ruleset: AnyRuleset, name: str) -> Procedure[Any]:
    if name not in _USUAL:
        look_up(name, {**_USUAL, **ruleset.procedures}, "There is no procedure {}")
    return ruleset.procedures.get(name) or _USUAL[name](ruleset)


def unfinished_call(ruleset: AnyRuleset, position: AnyPosition) -> Call | None:
    """The call that carries on from a position that is in the middle of something."""
    if position.turn:
        return Call(ENEMY_TURN)
    name = ruleset.unfinished(position)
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
        return look_up(text, units, "No unit {} is on the board")
    if kind == "hex":
        if (at := position.board.grid.parse(text)) in hidden:
            raise Refusal(f"{position.hex_name(at)} is still hidden. Reveal it first.")
        return at
    if isinstance(kind, tuple) and text not in kind:
        raise Refusal(f'"{text}" does not fit here; use {listing(kind, "or")}.')
    return parse_count(text) if kind == "number" else text
