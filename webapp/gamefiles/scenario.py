"""What makes a scenario for a game file valid, and the defaults that depend on the rest of it."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from webapp.engine import Fault, KeyPath, Refusal, checks, number_namesakes
from webapp.gamefiles.compiling import game_of
from webapp.gamefiles.declarations import cost_faults
from webapp.gamefiles.formulas import BadFormula
from webapp.gamefiles.position import GamePosition, GameUnit, Team
from webapp.gamefiles.position_types import default_of
from webapp.gamefiles.settings import require_no_dice
from webapp.hexes.headings import direction_names


def _located(position: GamePosition) -> Iterator[tuple[KeyPath, GameUnit]]:
    holders = checks.located(position.units, "units")
    for path, base in checks.located(position.bases, "bases"):
        holders += checks.located(base.reserves, *path, "reserves")
    for path, unit in holders:
        yield path, unit
        yield from checks.located(unit.passengers, *path, "passengers")


def _unknown(path: KeyPath, word: str | None, known: Any, what: str) -> Iterator[Fault]:
    return checks.reference_faults(path, word, known, f"there is no {what}")


def faults(position: GamePosition) -> Iterator[Fault]:
    file, units = position.file, [*_located(position)]
    bases = checks.located(position.bases, "bases")
    teams: list[tuple[KeyPath, Team]] = [*checks.located(position.squads, "squads"), *bases]
    yield from checks.unit_faults(position)
    yield from checks.repeated_ids([*units, *bases])
    yield from checks.repeated_ids(teams)
    for path, unit in units:
        yield from checks.held_unit_faults(path, unit) if len(path) > 2 else ()
        yield from _unit_faults(position, path, unit)
    for path, team in teams:
        yield from _unknown((*path, "trait"), team.trait, file.traits, "trait")
    yield from checks.piece_faults(position.board, "bases", position.bases)
    for symbol, change in position.terrain.items():
        yield from cost_faults(file, ("terrain", symbol, "costs"), getattr(change, "costs", None))
    if position.board.walls and file.sight.by == "costs":
        yield Fault(
            ("board", "walls"), f"{file.title} has no thin walls, since its sight goes by terrain costs"
        )
    for name, value in position.tracks.items():
        if value > file.tracks.get(name, value):
            yield Fault(("tracks", name), f"should be at most {file.tracks[name]}")
        yield from _unknown(("tracks", name), name, file.tracks, "track")
    for index, marker in enumerate(position.markers):
        yield from _unknown(("markers", index, "type"), marker.type, file.markers, "marker")
    yield from _progress_faults(position)


def _unit_faults(position: GamePosition, path: KeyPath, unit: GameUnit) -> Iterator[Fault]:
    file = position.file
    yield from _unknown((*path, "squad"), unit.squad, position.teams, "squad or base")
    yield from _unknown((*path, "trait"), unit.trait, file.traits, "trait")
    yield from _unknown((*path, "skill"), unit.skill, file.skills, "skill")
    yield from _unknown((*path, "gait"), unit.gait, file.movement.gaits, "gait")
    if unit.facing:
        yield from _unknown((*path, "facing"), unit.facing, direction_names(position.board.grid), "direction")
    for index, effect in enumerate(unit.effects):
        for stat in effect.added:
            if type(getattr(unit, stat, 0)) is not int or stat in ("at", "hp", "max_hp"):
                yield Fault((*path, "effects", index, "added", stat), "is no stat that an effect can add to")
        yield from _unknown((*path, "effects", index, "skill"), effect.skill, file.skills, "skill")
    for stat, check in file.checks.items():
        try:
            if not game_of(position).actor(position, unit).setting(f"checks.{stat}", True):
                yield Fault((*path, stat), check.otherwise or f"should meet “{check.test}”")
        except Refusal as refusal:
            yield Fault((*path, stat), str(refusal))
    if len(unit.passengers) > unit.capacity:
        yield Fault(
            (*path, "passengers"), f"there are {len(unit.passengers)}, but its capacity is {unit.capacity}"
        )
    if unit.capacity and "passengers" in path:
        yield Fault((*path, "capacity"), "a transport cannot be a passenger")


def _progress_faults(position: GamePosition) -> Iterator[Fault]:
    for key, progress in position.turn.progress.items() if position.turn else ():
        yield from _unknown(("turn", "progress", key, "card"), progress.card, position.file.traits, "card")
    words = game_of(position).vocabulary
    for end in ("won", "lost"):
        try:
            with words.definitions.needs() as needs:
                if formula := getattr(position.victory, end, None):
                    words.test(formula)
            require_no_dice(needs)
        except BadFormula as error:
            yield Fault(("victory", end), str(error))


def set_up(position: GamePosition) -> GamePosition:
    game = game_of(position)
    numbers = {it.id: it.number for it in number_namesakes(position.everyone())}

    def starts_awake(trait: str | None) -> bool:
        return trait is None or not game.file.traits[trait].wakes

    def ready(unit: GameUnit, side: str, is_reserve: bool = False) -> GameUnit:
        unit = replace(unit, side=side if side != "neutral" else unit.side, number=numbers[unit.id])  # type: ignore[arg-type]
        is_awake = not is_reserve and (side == "player" or starts_awake(game.actor(position, unit).trait_key))
        aboard = tuple(ready(it, side, is_reserve) for it in unit.passengers)
        return replace(unit, awake=unit.awake or is_awake, passengers=aboard)

    bases = []
    for base in position.bases:
        home = base.home or base.side
        reserves = tuple(
            replace(ready(it, base.side, True), loyalty=it.loyalty or home) for it in base.reserves
        )
        bases.append(
            replace(base, home=home, reserves=reserves, awake=base.awake or starts_awake(base.trait))
        )
    units = tuple(ready(it, it.side) for it in position.units)
    tracks = {name: value for name, value in position.tracks.items() if value}
    markers = {(it.type, it.at): it for it in position.markers}.values()
    return replace(position, units=units, bases=tuple(bases), tracks=tracks, markers=tuple(markers))


def carry_over(position: GamePosition, _before: GamePosition) -> GamePosition:
    """Into the next battle."""
    stats = {name: default_of(position.file.stats[name]) for name in position.file.resets}
    units = (replace(it, **stats) if it.side == "player" else it for it in position.units)
    return replace(position, units=tuple(units))


def roll_results(position: GamePosition) -> list[Any]:
    file = position.file
    ties = [*position.by_id, *position.board.grid.names] if file.turn.ties == "die" else []
    return [
        *range(1, max(file.dice.values(), default=0) + 1),
        *(card for it in file.traits.values() for card in it.draws),
        *ties,
    ]
