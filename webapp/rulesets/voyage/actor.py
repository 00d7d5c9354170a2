"""A ship in a position: where it can sail (V13), whom it can spot (V11) and what it can fire on (V16)."""

from functools import cached_property, lru_cache

from webapp.engine import Mark, Rule, Sightline, centre_to_centre, marks
from webapp.hexes.caches import cached_method
from webapp.hexes.grid import Grid
from webapp.hexes.headings import HEADINGS
from webapp.hexes.patterns import origins_covering, pattern_hexes
from webapp.hexes.search import NO_ROUTE, Route
from webapp.hexes.sight import crossed_hexes, is_in_sight
from webapp.hexes.steering import Pose, PoseField, Steering, poses_on, steering_for
from webapp.mechanics import Actor, Filter, filters, passing
from webapp.rulesets.voyage.model import EnemyCard, Sea, Ship, rules
from webapp.words import hexes


@lru_cache(maxsize=256)
def _poses_covering(grid: Grid, pattern: tuple[str, ...], target: int) -> list[Pose]:
    return [Pose(at, way) for way in HEADINGS for at in origins_covering(grid, pattern, target, way)]


class ShipActor(Actor):
    position: Sea
    unit: Ship
    rules = rules

    @cached_property
    def card(self) -> EnemyCard:
        return self.position.card_of(self.unit)

    @cached_property
    def steering(self) -> Steering:
        return steering_for(self.position.board, self.unit.flying)

    @property
    def why_still(self) -> str | None:
        return self.unit.why_unable("cannot-move")

    @property
    def most_moves(self) -> int:
        """An enemy's dice give it a move each at best."""
        return 0 if self.why_still else self.card.dice if self.unit.card else self.unit.move

    @cached_property
    def poses_in_reach(self) -> dict[Pose, int]:
        return self.steering.reach(self.unit.pose, self.most_moves)

    @cached_property
    def stops(self) -> dict[int, int]:
        dearest_first = sorted(self.poses_in_reach.items(), key=lambda pair: -pair[1])
        return {pose.at: moves for pose, moves in dearest_first if pose.at not in self.position.by_hex}

    def may_stop_on(self, at: int) -> bool:
        return at == self.unit.at or at not in self.position.by_hex

    def field_to(self, at: int) -> PoseField:
        return self.steering.field(poses_on(at))

    @property
    def engagement(self) -> int:
        return self.card.engagement or 0

    def in_range(self) -> Filter[Ship]:
        sea, ship = self.position, self.unit

        def says(foe: Ship) -> str:
            far = f"{foe.label} is {hexes(sea.distance(ship.at, foe.at))} from {ship.label}"
            return f"{far} on {sea.hex_name(ship.at)}, whose engagement range is {self.engagement}."

        return Filter(rules.SPOTTING, lambda foe: sea.distance(ship.at, foe.at) <= self.engagement, says)

    def spotting_filters(self) -> list[Filter[Ship]]:
        """For a player's ship within its range."""
        sea, disarmed = self.position, self.unit.why_unable("cannot-attack")
        return [
            Filter(rules.CONDITIONS, lambda _: not disarmed, lambda _: f"{disarmed}."),
            filters.targetable(rules.CONDITIONS),
            Filter(
                rules.SPOTTING, lambda it: not sea.is_in_port(it), lambda it: f"{it.label} is safe in port."
            ),
        ]

    def wake_zone(self) -> set[int]:
        """Where it would spot a player's ship."""
        sea = self.position
        near = set(sea.board.grid.within(self.unit.at, self.engagement)) - {self.unit.at}
        others = (any_ship_on(sea, at) for at in near if sea.board.terrain(at).admits(True))
        return {other.at for other in passing(others, self.spotting_filters())}

    def can_hit(self, start: int, end: int) -> bool:
        """By the line of fire alone, which is as for sight but that other ships block it too."""
        return is_in_sight(self.position.board, start, end, self._other_ships)

    @cached_property
    def _other_ships(self) -> set[int]:
        return self.position.by_hex.keys() - {self.unit.at}

    def pattern_from(self, pose: Pose) -> list[int]:
        return pattern_hexes(self.position.board.grid, self.card.pattern or (), *pose)

    @cached_method
    def firing_field(self, target: int) -> PoseField:
        """The moves that it takes to bring a hex into its pattern, with a clear line of fire."""
        poses = _poses_covering(self.position.board.grid, self.card.pattern or (), target)
        afloat = {at for at, _ in poses if self.steering.is_open[at] or at == self.unit.at}
        clear = {at for at in afloat if self.may_stop_on(at) and self.can_hit(at, target)}
        return self.steering.field(frozenset(it for it in poses if it.at in clear))

    def moves_to_aim(self, foe: Ship) -> int:
        return self.firing_field(foe.at).left(self.unit.pose)

    def attackable(self) -> set[int]:
        """An enemy's best roll keeps one die for the damage. A player's ship goes by its `range`."""
        sea, ship = self.position, self.unit
        if ship.side == "enemy":
            poses = (pose for pose, moves in self.poses_in_reach.items() if moves < self.card.dice)
            zone = self.wake_zone()
            shots = {
                (it.at, at) for it in poses for at in self.pattern_from(it) if at in zone and at != it.at
            }
            return {at for stop, at in shots if self.may_stop_on(stop) and self.can_hit(stop, at)}
        found = set[int]()
        for stop in (ship.at, *self.stops) if ship.can_attack else ():
            near = set(sea.board.grid.within(stop, ship.range.most)) - found
            afloat = (at for at in near if sea.board.terrain(at).admits(True))
            found.update(
                at for at in afloat if ship.range.holds(sea.distance(stop, at)) and self.can_hit(stop, at)
            )
        return found

    def range_mark(self) -> Mark:
        near = self.position.board.grid.within(self.unit.at, self.engagement)
        return marks.area(filter(self.position.board.exists, near), "watch", "Engagement range")

    def pattern_mark(self) -> Mark:
        covered = self.pattern_from(self.unit.pose)
        return marks.area(filter(self.position.board.exists, covered), "threat", "Firing pattern")


def any_ship_on(sea: Sea, at: int) -> Ship:
    """For asking about an empty hex."""
    return Ship(id="anyone", name=f"A ship on {sea.hex_name(at)}", side="player", at=at)


def line_of_fire(sea: Sea, start: int, end: int) -> Sightline:
    return centre_to_centre(sea, start, end, sea.by_hex.keys() - {start})


def tracing_rules(sea: Sea, start: int, end: int) -> tuple[Rule, ...]:
    """The house default, unless the line is plainly clear or plainly blocked by a ship, land or a storm."""
    board, others = sea.board, sea.by_hex.keys() - {start, end}
    lines = ([at for at in crossed_hexes(board.grid, start, end, by) if at is not None] for by in (-1, 1))
    blocked = [{at for at in line if at in others or board.terrain(at).blocks_sight} for line in lines]
    is_clear = is_in_sight(board, start, end, others)
    is_plain = not any(blocked) if is_clear else all(it - {start, end} for it in blocked)
    return () if is_plain else (rules.GRAZING,)


def _route(sea: Sea, ship: Ship | None, start: int, end: int) -> Route | None:
    """Turns count. From an empty hex, it sets out on the best heading."""
    actor = ShipActor(sea, ship or any_ship_on(sea, start))
    field = actor.field_to(end)
    first = ship.pose if ship else min(sorted(poses_on(start)), key=field.left)
    return None if field.left(first) == NO_ROUTE else actor.steering.route(field.course(first))


def _wake_zone(sea: Sea, enemy_id: str) -> set[int]:
    enemy = sea.all_enemies.get(enemy_id)
    return ShipActor(sea, enemy).wake_zone() if isinstance(enemy, Ship) else set()


GEOMETRY = ShipActor.geometry(route=_route, sight=line_of_fire, wake_zone=_wake_zone)
