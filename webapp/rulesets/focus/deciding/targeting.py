"""F5, F6, F9 and F10: whom an attack could hit from a hex."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import partial, reduce
from itertools import chain
from operator import itemgetter, or_

from webapp.engine import Rule, altered
from webapp.engine.model.fields import LARGEST_NUMBER, Range
from webapp.hexes import beams
from webapp.hexes.areas import Shape, laid_from, layings_over_origin, orientations, span_of
from webapp.hexes.caches import Memo, cached_method
from webapp.hexes.corners import corner_sight_on
from webapp.hexes.lazy import cached_property
from webapp.hexes.patterns import upright_offsets
from webapp.hexes.proximity import Zone, bits_of, places_in, proximity_on
from webapp.rulesets.focus.deciding.target_groups import NOBODY, Places, TargetGroup
from webapp.rulesets.focus.fields import ALL
from webapp.rulesets.focus.model import Dungeon, Figure, rules

_MISSES = 100
"""After so many lines to one target are blocked, it is quicker to find all that it could be seen from."""


@dataclass(slots=True)
class _Aim:
    """The hexes from which one could be hit, as the bits of zones."""

    in_range: int
    """Singly."""
    zone: int
    """In any way, given sight."""
    hopeful: int
    """The same, less those that are known to have no sight of it."""
    in_sight: int
    """Those that are known to have it."""
    misses: int = 0


class Targeting:
    _without: Rule | None = None

    def __init__(self, dungeon: Dungeon, figure: Figure) -> None:
        self.board = board = dungeon.board
        self.foes = frozenset([foe.at for foe in dungeon.targets_of(figure)])
        self._has_point_sight = rules.POINT_SIGHT in dungeon.edition.changes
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
        self.minds_point_sight = self._has_point_sight and bool(self._sight.barriers)
        self.links = self._proximity.borders.links
        self._catches_over = Memo(self._find_catches_over, len(self.foes))
        self._zones = Memo(self._zones_of, 256)
        self._forget_sight()

    def _forget_sight(self) -> None:
        self.defaults_used: set[Rule] = set()
        """Those that have settled a question of sight so far."""
        self._aims = Memo(self._aim_at, 256)
        self._hittable = Memo(self._find_hittable, self.board.grid.size)

    def without(self, rule: Rule) -> "Targeting":
        """With a rule of sight read the other way."""
        other = altered(self, _without=rule)
        other._forget_sight()
        return other

    def _sees(self, one: int, other: int) -> bool:
        """F6, E1."""
        sight, is_adjacent = self._sight, other in self.links[one]
        if not self._has_point_sight:
            is_clear = sight.is_clear[one, other]
        elif self._without is rules.POINT_SIGHT:
            # E1 decides nothing between neighbours, who see each other in every edition.
            is_clear = is_adjacent or sight.is_clear[one, other]
        else:
            is_clear = is_adjacent or beams.sees(sight.barriers, one, other)
        if is_clear and one not in sight.barriers.opaque and other not in sight.barriers.opaque:
            return True
        if is_adjacent and not self._has_point_sight:
            default, sees = rules.NEIGHBOURS, True
        elif is_clear:
            default, sees = rules.INSIDE_COVER, True
        elif self.is_ranged or self.area:
            return False
        else:
            default, sees = rules.MELEE_SIGHT, False
        self.defaults_used.add(default)
        return sees != (default is self._without)

    def needs_point_sight(self, at: int, targets: Iterable[int]) -> bool:
        """E1: whether no line between corners joins the hex to one of these, though it can hit them."""
        return not all(it in self.links[at] or self._sight.is_clear[it, at] for it in targets)

    def has_disadvantage(self, at: int, target: int) -> bool:
        """F9."""
        return self.minds_adjacency and at in self.links[target]

    def too_near(self, at: int) -> Places:
        """The same: the foes on whom it has disadvantage from a hex."""
        return self.foes.intersection(self.links[at]) if self.minds_adjacency else NOBODY

    def _in_range(self, at: int) -> int:
        """F5."""
        return self._proximity.around[at, self.range.most, self.range.least if self.range.least > 1 else 0]

    def _in_range_of_any(self, hexes: int) -> int:
        if self.range.least > 1:
            return reduce(or_, map(self._in_range, places_in(hexes)), 0)
        return self._proximity.within(hexes, self.range.most)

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

    def _zones_of(self, target: int) -> tuple[int, int]:
        """An aim's `in_range` and `zone`, which sight does not change."""
        zone = in_range = self._in_range(target) if self.singles else 0
        if self.area:
            spread = laid_from(self.board.grid, self._spread, target)
            zone = self._in_range_of_any(spread) if self.is_ranged else in_range | spread
        return in_range, zone

    def _aim_at(self, target: int) -> _Aim:
        in_range, zone = self._zones[target]
        return _Aim(in_range, zone, zone, 0 if self._sight.barriers else zone)

    def zone(self, target: int) -> Zone:
        """The hexes from which it could hit one hex, given sight."""
        return Zone(self._aims[target].zone)

    def hopeful(self, target: int) -> int:
        """The bits of that zone, less any hexes that are known to have no sight of it."""
        return self._aims[target].hopeful

    def can_hit(self, at: int, target: int) -> bool:
        aim, bit = self._aims[target], 1 << at
        if not aim.hopeful & bit:
            return False
        if aim.in_sight & bit:
            return True
        if self._sees(target, at):
            aim.in_sight |= bit
            return True
        aim.hopeful ^= bit
        aim.misses += 1
        if aim.misses == _MISSES and target in self.foes:
            in_view = beams.field_of_view(self._sight.barriers, target, self.farthest)
            aim.hopeful &= Zone.of([*in_view, *self.links[target]]).bits
        return False

    def sees_enough(self, at: int, group: TargetGroup) -> bool:
        """Whether it could hit as many of a group as that needs, each by itself."""
        can_hit = partial(self.can_hit, at)
        return all(map(can_hit, group.sure)) and sum(map(can_hit, group.maybe)) >= group.more

    @cached_property
    def _layings(self) -> Memo[int, list[int]]:
        """The bits of each, by the hex that the area is laid from."""
        grid, shapes = self.board.grid, self._shapes
        return Memo(lambda origin: [laid_from(grid, shape, origin) for shape in shapes], 32)

    @cached_property
    def _foe_bits(self) -> int:
        return bits_of(self.foes)

    def _find_catches_over(self, target: int) -> list[tuple[Places, int]]:
        """The sets of foes with this one in them that a ranged area can cover, and the hexes it then can."""
        found: defaultdict[int, int] = defaultdict(int)
        for hexes in self._layings[target]:
            found[hexes & self._foe_bits] |= hexes
        return [(frozenset(places_in(caught)), hexes) for caught, hexes in found.items()]

    def _seen(self, at: int) -> Places:
        return frozenset(filter(partial(self.can_hit, at), self.foes))

    def _find_hittable(self, at: int) -> tuple[list[tuple[int, Places]], Places]:
        """From one hex: each set of foes that the area could hit, and those that could be hit singly.

        Each set comes after the most that could be hit in all with it, the largest first.
        """
        seen, singles, bit = self._seen(at), self.singles, 1 << at
        if not self.area:
            return [(min(singles, len(seen)), NOBODY)], seen
        if self.is_ranged:
            near = self._in_range(at)
            covered = {caught for foe in seen for caught, hexes in self._catches_over[foe] if hexes & near}
        else:
            covered = {frozenset(places_in(hexes & self._foe_bits)) for hexes in self._layings[at]}
        singly = frozenset([foe for foe in seen if self._aims[foe].in_range & bit]) if singles else NOBODY
        catches = {NOBODY, *map(seen.intersection, covered)}
        sizes = [(len(it) + min(singles, len(singly - it)), it) for it in catches]
        return sorted(sizes, key=itemgetter(0), reverse=True), singly

    def fullest_groups(self, at: int, wanted: Places) -> list[TargetGroup]:
        """F10: the largest that it could hit with those wanted in them, for each way to lay the area."""
        if self.is_single or not (most := self.most_hit(at, wanted)):
            return [TargetGroup(wanted)] * self.most_hit(at, wanted)
        catches, singly = self._hittable[at]
        return [
            TargetGroup.of(caught | wanted, singly - caught - wanted, self.singles - len(missed))
            for size, caught in catches
            if size == most and (missed := wanted - caught) <= singly and len(missed) <= self.singles
        ]

    def most_hit(self, at: int, wanted: Places) -> int:
        """The size of those groups, or 0."""
        if self.is_single:
            return int(len(wanted) == 1 and self.can_hit(at, *wanted))
        catches, singly = self._hittable[at]
        for size, caught in catches:
            if size < len(wanted):
                break
            if (missed := wanted - caught) <= singly and len(missed) <= self.singles:
                return size
        return 0

    def most_possible(self, hexes: int, focus: int) -> int:
        """No attack on the focus from any of a zone's bits hits more, whatever it sees."""
        near = [foe for foe in self.foes if self._aims[foe].zone & hexes]
        caught = len(self.area)
        if caught and self.is_ranged:
            pins, reach = near if self.singles else [focus], self._in_range_of_any(hexes)
            caught = max([len(it) for foe in pins for it, area in self._catches_over[foe] if area & reach])
        return min(len(near), caught + self.singles)

    def ways_to_hit(self, at: int, group: TargetGroup) -> set[TargetGroup]:
        """The parts of a group's tie that can be hit from a hex."""
        (catches, singly), wanted = self._hittable[at], group.size
        ways = [
            way.limited_to(caught | singly)
            for size, caught in catches
            if size >= wanted and (way := group.including(caught))
        ]
        return set(filter(None, ways))

    @cached_method
    def _layings_from(self, at: int, fewest: int) -> list[int]:
        """Those that it could use from a hex to cover this many foes or more."""
        near, origins = (self._in_range(at), sorted(self._seen(at))) if self.is_ranged else (-1, [at])
        every = dict.fromkeys(chain(*map(self._layings.__getitem__, origins)))
        return [it for it in every if it & near and (it & self._foe_bits).bit_count() >= fewest]

    def area_for(self, at: int, targets: Places) -> int:
        """The bits of where the area lies to hit these targets: on as many of them as it can."""
        wanted, needed = bits_of(targets), bits_of(targets - self._hittable[at][1])
        fewest = max(len(targets) - self.singles, 1 if self.is_ranged else 0)  # A ranged one must hit.
        fitting = [
            it
            for it in self._layings_from(at, fewest)
            if it & needed == needed and (it & wanted).bit_count() >= fewest
        ]
        return max(fitting, key=lambda it: ((it & wanted).bit_count(), it.bit_count()), default=0)
