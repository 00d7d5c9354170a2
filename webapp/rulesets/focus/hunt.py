"""F11 to F13: with its focus found, the group that a monster hits and the hex that it makes for."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import cache, cached_property
from typing import NamedTuple

from webapp.engine import Criterion, Pick, pick_best
from webapp.hexes.search import NO_ROUTE
from webapp.rulesets.focus.groups import Group, Places
from webapp.rulesets.focus.model import rules
from webapp.rulesets.focus.movement import Effort
from webapp.rulesets.focus.outlook import Outlook, Rank
from webapp.rulesets.focus.phrases import harmful_hexes, only_if
from webapp.words import count, listing, move_points


class Shot(NamedTuple):
    """The best attack from a hex that includes those wanted: the focus, and anyone who is asked about."""

    at: int
    wanted: Places


def _ranks_in_words(ranks: list[Rank]) -> str:
    each = [f"{'none' if far == NO_ROUTE else far} (initiative {initiative})" for far, initiative in ranks]
    return f"has targets at proximity {listing(each)}"


class Hunt:
    def __init__(self, outlook: Outlook, focus: int) -> None:
        self.outlook, self.focus = outlook, focus
        self.mover, self.aim = outlook.mover, outlook.aim
        self.hex_name = outlook.board.grid.name
        self.is_in_reach = outlook.effort(focus).cost <= self.mover.move
        self._fullest = cache(self._find_fullest)
        self.best_ranked = cache(self._pick_by_rank)
        self.ways = cache(self._pick_ways)
        self.approach = cache(self._pick_approach)

    def shot(self, at: int, *others: int) -> Shot:
        return Shot(at, frozenset((self.focus, *others)))

    def label(self, shot: Shot) -> str:
        others = listing([self.outlook.name(at) for at in shot.wanted if at != self.focus])
        name = self.hex_name(shot.at)
        return f"the best attack with {others} in it, from {name}," if others else name

    def _find_fullest(self, shot: Shot) -> list[Group]:
        groups = self.aim.fullest_groups(*shot)
        most = max([group.size for group in groups], default=0)
        return [group for group in groups if group.size == most]

    def size(self, shot: Shot) -> int:
        """0 if those wanted cannot all be hit from there."""
        return next((group.size for group in self._fullest(shot)), 0)

    def _ranks(self, group: Group) -> list[Rank]:
        return sorted(self.outlook.ranks[at] for at in group.example)

    def _pick_by_rank(self, shot: Shot) -> tuple[Group, ...]:
        groups = {group.preferring(self.outlook.ranks.__getitem__) for group in self._fullest(shot)}
        return pick_best(groups, [Criterion("best ranks", rules.GROUP, self._ranks, None)], str).winners

    def _cheapest(self) -> Criterion[Shot]:
        efforts = self.mover.efforts
        return Criterion(
            "cheapest",
            rules.GROUP,
            lambda shot: efforts[shot.at].cost,
            lambda cost: f"costs {move_points(cost)}",
        )

    @cached_property
    def first_points(self) -> list[Criterion[Shot]]:
        """F11's first three, less those that cannot matter here."""
        efforts, move, focus = self.mover.efforts, self.mover.move, self.outlook.name(self.focus)
        safest: Criterion[Shot] = Criterion(
            "fewest harmful hexes",
            rules.GROUP,
            lambda shot: efforts[shot.at].harm,
            lambda harm: f"is reached through {harmful_hexes(harm)}",
        )
        in_reach: Criterion[Shot] = Criterion(
            "in reach",
            rules.GROUP,
            lambda shot: efforts[shot.at].cost > move,
            lambda is_far: "is out of reach" if is_far else "is in reach",
        )
        unhindered: Criterion[Shot] = Criterion(
            "no disadvantage on the focus",
            rules.DISADVANTAGE,
            lambda shot: self.aim.has_disadvantage(shot.at, self.focus),
            lambda has: (
                f"is next to {focus}, which gives disadvantage" if has else "has no disadvantage on the focus"
            ),
        )
        return [
            *only_if(self.outlook.fears_harm, safest),
            in_reach,
            *only_if(self.aim.minds_adjacency, unhindered),
        ]

    @cached_property
    def group_points(self) -> list[Criterion[Shot]]:
        """F11."""
        if self.aim.is_single:
            return [*self.first_points, self._cheapest()]
        return [
            *self.first_points,
            Criterion(
                "most targets",
                rules.GROUP,
                lambda shot: -self.size(shot),
                lambda less: f"hits {count(-less, 'target')}",
            ),
            self._cheapest(),
            Criterion(
                "best ranks",
                rules.GROUP,
                lambda shot: self._ranks(self.best_ranked(shot)[0]),
                _ranks_in_words,
            ),
        ]

    @cached_property
    def _contenders(self) -> list[Shot]:
        """Sight is slow, so hexes with more harm than the best route, or needlessly far, are not tried."""
        harm, move = self.outlook.effort(self.focus).harm, self.mover.move
        tiers = [
            (effort, tier)
            for effort, tier in self.mover.tiers
            if effort.harm == harm and (effort.cost <= move) == self.is_in_reach
        ]
        return [self.shot(at) for at in sorted(self.outlook.attack_hexes(self.focus, tiers))]

    @cached_property
    def group(self) -> Pick[Shot]:
        return pick_best(self._contenders, self.group_points, self.label)

    @cached_property
    def groups(self) -> list[Group]:
        return list({group for shot in self.group.winners for group in self.best_ranked(shot)})

    def _hindered(self, at: int, group: Group) -> int:
        return sum(self.aim.has_disadvantage(at, target) for target in group.example)

    def _pick_ways(self, shot: Shot) -> tuple[Group, ...]:
        """F12 on one hex: of the best groups that it can hit from there, those with least disadvantage."""
        ways = {
            way.preferring(lambda target: self.aim.has_disadvantage(shot.at, target))
            for group in self.groups
            if (part := group.including(shot.wanted))
            for way in self.aim.ways_to_hit(shot.at, part)
        }
        fewest: Criterion[Group] = Criterion(
            "least disadvantage", rules.HEX, lambda way: self._hindered(shot.at, way), None
        )
        return pick_best(ways, [fewest], str).winners

    @cached_property
    def hex_points(self) -> list[Criterion[Shot]]:
        """F12."""
        fewest: Criterion[Shot] = Criterion(
            "fewest targets with disadvantage",
            rules.HEX,
            lambda shot: self._hindered(shot.at, self.ways(shot)[0]),
            lambda number: f"has disadvantage on {count(number, 'target') if number else 'no target'}",
        )
        can_matter = self.aim.minds_adjacency and not self.aim.is_single
        return [*only_if(can_matter, fewest), replace(self._cheapest(), rule=rules.HEX)]

    @cached_property
    def hexes(self) -> Pick[Shot]:
        level, size = pick_best(self._contenders, self.first_points, self.label).winners, self.groups[0].size
        able = (
            level
            if self.aim.is_single
            else [shot for shot in level if self.size(shot) == size and self.ways(shot)]
        )
        return pick_best(able, self.hex_points, self.label)

    @cached_property
    def goals(self) -> list[int]:
        return [shot.at for shot in self.hexes.winners]

    def groups_from(self, at: int, chosen: Iterable[int]) -> list[Group]:
        """What is left to choose from, once a hex and some targets are chosen."""
        parts = (way.including(frozenset(chosen)) for way in self.ways(self.shot(at)))
        return [part for part in parts if part]

    def approach_points(self, goal: int, onward: Callable[[int], Effort]) -> list[Criterion[int]]:
        """F13."""
        efforts, name = self.mover.efforts, self.hex_name(goal)
        safest: Criterion[int] = Criterion(
            "fewest harmful hexes",
            rules.APPROACH,
            lambda at: efforts[at].harm + onward(at).harm,
            lambda harm: f"means {harmful_hexes(harm)} on the whole way",
        )
        return [
            *only_if(self.outlook.fears_harm, safest),
            Criterion(
                "least cost left",
                rules.APPROACH,
                lambda at: onward(at).cost,
                lambda left: f"leaves {move_points(left)} to {name}",
            ),
            Criterion(
                "cheapest",
                rules.APPROACH,
                lambda at: efforts[at].cost,
                lambda cost: f"costs {move_points(cost)}",
            ),
        ]

    def _pick_approach(self, goal: int) -> Pick[int]:
        # A hex that is more than one move out of its way is worse than staying put.
        onward = self.mover.onward(goal, detour=self.mover.move)
        return pick_best(sorted(onward), self.approach_points(goal, onward.__getitem__), self.hex_name)

    @cached_property
    def stops(self) -> dict[int, int]:
        """Each hex where it may end this move, and the attack hex that it would be making for."""
        if self.is_in_reach:
            return {goal: goal for goal in self.goals}
        found = {stop: goal for goal in reversed(self.goals) for stop in self.approach(goal).winners}
        return dict(sorted(found.items()))
