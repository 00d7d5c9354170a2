"""K1, K7 and K8: who sits in each row, and with which goal."""

from collections import defaultdict
from collections.abc import Iterator

from webapp.rulesets.skirmish.model import ROWS, Fighter, Goal, Row, Skirmish


def seated_in(game: Skirmish, row: Row) -> list[Fighter]:
    """Left to right. A minion sits with its owner instead."""
    return [foe for foe in game.enemies if foe.row == row and foe.owner is None]


def acting_in(game: Skirmish, row: Row) -> list[Fighter]:
    """K8: each foe is followed by its minions."""
    owned = defaultdict(list)
    for foe in game.enemies:
        owned[foe.owner].append(foe)

    def with_minions(foe: Fighter) -> Iterator[Fighter]:
        yield foe
        for minion in owned[foe.id]:
            yield from with_minions(minion)

    return [unit for foe in seated_in(game, row) for unit in with_minions(foe)]


def acting_order(game: Skirmish) -> list[Fighter]:
    return [foe for row in ROWS for foe in acting_in(game, row)]


def goal_of_row(game: Skirmish, row: Row) -> Goal | None:
    luck = game.skirmish.luck
    return game.skirmish.strip[luck - 1][ROWS.index(row)] if luck else None


def goal_of(game: Skirmish, foe: Fighter) -> Goal | None:
    """K7: a minion always attacks."""
    return "attack" if foe.is_minion else goal_of_row(game, foe.row)
