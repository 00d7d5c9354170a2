"""Why a foe has its goal, and its place in the order."""

from collections.abc import Sequence

from webapp.engine import Explainer, Explanation, Query, Rule
from webapp.mechanics import Filter, first_failure
from webapp.rulesets.skirmish.model import ROWS, Fighter, Row, Skirmish, rules
from webapp.rulesets.skirmish.rows import acting_in, goal_of
from webapp.words import listing, ordinal


def _row_of(game: Skirmish, foe: Fighter) -> Row:
    """A minion acts in its owner's row."""
    return next(row for row in ROWS if foe in acting_in(game, row))


def _seat(game: Skirmish, foe: Fighter) -> str:
    row = _row_of(game, foe)
    return f"{foe.label} is {ordinal(acting_in(game, row).index(foe) + 1)} in the {row} row"


def _order_rule(otherwise: Rule, *foes: Fighter) -> Rule:
    return rules.MINION_HEX if any(foe.is_minion for foe in foes) else otherwise


def _foe_in_query(game: Skirmish, query: Query) -> Fighter | None:
    return next((foe for foe in game.enemies if foe.id == query.id), None)


def why_goal(game: Skirmish, foe: Fighter) -> Explanation:
    if foe.is_minion:
        text, rule = f"{foe.label} is a minion, so its goal is Attack whatever the Luck.", rules.MINIONS
    else:
        goal = (goal_of(game, foe) or "").title()
        text = f"{_seat(game, foe)}, and Luck {game.skirmish.luck} gives that row the {goal} goal."
        rule = game.skirmish.strip_rule
    return Explanation(text, rule, standing="unconcerned")


def explain_goals(game: Skirmish) -> Explainer:
    return lambda query: why_goal(game, foe) if (foe := _foe_in_query(game, query)) else None


def explain_whose_turn(game: Skirmish, acting: Fighter) -> Explainer:
    def explainer(query: Query) -> Explanation | None:
        if (foe := _foe_in_query(game, query)) is None:
            return None
        if foe.id == acting.id:
            return why_goal(game, foe)
        if foe.id in game.progress.absent:
            return Explanation(
                f"{foe.label} was not activated, so it sits this turn out.", rules.ONE_AT_A_TIME
            )
        if foe.id in game.progress.done:
            return Explanation(f"{foe.label} has had its turn.", rules.ROWS)
        text = f"{foe.label} acts later. {_seat(game, acting)}; {_seat(game, foe)}."
        return Explanation(text, _order_rule(rules.ROWS, acting, foe), standing="lost")

    return explainer


def explain_melee_order(
    game: Skirmish, fighters: Sequence[Fighter], filters: Sequence[Filter[Fighter]]
) -> Explainer:
    def explainer(query: Query) -> Explanation | None:
        if (unit := game.by_id.get(query.id or "")) is None:
            return None
        if unit.side == "player":
            return first_failure(unit, game.target_filters()) or _who_could_strike(game, fighters, unit)
        if unit not in fighters:
            return first_failure(unit, filters)
        place = fighters.index(unit)
        text = f"{unit.label} strikes {ordinal(place + 1)}, as the melee keeps the acting order."
        rule = rules.STRAY_MELEE if game.engaged_by(unit) is None else rules.MELEE
        if not place:
            return Explanation(text, rule, standing="picked")
        seats = f"{_seat(game, fighters[place - 1])}; {_seat(game, unit)}."
        return Explanation(f"{text} {seats}", _order_rule(rule, fighters[place - 1], unit), standing="lost")

    return explainer


def _who_could_strike(game: Skirmish, fighters: Sequence[Fighter], hero: Fighter) -> Explanation:
    if not (names := [foe.label for foe in fighters if hero in game.targets_beside(foe)]):
        return Explanation(f"No foe that fights in this melee is next to {hero.label}.", rules.MELEE)
    text = f"{hero.label} could be struck by {listing(names)}. Each foe picks its target when it strikes."
    return Explanation(text, rules.MELEE, standing="unconcerned")


def explain_seats(game: Skirmish, in_order: Sequence[Fighter], sizes: Sequence[int]) -> Explainer:
    """For rows that have just been evened out."""

    def explainer(query: Query) -> Explanation | None:
        if (foe := _foe_in_query(game, query)) is None:
            return None
        if foe not in in_order:
            text = f"{foe.label} is a minion, so it sits with its owner and takes no place in a row."
            return Explanation(text, rules.MINION_HEX)
        place = f"{foe.label} is {ordinal(in_order.index(foe) + 1)} in the acting order"
        text = f"{place}, and rows of {listing([*map(str, sizes)])} put it in the {foe.row} row."
        return Explanation(text, rules.SPARE_PLACES, standing="unconcerned")

    return explainer
