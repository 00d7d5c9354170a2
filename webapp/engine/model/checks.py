"""Faults that a scenario of any ruleset can have, though every value in it is well formed."""

from collections.abc import Collection, Iterable, Iterator, Sequence

from webapp.engine.model.errors import Fault, KeyPath, suggest
from webapp.engine.model.fields import LONGEST_NAME, Answer
from webapp.engine.model.position import MOST_UNITS, AnyPosition, Named, Unit
from webapp.hexes.board import Board
from webapp.words import printable


def why_unstandable(board: Board, place: int) -> str | None:
    """Only hexes closed to all are ruled out: on a real board, a walker may be anywhere that a flier can."""
    if not board.exists(place):
        return f"{board.grid.name(place)} is off the board: the map has no hex there"
    if (terrain := board.terrain(place)).enter == "none":
        return f"{board.grid.name(place)} is {terrain.name}, which nothing can enter"
    return None


def repeated_ids(things: Iterable[tuple[KeyPath, Named]]) -> Iterator[Fault]:
    seen = set()
    for path, thing in things:
        if thing.id in seen:
            yield Fault((*path, "id"), f'the id "{thing.id}" is used twice')
        seen.add(thing.id)


def health_faults(path: KeyPath, unit: Unit) -> Iterator[Fault]:
    if unit.hp > unit.max_hp:
        yield Fault((*path, "hp"), f"{unit.hp} is more than its max_hp of {unit.max_hp}")


def held_unit_faults(path: KeyPath, unit: Unit) -> Iterator[Fault]:
    yield from health_faults(path, unit)
    if unit.at is not None:
        yield Fault((*path, "at"), "this unit is not on the board yet, so it has no hex")


def located_units(position: AnyPosition) -> list[tuple[KeyPath, Unit]]:
    return [(("units", index), unit) for index, unit in enumerate(position.units)]


def unit_faults(position: AnyPosition, may_share: Collection[str] = ()) -> Iterator[Fault]:
    if len(position.units) > MOST_UNITS:
        yield Fault(("units",), f"there are {len(position.units)} units; the limit is {MOST_UNITS}")
    yield from repeated_ids(located_units(position))
    holders: dict[int, Unit] = {}
    for path, unit in located_units(position):
        yield from health_faults(path, unit)
        if unit.at is None:
            yield Fault((*path, "at"), 'is missing; give the hex that it stands on, like "C4"')
        elif cause := why_unstandable(position.board, unit.at):
            yield Fault((*path, "at"), cause)
        elif unit.id not in may_share and (holder := holders.setdefault(unit.at, unit)) is not unit:
            cause = f'{position.hex_name(unit.at)} already holds "{holder.id}"; two units cannot share a hex'
            yield Fault((*path, "at"), cause)


def roll_faults(rolls: Sequence[Answer], results: Sequence[Answer]) -> Iterator[Fault]:
    words = [str(result) for result in results]
    known = {word.casefold() for word in words}
    for index, roll in enumerate(rolls):
        if (word := str(roll).strip()).casefold() not in known:
            word = printable(word[:LONGEST_NAME])
            yield Fault(("rolls", index), f'no die or draw can give "{word}"{suggest(word, words)}')
