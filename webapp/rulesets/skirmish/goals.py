"""K3 and K6: the options that a foe weighs, in order."""

from collections.abc import Mapping, Sequence

from webapp.engine import Explanation, Query, Reading, Unfit, read_rows
from webapp.mechanics import first_failure, passing
from webapp.rulesets.skirmish import adventure_goal, attack_goal, special_goal
from webapp.rulesets.skirmish.errands import (
    Deed,
    Destinations,
    Errand,
    GoalOption,
    Plan,
    Verdict,
    hex_aim,
    pick_aim,
    possible,
)
from webapp.rulesets.skirmish.model import Fighter, Goal, rules
from webapp.rulesets.skirmish.movement import Mover, footing_filter, vacancy_filter
from webapp.rulesets.skirmish.objections import beside_filter
from webapp.rulesets.skirmish.shooting import IN_A_DOME

NO_ROOM = Unfit("No empty hex beside it can take a minion")


def unleash(mover: Mover) -> Verdict:
    game, foe = mover.game, mover.unit
    if game.is_dome(foe.at):
        return IN_A_DOME
    filters = (
        beside_filter(game, rules.UNLEASHING, foe.at, foe.label),
        footing_filter(game, rules.MINION_HEX),
        vacancy_filter(game, rules.UNLEASHING),
    )
    empty = passing(game.board.links[foe.at], filters)
    if not empty:
        is_full = all(place in game.by_hex for place in game.board.links[foe.at] if game.board.exists(place))
        return Unfit("No hex beside it is empty") if is_full else NO_ROOM
    if game.progress.stacks and _hexes_to_spare(mover) < 1:
        return NO_ROOM

    def why_out(query: Query) -> Explanation | None:
        return None if query.id or query.at is None else first_failure(query.at, filters)

    aims = pick_aim(hex_aim(game, place) for place in empty)
    plan = Deed((rules.UNLEASHING, rules.MINION_HEX), aims, "unleash", why_out)
    return possible(plan, foe.minions[0].label)


def _hexes_to_spare(mover: Mover) -> int:
    """A minion must not take the last hex that a newcomer could be pushed back to."""
    board = mover.game.board
    return sum(board.terrain(place).enter != "none" for place in range(board.grid.size)) - len(
        mover.game.units
    )


def leave_dome(mover: Mover) -> Verdict:
    if not mover.stops:
        return Unfit("It has no way out")
    ends = Destinations((), "to leave the Dome")
    plan = Errand((rules.DOMES,), pick_aim([hex_aim(mover.game, mover.unit.at)]), lambda _: ends)
    return possible(plan, "A foe cannot stay in one")


BEFORE_ANY_GOAL, LAST_RESORT = "Whatever its goal", "In any case"

TABLES: Mapping[str, Sequence[GoalOption]] = {
    BEFORE_ANY_GOAL: [GoalOption("Unleash a minion", unleash)],
    "Adventure": adventure_goal.OPTIONS,
    "Special": special_goal.OPTIONS,
    "Attack": attack_goal.OPTIONS,
    LAST_RESORT: [GoalOption("Leave the Dome", leave_dome)],
}
TABLE_OF = {option.label: name for name, options in TABLES.items() for option in options}


def options_of(foe: Fighter, goal: Goal, is_in_dome: bool) -> list[GoalOption]:
    """Adventure and Special fall back on Attack."""
    names = [BEFORE_ANY_GOAL] if foe.minions else []
    names += dict.fromkeys([goal.title(), "Attack"])
    names += [LAST_RESORT] if is_in_dome else []
    return [option for name in names for option in TABLES[name]]


def weigh_options(mover: Mover, goal: Goal) -> Reading[Plan]:
    options = options_of(mover.unit, goal, mover.game.is_dome(mover.unit.at))
    return read_rows(options, lambda option: option.label, lambda option, _: option.attempt(mover))
