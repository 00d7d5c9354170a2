"""From one battle to the next."""

from contextlib import suppress
from dataclasses import replace
from itertools import takewhile

from webapp.engine.documents import read_position
from webapp.engine.errors import Refusal
from webapp.engine.history import History
from webapp.engine.position import AnyPosition, Unit
from webapp.engine.ruleset import AnyRuleset
from webapp.engine.steps import Step

_OF_ONE_BATTLE = {"units", "turn", "round", "acted", "round_begun"}


def battle_start(history: History, head: int) -> AnyPosition:
    """The board as it was set up before its first turn, with later edits if they fit."""
    line = history.between(0, head)
    setting_up = list(takewhile(lambda node: not node.is_stepped, line))
    kinds = ("start", "edit") if history.position(0).units else ("start", "edit", "add")
    start = next(node for node in reversed(setting_up) if node.step["kind"] in kinds)
    edits = (node for node in line[len(setting_up) :] if node.step["kind"] == "edit")
    edited = {change["path"].split("/")[1] for node in edits for change in node.change} - _OF_ONE_BATTLE
    first, now = history.document(start.id), history.document(head)
    document = {key: (now if key in edited else first).get(key) for key in first | now}
    with suppress(ValueError):
        position = read_position(history.ruleset, {key: it for key, it in document.items() if it is not None})
        if not any(history.ruleset.faults(position)):
            return position
    return history.position(start.id)


def next_battle(ruleset: AnyRuleset, first: AnyPosition, now: AnyPosition) -> Step:
    """The battle's start again, with the party as it is now. Its fallen start afresh."""
    position = first.with_dice(now.dice)
    for unit in now.players:
        original = first.by_id.get(unit.id)
        start = original.at if original else _nearest_free(ruleset, position, unit)
        position = position.with_unit(replace(unit.restarted(original), at=start))
    text = "The next battle begins. The enemies are back as they first were, and the party is at its start."
    return Step("battle", text, ruleset.set_up(ruleset.pieces.carry_over(position, now)))


def _nearest_free(ruleset: AnyRuleset, position: AnyPosition, unit: Unit) -> int:
    """For someone who joined during the battle: beside the rest of the party."""
    board = ruleset.visible_board(position)
    anchor = min(next(iter(position.players), unit).at, board.grid.size - 1)  # The board may have shrunk.
    free = (
        at
        for at in range(board.grid.size)
        if at not in position.by_hex and board.terrain(at).admits(unit.flying)
    )
    if (nearest := min(free, key=lambda at: position.distance(anchor, at), default=None)) is None:
        raise Refusal(f"There would be no free hex for {unit.label}.")
    return nearest
