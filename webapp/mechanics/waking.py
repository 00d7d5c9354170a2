"""What games with sleeping enemies say of them. A sleeper is a unit or a base."""

from collections.abc import Callable, Sequence
from typing import Any

from webapp.engine import AnyPosition, Explanation, Mark, Query, Rule, Step, centre_to_centre, marks
from webapp.mechanics.targets import Target
from webapp.words import hexes, listing


def wake_step(
    position: AnyPosition, sleeper: Target, why: str, drawn: Sequence[Mark] = (), **more: Any
) -> Step:
    text, badge = f"{sleeper.label} wakes: {why}.", marks.badge(sleeper.at, "wakes", "chosen")
    return Step("wake", text, position, sleeper.id, marks=(*drawn, badge), **more)


def sleep_step(
    position: AnyPosition,
    sleepers: Sequence[Target],
    how: str,
    explain: Callable[[Any, Query], Explanation | None],
    **more: Any,
) -> Step:
    """`how` follows "sleeps on". `explain` takes the sleeper that is nearest to what is asked about."""

    def by_the_nearest(query: Query) -> Explanation | None:
        at = sleepers[0].at if query.at is None else query.at
        return explain(min(sleepers, key=lambda it: position.distance(it.at, at)), query)

    who = listing([it.label for it in sleepers], most=4)
    text = f"{who} {'sleep' if sleepers[1:] else 'sleeps'} on{how}."
    return Step("sleep", text, position, focus=sleepers[0].id, explainers=(by_the_nearest,), **more)


def explain_sight(
    position: AnyPosition, sleeper: Target, sight: int, seen: Target, rule: Rule
) -> Explanation:
    """Whether it sees something, by a line of at most `sight` hexes."""
    if (far := position.distance(sleeper.at, seen.at)) > sight:
        return Explanation(f"{seen.label} is {hexes(far)} from {sleeper.label}, which sees {sight}.", rule)
    if (line := centre_to_centre(position, sleeper.at, seen.at)).blocked_by:
        text = f"{sleeper.label} cannot see {seen.label}: the line is blocked by {line.blocked_by}."
        return Explanation(text, rule, line.marks)
    return Explanation(
        f"{sleeper.label} can see {seen.label}, {hexes(far)} away.", rule, line.marks, "picked"
    )
