"""Faults that a scenario of any ruleset can have, though every value in it is well formed."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import Any, TypeVar

from webapp.engine.model.errors import Fault, KeyPath, suggest
from webapp.engine.model.fields import LONGEST_NAME, Answer
from webapp.engine.model.position import MOST_UNITS, AnyPosition, Named, Unit
from webapp.hexes.board import Board
from webapp.words import printable

T = TypeVar("T")


def located(things: Iterable[T], *path: str | int) -> list[tuple[KeyPath, T]]:
    """Each entry of the list at `path`, with its own path."""
    return [((*path, index), thing) for index, thing in enumerate(things)]


def reference_faults(path: KeyPath, word: str | None, known: Collection[str], lack: str) -> Iterator[Fault]:
    """`lack` comes before a word that is not known: "no card has the id"."""
    if word is not None and word not in known:
        yield Fault(path, f'{lack} "{word}"{suggest(word, known)}', missing=word)


def why_unstandable(board: Board, place: int) -> str | None:
    """Only hexes closed to all are ruled out: on a real board, a walker may be anywhere that a flier can."""
    if not board.exists(place):
        return f"{board.grid.name(place)} is off the board: the map has no hex there"
    if (terrain := board.terrain(place)).enter == "none":
        return f"{board.grid.name(place)} is {terrain.name}, which nothing can enter"
    return None


def hex_faults(board: Board, places: Iterable[tuple[KeyPath, int]]) -> Iterator[Fault]:
    """For hexes that a unit must be able to stand on, and that must all differ."""
    seen = set()
    for path, place in places:
        if cause := why_unstandable(board, place):
            yield Fault(path, cause)
        elif place in seen:
            yield Fault(path, f"{board.grid.name(place)} is listed twice; give a hex one entry")
        seen.add(place)


def piece_faults(board: Board, key: str, pieces: Iterable[Any]) -> Iterator[Fault]:
    """For a list of things that are no units, each `at` a hex of its own."""
    return hex_faults(board, (((*path, "at"), piece.at) for path, piece in located(pieces, key)))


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


def unit_faults(position: AnyPosition, may_share: Collection[str] = ()) -> Iterator[Fault]:
    if len(position.units) > MOST_UNITS:
        yield Fault(("units",), f"there are {len(position.units)} units; the limit is {MOST_UNITS}")
    yield from repeated_ids(located(position.units, "units"))
    holders: dict[int, Unit] = {}
    for path, unit in located(position.units, "units"):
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
