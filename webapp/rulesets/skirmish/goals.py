"""K3 and K6: the options that a foe weighs, in order."""

from collections.abc import Mapping

from webapp.engine import Fit, Reading, Unfit, read_rows
from webapp.mechanics import select_piece
from webapp.rulesets.skirmish import adventure_goal, attack_goal, special_goal
from webapp.rulesets.skirmish.actor import SkirmishActor
from webapp.rulesets.skirmish.minions import unleash
from webapp.rulesets.skirmish.model import Figure, Goal, Skirmish, rules
from webapp.rulesets.skirmish.options import Attempt, Destination, MovePlan, OptionPlan, OptionTable


def leave_dome(actor: SkirmishActor) -> Attempt:
    plan = MovePlan((rules.DOMES,), select_piece(()), lambda _: Destination((), "to leave the Dome"))
    return Fit[OptionPlan]("A foe cannot stay in one", plan) if actor.stops else Unfit("It has no way out")


TABLES: Mapping[str, OptionTable] = {
    "first": {"Unleash a minion": unleash},
    "adventure": adventure_goal.OPTIONS,
    "special": special_goal.OPTIONS,
    "attack": attack_goal.OPTIONS,
    "last": {"Leave the Dome": leave_dome},
}


def options_of(game: Skirmish, foe: Figure, goal: Goal) -> list[tuple[str, str]]:
    """The table and label of each. Adventure and Special fall back on Attack."""
    tables = [*["first"] * bool(foe.minions), goal, "attack", *["last"] * game.is_dome(foe.at)]
    return [(table, label) for table in dict.fromkeys(tables) for label in TABLES[table]]


def weigh_options(actor: SkirmishActor, goal: Goal) -> Reading[OptionPlan]:
    options = options_of(actor.position, actor.unit, goal)
    return read_rows(options, lambda it: it[1], lambda it, _: TABLES[it[0]][it[1]](actor))
