"""Follows every choice, to find all the ways in which some procedures can end."""

from collections.abc import Callable, Iterator, Sequence

from webapp.engine.decisions.bookmarks import Bookmark, Call
from webapp.engine.decisions.questions import FOR_PEOPLE
from webapp.engine.definition.ruleset import AnyRuleset
from webapp.engine.model.position import AnyPosition
from webapp.engine.turns.legs import Legs
from webapp.engine.turns.recall import RecalledLegs
from webapp.engine.turns.reuse import ReusedLegs
from webapp.engine.turns.search import ATTACKS, Interest, Outcome, search

__all__ = ["MOST_OUTCOMES", "Interest", "Outcome", "activation_outcomes", "every_outcome"]

MOST_OUTCOMES = 2000


def every_outcome(
    ruleset: AnyRuleset,
    position: AnyPosition,
    calls: Sequence[Call],
    count_activation: Callable[[], None] = lambda: None,
    interest: Interest = ATTACKS,
    only_to_write: bool = False,
) -> Iterator[Outcome]:
    """The first outcome is the one that the default answers give.

    With `only_to_write`, a step may be another line's that is written alike. Its position and its explainers
    are then that line's too.
    """
    kind = Legs  # Is it `Zoned`, or `Recallable`? `isinstance` would take a twentieth of a small search.
    if only_to_write and hasattr(position, "zone_of"):
        kind = ReusedLegs
    elif only_to_write and hasattr(ruleset, "situation"):
        kind = RecalledLegs
    skips_alike = interest is ATTACKS  # Answers that end alike may differ in what another interest notes.
    legs = kind(ruleset, ("chance", "report", "damage", *FOR_PEOPLE), calls[1:], skips_alike=skips_alike)
    return search(legs, Bookmark(position, calls[0]), count_activation, interest)


def activation_outcomes(ruleset: AnyRuleset, start: Bookmark, actor: str | None) -> Iterator[Outcome]:
    """To the end of this actor's part in the turn. A line that comes to dice stops there."""

    def is_still_acting(position: AnyPosition) -> bool:
        return (following := ruleset.next_activation(position)) is not None and following.actor == actor

    return search(Legs(ruleset, ("report", "damage", *FOR_PEOPLE), (), is_still_acting), start)
