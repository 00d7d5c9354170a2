"""F11, F12 and E4 to E7: the group that a monster hits with its focus, and the hex that it attacks from."""

from __future__ import annotations  # Or those on attributes are worked out for each monster.

from collections.abc import Callable, Iterable
from itertools import compress
from typing import Any, NamedTuple, TypeVar

from webapp.engine import MOST_RUNNERS_UP, Criterion, Pick, Rule, altered, pick_best
from webapp.hexes.caches import cached_method
from webapp.hexes.lazy import cached_property
from webapp.hexes.search import NO_ROUTE
from webapp.mechanics import Selection, select_hex
from webapp.mechanics.criteria import least, most, preferring
from webapp.rulesets.focus.deciding.focus import MonsterActor, Rank
from webapp.rulesets.focus.deciding.movement import Effort, harmful_hexes
from webapp.rulesets.focus.deciding.target_groups import NOBODY, Places, TargetGroup, certain
from webapp.rulesets.focus.model import Figure, rules
from webapp.rulesets.focus.phrases import MOST_NAMED, brief, only_if
from webapp.words import count, listing, move_points

T = TypeVar("T")


class Shot(NamedTuple):
    """The best attack from a hex that includes those wanted: the focus, and anyone who is asked about."""

    at: int
    wanted: Places


def _ranks_in_words(ranks: list[Rank]) -> str:
    each = [f"{'none' if far == NO_ROUTE else far} (initiative {initiative})" for far, initiative, _ in ranks]
    return f"has targets at proximity {listing(each)}"


def _initiatives_in_words(ranks: list[Rank]) -> str:
    return f"has targets with initiative {listing([str(rank.initiative) for rank in ranks])}"


def least_by(things: Iterable[T], *measures: Callable[[T], Any]) -> list[T]:
    """The winners of a pick, where nothing is said of the losers."""
    left = [*things]
    for measure in measures:
        if len(left) > 1:
            best = min(each := [*map(measure, left)])
            left = [*compress(left, [it == best for it in each])]
    return left


class AttackChoice:
    """F11 picks the group, and then F12 the hex."""

    group_rule, hex_rule = rules.GROUP, rules.HEX
    cited: tuple[Rule, ...] = (rules.GROUP,)
    """What a step that picks the hex rests on, after `hex_rule`."""

    def __init__(self, actor: MonsterActor, focus: Figure, explains: bool = True) -> None:
        """Unless it `explains`, its picks have the same winners but may lack their runners-up."""
        self._explains = explains
        self.actor, self.focus, self.routes, self.targeting = actor, focus, actor.routes, actor.targeting
        self.hex_name = actor.position.hex_name
        self._focus_alone = frozenset([focus.at])
        self.is_in_reach = actor.can_reach(focus)
        self.is_single = self.targeting.is_single or isinstance(self, LoneChoice)
        """Whether it plans for its focus alone."""
        self._define_criteria()
        if not self.is_single:
            self._define_criteria_for_several()
        self._order_criteria()

    def _define_criteria(self) -> None:
        effort, move, targeting, focus = self.routes.effort, self.routes.move, self.targeting, self.focus
        self._safest: Criterion[Shot] = least(
            "fewest harmful hexes",
            self.group_rule,
            lambda shot: effort(shot.at).harm,
            lambda harm: f"is reached through {harmful_hexes(harm)}",
        )
        self.in_reach: Criterion[Shot] = preferring(
            "in reach",
            self.group_rule,
            lambda it: effort(it.at).cost <= move,
            "is in reach",
            "is out of reach",
        )
        self._unhindered: Criterion[Shot] = preferring(
            "no disadvantage on the focus",
            rules.DISADVANTAGE,
            lambda shot: not targeting.has_disadvantage(shot.at, focus.at),
            "has no disadvantage on the focus",
            f"is next to {focus.label}, which gives disadvantage",
        )
        self.cheapest: Criterion[Shot] = least(
            "cheapest",
            self.group_rule,
            lambda it: effort(it.at).cost,
            lambda cost: f"costs {move_points(cost)}",
        )

    def _define_criteria_for_several(self) -> None:
        self._most_targets = most(
            "most targets", self.group_rule, self.size, lambda size: f"hits {count(size, 'target')}"
        )
        rule, in_words = (
            (rules.GROUP, _ranks_in_words)
            if self.actor.minds_proximity
            else (rules.JAWS_RANKS, _initiatives_in_words)
        )
        self.best_ranks: Criterion[Shot] = least(
            "best ranks", rule, lambda shot: self._ranks(self.best_ranked(shot)[0]), in_words
        )
        self._least_hindered: Criterion[Shot] = least(
            "fewest targets with disadvantage",
            self.hex_rule,
            lambda shot: self._hindered(shot.at, self.ways(shot)[0]),
            lambda number: f"has disadvantage on {count(number, 'target') if number else 'no target'}",
        )

    def _order_criteria(self) -> None:
        """Those that cannot matter here are left out, so that no step cites them."""
        safest, minds = only_if(self.routes.shuns_harm, self._safest), self.targeting.minds_adjacency
        self.first_criteria = [*safest, self.in_reach, *only_if(minds, self._unhindered)]
        """Those on which the group and the hex are both judged."""
        later = [self.cheapest] if self.is_single else [self._most_targets, self.cheapest, self.best_ranks]
        self.group_criteria = [*self.first_criteria, *later]
        self.hex_criteria = [self._least_hindered] if minds and not self.is_single else []
        self.hex_criteria.append(altered(self.cheapest, rule=self.hex_rule))

    def shot(self, at: int, *others: int) -> Shot:
        return Shot(at, self._focus_alone.union(others) if others else self._focus_alone)

    def names(self, characters: Places) -> str:
        ordered = [*characters & self._focus_alone, *sorted(characters - self._focus_alone)]
        return listing([*map(self.actor.labels.__getitem__, ordered)], most=MOST_NAMED)

    def label(self, shot: Shot) -> str:
        others, name = self.names(shot.wanted - {self.focus.at}), self.hex_name(shot.at)
        return f"the best attack with {others} in it, from {name}," if others else name

    @cached_method
    def _fullest(self, shot: Shot) -> list[TargetGroup]:
        return self.targeting.fullest_groups(*shot)

    def size(self, shot: Shot) -> int:
        """0 if those wanted cannot all be hit from there."""
        return len(self._fullest(shot)) if self.is_single else self.targeting.most_hit(*shot)

    def _ranks(self, group: TargetGroup) -> list[Rank]:
        return sorted(map(self.actor.ranks.__getitem__, group.example))

    @cached_method
    def best_ranked(self, shot: Shot) -> list[TargetGroup]:
        groups = {group.preferring(self.actor.ranks.__getitem__) for group in self._fullest(shot)}
        return least_by(groups, self._ranks)

    def is_ranked(self, shot: Shot) -> bool:
        """Whether rank left out some of the fullest groups from a hex."""
        return set(self.best_ranked(shot)) != set(self._fullest(shot))

    @cached_property
    def tempting(self) -> int:
        """The hex that a step's reasons are about: its own if that is in range, or else the cheapest."""
        own = self.actor.unit.at
        return (
            own if own in self.targeting.zone(self.focus.at) else self.actor.cheapest_attack_hex(self.focus)
        )

    def _shows_runners_up(self, best: list[Shot], is_for_hex: bool) -> bool:
        """A step says how dearer hexes lost only if it picks the hex, and the tempting one wins."""
        return self._explains and is_for_hex and any(it.at == self.tempting for it in best)

    def _cheapest_shots(
        self, is_for_hex: bool, is_ideal: Callable[[Shot], bool], is_able: Callable[[Shot], object] = bool
    ) -> list[Shot]:
        """Sight is slow, so it stops once it has enough of those that only cost can part."""
        routes, focus, can_hit = self.routes, self.focus.at, self.targeting.can_hit
        # None has needless harm, or is needlessly out of reach.
        worst = Effort(self.actor.effort(self.focus).harm, routes.move if self.is_in_reach else NO_ROUTE)
        ideal: list[Shot] = []
        found, best, enough = [], NO_ROUTE, None
        for at in routes.best_first(self.targeting.hopeful(focus), worst):
            if enough is None and routes.effort(at).cost > best:
                enough = len(ideal) + MOST_RUNNERS_UP * self._shows_runners_up(ideal, is_for_hex)
            if len(ideal) == enough:
                break
            if can_hit(at, focus) and is_able(shot := Shot(at, self._focus_alone)):
                found.append(shot)
                if is_ideal(shot):
                    ideal.append(shot)
                    best = min(best, routes.effort(at).cost)
        return sorted(found)

    @cached_property
    def _most_possible(self) -> int:
        zone = self.targeting.hopeful(self.focus.at)
        return self.targeting.most_possible(
            zone & self.routes.near if self.is_in_reach else zone, self.focus.at
        )

    def _is_ideal(self, shot: Shot) -> bool:
        if self.targeting.has_disadvantage(shot.at, self.focus.at):
            return False
        return self.is_single or self.size(shot) == self._most_possible

    def _is_unhindered(self, shot: Shot) -> bool:
        return not (self.targeting.too_near(shot.at) and self._least_hindered.measure(shot))

    @cached_property
    def _shots(self) -> list[Shot]:
        return self._cheapest_shots(self.is_single or self.group_rule is self.hex_rule, self._is_ideal)

    def _shots_on_groups(self) -> list[Shot]:
        """Those that can hit one of the best groups."""
        targeting, best = self.targeting, self.group.winner
        is_hindered, size = targeting.has_disadvantage(best.at, self.focus.at), self.size(best)

        def is_able(shot: Shot) -> object:
            return (
                targeting.has_disadvantage(shot.at, self.focus.at) == is_hindered
                and any(targeting.sees_enough(shot.at, group) for group in self.groups)
                and self.size(shot) == size
                and self.ways(shot)
            )

        return self._cheapest_shots(True, self._is_unhindered, is_able)

    @cached_property
    def group(self) -> Pick[Shot]:
        """F11."""
        return pick_best(self._shots, self.group_criteria, self.label)

    def group_as_shown(self) -> Pick[Shot]:
        """Against the hexes that cost no more or hit more, and first the one that the focus step named."""
        cost, size, best = self.cheapest.measure, self.size, self.group.winner
        pick = self.group.among([it for it in self._shots if cost(it) <= cost(best) or size(it) > size(best)])
        if (named := self.shot(self.actor.best_attack_hex(self.focus))) in pick.winners:
            return pick
        others = [it for it in pick.runners_up if it.candidate != named]
        return altered(pick, runners_up=(pick.loss_of(named), *others)[: len(pick.runners_up)])

    @cached_property
    def groups(self) -> list[TargetGroup]:
        return list({group for shot in self.group.winners for group in self.best_ranked(shot)})

    def _hindered(self, at: int, group: TargetGroup) -> int:
        return len(group.example & self.targeting.too_near(at))

    def _least_hindered_of(self, at: int, groups: Iterable[TargetGroup]) -> list[TargetGroup]:
        ways = {it.preferring(self.targeting.too_near(at).__contains__) if it.more else it for it in groups}
        return least_by(ways, lambda way: self._hindered(at, way))

    @cached_method
    def ways(self, shot: Shot) -> list[TargetGroup]:
        """F12 on one hex: of the best groups that it can hit from there, those with least disadvantage."""
        if self.is_single:
            return self._fullest(shot)
        ways: set[TargetGroup] = set()
        for group in self.groups:
            if part := group.including(shot.wanted):
                ways |= self.targeting.ways_to_hit(shot.at, part)
        return self._least_hindered_of(shot.at, ways) if ways else []

    @cached_property
    def hexes(self) -> Selection[int]:
        """F12."""

        def by_hex(test: Criterion[Shot]) -> Criterion[int]:
            return Criterion(test.name, test.rule, lambda at: test.measure(self.shot(at)), test.says)

        # They are all alike in harm and in being in reach.
        if self.is_single:
            level = least_by(
                self._shots, *[it.measure for it in self.first_criteria if it is self._unhindered]
            )
        else:
            level = self._shots_on_groups()
        able = [shot.at for shot in level]
        return brief(select_hex(self.actor.position, able, (), [*map(by_hex, self.hex_criteria)]))

    @cached_method
    def groups_from(self, at: int, chosen: Places = NOBODY) -> list[TargetGroup]:
        """What is left to choose from, once a hex and some targets are chosen."""
        return [part for way in self.ways(self.shot(at)) if (part := way.including(chosen))]

    def whole_group(self, at: int, chosen: Places) -> Places | None:
        """Whom it then hits, or None if there is more to choose."""
        size = self.groups_from(at)[0].size
        sure = chosen if len(chosen) == size else certain(self.groups_from(at, chosen))
        return sure if len(sure) == size else None


class JointChoice(AttackChoice):
    """E6: one comparison picks the hex and the group, and disadvantage stands where rank did."""

    group_rule = hex_rule = rules.JOINT_ATTACK
    cited = (rules.ATTACK_OR_APPROACH,)

    def _order_criteria(self) -> None:
        self.first_criteria = [*only_if(self.routes.shuns_harm, self._safest), self.in_reach]
        minds = self.targeting.minds_adjacency
        if self.is_single:
            self.hex_criteria = [*only_if(minds, self._unhindered), self.cheapest]
        else:
            self.hex_criteria = [self._most_targets, *only_if(minds, self._least_hindered), self.cheapest]
        self.group_criteria = [*self.first_criteria, *self.hex_criteria]

    def _is_ideal(self, shot: Shot) -> bool:
        return super()._is_ideal(shot) and (self.is_single or self._is_unhindered(shot))

    def _shots_on_groups(self) -> list[Shot]:
        return least_by(self._shots, self._most_targets.measure)

    @cached_method
    def best_ranked(self, shot: Shot) -> list[TargetGroup]:
        return self._least_hindered_of(shot.at, self._fullest(shot))

    @cached_method
    def ways(self, shot: Shot) -> list[TargetGroup]:
        return self.best_ranked(shot)


class LoneChoice(AttackChoice):
    """E7: with no attack in reach, it plans as if its focus were the only target."""

    group_rule = hex_rule = rules.LONE_APPROACH
    cited = (rules.ATTACK_OR_APPROACH,)

    def _order_criteria(self) -> None:
        super()._order_criteria()
        if self.actor.without is rules.DISTANT_DISADVANTAGE:
            self.first_criteria = [it for it in self.first_criteria if it is not self._unhindered]
            self.group_criteria = [*self.first_criteria, self.cheapest]

    @cached_method
    def _fullest(self, shot: Shot) -> list[TargetGroup]:
        is_hit = shot.wanted == {self.focus.at} and self.actor.can_hit(shot.at, self.focus.at)
        return only_if(is_hit, TargetGroup(shot.wanted))


def _kind_of_choice(actor: MonsterActor, focus: Figure) -> type[AttackChoice]:
    """E5."""
    if rules.ATTACK_OR_APPROACH not in actor.position.edition.changes:
        return AttackChoice
    return JointChoice if actor.can_reach(focus) else LoneChoice


@cached_method
def attack_choice(actor: MonsterActor, focus: Figure) -> AttackChoice:
    return _kind_of_choice(actor, focus)(actor, focus, explains=not actor.without)


def unexplained_choice(actor: MonsterActor, focus: Figure) -> AttackChoice:
    return _kind_of_choice(actor, focus)(actor, focus, explains=False)
