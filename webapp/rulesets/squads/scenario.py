"""What makes a squads scenario valid, and the defaults that depend on the rest of it."""

from collections.abc import Iterator
from dataclasses import replace
from typing import get_args

from webapp.engine import Fault, KeyPath, Named, checks, number_namesakes, suggest
from webapp.rulesets.squads.model import Base, Battle, Fighter, Team
from webapp.rulesets.squads.traits import PlaceWord, Row, built_in_traits, with_names


def faults(battle: Battle) -> Iterator[Fault]:
    yield from checks.unit_faults(battle)
    yield from _id_faults(battle)
    for index, unit in enumerate(battle.units):
        yield from _membership_faults(battle, ("units", index, "squad"), unit)
    for path, team in _located_teams(battle):
        yield from _team_faults(battle, path, team)
    for index, base in enumerate(battle.bases):
        yield from _base_faults(battle, ("bases", index), base)
    for key, trait in battle.traits.items():
        for index, row in enumerate(trait.rows):
            yield from _row_faults(("traits", key, "rows", index), row)


def _located_teams(battle: Battle) -> list[tuple[KeyPath, Team]]:
    squads: list[tuple[KeyPath, Team]] = [(("squads", i), squad) for i, squad in enumerate(battle.squads)]
    return [*squads, *((("bases", i), base) for i, base in enumerate(battle.bases))]


def _id_faults(battle: Battle) -> Iterator[Fault]:
    """A squad may share its id with a unit. A base is both a squad and something that steps name."""
    pieces: list[tuple[KeyPath, Named]] = [*checks.located_units(battle)]
    for index, base in enumerate(battle.bases):
        pieces.append((("bases", index), base))
        pieces += [(("bases", index, "reserves", i), reserve) for i, reserve in enumerate(base.reserves)]
    yield from checks.repeated_ids(pieces)
    yield from checks.repeated_ids(_located_teams(battle))


def _membership_faults(battle: Battle, path: KeyPath, unit: Fighter) -> Iterator[Fault]:
    if unit.squad is None and unit.side == "enemy":
        yield Fault(path, "is missing; every enemy is in a squad, which gives it its trait")
    elif unit.squad is not None and unit.squad not in battle.teams:
        cause = f'no squad or base has the id "{unit.squad}"{suggest(unit.squad, battle.teams)}'
        yield Fault(path, cause, missing=unit.squad)


def _team_faults(battle: Battle, path: KeyPath, team: Team) -> Iterator[Fault]:
    if team.trait and battle.trait_of(team) is None:
        cause = f'unknown trait "{team.trait}"{suggest(team.trait, {**built_in_traits(), **battle.traits})}'
        yield Fault((*path, "trait"), cause, missing=team.trait)


def _base_faults(battle: Battle, path: KeyPath, base: Base) -> Iterator[Fault]:
    if cause := checks.why_unstandable(battle.board, base.at):
        yield Fault((*path, "at"), cause)
    elif (first := battle.base_at(base.at)) and first is not base:
        yield Fault((*path, "at"), f'{battle.hex_name(base.at)} already holds the base "{first.id}"')
    for index, reserve in enumerate(base.reserves):
        inside = (*path, "reserves", index)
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


def _starts_awake(battle: Battle, team: Team) -> bool:
    trait = battle.trait_of(team)
    return trait is None or not trait.wakes


def _set_up_unit(battle: Battle, unit: Fighter) -> Fighter:
    awake = unit.awake or unit.side == "player" or _starts_awake(battle, battle.team_of(unit))
    return replace(unit, awake=awake, post=unit.at if unit.post is None else unit.post)


def _set_up_base(battle: Battle, base: Base, numbered: dict[str, Fighter]) -> Base:
    reserves = [numbered[reserve.id] for reserve in base.reserves]
    if base.side != "neutral" and not base.captured:
        reserves = [replace(reserve, side=base.side) for reserve in reserves]
    return replace(base, reserves=tuple(reserves), awake=base.awake or _starts_awake(battle, base))
