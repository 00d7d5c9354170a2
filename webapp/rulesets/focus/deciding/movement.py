"""F1 to F4: where a figure can go, and its best route there. The search goes only as far as it is asked."""

from collections import defaultdict, deque
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property, lru_cache
from heapq import heappop, heappush
from typing import NamedTuple

from webapp.engine import Rule
from webapp.hexes.board import Board, Terrain
from webapp.hexes.caches import board_cache, cached_method
from webapp.hexes.graphs import cheapest_from
from webapp.hexes.headings import HEADINGS, hex_ahead
from webapp.hexes.proximity import Borders, Zone, proximity_on
from webapp.hexes.search import CLOSED, Route
from webapp.mechanics import Filter, filters, passing
from webapp.rulesets.focus.model import HARMFUL, ICE, TRAP, Dungeon, Figure, rules
from webapp.words import count, move_points

_HARM = 1 << 32
"""F4: a price is one number, in which a harmful hex outweighs any cost."""


def harmful_hexes(number: int) -> str:
    return count(number, "harmful hex", "harmful hexes") if number else "no harmful hex"


class Effort(NamedTuple):
    """What a route takes. The lesser is the better."""

    harm: int
    cost: int

    def __str__(self) -> str:
        return f"{move_points(self.cost)} away" + f" through {harmful_hexes(self.harm)}" * bool(self.harm)


@lru_cache(maxsize=1024)
def _effort(price: int) -> Effort:
    return Effort(*divmod(price, _HARM))


@board_cache(small=32, large=4)
def _crossing_prices(
    board: Board, walks: bool, shuns_harm: bool, teleports: bool
) -> tuple[list[int], dict[int, int]]:
    """F1, F2: of each hex, and the bits of the zone with each price."""

    def price(symbol: str, terrain: Terrain) -> int:
        if walks:
            harm = _HARM if shuns_harm and symbol in HARMFUL else 0
            return terrain.cost + harm if terrain.admits(flying=False) else CLOSED
        return 1 if terrain.admits(flying=True) or teleports else CLOSED

    by_symbol = {symbol: price(symbol, terrain) for symbol, terrain in board.legend.items()}
    zones = {
        price: Zone.of_terrain(board, [it for it in by_symbol if by_symbol[it] == price]).bits
        for price in {by_symbol[symbol] for symbol in set(board.symbols)} - {CLOSED}
    }
    return [*map(by_symbol.__getitem__, board.symbols)], zones


class Routes:
    def __init__(
        self, dungeon: Dungeon, figure: Figure, shuns_harm: bool, without: Rule | None = None
    ) -> None:
        """`without` is a rule to read the other way."""
        self.board = board = dungeon.board
        self.figure, self.move, self._may_stay = figure, figure.move_now, without is not rules.STAYING
        self.walks = not (figure.flying or figure.jumping or figure.teleporting)
        self.shuns_harm = shuns_harm and not figure.flying and any(it in board.symbols for it in HARMFUL)
        self._others = dungeon.lifted(figure)
        self.changes = [rule for rule in self._changes_in_play(dungeon) if rule is not without]
        """The rules of a later edition that could alter its routes here."""
        self._links, self._borders = board.links, proximity_on(board).borders
        if rules.FREE_TELEPORT in self.changes:
            self._links, self._borders = board.grid.neighbours, Borders(board.grid, ())
        self._lands_heavily = not figure.teleporting and rules.LIGHT_LANDING not in self.changes
        prices, self._zones = _crossing_prices(board, self.walks, self.shuns_harm, figure.teleporting)
        foes = dungeon.targets_of if rules.PASSING_HIDDEN in self.changes else dungeon.foes_of
        self._prices, closed = prices.copy(), 1 << figure.at
        for foe in foes(figure) if self.walks else ():
            self._prices[foe.at] = CLOSED
            closed |= 1 << foe.at
        self._untouched = sum(self._zones.values()) & ~closed
        self._waiting = {0: 1 << figure.at}
        """By price, the bits of the zone that the search has come to, and has yet to go on from."""
        self._rings: list[tuple[int, int]] = []
        """Each price, with the bits of the zone that it has gone on from at that price."""
        self._paid = {figure.at: 0}
        """The price of getting to each hex, less that of landing on it. Far ones are listed on demand."""
        self._unlisted: deque[tuple[int, int, int]] = deque()
        """The zones that it has come to: the price that it came from, their own, and their bits."""
        self._ice: set[int] = set()
        if self.walks and ICE in board.symbols:
            self._search_with_ice()

    def _search_with_ice(self) -> None:
        """A slide goes any distance for one move point, so the whole board is searched at once."""
        self._ice = {at for at, symbol in enumerate(self.board.symbols) if symbol == ICE and self._prices[at]}
        for at in self._ice:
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
                    self._unlisted.append((paid, total, bits))
        return True

    def _list_next(self) -> None:
        _, price, bits = self._unlisted.popleft()
        self._paid.update(dict.fromkeys(Zone(bits), price))

    def _has_route(self, at: int) -> bool:
        if at in self._paid:
            return True
        while self._untouched >> at & 1:
            if not self._search_on():
                return False
        while self._prices[at] and self._unlisted and at not in self._paid:
            self._list_next()
        return at in self._paid

    def _changes_in_play(self, dungeon: Dungeon) -> Iterator[Rule]:
        figure, changes = self.figure, dungeon.edition.changes
        if rules.LIGHT_LANDING in changes and figure.jumping:
            yield rules.LIGHT_LANDING
        if rules.FREE_TELEPORT in changes and figure.teleporting and self.board.walls:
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
        dearer = self.board.terrain(at).cost - 1 if self._lands_heavily else 0
        return dearer + self._harm(self.board.symbols[at])

    def _slides(self, start: int) -> Iterator[list[int]]:
        """F3: the hexes of each slide that begins with a step from here."""
        board, ice = self.board, self._ice

        def ahead(at: int, heading: int) -> int | None:
            near = hex_ahead(board.grid, at, heading)
            is_open = near is not None and board.is_adjacent(at, near) and (self._prices[near] or near in ice)
            return near if is_open else None

        for heading in HEADINGS:
            if (first := ahead(start, heading)) in ice:
                slide = [first]
                while slide[-1] in ice:
                    if (near := ahead(slide[-1], heading)) is None or near in self._others.by_hex:
                        break
                    slide.append(near)
                yield slide

    def _strides(self, at: int) -> list[tuple[int, int]]:
        prices = self._prices
        strides = [(near, prices[near]) for near in self._links[at] if prices[near]]
        return [*strides, *self._slide_strides(at)] if self._ice else strides

    @cached_method
    def _slide_strides(self, at: int) -> list[tuple[int, int]]:
        if self._ice.isdisjoint(self._links[at]):
            return []
        return [(slide[-1], 1 + self._harm(self.board.symbols[slide[-1]])) for slide in self._slides(at)]

    @cached_property
    def _slides_into(self) -> dict[int, list[tuple[int, int]]]:
        found = defaultdict(list)
        for start in self._paid:
            for end, price in self._slide_strides(start):
                found[end].append((start, price))
        return found

    def _detours(self, at: int) -> list[tuple[int, int]]:
        """Each stride that ends here: where it began, and how much worse it is than the best way here."""
        paid, price, best = self._paid, self._prices[at], self._paid[at]
        steps = (
            [(near, paid[near] + price - best) for near in self._links[at] if near in paid] if price else []
        )
        if self._ice:
            steps += [(start, paid[start] + cost - best) for start, cost in self._slides_into.get(at, ())]
        return steps

    @cached_method
    def _detours_to(self, goal: int, most: int | None) -> dict[int, int]:
        """How far out of the way to the goal each hex is, up to `most`."""
        while self._waiting and (most is None or min(self._waiting) < self._paid[goal] + most):
            self._search_on()
        while self._unlisted and (most is None or self._unlisted[0][0] < self._paid[goal] + most):
            self._list_next()
        return cheapest_from(goal, self._detours, most)

    @cached_property
    def end_filters(self) -> list[Filter[int]]:
        """F1: where a move may end, however many turns away. Staying put is always allowed."""
        board, figure, name = self.board, self.figure, self.board.grid.name
        firm = {symbol for symbol, terrain in board.legend.items() if terrain.admits(figure.flying)}

        def is_firm(at: int) -> bool:
            return board.symbols[at] in firm or (at == figure.at and self._may_stay)

        def why_not_firm(at: int) -> str:
            who = "only a flier can" if board.terrain(at).enter == "fliers" else "nothing can"
            return f"{name(at)} is {board.terrain(at).name} terrain, where {who} end a move."

        def why_no_route(at: int) -> str:
            cause = "it would slide past, or the way is closed" if at in self._ice else "every way is closed"
            return f"{figure.label} has no route that ends on {name(at)}: {cause}."

        return [
            Filter(rules.WALKING, is_firm, why_not_firm),
            filters.vacant(self._others, rules.WALKING),
            Filter(rules.WALKING if self.walks else rules.LEAPING, self._has_route, why_no_route),
        ]

    def can_end_on(self, at: int) -> bool:
        return bool(passing([at], self.end_filters))

    def effort(self, end: int) -> Effort:
        """F4: of the best route to a hex where it can end a move."""
        if end not in self._paid:
            self._has_route(end)
        return _effort(self._paid[end] if self.walks else self._paid[end] + self._landing(end))

    def efforts(self, hexes: Iterable[int]) -> dict[int, Effort]:
        """Those where it cannot end a move are left out."""
        ends, paid = passing(hexes, self.end_filters), self._paid
        return {at: _effort(paid[at] if self.walks else paid[at] + self._landing(at)) for at in ends}

    def best_first(self, hexes: Zone) -> Iterator[int]:
        """Those where it can end a move, by their routes and then in board order."""
        found: list[tuple[int, int]] = []
        rings, wanted, index = self._rings, hexes.bits, 0
        while index < len(rings) or self._search_on():
            (price, ring), index = rings[index], index + 1
            if ring & wanted:
                self._paid.update(met := dict.fromkeys(Zone(ring & wanted), price))
                for at in passing(met, self.end_filters):
                    heappush(found, (price + self._landing(at), at))
            while found and found[0][0] <= price:
                yield heappop(found)[1]
        yield from (at for _, at in sorted(found))

    def least_cost(self, distance: int) -> int:
        """Of any route that goes this far."""
        return 0 if self._ice else distance

    @cached_property
    def in_reach(self) -> dict[int, int]:
        near = self._paid if self._ice else self.board.grid.within(self.figure.at, self.move)
        return {at: effort.cost for at, effort in self.efforts(near).items() if effort.cost <= self.move}

    def onward(self, goal: int, detour: int | None = None) -> dict[int, Effort]:
        """From hexes in reach to the goal. With `detour`, only those that are no further out of its way."""
        whole, detours = self._paid[goal] + self._landing(goal), self._detours_to(goal, detour)
        return {at: _effort(whole + detours[at] - self._paid[at]) for at in self.in_reach if at in detours}

    def _corridor(self, end: int) -> dict[int, int]:
        """Where the strides of every best route to a hex begin and end, each with a detour of 0."""
        return self._detours_to(end, 0)

    def _best_strides(self, at: int, detours: dict[int, int]) -> list[int]:
        """Where each ends that goes on by a best route to the hex that `detours` is counted for."""
        paid, strides, best = self._paid, self._strides(at), detours[at] - self._paid[at]
        return [to for to, price in strides if to in detours and price + detours[to] - paid[to] == best]

    def _entered(self, start: int, end: int) -> list[int]:
        """The hexes of one stride."""
        return next((it for it in self._slides(start) if it[-1] == end), [end]) if self._ice else [end]

    def way_on(self, at: int, goal: int, detour: int) -> Iterator[list[int]]:
        """The strides of the best route that takes the first hex in board order at each fork."""
        detours = self._detours_to(goal, detour)
        while at != goal:
            yield (stride := self._entered(at, min(self._best_strides(at, detours))))
            at = stride[-1]

    def route(self, end: int, via: Sequence[int] = ()) -> Route:
        """`end` is a hex where it is known to be able to end a move."""
        path, spent, corridor = [self.figure.at], [0], self._corridor(end)
        for goal in (*via, end):
            for stride in self.way_on(path[-1], goal, detour=0):
                price = self._paid[stride[-1]] + self._landing(end) * (stride[-1] == end)
                path += stride
                spent += [_effort(price).cost] * len(stride)
        slides = (
            self._entered(at, to) for at in corridor if self._ice for to in self._best_strides(at, corridor)
        )
        return Route(tuple(path), tuple(spent), tuple(sorted(set(corridor).union(*slides).difference(path))))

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
