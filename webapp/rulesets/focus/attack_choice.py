"""F11 and F12: with its focus found, the group that a monster hits and the hex that it attacks from."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import cache, cached_property, lru_cache
from typing import NamedTuple

from webapp.engine import Criterion, Pick, pick_best
from webapp.hexes.search import NO_ROUTE
from webapp.mechanics import Selection, select_hex
from webapp.mechanics.criteria import least, most, preferring
from webapp.rulesets.focus.focus import MonsterActor, Rank
from webapp.rulesets.focus.model import Figure, rules
from webapp.rulesets.focus.movement import harmful_hexes
from webapp.rulesets.focus.phrases import brief, only_if
from webapp.rulesets.focus.target_groups import Places, TargetGroup
from webapp.words import count, listing, move_points


class Shot(NamedTuple):
    """The best attack from a hex that includes those wanted: the focus, and anyone who is asked about."""

    at: int
    wanted: Places


def _ranks_in_words(ranks: list[Rank]) -> str:
    each = [f"{'none' if far == NO_ROUTE else far} (initiative {initiative})" for far, initiative in ranks]
    return f"has targets at proximity {listing(each)}"


def _least_of(groups: Iterable[TargetGroup], measure: Callable[[TargetGroup], object]) -> list[TargetGroup]:
    return [*pick_best(groups, [Criterion("", rules.GROUP, measure, None)], str).winners]


class AttackChoice:
    def __init__(self, actor: MonsterActor, focus: Figure) -> None:
        self.actor, self.focus, self.routes, self.targeting = actor, focus, actor.routes, actor.targeting
        self.hex_name = actor.position.hex_name
        self.is_in_reach = actor.effort(focus).cost <= self.routes.move
        self._fullest, self.best_ranked = cache(self._fullest_groups), cache(self._best_ranked_groups)
        self.ways = cache(self._ways)
        self._list_criteria()

    def _list_criteria(self) -> None:
        """Those that cannot matter here are left out, so that no step cites them."""
        efforts, stops, targeting, focus = self.routes.efforts, self.actor.stops, self.targeting, self.focus
        safest: Criterion[Shot] = least(
            "fewest harmful hexes",
            rules.GROUP,
            lambda shot: efforts[shot.at].harm,
            lambda harm: f"is reached through {harmful_hexes(harm)}",
        )
        self.in_reach: Criterion[Shot] = preferring(
            "in reach", rules.GROUP, lambda it: it.at in stops, "is in reach", "is out of reach"
        )
        unhindered: Criterion[Shot] = preferring(
            "no disadvantage on the focus",
            rules.DISADVANTAGE,
            lambda shot: not targeting.has_disadvantage(shot.at, focus.at),
            "has no disadvantage on the focus",
            f"is next to {focus.label}, which gives disadvantage",
        )
        fullest = most("most targets", rules.GROUP, self.size, lambda size: f"hits {count(size, 'target')}")
        self.cheapest: Criterion[Shot] = least(
            "cheapest", rules.GROUP, lambda it: efforts[it.at].cost, lambda cost: f"costs {move_points(cost)}"
        )
        self.best_ranks: Criterion[Shot] = least(
            "best ranks", rules.GROUP, lambda shot: self._ranks(self.best_ranked(shot)[0]), _ranks_in_words
        )
        least_hindered: Criterion[Shot] = least(
            "fewest targets with disadvantage",
            rules.HEX,
            lambda shot: self._hindered(shot.at, self.ways(shot)[0]),
            lambda number: f"has disadvantage on {count(number, 'target') if number else 'no target'}",
        )
        shuns_harm, is_single, minds = self.routes.shuns_harm, targeting.is_single, targeting.minds_adjacency
        self.first_criteria = [*only_if(shuns_harm, safest), self.in_reach, *only_if(minds, unhindered)]
        """F11's first three, which F12 keeps."""
        later = [self.cheapest] if is_single else [fullest, self.cheapest, self.best_ranks]
        self.group_criteria = [*self.first_criteria, *later]
        self.hex_criteria = only_if(minds and not is_single, least_hindered)
        self.hex_criteria.append(replace(self.cheapest, rule=rules.HEX))

    def shot(self, at: int, *others: int) -> Shot:
        return Shot(at, frozenset((self.focus.at, *others)))

    def names(self, characters: Places) -> str:
        ordered = sorted(characters, key=lambda at: (at != self.focus.at, at))
        return listing([self.actor.position.by_hex[at].label for at in ordered], most=6)

    def label(self, shot: Shot) -> str:
        others, name = self.names(shot.wanted - {self.focus.at}), self.hex_name(shot.at)
        return f"the best attack with {others} in it, from {name}," if others else name

    def _fullest_groups(self, shot: Shot) -> list[TargetGroup]:
        groups = self.targeting.fullest_groups(*shot)
        largest = max([group.size for group in groups], default=0)
        return [group for group in groups if group.size == largest]

    def size(self, shot: Shot) -> int:
        """0 if those wanted cannot all be hit from there."""
        return next((group.size for group in self._fullest(shot)), 0)

    def _ranks(self, group: TargetGroup) -> list[Rank]:
        return sorted(self.actor.ranks[at] for at in group.example)

    def _best_ranked_groups(self, shot: Shot) -> list[TargetGroup]:
        groups = {group.preferring(self.actor.ranks.__getitem__) for group in self._fullest(shot)}
        return _least_of(groups, self._ranks)

    @cached_property
    def group(self) -> Pick[Shot]:
        """F11. Sight is slow, so hexes with needless harm, or needlessly out of reach, are not tried."""
        harm, move = self.actor.effort(self.focus).harm, self.routes.move
        tiers = [
            (effort, tier)
            for effort, tier in self.routes.tiers
            if effort.harm == harm and (effort.cost <= move) == self.is_in_reach
        ]
        shots = map(self.shot, sorted(self.actor.attack_hexes(self.focus.at, tiers)))
        return pick_best(shots, self.group_criteria, self.label)

    @cached_property
    def groups(self) -> list[TargetGroup]:
        return list({group for shot in self.group.winners for group in self.best_ranked(shot)})

    def _hindered(self, at: int, group: TargetGroup) -> int:
        return sum(self.targeting.has_disadvantage(at, target) for target in group.example)

    def _ways(self, shot: Shot) -> list[TargetGroup]:
        """F12 on one hex: of the best groups that it can hit from there, those with least disadvantage."""
        ways = {
            way.preferring(lambda target: self.targeting.has_disadvantage(shot.at, target))
            for group in self.groups
            if (part := group.including(shot.wanted))
            for way in self.targeting.ways_to_hit(shot.at, part)
        }
        return _least_of(ways, lambda way: self._hindered(shot.at, way))

    @cached_property
    def hexes(self) -> Selection[int]:
        """F12."""

        def by_hex(test: Criterion[Shot]) -> Criterion[int]:
            return Criterion(test.name, test.rule, lambda at: test.measure(self.shot(at)), test.says)

        level = pick_best(self.group.candidates, self.first_criteria, self.label).winners
        size, is_single = self.groups[0].size, self.targeting.is_single
        able = [shot.at for shot in level if is_single or (self.size(shot) == size and self.ways(shot))]
        return brief(select_hex(self.actor.position, able, (), [*map(by_hex, self.hex_criteria)]))

    def groups_from(self, at: int, chosen: Iterable[int] = ()) -> list[TargetGroup]:
        """What is left to choose from, once a hex and some targets are chosen."""
        return [part for way in self.ways(self.shot(at)) if (part := way.including(frozenset(chosen)))]


attack_choice = lru_cache(maxsize=8)(AttackChoice)
