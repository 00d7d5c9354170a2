"""Which house defaults decided something: those without which the monster would have decided otherwise."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import lru_cache, partial

from webapp.engine import Explanation, Rule
from webapp.rulesets.focus.hunt import Hunt
from webapp.rulesets.focus.model import WALLS, rules
from webapp.rulesets.focus.outlook import Outlook
from webapp.rulesets.focus.thinking import hunt_for

_outlook = lru_cache(maxsize=8)(Outlook)


def _alternatives(outlook: Outlook) -> Iterator[tuple[Rule, Outlook]]:
    """Each default that is in play here, and how things would look if it were read another way."""
    board, figures, monster = outlook.board, outlook.figures, outlook.monster
    varied = partial(
        _outlook, board=board, figures=figures, monster=monster, is_move_spent=outlook.is_move_spent
    )
    for rule in (rules.NEIGHBOURS, rules.INSIDE_COVER, rules.MELEE_SIGHT):
        if rule in outlook.aim.defaults_used:
            yield rule, varied(without=rule)
    if not board.terrain(monster.at).admits(monster.flying):
        yield rules.STAYING, varied(without=rules.STAYING)
    obstacles = {
        symbol: replace(terrain, enter="fliers")
        for symbol, terrain in board.legend.items()
        if terrain.enter == "none" and symbol not in WALLS and symbol in board.symbols
    }
    if obstacles:
        yield rules.SOLID, varied(board=replace(board, legend={**board.legend, **obstacles}))
    if len(outlook.aim.foes) < len(outlook.characters):
        seen = (one if one.is_targetable else replace(one, conditions=()) for one in figures)
        passable = (one if one.is_targetable else replace(one, side="enemy") for one in figures)
        yield rules.HIDDEN, varied(figures=tuple(seen))
        yield rules.HIDDEN, varied(figures=tuple(passable))
    if monster.is_disarmed:
        kept = tuple(one for one in monster.conditions if "cannot-attack" not in one.means)
        yield rules.DISARMED, varied(monster=replace(monster, conditions=kept))


def deciding(outlook: Outlook, verdict: Callable[[Outlook], object]) -> list[Rule]:
    real = verdict(outlook)  # First, since only that shows which defaults of sight are in play.
    found = [rule for rule, other in _alternatives(outlook) if verdict(other) != real]
    return [rules.THINKING_AGAIN, *found] if outlook.is_move_spent else found


def deciding_hunt(hunt: Hunt, verdict: Callable[[Hunt], object]) -> list[Rule]:
    """For what follows once the focus is settled. With no way to attack it, the verdict is False."""

    def on_same_focus(outlook: Outlook) -> object:
        if outlook is hunt.outlook:
            return verdict(hunt)
        return hunt.focus in outlook.focus.candidates and verdict(hunt_for(outlook, hunt.focus))

    return deciding(hunt.outlook, on_same_focus)


def of_focus(outlook: Outlook) -> list[Rule]:
    return deciding(outlook, lambda other: other.focus.winners)


def of_group(hunt: Hunt) -> list[Rule]:
    return deciding_hunt(hunt, lambda other: set(other.groups))


def of_hex(hunt: Hunt) -> list[Rule]:
    return deciding_hunt(hunt, lambda other: {goal: {*other.groups_from(goal, ())} for goal in other.goals})


def of_move(hunt: Hunt) -> list[Rule]:
    return deciding_hunt(
        hunt, lambda other: (other.is_in_reach, {stop: other.mover.efforts[stop] for stop in other.stops})
    )


def of_attack(hunt: Hunt, at: int, targets: frozenset[int]) -> list[Rule]:
    def most_hit(outlook: Outlook) -> int:
        return max((group.size for group in outlook.aim.fullest_groups(at, targets)), default=0)

    return deciding(hunt.outlook, most_hit)


def credited(explanation: Explanation, defaults: list[Rule]) -> Explanation:
    return replace(explanation, rule=defaults[0]) if defaults else explanation
