"""K1, K7 and K8: who sits in each row, with which goal, and why."""

from collections import defaultdict
from collections.abc import Iterator

from webapp.engine import Explanation, Rule
from webapp.rulesets.skirmish.model import ROWS, Figure, Goal, RowColour, Skirmish, rules
from webapp.words import ordinal


def seated_in(game: Skirmish, row: RowColour) -> list[Figure]:
    """Left to right. A minion sits with its owner instead."""
    return [foe for foe in game.enemies if foe.row == row and foe.owner is None]


def _with_minions(game: Skirmish, foes: list[Figure]) -> list[Figure]:
    """K8: each foe is followed by its minions."""
    owned = defaultdict(list)
    for foe in game.enemies:
        if foe.owner:
            owned[foe.owner].append(foe)

    def with_minions(foe: Figure) -> Iterator[Figure]:
        yield foe
        for minion in owned[foe.id]:
            yield from with_minions(minion)

    return [unit for foe in foes for unit in with_minions(foe)] if owned else foes


def acting_in(game: Skirmish, row: RowColour) -> list[Figure]:
    return _with_minions(game, seated_in(game, row))


def acting_order(game: Skirmish) -> list[Figure]:
    return _with_minions(game, [foe for row in ROWS for foe in seated_in(game, row)])


def goal_of_row(game: Skirmish, row: RowColour) -> Goal | None:
    luck = game.skirmish.luck
    return game.skirmish.strip[luck - 1][ROWS.index(row)] if luck else None


def goal_of(game: Skirmish, foe: Figure) -> Goal | None:
    """K7: a minion always attacks."""
    return "attack" if foe.is_minion else goal_of_row(game, foe.row)


def row_of(game: Skirmish, foe: Figure) -> RowColour:
    """A minion acts in its owner's row."""
    return next(row for row in ROWS if foe in acting_in(game, row))


def seat_in_words(game: Skirmish, foe: Figure) -> str:
    row = row_of(game, foe)
    return f"{foe.label} is {ordinal(acting_in(game, row).index(foe) + 1)} in the {row} row"


def order_rule(otherwise: Rule, *foes: Figure) -> Rule:
    return rules.MINION_HEX if any(foe.is_minion for foe in foes) else otherwise


def why_goal(game: Skirmish, foe: Figure) -> Explanation:
    if foe.is_minion:
        text, rule = f"{foe.label} is a minion, so its goal is Attack whatever the Luck.", rules.MINIONS
    else:
        goal = (goal_of(game, foe) or "").title()
        text = f"{seat_in_words(game, foe)}, and Luck {game.skirmish.luck} gives that row the {goal} goal."
        rule = game.skirmish.strip_rule
    return Explanation(text, rule, standing="unconcerned")


def why_not_acting(game: Skirmish, acting: Figure, foe: Figure) -> Explanation:
    if foe.id == acting.id:
        return why_goal(game, foe)
    if foe.id in game.progress.absent:
        return Explanation(f"{foe.label} was not activated, so it sits this turn out.", rules.ONE_AT_A_TIME)
    if foe.id in game.progress.done:
        return Explanation(f"{foe.label} has had its turn.", rules.ROWS)
    text = f"{foe.label} acts later. {seat_in_words(game, acting)}; {seat_in_words(game, foe)}."
    return Explanation(text, order_rule(rules.ROWS, acting, foe), standing="lost")
