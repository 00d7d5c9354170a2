"""A unit as its game's file has it move, see and strike."""

import math
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from fractions import Fraction
from functools import cached_property, lru_cache
from typing import Any, ClassVar, Self, TypeVar, cast

from webapp.engine import Criterion, Flow, P, Refusal, Rule, Unit
from webapp.engine.model.fields import LARGEST_NUMBER
from webapp.gamefiles.facing import facing_toward, is_within_arc
from webapp.gamefiles.model import Combat, GameFile
from webapp.gamefiles.position import GamePosition, GameUnit, Stronghold, Team, UnitProgress
from webapp.gamefiles.position_types import default_of
from webapp.gamefiles.sorts import ACTOR, Evaluate
from webapp.hexes.board import NO_HEX, Board, Terrain
from webapp.hexes.ground import NOWHERE, Ground
from webapp.hexes.search import CLOSED, NO_ROUTE
from webapp.hexes.sight import even_steps, is_in_sight
from webapp.mechanics import Actor, Filter, criteria, filters
from webapp.words import capitalised

T = TypeVar("T")

MOST_WORK = 2_000_000
"""The steps that one unit's formulas may take in one reading of its rows."""


class NeedsRoll(Refusal):
    """A formula or a row has come to a die that the unit has yet to throw."""

    def __init__(self, die: str) -> None:
        super().__init__(f"That depends on the {die} die, which has not been thrown.")
        self.die = die


def _cost(symbol: str, terrain: Terrain, column: int, flying: bool) -> int:
    if (costs := dict(terrain.stats).get("costs")) and symbol != NO_HEX:
        cost = costs.split("/")[-1 if flying else column]
        return CLOSED if cost == "x" else int(cost)
    return (1 if flying else terrain.cost) if terrain.admits(flying) else CLOSED


@lru_cache(maxsize=128)
def _ground(board: Board, column: int, flying: bool, dearest: int) -> Ground:
    costs = ((symbol, _cost(symbol, terrain, column, flying)) for symbol, terrain in board.legend.items())
    return _shared_ground(
        board, tuple((symbol, cost if cost <= dearest else CLOSED) for symbol, cost in costs)
    )


@lru_cache(maxsize=32)
def _shared_ground(board: Board, costs: tuple[tuple[str, int], ...]) -> Ground:
    return Ground(board, dict(costs))


@lru_cache(maxsize=8)
def _sight_costs(board: Board) -> dict[int | None, float]:
    """Of each hex. Off the map, as `None` or a hole in it, is 1."""
    given = {
        symbol: dict(terrain.stats).get("sight", "x" if terrain.blocks_sight else 1)
        for symbol, terrain in board.legend.items()
    }
    costs = {symbol: math.inf if cost == "x" else cost for symbol, cost in given.items()} | {NO_HEX: 1}
    return {None: 1, **dict(enumerate(map(costs.__getitem__, board.symbols)))}


@lru_cache(maxsize=4096)
def _sight_cost(board: Board, start: int, end: int) -> float:
    cost = _sight_costs(board).__getitem__
    return min(sum(map(cost, even_steps(board.grid, start, end, nudge))) for nudge in (-1, 1))


class GameActor(Actor):
    """Each game has a subclass, which holds its compiled formulas."""

    position: GamePosition
    unit: GameUnit
    file: ClassVar[GameFile]
    game: ClassVar[Any]
    """Its `CompiledGame`, which is built from what is here."""
    formulas: ClassVar[Mapping[str, Evaluate]]
    """By the path of their keys in the file: "combat.damage"."""

    @cached_property
    def _memory(self) -> dict[Any, Any]:
        return {}

    def remembered(self, key: object, work_out: Callable[[], T]) -> T:
        """Rows and formulas ask the same things again and again."""
        if key not in self._memory:
            self._memory[key] = work_out()
        found: T = self._memory[key]
        return found

    def acting_as(self, unit: Any) -> Self:
        if unit.id == self.unit.id:
            return self
        other = self.remembered(("actor", unit.id, unit.at), lambda: replace(self, unit=unit))
        vars(other)["_work"] = self._work
        return other

    @cached_property
    def _work(self) -> list[int]:
        return [0]

    def spend(self, work: int) -> None:
        self._work[0] += work
        if self._work[0] > MOST_WORK:
            raise Refusal(
                f"The game’s formulas take too long for {self.unit.label}: over {MOST_WORK:,} steps."
            )

    def evaluate(self, formula: Evaluate, **names: Any) -> Any:
        return formula({ACTOR: self, "self": self.unit, **names})

    def setting(self, path: str, otherwise: Any, **names: Any) -> Any:
        formula = self.formulas.get(path)
        return self.evaluate(formula, **names) if formula else otherwise

    def changes(self, path: str, stats: Iterable[str], unit: Any, **names: Any) -> dict[str, Any]:
        """The new values of a unit's stats, each of the sort that it was, and of any tracks that change."""
        found: dict[str, Any] = {}
        for stat in stats:
            value = self.evaluate(self.formulas[f"{path}.{stat}"], **names)
            if stat in self.file.tracks:
                if (value := whole(value, 0, self.file.tracks[stat])) != self.position.tracks.get(stat, 0):
                    found[stat] = value
                continue
            least, most = unit.bounds_of(stat)
            if isinstance(getattr(unit, stat), bool):
                found[stat] = bool(value)
            elif type(self.file.stats.get(stat)) is float:
                found[stat] = whole(value * 100, 100 * least, 100 * most) / 100
            else:
                found[stat] = whole(value, least)
        if "hp" in found:
            found["hp"] = min(found["hp"], found.get("max_hp", unit.max_hp))
        return found

    @property
    def progress(self) -> UnitProgress:
        return self.position.progress_of(self.unit.id)

    @property
    def team(self) -> Team | None:
        return self.position.squad_of(self.unit)

    @property
    def is_base(self) -> bool:
        """A base looks out as a unit on its hex would."""
        return self.unit.id == self.unit.squad and isinstance(self.position.teams[self.unit.id], Stronghold)

    @property
    def trait_key(self) -> str:
        of_team = self.team and self.team.trait
        return self.unit.trait or of_team or self.file.turn.trait or next(iter(self.file.traits))

    def squad_stat(self, name: str) -> Any:
        usual = self.file.sight.range if name == "sight" else default_of(self.file.squad_stats[name])
        own = getattr(self.team, name, None)
        return (
            default_of(self.file.traits[self.trait_key].squad_stats.get(name, usual)) if own is None else own
        )

    @property
    def sight(self) -> int:
        return int(self.squad_stat("sight"))

    @property
    def waypoints(self) -> tuple[int, ...]:
        return self.team.waypoints if self.team else ()

    @cached_property
    def _rolls(self) -> Mapping[str, int]:
        return self.progress.rolls

    def with_rolls(self, rolls: Mapping[str, int]) -> Self:
        """A blow has its own, in place of those of the turn."""
        if not self.file.dice:
            return self
        other = replace(self)
        vars(other).update(_rolls=rolls, _work=self._work)
        return other

    def roll(self, die: str) -> int:
        if die not in self._rolls:
            raise NeedsRoll(die)
        return self._rolls[die]

    @property
    def has_zone_of_control(self) -> bool:
        return self.file.movement.zone_of_control

    def ground_within(self, dearest: int) -> Ground:
        gaits = self.file.movement.gaits
        column = gaits.index(self.unit.gait or "") if gaits else 0
        return _ground(self.position.board, column, self.unit.flying, dearest)

    @cached_property
    def ground(self) -> Ground:
        return self.ground_within(self.unit.move or NO_ROUTE)

    def can_enter(self, at: int) -> bool:
        """At any cost."""
        return bool(self.ground_within(NO_ROUTE).costs[at])

    def enterable(self) -> Filter[int]:
        usual, name = (
            filters.enterable(self.position, self.unit, self.rules.MOVING),
            self.position.board.terrain,
        )

        def says(at: int) -> str:
            own = f"{self.unit.label} cannot enter the {name(at).name} on {self.position.hex_name(at)}."
            return own if usual.admits(at) else usual.says(at)

        return Filter(usual.rule, self.can_enter, says)

    @cached_property
    def blocked(self) -> frozenset[int]:
        movement, foes = self.file.movement, self.position.foe_hexes(self.unit)
        friends = NOWHERE if movement.passes_friends else self.position.by_hex.keys() - foes - {self.unit.at}
        return frozenset(friends) if movement.passes_foes else foes | friends if friends else foes

    @property
    def budget(self) -> int:
        progress = self.progress
        return max(0, self.unit.move_now - progress.spent) if progress.may_move else 0

    def threatening_stops(self) -> Mapping[int, int]:
        if self.file.movement.threat_by == "reach":
            return self.stops
        others = frozenset(self.position.by_hex) - {self.unit.at}
        return self.ground.reach(self.unit.at, self.unit.move_now, others).spent

    def is_threatened_by(self, foe: Any) -> bool:
        return bool(foe.can_attack and self.acting_as(foe).can_harm(self.unit))

    def faces(self, end: int) -> bool:
        unit, arc = self.unit, self.file.sight.arc
        return not unit.facing or is_within_arc(self.position.board.grid, unit.at, end, unit.facing, arc)

    def sees(self, end: int) -> bool:
        if not self.faces(end):
            return False
        board, start, sight = self.position.board, self.unit.at, self.squad_stat("sight")
        if self.file.sight.by == "line":
            return board.grid.distance(start, end) <= sight and is_in_sight(board, start, end)
        return bool(sight) and bool(self.sight_cost(end) <= sight)

    def sight_cost(self, end: int) -> float:
        return _sight_cost(self.position.board, self.unit.at, end)

    def can_harm(self, target: Any) -> bool:
        return self.is_base or bool(self.setting("combat.can_harm", True, target=target))

    def why_cannot_attack(self, target: Unit) -> str | None:
        why = super().why_cannot_attack(target)
        return why if why or self.can_harm(target) else f"{self.unit.label} cannot harm {target.label}."

    def counters(self, attacker: Any) -> bool:
        is_able = self.unit.can_attack and attacker.is_targetable
        return is_able and bool(self.setting("combat.counters", False, target=attacker))

    def is_safe_from(self, foe: Any) -> bool:
        if not self.acting_as(foe).counters(self.unit):
            return True
        return not self.file.combat.simultaneous and self.is_lethal(foe)

    def damage_with(self, target: Any, rolls: Mapping[str, int]) -> int:
        return whole(self.with_rolls(rolls).setting("combat.damage", self.unit.attack, target=target), 0)

    def damage_sum(self, target: Any) -> tuple[str, ...]:
        if own := range(len(self.file.combat.reasons)):
            return tuple(
                filter(None, (self.setting(f"combat.reasons.{it}", "", target=target) for it in own))
            )
        if self.file.combat.damage == Combat().damage:
            return super().damage_sum(target)
        if not (working := self.setting("combat.working", "", target=target)):
            return ()
        damage = self.damage_with(target, self._rolls)
        return (capitalised(f"{working} comes to {damage}." if damage else f"{working} leaves nothing."),)

    def damage(self, target: Any) -> int:
        """As it is foreseen, with each die at its middle."""
        middles = {die: (sides + 1) // 2 for die, sides in self.file.dice.items()}
        return self.remembered(("damage", target.id), lambda: self.damage_with(target, middles))

    def strike(self, position: P, target: Any, **more: Any) -> Flow[P]:
        flow: Flow[P] = self.game.strike(self, position, target, **more)
        return flow

    @property
    def has_moved(self) -> bool:
        return self.progress.moved or self.progress.attacked

    def why_spent(self, part: str) -> str | None:
        if part == "move" and not self.progress.may_move:
            return "It has already moved" if self.progress.moved else "It has already attacked"
        if part == "attack" and self.progress.attacked:
            return "It has already attacked"
        return self.unit.why_unable("cannot-move" if part == "move" else "cannot-attack")

    def noting_move(self, position: P, to: int) -> P:
        spent = self.progress.spent + self.stops.get(to, 0)
        noted: P = cast(Any, position).noting(self.unit.id, moved=True, may_move=False, spent=spent)
        if self.game.has_posts and (unit := noted.by_id[self.unit.id]).post is None:
            noted = noted.with_unit(replace(unit, post=unit.at))
        if self.file.sight.arc < 360 and to != self.unit.at:
            facing = facing_toward(position.board.grid, self.reach.route(to).path[-2], to)
            noted = noted.with_unit(replace(noted.by_id[self.unit.id], facing=facing))
        return noted.with_progress(arrived=self.unit.id)

    def target_ties(self) -> list[Criterion[Any]]:
        return super().target_ties() if self.file.turn.equal_targets == "nearest" else self.last_tie()

    def stop_ties(self, rule: Rule) -> list[Criterion[int]]:
        if self.file.movement.equal_hexes == "cheapest":
            return super().stop_ties(rule)
        own = self.unit.at
        return [Criterion("staying put", rule, lambda at: at != own, None), *self.last_tie()]

    def nearest(self) -> Criterion[Any]:
        return criteria.nearest(self.position, self.unit.at, self.rules.TARGETS)


def whole(value: Any, least: int, most: int = LARGEST_NUMBER) -> int:
    """Rounded with halves up, and kept within what a file can hold."""
    if not isinstance(value, int | Fraction | float):
        raise Refusal("One of the game’s formulas gives something other than a number.")
    return math.floor(2 * max(least, min(most, value)) + 1) // 2
