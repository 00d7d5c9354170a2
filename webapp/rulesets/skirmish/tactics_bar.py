"""K2 and K19: drawing the Luck for the tactics bar, and evening out the rows."""

from dataclasses import replace
from functools import partial

from webapp.engine import Explanation, Flow, Refusal, Step, only
from webapp.mechanics import D6, about
from webapp.rulesets.skirmish.model import ROWS, Figure, Skirmish, rules
from webapp.rulesets.skirmish.rows import goal_of_row, seated_in, why_goal
from webapp.words import listing, ordinal


def goals_in_words(game: Skirmish) -> str:
    return listing([f"the {row} row {(goal_of_row(game, row) or '').title()}" for row in ROWS])


def with_luck(game: Skirmish, luck: int) -> Skirmish:
    game = replace(game, skirmish=replace(game.skirmish, luck=luck, luck_round=game.round))
    return game.with_progress(phase="action") if game.progress.phase == "luck" else game


def draw_luck(game: Skirmish) -> Flow[Skirmish]:
    luck = yield from D6.roll("Draw an override card. What is its Luck?", [rules.TACTICS_BAR])
    game = with_luck(game, luck)

    explainer = about(game.enemies, partial(why_goal, game))
    text, by = f"Luck {luck} gives {goals_in_words(game)}.", (rules.TACTICS_BAR, game.skirmish.strip_rule)
    yield Step("luck", text, game, None, {"luck": luck}, by, explainers=(explainer,))
    return game


def even_sizes(game: Skirmish) -> tuple[list[int], list[int]]:
    """The rows' sizes now, and once evened out."""
    sizes = [len(seated_in(game, row)) for row in ROWS]
    each, spare = divmod(sum(sizes), len(ROWS))
    fullest = sorted(range(len(ROWS)), key=lambda index: -sizes[index])[:spare]
    return sizes, [each + (index in fullest) for index in range(len(ROWS))]


def balance_rows(game: Skirmish) -> Flow[Skirmish]:
    if game.turn:
        raise Refusal("The rows are evened out between turns.")
    before, after = even_sizes(game)
    seats = [row for row, size in zip(ROWS, after, strict=True) for _ in range(size)]
    foes = [foe for row in ROWS for foe in seated_in(game, row)]
    reseated = [replace(foe, row=seat) for foe, seat in zip(foes, seats, strict=True)]
    others = [unit for unit in game.units if unit.side == "player" or unit.owner]
    game = replace(game, units=(*others, *reseated))
    old, new = (listing([str(size) for size in sizes]) for sizes in (before, after))
    text = f"The rows are already even: {new}." if old == new else f"Rows of {old} become {new}."

    def why_there(foe: Figure) -> Explanation:
        if foe not in reseated:
            text = f"{foe.label} is a minion, so it sits with its owner and takes no place in a row."
            return Explanation(text, rules.MINION_HEX)
        place = f"{foe.label} is {ordinal(reseated.index(foe) + 1)} in the acting order"
        text = f"{place}, and rows of {new} put it in the {foe.row} row."
        return Explanation(text, rules.SPARE_PLACES, standing="unconcerned")

    by, why = (rules.EVEN_ROWS, rules.SPARE_PLACES), ("The foes still act in the same order.",)
    return only(
        Step("balance", text, game, rules=by, reasons=why, explainers=(about(game.enemies, why_there),))
    )
