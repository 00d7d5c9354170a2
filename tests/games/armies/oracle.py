"""Armies, written plainly and slowly from its rules. It shares nothing with the product but the grid."""

from collections import Counter
from copy import deepcopy
from fractions import Fraction
from math import ceil, floor, inf
from types import SimpleNamespace

from webapp.hexes.grid import Grid

GAITS = ["foot", "light", "wood", "brush", "hill", "fixed", "flying"]
TERRAIN = {
    ".": "1/1/1/1/1/1/1 1 1 1",
    "=": "1/1/1/1/1/1/1 1 0.8 1",
    "p": "1/1/1/1/1/1/1 1.2 1.2 1",
    "b": "1/1/1/1/1/1/1 1.2 0.8 3",
    "k": "1/1/1/1/1/1/1 0.8 1.2 3",
    "r": "2/1/2/2/1/1/1 1 1 1",
    "f": "2/1/1/2/2/1/1 1 1.2 2",
    "s": "2/1/2/1/2/1/1 1.2 1 2",
    "c": "2/1/2/2/2/1/1 0.8 0.8 2",
    "m": "3/2/3/3/1/1/1 0.6 0.6 2",
    "e": "3/1/3/3/3/x/1 1 1.5 1",
    "t": "3/1/3/3/3/x/1 1.5 1 1",
    "u": "x/4/x/x/x/1/1 0.6 0.6 3",
    "w": "x/4/x/x/x/1/1 1 1 x",
    "~": "x/x/x/x/x/x/1 1 1 1",
    "o": "x/x/x/x/x/x/1 1 1 x",
    "#": "x/x/x/x/x/x/x 1 1 x",
}
UNIT = {
    "at": None,
    "hp": 5,
    "move": 3,
    "range": 1,
    "attack": 2,
    "defence": 0,
    "flying": False,
    "air_attack": 0,
    "pierce": 0,
    "level": 1,
    "gait": "foot",
    "hit_and_run": False,
    "captures": False,
    "awake": False,
    "squad": None,
    "skill": None,
    "effects": (),
    "capacity": 0,
    "passengers": (),
}
FRESH = {"moves": 0, "spent": 0, "attacked": False, "ran": False, "finished": False, "acted": False}
OTHER = {"player": "enemy", "enemy": "player", "neutral": None}
STAY = "stay"


class Thing(SimpleNamespace):
    __eq__, __hash__ = object.__eq__, object.__hash__


class GameOver(Exception):
    pass


def exact(number):
    return Fraction(str(number))


def number_or_x(text):
    return inf if text == "x" else int(text)


def half_up(value):
    return floor(value + Fraction(1, 2))


def best(things, *keys):
    """The least by each key in turn, then in board order."""
    return min(things, key=lambda it: (*(key(it) for key in keys), getattr(it, "at", it)), default=None)


class Battle:
    def __init__(self, document):
        document = deepcopy(document)
        rows = [line.split() for line in document["board"]["map"].strip().splitlines()]
        self.grid = Grid(document["board"].get("layout", "odd-q"), len(rows[0]), len(rows))
        self.far, self.name = self.grid.distance, self.grid.name
        keys = ("costs", "attack", "defence", "sight")
        kinds = {symbol: dict(zip(keys, row.split(), strict=True)) for symbol, row in TERRAIN.items()}
        for symbol, changes in document.get("terrain", {}).items():
            kinds[symbol] = {**kinds.get(symbol, kinds["."]), **changes}
        symbols = [symbol for column in zip(*rows, strict=True) for symbol in column]
        self.ground = {at: kinds[symbol] for at, symbol in enumerate(symbols) if symbol != "-"}
        self.units = [self.read_unit(unit, unit["side"]) for unit in document.get("units", [])]
        listed = [*document.get("squads", []), *document.get("bases", [])]
        self.squads = [self.read_squad(squad, place) for place, squad in enumerate(listed)]
        self.bases = [squad for squad in self.squads if squad.at is not None]
        self.no_squad = self.read_squad({"id": None, "trait": "charge"}, inf)
        self.round, self.victory = document.get("round", 1), document.get("victory")
        self.result = (self.victory or {}).get("result", "ongoing")
        self.steps, self.rows_used = [], Counter()

    def read_unit(self, data, side, loyalty=None):
        unit = Thing(**{**UNIT, **FRESH, "loyalty": loyalty, **data, "side": side})
        unit.max_hp = data.get("max_hp", unit.hp)
        unit.at = self.grid.parse(unit.at) if unit.at else None
        unit.range = (1, unit.range) if isinstance(unit.range, int) else unit.range
        unit.effects = [{"amount": 0, "turns": 3, **effect} for effect in unit.effects]
        unit.passengers = [self.read_unit(passenger, side) for passenger in unit.passengers]
        return unit

    def read_squad(self, data, place):
        trait, side = data.get("trait"), data.get("side", "enemy")
        defaults = {"order": place, "retreat": 50, "hq": False, "awake": False, "home": side}
        defaults |= {"sight": 3 if trait == "ambush" else inf, "stack": 1 if trait == "swarm" else None}
        squad = Thing(**{**defaults, **data, "trait": trait, "side": side})
        squad.at = self.grid.parse(data["at"]) if "at" in data else None
        squad.reserves = [self.read_unit(unit, side, squad.home) for unit in data.get("reserves", [])]
        return squad

    def say(self, kind, unit, **fields):
        self.steps.append({"kind": kind, "unit": unit.id, **fields})

    # Who and what is where

    def around(self, at):
        return [near for near in self.grid.neighbours[at] if near in self.ground]

    def unit_at(self, at):
        return next((unit for unit in self.units if unit.at == at), None)

    def side(self, side):
        return [unit for unit in self.units if unit.side == side]

    def foes(self, unit):
        return self.side(OTHER[unit.side])

    def rival_bases(self, unit):
        return [base for base in self.bases if base.side != unit.side]

    def own_bases(self, side):
        return [base for base in self.bases if base.side == side]

    def everyone(self):
        holders = [*self.units, *(unit for base in self.bases for unit in base.reserves)]
        return [*holders, *(passenger for unit in holders for passenger in unit.passengers)]

    def squad_of(self, unit):
        return next((squad for squad in self.squads if squad.id == unit.squad and squad.trait), self.no_squad)

    def nearness(self, origin):
        return lambda other: self.far(origin.at, other.at)

    # Moving and seeing: T1 to T7

    def entry(self, unit, at):
        gait = "flying" if unit.flying else unit.gait
        return number_or_x(self.ground[at]["costs"].split("/")[GAITS.index(gait)])

    def spread(self, origin, cost_of, stops=()):
        costs, waiting = {origin: 0}, [origin]
        while waiting:
            at = waiting.pop(0)
            for near in self.around(at) if at == origin or at not in stops else ():
                if costs[at] + cost_of(near) < costs.get(near, inf):
                    costs[near] = costs[at] + cost_of(near)
                    waiting.append(near)
        return costs

    def zone(self, foes):
        return {near for foe in foes for near in self.around(foe.at)}

    def move_costs(self, unit, start):
        """The cost of moving to each hex, however many points that would take."""
        held = {foe.at for foe in self.foes(unit)}
        zone = self.zone(self.foes(unit))
        return self.spread(start, lambda at: inf if at in held else self.entry(unit, at), zone)

    def may_move(self, unit):
        return not unit.finished and (unit.hit_and_run and not unit.ran if unit.attacked else not unit.moves)

    def can_board(self, unit, side, transport):
        is_friendly = transport and transport.side == side and not unit.capacity
        return is_friendly and len(transport.passengers) < transport.capacity

    def reach(self, unit):
        if not self.may_move(unit):
            return [unit.at]
        costs = self.move_costs(unit, unit.at)
        near = [at for at, cost in costs.items() if cost <= unit.move - unit.spent]
        rides = [
            at for at in near + self.around(unit.at) if self.can_board(unit, unit.side, self.unit_at(at))
        ]
        return sorted({unit.at, *rides, *(at for at in near if not self.unit_at(at))})

    def empty_reach(self, unit):
        return [at for at in self.reach(unit) if not self.unit_at(at)]

    def sees(self, start, end, sight):
        (q0, r0), (q1, r1), count = self.grid.axials[start], self.grid.axials[end], self.far(start, end)
        totals = [0, 0]
        for step in range(1, count + 1):
            q, r = q0 + Fraction((q1 - q0) * step, count), r0 + Fraction((r1 - r0) * step, count)
            cells = {(a, b) for a in (floor(q), ceil(q)) for b in (floor(r), ceil(r))}
            gaps = {(a, b): (a - q) ** 2 + (b - r) ** 2 + (a - q) * (b - r) for a, b in cells}
            landed = [cell for cell in cells if gaps[cell] == min(gaps.values())]
            landed.sort(key=lambda cell: (cell[0] - q0) * (r1 - r0) - (cell[1] - r0) * (q1 - q0))
            for side, cell in enumerate((landed[0], landed[-1])):
                ground = self.ground.get(self.grid.by_axial.get(cell))
                totals[side] += number_or_x(ground["sight"]) if ground else 1
        return sight > 0 and min(totals) < inf and min(totals) <= sight

    def flood(self, unit, origin, measure, target=None, gone=()):
        others = [other for other in self.units if other not in gone]
        closed = set() if measure == "terrain" else {other.at for other in others}
        if measure == "detour":
            closed |= self.zone(foe for foe in others if foe.side != unit.side and foe is not target)
        closed.discard(unit.at)

        def cost_of(at):
            cost = self.entry(unit, at)
            return inf if at in closed or 0 < unit.move < cost else cost

        return self.spread(origin, cost_of)

    def in_range(self, unit, start, end):
        return unit.range[0] <= self.far(start, end) <= unit.range[1]

    def goals(self, unit, target):
        if target in self.bases:
            return [target.at]
        return [at for at in self.ground if self.in_range(unit, at, target.at)]

    def cost(self, unit, target, measure, gone=()):
        flood = self.flood(unit, unit.at, measure, target, gone)
        return min((flood.get(at, inf) for at in self.goals(unit, target)), default=inf)

    def base_cost(self, unit, measure, gone=()):
        return min((self.cost(unit, base, measure, gone) for base in self.rival_bases(unit)), default=inf)

    # Combat: T8 to T15

    def power(self, unit, target):
        return unit.air_attack if target.flying else unit.attack

    def harmable(self, unit):
        return [foe for foe in self.foes(unit) if self.power(unit, foe)]

    def can_strike(self, unit, target):
        return self.power(unit, target) > 0 and self.in_range(unit, unit.at, target.at)

    def strikable(self, unit):
        return [foe for foe in self.foes(unit) if self.can_strike(unit, foe)]

    def surround(self, unit):
        held = {foe.at for foe in self.foes(unit)} & set(self.around(unit.at))
        covered = self.zone(self.foes(unit)) & set(self.around(unit.at)) - held
        return 1 if len(held) < 2 else 1 - exact(0.08) * len(held) - exact(0.04) * len(covered)

    def strength(self, unit, stat, key):
        weakened = exact(0.9) ** sum(effect["skill"] == "weaken" for effect in unit.effects)
        factors = (1 + exact(0.01) * (unit.level - 1)) * self.surround(unit) * weakened
        return unit.hp * stat * factors * exact(self.ground[unit.at][key])

    def extras(self, unit, opponent, key):
        friends = [it for it in self.side(unit.side) if it is not unit and self.far(it.at, opponent.at) == 1]
        support = sum(exact(0.25) * friend.hp * getattr(friend, key) for friend in friends)
        amounts = sum(effect["amount"] for effect in unit.effects)
        return amounts + (support if self.far(unit.at, opponent.at) == 1 else 0)

    def damage(self, unit, target):
        attack = self.strength(unit, self.power(unit, target), "attack") + self.extras(unit, target, "attack")
        own = self.strength(target, target.defence, "defence")
        defence = min(own + self.extras(target, unit, "defence"), 2 * own) * (1 - exact(unit.pierce))
        return half_up(target.hp * attack**2 / (attack**2 + defence**2)) if attack > 0 else 0

    def counters(self, target, unit):
        return self.far(unit.at, target.at) == 1 and self.can_strike(target, unit)

    def gain(self, unit, levels):
        unit.level = min(99, unit.level + levels)
        return unit.level

    def fight(self, unit, target):
        blows = [("attack", unit, target, self.damage(unit, target))]
        if self.counters(target, unit):
            blows.append(("counter", target, unit, self.damage(target, unit)))
        for kind, striker, struck, damage in blows:
            struck.hp -= damage
            level = self.gain(striker, 1 if struck.hp else 2)
            self.say(kind, striker, targets=[struck.id], damage=damage, level=level)
        unit.attacked = True
        for fallen in (target, unit):
            if not fallen.hp:
                self.units.remove(fallen)
                self.say("remove", fallen)
        if target.hp and target.side == "enemy" and not self.is_awake(target):
            self.wake(target)
        return True

    # The words of the traits: T23

    def hurt(self, unit):
        return half_up(Fraction(100 * (unit.max_hp - unit.hp), unit.max_hp))

    def is_worn(self, unit):
        return self.hurt(unit) >= self.squad_of(unit).retreat

    def is_air(self, unit, foe):
        return foe.flying and unit.attack <= unit.air_attack

    def prey(self, foes):
        return [foe for foe in foes if foe.defence <= min(other.defence for other in foes) + 10]

    def seen(self, viewer, squad, foes):
        return [foe for foe in foes if self.sees(viewer.at, foe.at, squad.sight)]

    def quarry(self, unit):
        seen = self.seen(unit, self.squad_of(unit), self.prey(self.harmable(unit)))
        routed = [foe for foe in seen if self.cost(unit, foe, "walk") < inf]
        found = best(routed, lambda foe: self.cost(unit, foe, "walk")) or best(seen, self.nearness(unit))
        return [found] if found else []

    def victim(self, unit):
        found = best(
            self.harmable(unit), lambda foe: -self.hurt(foe), lambda foe: self.cost(unit, foe, "walk")
        )
        return [found] if found else []

    def encircled(self, unit):
        spots = [[friend.at] if friend.moves else self.reach(friend) for friend in self.side(unit.side)]
        return [
            foe
            for foe in self.foes(unit)
            if sum(any(self.far(at, foe.at) == 1 for at in hexes) for hexes in spots) >= 2
        ]

    def blockers(self, unit):
        foes = self.strikable(unit)
        is_shorter = self.base_cost(unit, "walk", foes) < self.base_cost(unit, "walk")
        is_opened = self.base_cost(unit, "detour", foes) < inf == self.base_cost(unit, "detour")
        return foes if is_shorter or is_opened else []

    def lead(self, unit, foe):
        floods = [self.flood(unit, base.at, "terrain") for base in self.rival_bases(unit)]
        return min(flood.get(foe.at, inf) for flood in floods)

    def threatened(self, unit):
        return {
            at
            for foe in self.foes(unit)
            if self.power(foe, unit)
            for start, cost in self.flood(foe, foe.at, "walk", gone=[unit]).items()
            if cost <= foe.move
            for at in self.ground
            if self.in_range(foe, start, at)
        }

    # The verbs: T24 to T40. Each gives True if it acted, STAY if it ends the reading, or else a false value.

    def move(self, unit, to):
        costs = self.move_costs(unit, unit.at)
        zone, corridor, waiting = self.zone(self.foes(unit)) - {unit.at}, {to}, [to] if to in costs else []
        for at in waiting:
            for near in set(self.around(at)) - zone - corridor:
                if at != unit.at and costs.get(near, inf) + self.entry(unit, at) == costs[at]:
                    corridor.add(near)
                    waiting.append(near)
        route = {}
        if unit.side == "enemy":
            route = {"cost": costs[to], "corridor": sorted(map(self.name, corridor))}
        self.say("move", unit, to=self.name(to), **route)
        return self.arrive(unit, to, costs.get(to, unit.move))

    def arrive(self, unit, to, cost):
        unit.at, unit.moves, unit.spent, unit.ran = to, unit.moves + 1, unit.spent + cost, unit.attacked
        for base in self.rival_bases(unit):
            if unit.captures and base.at == to:
                base.side = unit.side
                self.say("capture", unit, base=base.id, level=self.gain(unit, 10))
        return True

    def attack(self, unit, foes, *keys):
        target = best([foe for foe in foes if self.can_strike(unit, foe)], *keys, self.nearness(unit))
        return target and not unit.attacked and not unit.capacity and self.fight(unit, target)

    def capture(self, unit):
        bases = [base for base in self.rival_bases(unit) if base.at in self.empty_reach(unit)]
        return unit.captures and bases and self.move(unit, best(bases, self.nearness(unit)).at)

    def kite(self, unit, foes):
        if unit.range[1] < 2 or unit.capacity or not self.may_move(unit):
            return False
        spots = [unit.at, *self.empty_reach(unit)]
        firing = {foe: [at for at in spots if self.in_range(unit, at, foe.at)] for foe in foes}
        target = best([foe for foe in foes if firing[foe]], self.nearness(unit))
        if not target:
            return False
        to = best(firing[target], lambda at: -self.far(at, target.at), lambda at: at != unit.at)
        return to != unit.at and self.move(unit, to)

    def scores(self, unit, targets, measure):
        """The score of every hex, toward the target of least cost. None if no target has a cost."""
        if measure == "distance":
            target = best(targets, self.nearness(unit))
            return target and {at: self.far(at, target.at) for at in self.ground}
        target = best(targets, lambda target: self.cost(unit, target, measure))
        if not target or self.cost(unit, target, measure) == inf:
            return None
        flood, goals = self.flood(unit, target.at, measure, target), self.goals(unit, target)
        return {at: 0 if at in goals else flood.get(at, inf) for at in self.ground}

    def advance(self, unit, targets, measure, barred=()):
        scores = self.may_move(unit) and self.scores(unit, targets, measure)
        if not scores:
            return False
        barred = {*barred, *(base.at for base in self.rival_bases(unit) if unit.capacity)}
        to = best([at for at in self.empty_reach(unit) if at not in barred], scores.get)
        return STAY if to is None or scores[to] >= scores[unit.at] else self.move(unit, to)

    def pursue(self, unit, targets, barred=()):
        for measure in ("walk", "terrain", "distance"):
            yield f"pursue by {measure}", self.advance(unit, targets, measure, barred)

    def keep_distance(self, unit):
        scores = self.may_move(unit) and self.scores(unit, self.harmable(unit), "walk")
        if not scores:
            return False
        spots = {unit.at, *self.empty_reach(unit)} - self.threatened(unit)
        to = best([at for at in spots if scores[at] < inf], scores.get, lambda at: at != unit.at)
        return STAY if to in (None, unit.at) else self.move(unit, to)

    def is_open(self, unit, other):
        stack = self.squad_of(unit).stack
        boosts = sum(effect["skill"] == "boost" for effect in other.effects)
        rest = len(other.effects) - boosts
        if unit.skill == "cleanse":
            return rest >= max(1, stack or 0)
        return stack is None or (boosts if unit.skill == "boost" else rest) < stack

    def cast(self, unit, key, among=None):
        fitting = self.side(unit.side) if unit.skill in ("boost", "cleanse") else self.foes(unit)
        fitting = [it for it in fitting if (among is None or it in among) and self.is_open(unit, it)]
        target = best([it for it in fitting if self.far(unit.at, it.at) <= 1], key)
        if not unit.skill or unit.attacked or not target:
            return False
        if unit.skill == "cleanse":
            target.effects = [effect for effect in target.effects if effect["skill"] == "boost"]
        else:
            amount = {"boost": 10, "drain": -10}.get(unit.skill, 0) * unit.hp
            target.effects.append({"skill": unit.skill, "amount": amount, "turns": 3})
        unit.finished = True
        self.say("cast", unit, skill=unit.skill, target=target.id, level=self.gain(unit, 1))
        return True

    def turns(self, unit):
        cost = self.base_cost(unit, "terrain")
        return ceil(Fraction(cost, unit.move)) if unit.move and cost < inf else inf

    def embark(self, unit, transport):
        self.units.remove(unit)
        transport.passengers.append(unit)
        unit.at, unit.finished = None, True
        self.say("board", unit, transport=transport.id)
        return True

    def board(self, unit):
        rides = [it for it in self.units if it is not unit and it.at in self.reach(unit)]
        rides = [it for it in rides if it.squad == unit.squad and self.turns(it) + 1 < self.turns(unit)]
        return rides and self.embark(unit, best(rides, self.turns, self.nearness(unit)))

    def landings(self, transport, passenger):
        paying_all = [at for at in self.around(transport.at) if self.entry(passenger, at) < inf]
        costs = dict.fromkeys(paying_all, passenger.move)
        costs |= {
            at: it for at, it in self.move_costs(passenger, transport.at).items() if it <= passenger.move
        }
        return {at: cost for at, cost in costs.items() if not self.unit_at(at) and not passenger.finished}

    def doorsteps(self, passenger, base):
        if self.entry(passenger, base.at) == inf:
            return []
        return [at for at in self.around(base.at) if at in self.flood(passenger, base.at, "terrain")]

    def unload(self, unit):
        bases = self.rival_bases(unit)
        wishes = [(it, [base.at for base in bases]) for it in unit.passengers if it.captures]
        wishes += [(it, [at for base in bases for at in self.doorsteps(it, base)]) for it in unit.passengers]
        for passenger, wanted in wishes:
            landings = self.landings(unit, passenger)
            if (to := best(set(wanted) & set(landings))) is not None:
                unit.passengers.remove(passenger)
                self.units.append(passenger)
                passenger.acted = True
                self.say("unload", passenger, at=self.name(to))
                return self.arrive(passenger, to, landings[to])
        return False

    def serves(self, unit, start, base):
        return any(
            (passenger.captures and at == base.at) or at in self.doorsteps(passenger, base)
            for passenger in unit.passengers
            for at in self.around(start)
            if not passenger.finished and self.unit_at(at) in (None, unit) and self.entry(passenger, at) < inf
        )

    def ferry(self, unit):
        bases = self.rival_bases(unit)
        spots = set(self.empty_reach(unit)) - {base.at for base in bases}
        served = [
            (self.far(at, base.at), at) for at in spots for base in bases if self.serves(unit, at, base)
        ]
        return served and self.move(unit, min(served)[1])

    def has_room(self, base):
        return any(not self.unit_at(at) for at in self.around(base.at))

    def free(self, base):
        return [unit for unit in base.reserves if unit.loyalty in ("neutral", base.side)]

    def has_reinforcement(self, side):
        return any(self.free(base) and self.has_room(base) for base in self.own_bases(side))

    def enter(self, unit):
        base = next((base for base in self.own_bases(unit.side) if base.at == unit.at), None)
        is_last = self.side(unit.side) == [unit]
        if not base or (is_last and not self.has_room(base) and not self.has_reinforcement(unit.side)):
            return False
        self.units.remove(unit)
        for entrant in [unit, *unit.passengers]:
            entrant.at, entrant.finished, entrant.loyalty, entrant.passengers = None, True, unit.side, []
            entrant.awake = self.is_awake(entrant)
            base.reserves.append(entrant)
        self.say("enter", unit, base=base.id)
        return True

    def deploy(self, base):
        foe = best(self.side("player"), self.nearness(base))
        for unit in self.free(base):
            places = [
                at for at in self.around(base.at) if not self.unit_at(at) and self.entry(unit, at) < inf
            ]
            places += [at for at in self.around(base.at) if self.can_board(unit, "enemy", self.unit_at(at))]
            if unit.finished or not places:
                continue
            to = best(places, lambda at: self.far(at, foe.at) if foe else 0)
            base.reserves.remove(unit)
            unit.squad, unit.finished, unit.acted = base.id, True, True
            for joining in [unit, *unit.passengers]:
                joining.side = "enemy"
            if transport := self.unit_at(to):
                transport.passengers.append(unit)
                self.say("deploy", unit, at=None)
            else:
                unit.at = to
                self.units.append(unit)
                self.say("deploy", unit, at=self.name(to))
            return True
        return False

    # The traits: T22. Each yields a row's name and what came of it, and is read only until one fits.

    def charge(self, unit):
        foes = self.harmable(unit)
        air = [foe for foe in foes if self.is_air(unit, foe)]
        yield "capture", self.capture(unit)
        yield "cast", self.cast(unit, self.nearness(unit))
        yield "kite air", self.kite(unit, air)
        yield "kite", self.kite(unit, foes)
        yield (
            "attack",
            self.attack(unit, foes, lambda foe: foe not in air, lambda foe: self.counters(foe, unit)),
        )
        yield "advance on air", self.advance(unit, air, "walk")
        yield from self.pursue(unit, foes)

    ambush = charge

    def raid(self, unit):
        yield "capture", self.capture(unit)
        yield "cast", self.cast(unit, self.nearness(unit))
        yield "attack", self.attack(unit, self.blockers(unit), lambda foe: self.lead(unit, foe))
        yield "unload", self.unload(unit)
        yield "ferry", self.ferry(unit)
        yield "board", self.board(unit)
        yield from self.pursue(unit, self.rival_bases(unit))

    def predator(self, unit):
        left = {foe: foe.hp - self.damage(unit, foe) for foe in self.strikable(unit)}
        lethal, quarry = [foe for foe in left if not left[foe]], self.quarry(unit)
        yield "capture", self.capture(unit)
        yield "cast", self.cast(unit, lambda other: other.defence)
        yield "kite", not lethal and self.kite(unit, quarry)
        yield "attack prey", self.attack(unit, self.prey(self.harmable(unit)), left.get)
        yield "attack lethal", self.attack(unit, lethal, lambda foe: self.counters(foe, unit))
        is_reached = any(unit.at in self.flood(unit, foe.at, "detour", foe) for foe in quarry)
        yield "detour", is_reached and self.advance(unit, quarry, "detour")
        yield from self.pursue(unit, quarry)

    def swarm(self, unit):
        def most_hurt(foe):
            return -self.hurt(foe)

        victim, encircled = self.victim(unit), self.encircled(unit)
        yield "kite", self.kite(unit, victim)
        yield "attack victim", self.attack(unit, victim)
        yield (
            "attack shut",
            self.attack(unit, [it for it in encircled if not self.is_open(unit, it)], most_hurt),
        )
        yield "cast", self.cast(unit, most_hurt, encircled)
        yield "attack encircled", self.attack(unit, encircled, most_hurt)
        for measure in ("walk", "terrain"):
            yield measure, self.advance(unit, self.seen(unit, self.squad_of(unit), victim), measure)
        yield from self.pursue(unit, self.harmable(unit))

    def flee(self, unit):
        is_worn = self.is_worn(unit)
        yield "capture", self.capture(unit)
        yield "enter", is_worn and self.enter(unit)
        yield "go home", is_worn and self.advance(unit, self.own_bases(unit.side), "detour")
        yield "go on", not is_worn and self.advance(unit, self.rival_bases(unit), "detour")

    def withdraw(self, unit):
        yield "capture", self.capture(unit)
        yield "enter", self.is_worn(unit) and self.enter(unit)
        yield "go home", self.is_worn(unit) and self.advance(unit, self.own_bases(unit.side), "walk") is True
        yield from self.charge(unit)

    def standoff(self, unit):
        yield "capture", self.capture(unit)
        yield "cast", self.cast(unit, self.nearness(unit))
        yield "attack", self.attack(unit, self.harmable(unit), lambda foe: self.counters(foe, unit))
        yield "keep distance", self.keep_distance(unit)
        yield from self.pursue(unit, self.harmable(unit), self.threatened(unit))

    # The turn: T16 to T21, T30, T38, T39 and T42

    def is_awake(self, it):
        squad = it if it in self.bases else self.squad_of(it)
        return it.awake or squad.trait not in ("ambush", "predator")

    def wake(self, it):
        it.awake = True
        self.say("wake", it)

    def wakes(self, it, squad):
        if self.is_awake(it):
            return True
        is_mate_awake = any(self.is_awake(mate) for mate in self.side("enemy") if mate.squad == squad.id)
        if squad.trait == "ambush":
            is_base_awake = squad.awake and squad in self.own_bases("enemy")
            is_woken = is_mate_awake or is_base_awake or self.seen(it, squad, self.side("player"))
        elif it is squad:
            is_woken = is_mate_awake or self.seen(it, squad, self.prey(self.side("player")))
        else:
            is_woken = self.seen(it, squad, self.prey(self.harmable(it)))
        if is_woken:
            self.wake(it)
        return is_woken

    def order(self):
        def rank(unit):
            gap = min((self.far(unit.at, foe.at) for foe in self.side("player")), default=0)
            return unit.capacity > 0, gap, unit.at

        for squad in [*sorted(self.squads, key=lambda squad: squad.order), self.no_squad]:
            yield from sorted((unit for unit in self.side("enemy") if self.squad_of(unit) is squad), key=rank)
            if squad in self.own_bases("enemy") and squad.trait:
                yield squad

    def act(self, it):
        if it in self.bases:
            return self.wakes(it, it) and self.deploy(it)
        squad = self.squad_of(it)
        if it.finished:
            return False
        if len(self.reach(it)) == 1 and (it.attacked or not self.strikable(it)):
            rows = [("unload, stuck", squad.trait == "raid" and self.unload(it))]
        else:
            rows = getattr(self, squad.trait)(it) if self.wakes(it, squad) else []
        for name, outcome in rows:
            if outcome:
                self.rows_used[squad.trait, name] += 1
                it.acted |= outcome is True
                return outcome is True
        return False

    def begin(self, side):
        for unit in self.everyone():
            vars(unit).update(FRESH)
            for effect in unit.effects:
                effect["turns"] -= (effect["skill"] == "boost") == (
                    (self.holder(unit) == "player") == (side == "player")
                )
            unit.effects = [effect for effect in unit.effects if effect["turns"]]
        for unit in self.side(side):
            hp = max(1, unit.hp - sum(effect["skill"] == "poison" for effect in unit.effects))
            if hp != unit.hp:
                unit.hp = hp
                self.say("poison", unit, hp=hp)
        for base in self.own_bases(side):
            for unit in self.free(base):
                if base.home != OTHER[side] and unit.hp < unit.max_hp:
                    unit.hp = unit.max_hp
                    self.say("heal", unit, hp=unit.hp)

    def holder(self, unit):
        for base in self.bases:
            if any(unit is reserve or unit in reserve.passengers for reserve in base.reserves):
                return base.side
        return unit.side

    def outcome(self):
        holders = {unit.id: self.holder(unit) for unit in self.everyone()}
        holders |= {base.id: base.side for base in self.bases}
        wiped = {side: not self.side(side) and not self.has_reinforcement(side) for side in OTHER}
        hqs = {
            side: [it.side == "player" for it in self.bases if it.hq and it.home == side] for side in OTHER
        }
        guards = self.victory.get("guard", [])
        is_guard_lost = any(all(holders.get(it, "enemy") == "enemy" for it in ids) for ids in guards)
        if wiped["player"] or not all(hqs["player"]) or is_guard_lost:
            return "lost"
        is_hq_taken = self.victory.get("take_hq") and hqs["enemy"] and all(hqs["enemy"])
        if wiped["enemy"] or any(it not in holders for it in self.victory.get("bosses", [])) or is_hq_taken:
            return "won"
        return "lost" if self.round > self.victory.get("limit", inf) else "ongoing"

    def check_victory(self):
        if self.victory is not None:
            self.result = self.outcome()
        if self.result != "ongoing":
            raise GameOver

    def enemy_turn(self):
        self.begin("enemy")
        while any(self.act(it) for it in self.order()):
            self.check_victory()
        for unit in self.order():
            if unit in self.units and self.is_awake(unit) and not unit.acted:
                self.say("wait", unit)
        self.round += 1
        self.begin("player")
        self.check_victory()

    def run(self, call):
        """Carries out a procedure, and gives its steps."""
        name, *arguments = call.split(":")
        self.steps, by_id = [], {unit.id: unit for unit in self.units}
        try:
            if name == "place":
                by_id[arguments[0]].at = self.grid.parse(arguments[1])
            elif self.result != "ongoing":
                pass
            elif name == "enemy-turn":
                self.enemy_turn()
            else:
                self.player_acts(name, by_id[arguments[0]], by_id.get(arguments[1], arguments[1]))
        except GameOver:
            pass
        return self.steps

    def player_acts(self, name, unit, target):
        if name == "attack":
            self.fight(unit, target)
        elif transport := self.unit_at(self.grid.parse(target)):
            self.embark(unit, transport)
        else:
            self.move(unit, self.grid.parse(target))
        self.check_victory()
