"""K2 and K19: drawing the Luck for the tactics bar, and evening out the rows."""

from dataclasses import replace

from webapp.engine import Flow, Option, Refusal, Step, chance
from webapp.rulesets.skirmish.model import ROWS, Skirmish, rules
from webapp.rulesets.skirmish.order import explain_goals, explain_seats
from webapp.rulesets.skirmish.rows import goal_of_row, seated_in
from webapp.words import listing


def goals_in_words(game: Skirmish) -> str:
    return listing([f"the {row} row {(goal_of_row(game, row) or '').title()}" for row in ROWS])


def draw_luck(game: Skirmish) -> Flow[Skirmish]:
    faces = [Option(luck, str(luck)) for luck in range(1, 7)]
    luck = int((yield from chance("Draw an override card. What is its Luck?", faces, [rules.TACTICS_BAR])))
    game = replace(game, skirmish=replace(game.skirmish, luck=luck, luck_round=game.round)).with_progress(
        phase="action"
    )
    yield Step(
        "luck",
        f"Luck {luck} gives {goals_in_words(game)}.",
        game,
        facts={"luck": luck},
        rules=(rules.TACTICS_BAR, game.skirmish.strip_rule),
        explainers=(explain_goals(game),),
    )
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
    by = (rules.EVEN_ROWS, rules.SPARE_PLACES)
    why, explainer = "The foes still act in the same order.", explain_seats(game, reseated, after)
    yield Step("balance", text, game, rules=by, reasons=(why,), explainers=(explainer,))
    return game
