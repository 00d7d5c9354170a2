"""From one battle to the next."""

from dataclasses import replace

from webapp.engine.errors import Refusal
from webapp.engine.position import AnyPosition, Unit
from webapp.engine.ruleset import AnyRuleset
from webapp.engine.steps import Step


def next_battle(ruleset: AnyRuleset, first: AnyPosition, now: AnyPosition) -> Step:
    """The table's first position again, with the party as it is now. Its fallen start afresh."""
    position = replace(first, seed=now.seed, thrown=now.thrown, rolls=now.rolls)
    for unit in now.players:
        original = first.by_id.get(unit.id)
        start = original.at if original else _nearest_free(ruleset, position, unit)
        position = position.with_unit(replace(unit.restarted(original), at=start))
    text = "The next battle begins. The enemies are back as they first were, and the party is at its start."
    return Step("battle", text, ruleset.set_up(ruleset.pieces.carry_over(position, now)))


def _nearest_free(ruleset: AnyRuleset, position: AnyPosition, unit: Unit) -> int:
    """For someone who joined during the battle: beside the rest of the party."""
    board, anchor = ruleset.visible_board(position), next(iter(position.players), unit).at
    free = (
        at
        for at in range(board.grid.size)
        if at not in position.by_hex and board.terrain(at).admits(unit.flying)
    )
    if (nearest := min(free, key=lambda at: position.distance(anchor, at), default=None)) is None:
        raise Refusal(f"There would be no free hex for {unit.label}.")
    return nearest
