"""Why a foe has its goal, and its place in the order."""

from collections.abc import Sequence

from webapp.engine.doubts import Doubt, Finding, Gate, Judge, first_bar
from webapp.engine.rules import Rule
from webapp.engine.words import listing, ordinal
from webapp.rulesets.skirmish import rules
from webapp.rulesets.skirmish.model import ROWS, Fighter, Row, Skirmish
from webapp.rulesets.skirmish.rows import acting_in, goal_of


def _row_of(game: Skirmish, foe: Fighter) -> Row:
    """A minion acts in its owner's row."""
    return next(row for row in ROWS if foe in acting_in(game, row))


def _seat(game: Skirmish, foe: Fighter) -> str:
    row = _row_of(game, foe)
    return f"{foe.label} is {ordinal(acting_in(game, row).index(foe) + 1)} in the {row} row"


def _order_rule(otherwise: Rule, *foes: Fighter) -> Rule:
    return rules.MINION_HEX if any(foe.is_minion for foe in foes) else otherwise


def _foe_in_doubt(game: Skirmish, doubt: Doubt) -> Fighter | None:
    return next((foe for foe in game.enemies if foe.id == doubt.id), None)


def why_goal(game: Skirmish, foe: Fighter) -> Finding:
    if foe.is_minion:
        text, rule = f"{foe.label} is a minion, so its goal is Attack whatever the Luck.", rules.MINIONS
    else:
        goal = (goal_of(game, foe) or "").title()
        text = f"{_seat(game, foe)}, and Luck {game.skirmish.luck} gives that row the {goal} goal."
        rule = game.skirmish.strip_rule
    return Finding(text, rule, standing="unconcerned")


def judge_goals(game: Skirmish) -> Judge:
    return lambda doubt: why_goal(game, foe) if (foe := _foe_in_doubt(game, doubt)) else None


def judge_whose_turn(game: Skirmish, acting: Fighter) -> Judge:
    def judge(doubt: Doubt) -> Finding | None:
        if (foe := _foe_in_doubt(game, doubt)) is None:
            return None
        if foe.id == acting.id:
            return why_goal(game, foe)
        if foe.id in game.progress.absent:
            return Finding(f"{foe.label} was not activated, so it sits this turn out.", rules.ONE_AT_A_TIME)
        if foe.id in game.progress.done:
            return Finding(f"{foe.label} has had its turn.", rules.ROWS)
        text = f"{foe.label} acts later. {_seat(game, acting)}; {_seat(game, foe)}."
        return Finding(text, _order_rule(rules.ROWS, acting, foe), standing="lost")

    return judge


def judge_melee_order(game: Skirmish, fighters: Sequence[Fighter], gates: Sequence[Gate[Fighter]]) -> Judge:
    def judge(doubt: Doubt) -> Finding | None:
        if (unit := game.by_id.get(doubt.id or "")) is None:
            return None
        if unit.side == "player":
            return first_bar(unit, game.target_gates()) or _who_could_strike(game, fighters, unit)
        if unit not in fighters:
            return first_bar(unit, gates)
        place = fighters.index(unit)
        text = f"{unit.label} strikes {ordinal(place + 1)}, as the melee keeps the acting order."
        rule = rules.STRAY_MELEE if game.engaged_by(unit) is None else rules.MELEE
        if not place:
            return Finding(text, rule, standing="picked")
        seats = f"{_seat(game, fighters[place - 1])}; {_seat(game, unit)}."
        return Finding(f"{text} {seats}", _order_rule(rule, fighters[place - 1], unit), standing="lost")

    return judge


def _who_could_strike(game: Skirmish, fighters: Sequence[Fighter], hero: Fighter) -> Finding:
    if not (names := [foe.label for foe in fighters if hero in game.targets_beside(foe)]):
        return Finding(f"No foe that fights in this melee is next to {hero.label}.", rules.MELEE)
    text = f"{hero.label} could be struck by {listing(names)}. Each foe picks its target when it strikes."
    return Finding(text, rules.MELEE, standing="unconcerned")


def judge_seats(game: Skirmish, in_order: Sequence[Fighter], sizes: Sequence[int]) -> Judge:
    """For rows that have just been evened out."""

    def judge(doubt: Doubt) -> Finding | None:
        if (foe := _foe_in_doubt(game, doubt)) is None:
            return None
        if foe not in in_order:
            text = f"{foe.label} is a minion, so it sits with its owner and takes no place in a row."
            return Finding(text, rules.MINION_HEX)
        place = f"{foe.label} is {ordinal(in_order.index(foe) + 1)} in the acting order"
        text = f"{place}, and rows of {listing([*map(str, sizes)])} put it in the {foe.row} row."
        return Finding(text, rules.SPARE_PLACES, standing="unconcerned")

    return judge
