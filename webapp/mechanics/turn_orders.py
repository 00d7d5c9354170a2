"""Who acts next: the usual orders, each a list of criteria."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any

from webapp.engine import AnyPosition, Criterion, Explanation, Rule, Unit
from webapp.hexes.grid import Grid
from webapp.mechanics import criteria, filters
from webapp.mechanics.selection import AnyPiece, Selection, about, select_piece
from webapp.words import hexes, ordinal

TurnOrder = Callable[[Any, Rule], Sequence[Criterion[Any]]]
"""Takes the position, and the rule to cite."""


def distance_to_players(position: AnyPosition, at: int) -> int:
    """To the nearest, or 0 with none. Players seldom move during a turn, so the answers are kept."""
    return _distance_to_any(position.board.grid, at, position.player_hexes)


@lru_cache(maxsize=8192)
def _distance_to_any(grid: Grid, at: int, places: frozenset[int]) -> int:
    return min(grid.distances(at, places), default=0)


def as_listed(position: AnyPosition, rule: Rule) -> list[Criterion[Any]]:
    places = {unit.id: place for place, unit in enumerate(position.enemies, 1)}
    return [
        criteria.least("listed first", rule, lambda it: places[it.id], lambda n: f"is listed {ordinal(n)}")
    ]


def closest_first(position: AnyPosition, rule: Rule) -> list[Criterion[Any]]:
    says = (lambda far: f"is {hexes(far)} from a foe") if position.players else None
    front = Criterion[Any]("closest to a foe", rule, lambda it: distance_to_players(position, it.at), says)
    return [front, criteria.board_order(rule)]


def in_order(pieces: Sequence[AnyPiece], order: Sequence[Criterion[Any]]) -> list[AnyPiece]:
    ordered = list(pieces)
    for criterion in reversed(order):
        ordered.sort(key=criterion.measure)
    return ordered


def select_next(
    position: AnyPosition, enemies: Sequence[AnyPiece], order: Sequence[Criterion[Any]], rule: Rule
) -> Selection[AnyPiece]:
    """Among those yet to act. It is false once all have, and open where the order leaves a tie."""

    def why_out(player: Unit) -> Explanation:
        return Explanation(f"{player.label} is on the players’ side, and this is the enemies’ turn.", rule)

    return select_piece(
        enemies, [filters.yet_to_act(position, rule)], order, about(position.players, why_out)
    )
