"""The rules as written, by brute force. It shares only the grid with the ruleset."""

from dataclasses import replace
from functools import cache
from itertools import combinations, product
from math import inf

from tests.hexes.plain_sight import sees, sees_from_any_point
from webapp.hexes.grid import AXIAL_STEPS


def least(things, key):
    things = list(things)
    best = min(map(key, things), default=None)
    return [thing for thing in things if key(thing) == best]


class Oracle:
    def __init__(self, position, monster):
        self.board = replace(position.board, rows=tuple(row.replace("-", "#") for row in position.board.rows))
        self.grid, self.me = position.board.grid, monster
        self.edition = position.options.edition
        self.others = {unit.at: unit for unit in position.units if unit is not monster}
        self.characters = [unit.at for unit in position.players if unit.is_targetable]
        self.walks = not (monster.flying or monster.jumping or monster.teleporting)
        armed = monster.targets != 0
        self.range = monster.range if armed else (1, 1)
        self.ranged = armed and (monster.range.most > 1 if monster.ranged is None else monster.ranged)
        self.area = monster.area if armed else ()
        self.targets = len(self.characters) + 1 if monster.targets == "all" else monster.targets or 1
        self.routes, self.proximities, self.groups = map(cache, (self.routes, self.proximities, self.groups))
        self.best = self.routes(monster.at)
        self.ends = [at for at in self.best if self.can_end(at)]

    def ahead(self, at, step, through_walls=False):
        q, r = self.grid.axials[at]
        near = self.grid.by_axial.get((q + step[0], r + step[1]))
        return None if near is None or (self.board.has_wall(at, near) and not through_walls) else near

    def symbol(self, at):
        return self.board.symbols[at]

    def harm(self, at):
        return int(self.symbol(at) in "tz" and not self.me.flying)

    def can_cross(self, at):
        if at is None or self.me.teleporting:
            return at is not None
        is_character = at in self.others and self.others[at].side == "player"
        if is_character and self.edition == "frosthaven":
            is_character = self.others[at].is_targetable
        return self.symbol(at) != "#" and not (self.walks and (self.symbol(at) == "o" or is_character))

    def can_end(self, at):
        return at not in self.others and self.symbol(at) not in ("#" if self.me.flying else "#o")

    def stride(self, at, step):
        """Where it ends, its harm and its cost."""
        through_walls = self.me.teleporting and self.edition == "frosthaven"
        if not self.can_cross(to := self.ahead(at, step, through_walls)):
            return None
        if not self.walks:
            return to, 0, 1
        cost = 1 if self.symbol(to) == "i" else self.board.terrain(to).cost
        while self.symbol(to) == "i" and self.can_cross(on := self.ahead(to, step)) and on not in self.others:
            to = on
        return to, self.harm(to), cost

    def routes(self, start):
        best, before = {start: (0, 0)}, None
        while best != before:
            before = dict(best)
            for (at, (harm, cost)), step in product(before.items(), AXIAL_STEPS):
                if stride := self.stride(at, step):
                    to, more_harm, more_cost = stride
                    best[to] = min(best.get(to, (inf, inf)), (harm + more_harm, cost + more_cost))
        if not self.walks and not self.me.flying:
            for at, (_, cost) in before.items():
                dearer = (
                    0 if self.me.teleporting or self.edition != "first" else self.board.terrain(at).cost - 1
                )
                best[at] = (self.harm(at), cost + dearer) if at != start else (0, 0)
        return best

    def proximities(self, start):
        found, queue = {start: 0}, [start]
        for at in queue:
            for near in (self.ahead(at, step) for step in AXIAL_STEPS):
                if near is not None and near not in found and self.symbol(near) != "#":
                    found[near] = found[at] + 1
                    queue.append(near)
        return found

    def proximity(self, start, end):
        return self.proximities(start).get(end, inf)

    def in_range(self, at, place):
        return self.range[0] <= max(1, self.proximity(at, place)) <= self.range[1]

    def layings(self, at):
        """As axial coordinates, which may lie off the board."""
        for turn, mirror in product(range(6), (1, -1)):
            walks = [[AXIAL_STEPS[(mirror * int(digit) + turn) % 6] for digit in walk] for walk in self.area]
            cells = [(sum(q for q, _ in walk), sum(r for _, r in walk)) for walk in walks]
            anchors = [place for place in range(self.grid.size) if self.in_range(at, place)]
            for anchor, (pin_q, pin_r) in product(anchors, cells) if self.ranged else [(at, (0, 0))]:
                q, r = self.grid.axials[anchor]
                yield {(q + dq - pin_q, r + dr - pin_r) for dq, dr in cells}

    def sees(self, at, one):
        if self.edition != "first":
            return sees_from_any_point(self.board, at, one)
        return one in [self.ahead(at, step) for step in AXIAL_STEPS] or sees(self.board, at, one)

    def groups(self, at):
        seen = [one for one in self.characters if self.sees(at, one)]
        singly = [one for one in seen if self.in_range(at, one)]
        caught = {
            frozenset(one for one in seen if self.grid.axials[one] in cells) for cells in self.layings(at)
        }
        extras = [some for n in range(self.targets + (not self.area)) for some in combinations(singly, n)]
        return {first.union(rest) for first in caught or [frozenset()] for rest in extras}

    def route_to_attack(self, one):
        return min(
            (self.best[at] for at in self.ends if any(one in g for g in self.groups(at))), default=None
        )

    def rank(self, one):
        return 0 if self.edition == "jaws" else self.proximity(self.me.at, one), self.others[one].initiative

    def foci(self):
        able = [one for one in self.characters if self.route_to_attack(one)]
        return least(able, lambda one: (self.route_to_attack(one), self.rank(one)))

    def hindered(self, at, one):
        return self.ranged and not self.me.muddled and self.proximity(at, one) == 1

    def frosthaven_attacks(self, focus):
        def when_in_reach(attack):
            (harm, cost), (at, group) = self.best[attack[0]], attack
            return harm, cost > self.me.move, -len(group), sum(self.hindered(at, one) for one in group), cost

        def when_out_of_reach(attack):
            harm, cost = self.best[attack[0]]
            return harm, self.hindered(attack[0], focus), cost

        every = [(at, group) for at in self.ends for group in self.groups(at) if focus in group]
        return least(
            every, when_in_reach if self.route_to_attack(focus)[1] <= self.me.move else when_out_of_reach
        )

    def attacks(self, focus):
        if self.edition == "frosthaven":
            return self.frosthaven_attacks(focus)
        ranks = sorted({self.rank(one) for one in self.characters})

        def first_three(at):
            return self.best[at][0], self.best[at][1] > self.me.move, self.hindered(at, focus)

        def merit(attack):
            at, group = attack
            by_rank = [-sum(self.rank(one) == rank for one in group) for rank in ranks]
            return first_three(at), -len(group), self.best[at][1], by_rank

        every = [(at, group) for at in self.ends for group in self.groups(at) if focus in group]
        best = least(every, merit)
        groups, level = {group for _, group in best}, first_three(best[0][0])
        return least(
            ((at, group) for at, group in every if group in groups and first_three(at) == level),
            lambda attack: (sum(self.hindered(attack[0], one) for one in attack[1]), self.best[attack[0]][1]),
        )

    def stops_toward(self, goal):
        def merit(at):
            harm, cost = self.routes(at).get(goal, (inf, inf))
            return self.best[at][0] + harm, cost, self.best[at][1]

        return least((at for at in self.ends if self.best[at][1] <= self.me.move), merit)

    def endings(self):
        found, name = set(), self.grid.name
        for at, group in (attack for focus in self.foci() for attack in self.attacks(focus)):
            if self.best[at][1] > self.me.move:
                found |= {name(stop) for stop in self.stops_toward(at)}
            else:
                hit = sorted(self.others[one].id for one in group if self.me.targets != 0)
                found.add(" ".join([name(at), *hit]))
        return found or {name(self.me.at)}
