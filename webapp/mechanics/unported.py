"""What `selection.py` replaces, until the last ruleset is ported."""

from collections.abc import Callable, Collection, Sequence
from typing import Any, TypeVar

from webapp.engine import AnyPosition, Criterion, Explainer, Explanation, Pick, Query, Rule, Unit, pick_best
from webapp.words import capitalised, listing, terrain_on

T = TypeVar("T")


def standing_in(pick: Pick[T], candidates: Sequence[T]) -> Explanation:
    """How the best of some of a pick's candidates fared."""
    best = pick.among(candidates).winner
    if best not in pick.winners:
        loss = pick.loss_of(best)
        return Explanation(pick.explain(loss), loss.criterion.rule, standing="lost")
    name = capitalised(pick.label(best))
    if others := [pick.label(winner) for winner in pick.winners if winner != best]:
        return Explanation(
            f"{name} is as good as {listing(others, most=4)}: no test parts them.", standing="tied"
        )
    return Explanation(f"{name} is the one that was picked.", standing="picked")


def explain_hexes(
    pick: Pick[T], why_out: Callable[[int], Explanation | None], hex_of: Callable[[Any], int] = int
) -> Explainer:
    """`why_out` is asked about a hex that was no candidate. Several candidates may share a hex."""

    def explainer(query: Query) -> Explanation | None:
        if query.at is None or query.id is not None:
            return None
        own = [candidate for candidate in pick.candidates if hex_of(candidate) == query.at]
        return standing_in(pick, own) if own else why_out(query.at)

    return explainer


def explain_pieces(
    pick: Pick[T] | None,
    why_out: Callable[[Query], Explanation | None],
    stands_for: Callable[[Any, Query], bool] = lambda candidate, query: candidate.id == query.id,
) -> Explainer:
    """With no pick, there was no candidate."""

    def explainer(query: Query) -> Explanation | None:
        if query.id is None:
            return None
        own = [candidate for candidate in pick.candidates if stands_for(candidate, query)] if pick else []
        return standing_in(pick, own) if pick and own else why_out(query)

    return explainer


def why_closed(position: AnyPosition, unit: Unit, at: int, rule: Rule) -> Explanation | None:
    """The reasons for not ending on a hex that most rulesets share: its terrain, and who is on it."""
    name, terrain = position.hex_name(at), position.board.terrain(at)
    if at == unit.at:
        return None
    if not terrain.admits(unit.flying):
        who = "Only fliers can enter" if terrain.enter == "fliers" else "Nothing moves into"
        return Explanation(f"{who} {terrain_on(position.board, at)}.", rule)
    holder = position.by_hex.get(at)
    return Explanation(f"{holder.label} is already on {name}.", rule) if holder else None


def as_chosen(pick: Pick[T], kept: Collection[T], rule: Rule, by: str = "the players’ choice") -> Pick[T]:
    """With the way that its tie was settled as a last test."""
    choice: Criterion[T] = Criterion(by, rule, lambda candidate: candidate not in kept, None)
    return pick_best(pick.candidates, [*pick.criteria, choice], pick.label)
