"""Units that join the board or leave it, and what that means for their minions."""

from collections.abc import Sequence
from dataclasses import replace

from webapp.engine import IdMaker, Unit
from webapp.engine.model.kinds import units_in
from webapp.rulesets.skirmish.model import Fighter, Skirmish


def add(game: Skirmish, twin: Fighter) -> Skirmish:
    """A copy of a kind starts with what the kind holds. A copy of a unit holds nothing."""
    twin = replace(twin, special=twin.special and replace(twin.special, used=False), fallen_owner=None)
    if kind := next((kind for kind in game.kinds if kind.id == twin.kind), None):
        ids = IdMaker([twin.id, *(unit.id for unit in units_in(game))])
        twin = replace(twin, gold=kind.gold, cards=kind.cards, minions=_copies(kind.minions, ids))
    else:
        twin = replace(twin, gold=0, cards=0, minions=(), owner=twin.owner or _holder(game, twin))
    return game.with_unit(_owned_from_the_board(game, twin))


def _copies(minions: Sequence[Fighter], ids: IdMaker) -> tuple[Fighter, ...]:
    return tuple(replace(it, id=ids.make(it.name), minions=_copies(it.minions, ids)) for it in minions)


def _holder(game: Skirmish, twin: Fighter) -> str | None:
    """For a kind that is met only as someone's minion."""
    everyone = (*game.units, *game.fallen)
    if twin.side == "player" or any(unit.kind == twin.kind for unit in everyone):
        return None
    return next((unit.id for unit in everyone if any(it.kind == twin.kind for it in unit.minions)), None)


def _owned_from_the_board(game: Skirmish, unit: Fighter) -> Fighter:
    if unit.owner is None or any(foe.id == unit.owner for foe in game.enemies):
        return unit
    row = next((fallen.row for fallen in game.fallen if fallen.id == unit.owner), unit.row)
    return replace(unit, owner=None, ownerless=True, fallen_owner=unit.owner, row=row)


def restore(game: Skirmish, unit: Fighter) -> Skirmish:
    """It takes its minions back, and its place in the order from them. With none it ends its row."""
    if any(foe.id == unit.fallen_owner for foe in game.enemies):
        unit = replace(unit, owner=unit.fallen_owner, ownerless=False, fallen_owner=None)
    unit = _owned_from_the_board(game, unit)
    wards = [foe for foe in game.enemies if foe.fallen_owner == unit.id and unit.side == "enemy"]
    place = game.units.index(wards[0]) if wards else len(game.units)
    for ward in wards:
        game = game.with_unit(replace(ward, owner=unit.id, ownerless=False, fallen_owner=None))
    return replace(game.with_unit(unit), units=(*game.units[:place], unit, *game.units[place:]))


def lift(game: Skirmish, owner: Fighter) -> Skirmish:
    """Off the board, without having fallen. Its minions take its place in the acting order."""
    orphans = [
        replace(
            unit,
            owner=owner.owner,
            ownerless=owner.owner is None,
            fallen_owner=unit.fallen_owner or owner.id,
            row=owner.row,
        )
        for unit in game.units
        if unit.owner == owner.id
    ]
    others = (unit for unit in game.units if unit.owner != owner.id)
    return replace(
        game, units=tuple(it for unit in others for it in (orphans if unit.id == owner.id else [unit]))
    )


def remove(game: Skirmish, fallen: Unit) -> Skirmish:
    return replace(game.without_unit(fallen), units=lift(game, game.by_id[fallen.id]).units)
