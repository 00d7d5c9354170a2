"""F1 to F4: where a figure can go, and its best route there. The search goes only as far as it is asked."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from heapq import heappop, heappush
from typing import NamedTuple

from webapp.engine import Explanation, Rule
from webapp.hexes.board import Board
from webapp.hexes.caches import Memo, board_cache, cached_method
from webapp.hexes.graphs import cheapest_from
from webapp.hexes.headings import HEADINGS, hex_ahead
from webapp.hexes.lazy import cached_property
from webapp.hexes.proximity import Borders, Zone, bits_of, places_in, proximity_on
from webapp.hexes.search import CLOSED, Route
from webapp.mechanics import Filter, filters, first_failure
from webapp.rulesets.focus.model import HARMFUL, ICE, TRAP, Dungeon, Figure, rules
from webapp.words import count, move_points

_HARM = 1 << 32
"""F4: a price is one number, in which a harmful hex outweighs any cost."""
_ANY_DETOUR = _HARM * _HARM


def harmful_hexes(number: int) -> str:
    return count(number, "harmful hex", "harmful hexes") if number else "no harmful hex"


class Effort(NamedTuple):
    """What a route takes. The lesser is the better."""

    harm: int
    cost: int

    def __str__(self) -> str:
        return f"{move_points(self.cost)} away" + (
            f" through {harmful_hexes(self.harm)}" if self.harm else ""
        )


@lru_cache(maxsize=1024)
def _effort(price: int) -> Effort:
    return Effort(*divmod(price, _HARM))


class _Ways(NamedTuple):
    """To one goal, from each hex that is not too far out of the way."""

    detours: dict[int, int]
    """How much worse it is to go by there."""
    onward: dict[int, int]
    """Where its next stride ends: of the best, the first in board order."""


@board_cache(small=32, large=4)
def _ground(
    board: Board, walks: bool, flies: bool, teleports: bool, shuns_harm: bool
) -> tuple[list[int], dict[int, int], int]:
    """F1, F2: the price of crossing each hex, and the bits of those at each price and of those to end on."""
    zones: dict[int, int] = {}
    prices, firm = {}, 0
    for symbol, bits in proximity_on(board).by_symbol.items():
        terrain, price = board.legend[symbol], CLOSED
        if teleports or terrain.admits(flying=not walks):
            price = terrain.cost + _HARM * (shuns_harm and symbol in HARMFUL) if walks else 1
        if price != CLOSED:
            zones[price] = zones.get(price, 0) | bits
        prices[symbol] = price
        firm |= bits * terrain.admits(flies)
    return [*map(prices.__getitem__, board.symbols)], zones, firm


class Routes:
    def __init__(
        self, dungeon: Dungeon, figure: Figure, shuns_harm: bool, without: Rule | None = None
    ) -> None:
        """`without` is a rule to read the other way."""
        self.board = board = dungeon.board
        self.figure, self.move, self._dungeon = figure, figure.move_now, dungeon
        self.walks = not (figure.flying or figure.jumping or figure.teleporting)
        self.shuns_harm = shuns_harm and not figure.flying and any(map(board.symbols.__contains__, HARMFUL))
        self._prices, self._zones, firm = _ground(
            board, self.walks, figure.flying, figure.teleporting, self.shuns_harm
        )
        self._firm = firm | (without is not rules.STAYING) << figure.at
        self._taken = dungeon.by_hex.copy()
        self._taken.pop(figure.at, None)
        self.changes = [rule for rule in self._changes_in_play(dungeon) if rule is not without]
        """The rules of a later edition that could have altered its routes so far."""
        self._borders = proximity_on(board).borders
        if figure.teleporting and rules.FREE_TELEPORT in self.changes:
            self._borders = Borders(board.grid, ())
        self._links: Mapping[int, Sequence[int]] | Sequence[Sequence[int]] = self._borders.links
        self._lands_lightly = (
            rules.LIGHT_LANDING in dungeon.edition.changes and without is not rules.LIGHT_LANDING
        )
        foes = dungeon.targets_of if rules.PASSING_HIDDEN in self.changes else dungeon.foes_of
        closed = [foe.at for foe in foes(figure)] if self.walks else []
        self._untouched = self._open = sum(self._zones.values()) & ~bits_of({figure.at, *closed})
        self._waiting = {0: 1 << figure.at}
        """By price, the bits of the zone that the search has come to, and has yet to go on from."""
        self._rings: list[tuple[int, int]] = []
        """Each price, with the bits of the zone that it has gone on from at that price."""
        self._paid = {figure.at: 0}
        """The price of getting to each hex, less that of landing on it. They are listed on demand."""
        self._listed = 0
        """How many of the rings are in that."""
        self.effort = Memo(self._effort_to, board.grid.size).__getitem__
        """F4: of the best route to a hex where it can end a move."""
        self._ice: set[int] = set()
        if self.walks and ICE in board.symbols:
            self._search_with_ice(closed)

    def _search_with_ice(self, closed: list[int]) -> None:
        """A slide goes any distance for one move point, so the whole board is searched at once."""
        ice = {at for at, symbol in enumerate(self.board.symbols) if symbol == ICE and self._prices[at]}
        self._ice, self._prices, self._links = ice.difference(closed), self._prices.copy(), self.board.links
        for at in ice.union(closed):
            self._prices[at] = CLOSED  # To a plain step.
        self._paid = cheapest_from(self.figure.at, self._strides)
        self._untouched, self._waiting = 0, {}
        for at, price in self._paid.items():
            self._waiting[price] = self._waiting.get(price, 0) | 1 << at

    def _search_on(self) -> bool:
        """By one whole ring. False if there is nowhere left to go."""
        if not (waiting := self._waiting):
            return False
        ring = waiting.pop(paid := min(waiting))
        self._rings.append((paid, ring))
        if touched := self._borders.beside(ring) & self._untouched:
            self._untouched ^= touched
            for price, zone in self._zones.items():
                if bits := touched & zone:
                    total = paid + price
                    waiting[total] = waiting[total] | bits if total in waiting else bits
        return True

    def _list(self, wanted: int) -> dict[int, int]:
        """The price of each to which it has a route."""
        while wanted & self._untouched and self._search_on():
            pass
        found: dict[int, int] = {}
        for price, ring in (*self._rings, *self._waiting.items()):
            if met := ring & wanted:
                found.update(dict.fromkeys(places_in(met), price))
                if not (wanted := wanted ^ met):
                    break
        self._paid.update(found)
        return found

    def _has_route(self, at: int) -> bool:
        return at in self._paid or bool(self._list(1 << at))

    def _changes_in_play(self, dungeon: Dungeon) -> Iterator[Rule]:
        figure, changes = self.figure, dungeon.edition.changes
        if figure.teleporting and self.board.walls and rules.FREE_TELEPORT in changes:
            yield rules.FREE_TELEPORT
        passes_hidden = rules.PASSING_HIDDEN in changes and self.walks and figure.side == "enemy"
        if passes_hidden and not all(it.is_targetable for it in dungeon.players):
            yield rules.PASSING_HIDDEN

    def _harm(self, symbol: str) -> int:
        return _HARM if self.shuns_harm and symbol in HARMFUL else 0

    def _landing(self, at: int) -> int:
        """F2, E2: what the last hex adds to a jump or a teleport."""
        if self.walks or self.figure.flying or at == self.figure.at:
            return 0
        symbol = self.board.symbols[at]
        dearer = 0 if self.figure.teleporting else self.board.legend[symbol].cost - 1
        if dearer and self._lands_lightly:
            self.changes[:0] = [rules.LIGHT_LANDING] * (rules.LIGHT_LANDING not in self.changes)
            dearer = 0
        return dearer + self._harm(symbol)

    def _slides(self, start: int) -> Iterator[list[int]]:
        """F3: the hexes of each slide that begins with a step from here."""
        board, ice = self.board, self._ice

        def ahead(at: int, heading: int) -> int | None:
            near = hex_ahead(board.grid, at, heading)
            is_open = near is not None and board.is_adjacent(at, near) and (self._prices[near] or near in ice)
            return near if is_open else None

        for heading in HEADINGS:
            if (first := hex_ahead(board.grid, start, heading)) in ice and first in self._links[start]:
                slide = [first]
                while slide[-1] in ice:
                    if (near := ahead(slide[-1], heading)) is None or near in self._taken:
                        break
                    slide.append(near)
                yield slide

    def _strides(self, at: int) -> list[tuple[int, int]]:
        prices = self._prices
        strides = [(near, prices[near]) for near in self._links[at] if prices[near]]
        return strides if self._ice.isdisjoint(self._links[at]) else strides + self._slide_strides(at)

    @cached_method
    def _slide_strides(self, at: int) -> list[tuple[int, int]]:
        return [(slide[-1], 1 + self._harm(self.board.symbols[slide[-1]])) for slide in self._slides(at)]

    @cached_property
    def _slides_into(self) -> dict[int, list[tuple[int, Sequence[int]]]]:
        """By where each ends: its price, and the one hex that it starts from."""
        found: dict[int, list[tuple[int, Sequence[int]]]] = defaultdict(list)
        for start in self._paid.keys() & {near for at in self._ice for near in self._links[at]}:
            for end, price in self._slide_strides(start):
                found[end].append((price, [start]))
        return found

    @cached_method
    def _ways_to(self, goal: int, most: int) -> _Ways:
        """`most` is the worst detour."""
        paid, prices, links, rings = self._paid, self._prices, self._links, self._rings
        while self._waiting and min(self._waiting) < paid[goal] + most:
            self._search_on()
        while self._listed < len(rings) and (ring := rings[self._listed])[0] < paid[goal] + most:
            paid.update(dict.fromkeys(places_in(ring[1]), ring[0]))
            self._listed += 1
        detours, onward, waiting = {goal: 0}, {goal: goal}, [(0, goal)]
        while waiting:
            detour, at = heappop(waiting)
            if detour > detours[at]:
                continue
            steps = (prices[at], links[at] if prices[at] else ())
            for price, starts in (steps, *self._slides_into.get(at, ())) if self._ice else (steps,):
                extra = detour + price - paid[at]
                for start in starts:
                    if start not in paid or (total := paid[start] + extra) > most:
                        continue
                    if total < detours.get(start, _ANY_DETOUR):
                        detours[start], onward[start] = total, at
                        heappush(waiting, (total, start))
                    elif total == detours[start] and at < onward[start]:
                        onward[start] = at
        return _Ways(detours, onward)

    def why_no_end(self, at: int) -> Explanation | None:
        """F1: where a move may end, however many turns away. Staying put is always allowed."""
        return None if self.can_end_on(at) else first_failure(at, self._end_filters())

    def _end_filters(self) -> list[Filter[int]]:
        board, figure, name = self.board, self.figure, self.board.grid.name

        def why_not_firm(at: int) -> str:
            who = "only a flier can" if board.terrain(at).enter == "fliers" else "nothing can"
            return f"{name(at)} is {board.terrain(at).name} terrain, where {who} end a move."

        def why_no_route(at: int) -> str:
            cause = "it would slide past, or the way is closed" if at in self._ice else "every way is closed"
            return f"{figure.label} has no route that ends on {name(at)}: {cause}."

        return [
            Filter(rules.WALKING, Zone(self._firm).__contains__, why_not_firm),
            filters.vacant(self._dungeon.lifted(figure), rules.WALKING),
            Filter(rules.WALKING if self.walks else rules.LEAPING, self._has_route, why_no_route),
        ]

    def can_end_on(self, at: int) -> bool:
        return self._firm >> at & 1 == 1 and at not in self._taken and self._has_route(at)

    def _effort_to(self, end: int) -> Effort:
        if end not in self._paid:
            self._has_route(end)
        return _effort(self._paid[end] if self.walks else self._paid[end] + self._landing(end))

    def _ends(self, hexes: int) -> Iterable[tuple[int, int]]:
        """Each of a zone's bits where it can end a move, with its price."""
        paid = self._list(hexes & self._firm)
        for at in paid.keys() & self._taken:
            del paid[at]
        return paid.items() if self.walks else [(at, it + self._landing(at)) for at, it in paid.items()]

    def cheapest_first(self, hexes: int, most: int) -> list[int]:
        """Those where it can end a move for no more than this cost, whatever harm is on the way."""
        ends = [(price % _HARM, price, at) for at, price in self._ends(hexes & self.within(most))]
        return [at for cost, _, at in sorted(ends) if cost <= most]

    def best_first(self, hexes: int, worst: Effort | None = None) -> Iterator[int]:
        """Those where it can end a move for no more than that effort, by route and then in board order."""
        found: list[tuple[int, int]] = []
        most = worst.harm * _HARM + worst.cost if worst else _ANY_DETOUR
        rings, wanted, index = self._rings, hexes & self._firm, -1
        while (index := index + 1) < len(rings) or self._search_on():
            price, ring = rings[index]
            if price > most:
                break
            if ring & wanted:
                for at in places_in(ring & wanted):
                    if at not in self._taken:
                        self._paid[at] = price
                        heappush(found, (price if self.walks else price + self._landing(at), at))
            while found and found[0][0] <= price:
                yield heappop(found)[1]
        yield from [at for price, at in sorted(found) if price <= most]

    def least_cost(self, distance: int) -> int:
        """Of any route that goes this far."""
        return 0 if self._ice else distance

    def within(self, cost: int) -> int:
        """The bits of all the hexes that could cost no more than this, and of some that do."""
        if self._ice:
            return -1
        found = 1 << self.figure.at
        for _ in range(cost):
            if found == (found := found | self._borders.beside(found) & self._open):
                break
        return found

    @cached_property
    def near(self) -> int:
        return self.within(self.move)

    @cached_property
    def in_reach(self) -> dict[int, int]:
        move = self.move
        return {at: price % _HARM for at, price in sorted(self._ends(self.near)) if price % _HARM <= move}

    @cached_method
    def fair_detour(self, goal: int) -> int:
        """No hex in reach that is further out of its way than this can be the best start toward the goal."""
        if not self.walks:
            return self.move  # Any more is worse than staying put.
        on_the_way = [self.in_reach[at] for at in self._corridor(goal) if at in self.in_reach]
        return max(0, self.move - max(on_the_way) - 1) if on_the_way else self.move

    def onward(self, goal: int, detour: int = _ANY_DETOUR) -> dict[int, Effort]:
        """From hexes in reach to the goal, if they are no further out of its way than the detour."""
        whole, detours = self._paid[goal] + self._landing(goal), self._ways_to(goal, detour).detours
        return {at: _effort(whole + detours[at] - self._paid[at]) for at in self.in_reach if at in detours}

    def _corridor(self, end: int) -> dict[int, int]:
        """Where the strides of every best route to a hex begin and end, each with a detour of 0."""
        return self._ways_to(end, 0).detours

    def _entered(self, start: int, end: int) -> list[int]:
        """The hexes of one stride."""
        return next((it for it in self._slides(start) if it[-1] == end), [end]) if self._ice else [end]

    def way_on(self, at: int, goal: int, detour: int = 0) -> list[int]:
        """The best route that takes the first hex in board order at each fork."""
        onward, path = self._ways_to(goal, detour).onward, [at]
        while at != goal:
            path += self._entered(at, at := onward[at])
        return path

    def route(self, end: int, via: Sequence[int] = ()) -> Route:
        """`end` is a hex where it is known to be able to end a move."""
        path, spent, corridor, paid = [self.figure.at], [0], self._corridor(end), self._paid
        for goal in (*via, end):
            onward, at = self._ways_to(goal, 0).onward, path[-1]
            while at != goal:
                path += (stride := self._entered(at, at := onward[at]))
                spent += [(paid[at] + (self._landing(end) if at == end else 0)) % _HARM] * len(stride)
        others = set(corridor)
        for at in corridor if self._ice else ():
            best = [to for to, price in self._strides(at) if to in corridor and paid[at] + price == paid[to]]
            others.update(*(self._entered(at, to) for to in best))
        return Route(tuple(path), tuple(spent), tuple(sorted(others.difference(path))))

    def traps_from(self, start: int, end: int) -> frozenset[int]:
        """Those that a best route to the end could spring on this hex or after it."""
        traps = (at for at in self._corridor(end) if self.board.symbols[at] == TRAP)
        return frozenset(at for at in traps if start in self._corridor(at))

    def next_harms(self, end: int, entered: Sequence[int]) -> list[int]:
        """The harmful hexes that could come next on a best route, after those already entered."""
        if len(entered) == self.effort(end).harm:
            return []
        if not self.walks:
            return [end]
        return [
            at
            for at in sorted(self._corridor(end))
            if self.board.symbols[at] in HARMFUL
            and _effort(self._paid[at]).harm == len(entered) + 1
            and self._corridor(at).keys() >= set(entered)
        ]
