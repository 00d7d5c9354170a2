"""What makes a skirmish scenario valid, and the defaults that depend on the rest of it."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from webapp.engine import Fault, KeyPath, checks, number_namesakes
from webapp.rulesets.skirmish.model import Figure, Skirmish


def _with_minions(path: KeyPath, units: Sequence[Figure]) -> Iterator[tuple[KeyPath, Figure]]:
    for index, unit in enumerate(units):
        yield (*path, index), unit
        yield from _with_minions((*path, index, "minions"), unit.minions)


def faults(game: Skirmish) -> Iterator[Fault]:
    yield from checks.unit_faults(game, may_share={stack.newcomer for stack in game.progress.stacks})
    everyone = list(_with_minions(("units",), game.units))
    yield from checks.repeated_ids(everyone)
    for path, unit in everyone:
        if "minions" in path:
            yield from checks.held_unit_faults(path, unit)
        elif unit.owner:
            yield from _owner_faults(game, (*path, "owner"), unit)
    for index, roll in enumerate(game.rolls):
        if str(roll) not in list("123456"):
            yield Fault(("rolls", index), f'"{roll}" is no Luck; a Luck is 1 to 6')
    yield from checks.piece_faults(game.board, "adventures", game.adventures)
    for index, adventure in enumerate(game.adventures):
        if adventure.captured and adventure.captured_by_heroes:
            yield Fault(("adventures", index, "captured_by_heroes"), "the foes have captured it already")
    yield from checks.piece_faults(game.board, "loot", game.loot)
    if (game.progress.phase != "luck" or game.skirmish.luck_round) and game.skirmish.luck is None:
        yield Fault(("skirmish", "luck"), "is missing, though the turn is past the draw")


def _owner_faults(game: Skirmish, path: KeyPath, unit: Figure) -> Iterator[Fault]:
    foes = {foe.id: foe for foe in game.enemies}
    yield from checks.reference_faults(path, unit.owner, foes, "no foe on the board has the id")
    above = foes.get(unit.owner or "")
    for _ in foes:
        above = above and foes.get(above.owner or "")
    if above:
        yield Fault(path, "these minions own each other in a circle, so none could act first")


def set_up(game: Skirmish) -> Skirmish:
    numbered = {unit.id: unit for unit in number_namesakes(unit for _, unit in _with_minions((), game.units))}
    return replace(game, units=tuple(_set_up_unit(unit, numbered) for unit in game.units))


def _set_up_unit(unit: Figure, numbered: Mapping[str, Figure]) -> Figure:
    minions = tuple(_set_up_unit(replace(minion, side=unit.side), numbered) for minion in unit.minions)
    return replace(unit, number=numbered[unit.id].number, minions=minions)


def carry_over(fresh: Skirmish, last: Skirmish) -> Skirmish:
    return replace(fresh, skirmish=replace(fresh.skirmish, route=last.skirmish.route))
