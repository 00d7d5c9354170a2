"""What makes a squads scenario valid, and the defaults that depend on the rest of it."""

from collections.abc import Iterator
from dataclasses import replace
from typing import get_args

from webapp.engine import Fault, KeyPath, checks, number_namesakes
from webapp.rulesets.squads.model import Base, Battle, Fighter, Team
from webapp.rulesets.squads.traits import PlaceWord, Row, built_in_traits, with_names


def faults(battle: Battle) -> Iterator[Fault]:
    """A squad may share its id with a unit. A base is both a squad and something that steps name."""
    units, bases = checks.located(battle.units, "units"), checks.located(battle.bases, "bases")
    reserves = [it for path, base in bases for it in checks.located(base.reserves, *path, "reserves")]
    teams: list[tuple[KeyPath, Team]] = [*checks.located(battle.squads, "squads"), *bases]
    yield from checks.unit_faults(battle)
    yield from checks.repeated_ids([*units, *bases, *reserves])
    yield from checks.repeated_ids(teams)
    for path, unit in units:
        if unit.squad is None and unit.side == "enemy":
            yield Fault((*path, "squad"), "is missing; every enemy is in a squad, which gives it its trait")
        lack = "no squad or base has the id"
        yield from checks.reference_faults((*path, "squad"), unit.squad, battle.teams, lack)
    traits = {**built_in_traits(), **battle.traits}
    for path, team in teams:
        yield from checks.reference_faults((*path, "trait"), team.trait, traits, "unknown trait")
    yield from checks.piece_faults(battle.board, "bases", battle.bases)
    for path, base in bases:
        yield from _reserve_faults(path, base)
    for key, trait in battle.traits.items():
        for path, row in checks.located(trait.rows, "traits", key, "rows"):
            yield from _row_faults(path, row)


def _reserve_faults(path: KeyPath, base: Base) -> Iterator[Fault]:
    for inside, reserve in checks.located(base.reserves, *path, "reserves"):
        yield from checks.held_unit_faults(inside, reserve)
        if reserve.squad not in (None, base.id):
            yield Fault((*inside, "squad"), "a reserve is in its base’s squad, so it needs no other")


def _row_faults(path: KeyPath, row: Row) -> Iterator[Fault]:
    targetless = {"run": ("foes",), "capture": ("foes", "other-bases")}
    if row.do in ("attack", "kite") and row.on in get_args(PlaceWord):
        yield Fault((*path, "on"), f'"{row.do}" needs a unit as its target, and "{row.on}" is a place')
    elif row.do in targetless and row.on not in targetless[row.do]:
        yield Fault((*path, "on"), f'"{row.do}" picks no target, so leave this out')
    if row.prefer and (row.do in targetless or row.on in get_args(PlaceWord)):
        yield Fault((*path, "prefer"), "this row does not pick among foes, so leave this out")


def set_up(battle: Battle) -> Battle:
    battle = replace(battle, traits=with_names(battle.traits))
    everyone = [*battle.units, *(reserve for base in battle.bases for reserve in base.reserves)]
    numbered = {unit.id: unit for unit in number_namesakes(everyone)}
    units = tuple(_set_up_unit(battle, numbered[unit.id]) for unit in battle.units)
    bases = tuple(_set_up_base(battle, base, numbered) for base in battle.bases)
    return replace(battle, units=units, bases=bases)


def _set_up_unit(battle: Battle, unit: Fighter) -> Fighter:
    awake = unit.awake or unit.side == "player" or not battle.trait_of(unit).wakes
    return replace(unit, awake=awake, post=unit.at if unit.post is None else unit.post)


def _set_up_base(battle: Battle, base: Base, numbered: dict[str, Fighter]) -> Base:
    reserves = [numbered[reserve.id] for reserve in base.reserves]
    if base.side != "neutral" and not base.captured:
        reserves = [replace(reserve, side=base.side) for reserve in reserves]
    return replace(base, reserves=tuple(reserves), awake=base.awake or not battle.trait_of(base).wakes)
