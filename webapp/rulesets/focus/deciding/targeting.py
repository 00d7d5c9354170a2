"""F5, F6, F9 and F10: whom an attack could hit from a hex."""

from collections import defaultdict
from collections.abc import Callable, Collection
from functools import cached_property, lru_cache, reduce
from operator import or_

from webapp.engine import Rule
from webapp.engine.model.fields import LARGEST_NUMBER, Range
from webapp.hexes import beams
from webapp.hexes.areas import Shape, laid_from, layings_over_origin, orientations, span_of
from webapp.hexes.caches import cached_method
from webapp.hexes.corners import corner_sight_on
from webapp.hexes.patterns import upright_offsets
from webapp.hexes.proximity import Zone, proximity_on
from webapp.rulesets.focus.deciding.target_groups import NOBODY, Places, TargetGroup
from webapp.rulesets.focus.fields import ALL
from webapp.rulesets.focus.model import Dungeon, Figure, rules

_MISSES = 100
"""After so many lines to one target are blocked, it is quicker to find all that it could be seen from."""


class Targeting:
    def __init__(self, dungeon: Dungeon, figure: Figure, without: Rule | None = None) -> None:
        """`without` is a rule to read the other way."""
        self.board = board = dungeon.board
        self.foes, self._without = frozenset([foe.at for foe in dungeon.targets_of(figure)]), without
        self._has_point_sight = rules.POINT_SIGHT in dungeon.edition.changes
        self.defaults_used: set[Rule] = set()
        """Those that have settled a question of sight so far, and E1 if it has."""
        # F7, R28: one with no attack moves as if it had a single melee one.
        armed = figure.has_attack
        self.range = figure.range if armed else Range(1, 1)
        self.is_ranged = armed and figure.is_ranged
        self.area = upright_offsets(figure.area) if armed else []
        targets = (LARGEST_NUMBER if figure.targets == ALL else figure.targets) if armed else 1
        self.singles = targets - 1 if self.area else targets
        """How many it hits one by one, apart from the area."""
        self.is_single = targets == 1 and not self.area
        self.minds_adjacency = self.is_ranged and not figure.muddled
        self._proximity, self._sight = proximity_on(board), corner_sight_on(board)
        self.sees = lru_cache(maxsize=4096)(self._sees)
        self.zone = lru_cache(maxsize=256)(self._zone)
        self._misses: defaultdict[int, int] = defaultdict(int)
        self._in_view: dict[int, Zone] = {}

    def _sees(self, one: int, other: int) -> bool:
        """F6, E1."""
        board = self.board
        is_clear = (
            self._has_any_line(one, other) if self._has_point_sight else self._sight.is_clear(one, other)
        )
        if is_clear and not (board.terrain(one).blocks_sight or board.terrain(other).blocks_sight):
            return True
        if board.is_adjacent(one, other) and not self._has_point_sight:
            default, sees = rules.NEIGHBOURS, True
        elif is_clear:
            default, sees = rules.INSIDE_COVER, True
        elif self.is_ranged or self.area:
            return False
        else:
            default, sees = rules.MELEE_SIGHT, False
        self.defaults_used.add(default)
        return sees != (default is self._without)

    def _has_any_line(self, one: int, other: int) -> bool:
        """E1. It decides nothing between neighbours, who see each other in every edition."""
        if self.board.is_adjacent(one, other):
            return True
        if (is_clear := self._sight.is_clear(one, other)) or self._without is rules.POINT_SIGHT:
            return is_clear
        if is_clear := beams.sees(self._sight.barriers, one, other):
            self.defaults_used.add(rules.POINT_SIGHT)
        return is_clear

    def has_disadvantage(self, at: int, target: int) -> bool:
        """F9."""
        return self.minds_adjacency and self.board.is_adjacent(at, target)

    def in_range(self, at: int) -> Zone:
        """F5."""
        return self._proximity.around(at, self.range.most, self.range.least if self.range.least > 1 else 0)

    def _in_range_of_any(self, hexes: Collection[int]) -> Zone:
        if self.range.least > 1:
            return reduce(or_, map(self.in_range, hexes))
        return self._proximity.within(Zone.of(hexes), self.range.most)

    @cached_property
    def _shapes(self) -> list[Shape]:
        """F10: a ranged area is laid over its target, and a melee one from the attacker."""
        if not self.area:
            return []
        return layings_over_origin(self.area) if self.is_ranged else orientations(self.area)

    @cached_property
    def _spread(self) -> Shape:
        return frozenset().union(*self._shapes)

    @cached_property
    def farthest(self) -> int:
        """No target can be more hexes away than this."""
        return self.range.most + max(map(span_of, self._spread), default=0)

    def _zone(self, target: int) -> Zone:
        """The hexes from which it could hit one hex, given sight."""
        singly = self.in_range(target) if self.singles else Zone()
        if not self.area:
            return singly
        spread = laid_from(self.board.grid, self._spread, target)
        return self._in_range_of_any(spread) if self.is_ranged else singly | Zone.of(spread)

    def hopeful_zone(self, target: int) -> Zone:
        """Its zone, less any hexes that are known to have no sight of it."""
        return self._in_view.get(target) or self.zone(target)

    def can_hit(self, at: int, target: int) -> bool:
        if at not in self.hopeful_zone(target):
            return False
        if self.sees(target, at):
            return True
        self._misses[target] += 1
        if self._misses[target] == _MISSES and target in self.foes:
            in_view = beams.field_of_view(self._sight.barriers, target, self.farthest)
            self._in_view[target] = self.zone(target) & Zone.of([*in_view, *self.board.links[target]])
        return False

    @cached_property
    def _layings(self) -> Callable[[int], list[frozenset[int]]]:
        """By the hex that the area is laid from."""
        grid, shapes = self.board.grid, self._shapes
        return lru_cache(maxsize=16)(lambda origin: [laid_from(grid, shape, origin) for shape in shapes])

    @cached_method
    def _catches_over(self, target: int) -> list[tuple[Places, Zone]]:
        """Each set of foes that a ranged area could cover with this one, and the hexes to do so from."""
        found: defaultdict[Places, set[int]] = defaultdict(set)
        for hexes in self._layings(target):
            found[hexes & self.foes] |= hexes
        return [(caught, self._in_range_of_any(hexes)) for caught, hexes in found.items()]

    @cached_method
    def _hittable(self, at: int) -> tuple[set[Places], Places]:
        """From one hex: each set of foes that the area could hit, and those that could be hit singly."""
        seen = frozenset(foe for foe in self.foes if self.can_hit(at, foe))
        if not self.area:
            return {NOBODY}, seen
        if self.is_ranged:
            covered = {caught for foe in seen for caught, zone in self._catches_over(foe) if at in zone}
        else:
            covered = set(self._layings(at))
        singly = frozenset(foe for foe in seen if at in self.in_range(foe))
        return {NOBODY, *(hexes & seen for hexes in covered)}, singly

    def fullest_groups(self, at: int, wanted: Places) -> list[TargetGroup]:
        """F10: for each way to lay the area, the most that it could hit along with those wanted."""
        if self.is_single:
            return [TargetGroup(wanted)] if len(wanted) == 1 and self.can_hit(at, *wanted) else []
        catches, singly = self._hittable(at)
        return [
            TargetGroup.of(caught | wanted, singly - caught - wanted, self.singles - len(missed))
            for caught in catches
            if (missed := wanted - caught) <= singly and len(missed) <= self.singles
        ]

    @cached_method
    def most_hit(self, at: int, wanted: Places) -> int:
        """The size of the largest of those groups, or 0."""
        if self.is_single:
            return len(self.fullest_groups(at, wanted))
        catches, singly = self._hittable(at)
        sizes = [
            len(caught) + min(self.singles, len(singly - caught))
            for caught in catches
            if (missed := wanted - caught) <= singly and len(missed) <= self.singles
        ]
        return max(sizes, default=0)

    def ways_to_hit(self, at: int, group: TargetGroup) -> set[TargetGroup]:
        """The parts of a group's tie that can be hit from a hex."""
        catches, singly = self._hittable(at)
        ways = (
            way.limited_to(caught | singly)
            for caught in catches
            if group.size - len(caught) <= self.singles and (way := group.including(caught))
        )
        return {way for way in ways if way}

    @cached_method
    def area_for(self, at: int, targets: Places) -> frozenset[int]:
        """Where the area lies to hit these targets: on as many of them as it can."""
        if not self.area:
            return NOBODY
        near, singly = self.in_range(at), self._hittable(at)[1]

        def fits(hexes: frozenset[int]) -> bool:
            is_in_range = not self.is_ranged or any(place in near for place in hexes)
            return is_in_range and targets - hexes <= singly and len(targets - hexes) <= self.singles

        layings = (
            hexes
            for origin in (sorted(targets) if self.is_ranged else [at])
            for hexes in self._layings(origin)
        )
        best_first = sorted(layings, key=lambda hexes: (-len(hexes & targets), -len(hexes)))
        return next(filter(fits, best_first), NOBODY)
