"""K9, K11, K12 and K16: where a unit can end its move, on foot or in the air."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property, partial

from webapp.engine import Rule
from webapp.hexes.board import Board
from webapp.hexes.ground import NOWHERE, Ground, ground_for
from webapp.hexes.search import NO_ROUTE, Reach
from webapp.mechanics import Filter, passing
from webapp.rulesets.skirmish.model import Fighter, Skirmish, rules
from webapp.words import terrain_on


def can_stand(board: Board, place: int) -> bool:
    return board.terrain(place).admits(flying=False)


def footing_filter(game: Skirmish, rule: Rule) -> Filter[int]:
    def says(place: int) -> str:
        if game.is_dome(place):
            return f"{game.hex_name(place)} is a Dome, which nothing moves into."
        why = "No move can end in" if game.board.terrain(place).enter == "fliers" else "Nothing moves into"
        return f"{why} {terrain_on(game.board, place)}."

    return Filter(rule, partial(can_stand, game.board), says)


def vacancy_filter(game: Skirmish, rule: Rule) -> Filter[int]:
    return Filter(
        rule,
        lambda place: place not in game.by_hex,
        lambda place: f"{game.by_hex[place].label} is already on {game.hex_name(place)}.",
    )


@dataclass(frozen=True)
class Mover:
    """A unit in a position, with the searches that its options share."""

    game: Skirmish
    unit: Fighter

    def ground(self, flying: bool) -> Ground:
        return ground_for(self.game.board, flying, self.unit.move)

    def barred(self, flying: bool) -> frozenset[int]:
        return NOWHERE if flying else frozenset(foe.at for foe in self.game.foes_of(self.unit))

    @cached_property
    def _full(self) -> set[int]:
        """A foe may end on one ally that has yet to act. Nobody else shares a hex."""
        crowd = Counter(other.at for other in self.game.units)
        is_acting = self.unit.side == "enemy" and self.game.turn is not None
        done = set(self.game.progress.done)
        welcoming = {
            foe.at for foe in self.game.enemies if is_acting and foe.id not in done and crowd[foe.at] == 1
        }
        return crowd.keys() - welcoming

    def _why_full(self, place: int) -> str:
        name = self.game.hex_name(place)
        first, *others = (unit for unit in self.game.units if unit.at == place)
        if others:
            return f"{first.label} and {others[0].label} already share {name}, and a third cannot."
        if first.side != self.unit.side:
            return f"{first.label} is already on {name}."
        return (
            f"{first.label} is on {name} with no action left, and a foe may stop only on an ally yet to act."
        )

    @property
    def end_filters(self) -> tuple[Filter[int], ...]:
        """What any hex but its own must pass for a move to end there."""
        full = self._full
        room: Filter[int] = Filter(rules.STACKING, lambda place: place not in full, self._why_full)
        return footing_filter(self.game, rules.FLYING if self.unit.flying else rules.MOVE_POINTS), room

    def _stops(self, flying: bool) -> dict[int, int]:
        start = self.unit.at
        spent = self.ground(flying).reach(start, self.unit.move_now, self.barred(flying)).spent
        stops = {to: spent[to] for to in passing(spent, self.end_filters) if to != start}
        return stops if self.game.is_dome(start) else {start: 0, **stops}

    @cached_property
    def on_foot(self) -> dict[int, int]:
        return self._stops(flying=False)

    @cached_property
    def stops(self) -> dict[int, int]:
        """The cost of each hex where it may end: on foot where it can walk, and otherwise by air."""
        return {**self._stops(flying=True), **self.on_foot} if self.unit.flying else self.on_foot

    @cached_property
    def any_distance(self) -> Reach:
        """With no limit on its move. It floods the board, so only "why not?" uses it."""
        flying = self.unit.flying
        return ground_for(self.game.board, flying, NO_ROUTE).reach(
            self.unit.at, NO_ROUTE, self.barred(flying)
        )

    def cost_on_foot(self, to: int) -> int | None:
        """However many turns it takes."""
        ground = ground_for(self.game.board, False, NO_ROUTE)
        cost = ground.field(frozenset({to}), self.barred(flying=False)).left(self.unit.at)
        return None if cost == NO_ROUTE else cost

    @cached_property
    def newcomer(self) -> Fighter | None:
        """The ally that has moved onto its hex."""
        sharing = (
            other for other in self.game.enemies if other.at == self.unit.at and other.id != self.unit.id
        )
        return next(sharing, None)
