"""A unit in a position: where it can move, what it can hit and how hard, by the usual geometry.

A game's subclass states only what differs, and gets its overlays and ruler from `geometry`.
"""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import Any, ClassVar, Self

from webapp.engine import (
    AnyPosition,
    Criterion,
    Explanation,
    Flow,
    Geometry,
    Mark,
    P,
    Rule,
    Rulebook,
    Unit,
    centre_to_centre,
    marks,
    over_terrain,
)
from webapp.engine.model.fields import Range
from webapp.hexes.board import Board
from webapp.hexes.grid import SMALL_BOARD
from webapp.hexes.ground import Ground, ground_for
from webapp.hexes.search import NO_ROUTE, Reach, Route
from webapp.hexes.sight import is_in_sight
from webapp.mechanics import actions, criteria, filters
from webapp.mechanics.data_files import usual_rules
from webapp.mechanics.selection import Ties
from webapp.words import capitalised, hexes, move_points

_LONG_RANGE = 8
"""Beyond it, listing all the hexes in range is slower than testing those that matter."""


@lru_cache(maxsize=8)
def _beside(board: Board, places: frozenset[int]) -> set[int]:
    return {near for place in places for near in board.links[place]}


def hexes_in_range(board: Board, centre: int, span: Range, needs_sight: bool = False) -> frozenset[int]:
    """Those that can be attacked from `centre`, which are also those from which it can be attacked."""
    is_many = span.most > _LONG_RANGE and board.grid.size > SMALL_BOARD
    return (_many_in_range if is_many else _few_in_range)(board, centre, span, needs_sight)


def _in_range(board: Board, centre: int, span: Range, needs_sight: bool) -> frozenset[int]:
    if span.most == 1:
        return frozenset(board.links[centre])
    grid = board.grid
    walled_off = set(grid.neighbours[centre]).difference(board.links[centre])
    too_near = grid.within(centre, span.least - 1) if span.least > 1 else [centre]
    found = frozenset(grid.within(centre, span.most)).difference(too_near, walled_off)
    return frozenset(at for at in found if is_in_sight(board, centre, at)) if needs_sight else found


_few_in_range, _many_in_range = lru_cache(maxsize=1024)(_in_range), lru_cache(maxsize=32)(_in_range)


@dataclass(frozen=True)
class Actor:
    position: AnyPosition
    unit: Unit

    rules: ClassVar[Rulebook] = usual_rules()
    needs_sight: ClassVar[bool] = False
    """Whether an attack takes a clear line as well as range."""
    ties: ClassVar[Ties] = "board-order"

    @property
    def has_zone_of_control(self) -> bool:
        """Whether coming next to a foe ends a move."""
        return False

    def damage(self, target: Any) -> int:
        return int(max(1, self.unit.attack - target.defence - self.position.board.terrain(target.at).cover))

    def damage_sum(self, target: Any) -> tuple[str, ...]:
        """How `damage` was worked out, where that is not plain."""
        attack, terrain = self.unit.attack, self.position.board.terrain(target.at)
        cuts = [("defence", target.defence), (f"{terrain.name} cover", terrain.cover)]
        less = "".join(f" − {name} {amount}" for name, amount in cuts if amount)
        if max(1, total := attack - target.defence - terrain.cover) != self.damage(target):
            return ()
        if total < 1:
            return (f"Attack {attack}{less} leaves nothing, but every hit deals at least 1.",)
        return (f"Attack {attack}{less} = {total}.",) if less else ()

    def is_foe(self, target: object) -> bool:
        return isinstance(target, Unit) and target.side != self.unit.side

    def is_lethal(self, target: Any) -> bool:
        return bool(self.damage(target) >= target.hp)

    def hit(self, position: P, target: Any, **more: Any) -> Flow[P]:
        """`more` is for `actions.attack`."""
        damage, reasons, by = self.damage(target), self.damage_sum(target), [self.rules.DAMAGE]
        return actions.attack(position, self.unit, target, damage, by, worked_out=reasons, **more)

    def strike(self, position: P, target: Any, **more: Any) -> Flow[P]:
        """Its attack, which ends its turn."""
        return self.hit(position.with_done(self.unit.id), target, **more)

    @property
    def has_moved(self) -> bool:
        return getattr(self.position.turn, "moved", None) == self.unit.id

    def why_spent(self, part: str) -> str | None:
        """If it cannot use its "move" or its "attack" now, why."""
        if part == "move" and self.has_moved:
            return "It has already moved"
        return self.unit.why_unable("cannot-move" if part == "move" else "cannot-attack")

    def noting_move(self, position: P, _to: int) -> P:
        return position.with_progress(moved=self.unit.id)

    def target_ties(self) -> list[Criterion[Any]]:
        """What parts targets that a row likes equally."""
        return [criteria.nearest(self.position, self.unit.at, self.rules.TARGETS), *self.last_tie()]

    def stop_ties(self, rule: Rule) -> list[Criterion[int]]:
        return [criteria.cheapest(self.stops, rule), *self.last_tie()]

    def last_tie(self) -> list[Criterion[Any]]:
        return [criteria.board_order(self.rules.TIES)] if self.ties == "board-order" else []

    def acting_as(self, unit: Unit) -> Self:
        return replace(self, unit=unit)

    def ground_within(self, dearest: int) -> Ground:
        """Any hex that costs more is closed."""
        return ground_for(self.position.board, self.unit.flying, dearest)

    @cached_property
    def ground(self) -> Ground:
        return self.ground_within(self.unit.move)

    @property
    def blocked(self) -> frozenset[int]:
        """The hexes that it cannot pass because of who is on them."""
        return self.position.foe_hexes(self.unit)

    @property
    def budget(self) -> int:
        """The move points that it has now."""
        return self.unit.move_now

    @cached_property
    def reach(self) -> Reach:
        position, unit = self.position, self.unit
        zone = _beside(position.board, position.foe_hexes(unit)) if self.has_zone_of_control else ()
        return self.ground.reach(unit.at, self.budget, self.blocked, zone)

    @cached_property
    def stops(self) -> dict[int, int]:
        """The cost of each hex on which its move may end, its own included."""
        held, start = self.position.by_hex, self.unit.at
        return {to: cost for to, cost in self.reach.spent.items() if to == start or to not in held}

    def route_to(self, end: int) -> Route | None:
        """Over any number of turns, so zones of control do not count."""
        reach = self.ground_within(NO_ROUTE).reach(self.unit.at, NO_ROUTE, self.blocked - {end})
        return reach.route(end) if end in reach.spent else None

    def enterable(self) -> filters.Filter[int]:
        return filters.enterable(self.position, self.unit, self.rules.MOVING)

    @property
    def stop_filters(self) -> Sequence[filters.Filter[int]]:
        """What any hex but its own must pass for a move to end there."""
        return [self.enterable(), filters.vacant(self.position, self.rules.MOVING)]

    def why_cut_off(self, where: str) -> str:
        return f"{self.unit.label} has no route to {where}: terrain, walls or foes close every way."

    def too_far(self, cost: int) -> str:
        """Words that follow the name of a hex."""
        return f"is {move_points(cost)} away; {self.unit.label} has {self.budget}."

    def why_out_of_reach(self, at: int) -> Explanation | None:
        if at in self.stops:
            return None
        position, unit, rule, name = self.position, self.unit, self.rules.MOVING, self.position.hex_name(at)
        if closed := filters.first_failure(at, self.stop_filters):
            return closed
        if why := unit.why_unable("cannot-move"):
            return Explanation(f"{why}.", rule)
        if (route := self.route_to(at)) is None:
            return Explanation(self.why_cut_off(name), rule)
        text = f"{name} {self.too_far(route.cost)}"
        if route.cost <= self.budget:
            stop, foe = next((it, foe) for it in route.path[1:-1] for foe in self.foes_beside(it))
            text = f"{name} is only {move_points(route.cost)} away, but coming next to {foe.label}"
            text += f" on {position.hex_name(stop)} would end the move."
        return Explanation(text, rule, (marks.path(route, unit, "alternative"),))

    def foes_beside(self, at: int) -> list[Unit]:
        board = self.position.board
        return [foe for foe in self.position.foes_of(self.unit) if board.is_adjacent(at, foe.at)]

    def hexes_in_range(self, centre: int) -> frozenset[int]:
        return hexes_in_range(self.position.board, centre, self.unit.range, self.needs_sight)

    def can_hit(self, start: int, end: int) -> bool:
        board = self.position.board
        if not self.unit.range.holds(board.grid.distance(start, end)) or board.has_wall(start, end):
            return False
        return not self.needs_sight or is_in_sight(board, start, end)

    def why_cannot_hit(self, start: int, end: int, label: str) -> str:
        position, unit, far = self.position, self.unit, self.position.distance(start, end)
        origin = unit.label if start == unit.at else position.hex_name(start)
        if not unit.range.holds(far):
            gap = f"{capitalised(label)} is {hexes(far)} from {origin}"
            return f"{gap}, and the range of {unit.label} is {unit.range}."
        if position.board.has_wall(start, end):
            return f"A thin wall stands between {origin} and {label}."
        blocker = centre_to_centre(position, start, end).blocked_by
        return f"The line of sight from {origin} to {label} is blocked by {blocker}."

    def covering(self, end: int, label: str, rule: Rule) -> filters.Filter[int]:
        """The hexes from which it can hit `end`."""
        return filters.Filter(
            rule, lambda at: self.can_hit(at, end), lambda at: self.why_cannot_hit(at, end, label)
        )

    def why_cannot_attack(self, target: Unit) -> str | None:
        """From where it stands."""
        unit = self.unit
        if why := unit.why_unable("cannot-attack") or target.why_unable("cannot-be-targeted"):
            return f"{why}."
        if target.side == unit.side:
            return f"{unit.label} cannot attack {target.label}: they are on the same side."
        is_in_range = self.can_hit(unit.at, target.at)
        return None if is_in_range else self.why_cannot_hit(unit.at, target.at, target.label)

    @cached_property
    def foe_hexes_in_range(self) -> Collection[int]:
        foes, start = self.position.foe_hexes(self.unit), self.unit.at
        if self.unit.range.most <= _LONG_RANGE:
            foes &= hexes_in_range(self.position.board, start, self.unit.range)
            if not self.needs_sight:
                return foes
        return {at for at in foes if self.can_hit(start, at)}

    def threatening_stops(self) -> Collection[int]:
        return self.stops

    def is_threatened_by(self, foe: Any) -> bool:
        return bool(foe.can_attack)

    def attackable(self) -> set[int]:
        """In its next turn, from wherever it can move to."""
        return set[int]().union(
            *map(self.hexes_in_range, self.threatening_stops() if self.unit.can_attack else ())
        )

    @cached_property
    def danger(self) -> set[int]:
        """What foes could attack next turn with this unit off the board. It is whole only within its move."""
        position, unit = self.position, self.unit
        foes = position.foes_of(unit)
        distances = zip(foes, position.board.grid.distances(unit.at, [foe.at for foe in foes]), strict=True)
        near = [
            foe
            for foe, far in distances
            if far <= unit.move + foe.move + foe.range.most and self.is_threatened_by(foe)
        ]
        absent = replace(self, position=position.lifted(unit)) if near else self
        return set[int]().union(*(absent.acting_as(foe)._attackable_near(unit) for foe in near))

    def _attackable_near(self, other: Unit) -> set[int]:
        if self.unit.range.most <= _LONG_RANGE:
            return self.attackable()
        stops, around = self.threatening_stops(), self.position.board.grid.within(other.at, other.move)
        return {at for at in around if any(self.can_hit(stop, at) for stop in stops)}

    def reach_mark(self) -> Mark:
        return marks.area(self.stops, "reach", f"Where {self.unit.label} can move")

    def danger_mark(self) -> Mark:
        board, unit = self.position.board, self.unit
        near = self.danger.intersection(board.grid.within(unit.at, unit.move))
        standable = (place for place in near if board.terrain(place).enter != "none")
        return marks.area(standable, "threat", f"Open to attack next turn, within {hexes(unit.move)}")

    @classmethod
    def geometry(cls, **own: Any) -> Geometry[Any]:
        def route(position: AnyPosition, unit: Unit | None, start: int, end: int) -> Route | None:
            return cls(position, unit).route_to(end) if unit else over_terrain(position, None, start, end)

        usual: Geometry[Any] = Geometry(
            reach=lambda position, unit: cls(position, unit).stops,
            threat=lambda position, unit: cls(position, unit).attackable(),
            route=route,
        )
        return replace(usual, **own)
