"""Ids, names and numbers for units that a file left without."""

import re
from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace
from itertools import count

from webapp.engine import number_namesakes
from webapp.rulesets.pool.model import Battle, Fighter, Tile
from webapp.words import capitalised

_LONGEST_STEM = 70
"""Leaves room for a number within the longest id."""


def named(unit: Fighter) -> Fighter:
    name = unit.name or capitalised(unit.type) or ("Enemy" if unit.side == "enemy" else "Adventurer")
    stem = re.sub(r"\W+", "-", name.lower()).strip("-")[:_LONGEST_STEM] or "unit"
    return replace(unit, name=name, id=unit.id or stem)


def _free_id(stem: str, taken: Collection[str], number: int | None = None) -> str:
    if number is None and stem not in taken:
        return stem
    return next(made for n in count(number or 2) if (made := f"{stem[:_LONGEST_STEM]}-{n}") not in taken)


def with_ids(units: Iterable[Fighter], others: Iterable[Fighter]) -> Iterator[Fighter]:
    units = list(units)
    taken = {unit.id for unit in (*units, *others)}
    for unit in units:
        if not unit.id:
            unit = replace(named(unit), id=_free_id(named(unit).id, taken))
            taken.add(unit.id)
        yield unit


def unit_from_face(battle: Battle, face: Fighter) -> Fighter:
    """One that may get a namesake is numbered at once, so that its label never changes."""
    copies = [(other, chip.count) for chip in battle.chips for other in chip.faces]
    labels = {unit.label for unit in (*battle.in_play, *battle.fallen)}
    number = face.number
    if sum(many for other, many in copies if other.name == face.name) > 1:
        number = next(n for n in count(1) if replace(face, number=n).label not in labels)
    shares_id = sum(many for other, many in copies if other.id == face.id) > 1
    taken = {unit.id for unit in (*battle.units, *battle.fallen, *battle.pool.objectives)}
    return replace(face, id=_free_id(face.id, taken, number if shares_id else None), number=number)


def with_newcomer(battle: Battle, unit: Fighter) -> Battle:
    """It may have the id of one that acted in this round and then fell."""
    acted = tuple(actor for actor in battle.acted if actor != unit.id)
    return numbered(replace(battle.with_unit(unit), acted=acted))


def numbered(battle: Battle) -> Battle:
    """Those on hidden tiles wait, as "Wolf 1" would tell of a second wolf."""
    in_play = number_namesakes(battle.in_play)
    return replace(
        battle, units=tuple(unit if unit.at in battle.hidden else next(in_play) for unit in battle.units)
    )


def with_revealed(battle: Battle, tile: Tile) -> Battle:
    """A unit on it gives up a number that one in play has taken."""
    labels, places = {unit.label for unit in battle.in_play}, set(tile.hexes) & battle.hidden
    units = tuple(
        replace(it, number=None) if it.at in places and it.label in labels else it for it in battle.units
    )
    return numbered(replace(battle.with_tile(replace(tile, revealed=True)), units=units))
