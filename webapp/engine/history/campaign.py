"""From one battle to the next."""

import copy
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from webapp.engine.corrections.adding import kind_faults, templates
from webapp.engine.decisions.steps import Step
from webapp.engine.definition.documents import RulesetFinder, read_position, write_position
from webapp.engine.definition.ruleset import AnyRuleset
from webapp.engine.history.merging import merged
from webapp.engine.history.tree import History, Node
from webapp.engine.model.errors import Refusal
from webapp.engine.model.fields import Json
from webapp.engine.model.kinds import follow_kinds, unit_keys
from webapp.engine.model.position import AnyPosition, Unit
from webapp.words import listing

_OF_ONE_BATTLE = ("turn", "round", "acted", "round_begun", "fallen")
_PLAY = ("attack", "wound", "heal", "mark", "skip", "deploy", "capture", "loot", "act")
"""Kinds of step that belong to a battle, even before its first enemy turn."""


def next_battle_from(history: History, head: int) -> Step:
    """From the board as it was set up: with every edit, and what was done by hand before a first turn."""
    first, left_out = history.position(0), list[str]()
    for nodes in _setting_up(history, head):
        assert nodes[0].parent is not None
        before, after = history.position(nodes[0].parent), history.position(nodes[-1].id)
        is_edit = nodes[0].step["kind"] == "edit"
        if changed := _with_change(history.ruleset_for, first, before, after, is_edit):
            first = changed
        else:
            left_out.append(f"“{nodes[0].step['text']}”")
    now = history.position(head)
    if vars(first).get("game") != vars(now).get("game"):
        raise Refusal("The game has been changed since this battle’s start, which no longer fits it.")
    step = next_battle(history.ruleset_for(now), first, now)
    reasons = [f"This does not fit the start, so it is left out: {listing(left_out, most=4)}"] * bool(
        left_out
    )
    return replace(step, reasons=tuple(reasons))


def _setting_up(history: History, head: int) -> Iterator[Sequence[Node]]:
    """The steps of each action that was part of setting up."""
    has_begun, is_first_battle = False, True
    for _, grouped in groupby(history.between(1, head), lambda node: node.chapter):
        nodes = list(grouped)
        kinds = {node.step["kind"] for node in nodes}
        has_begun = "battle" not in kinds and (has_begun or nodes[0].is_stepped)
        is_first_battle &= "battle" not in kinds
        if "edit" in kinds:
            yield from ([node] for node in nodes if node.step["kind"] == "edit")
        elif not (has_begun or kinds & {"battle", "what-if", *_PLAY} or any(it.throws_dice for it in nodes)):
            unit = history.position(nodes[-1].id).by_id.get(nodes[0].step.get("unit", ""))
            # Or the party's start would creep forward by its opening move in every battle.
            if is_first_battle or unit is None or unit.side == "enemy" or "add" in kinds:
                yield nodes


def _with_change(
    ruleset_for: RulesetFinder, first: AnyPosition, before: AnyPosition, after: AnyPosition, is_edit: bool
) -> AnyPosition | None:
    """None if the result would be at fault, as when a unit is put where another started."""
    if first == before:
        return replace(after, fallen=first.fallen)
    if after.ruleset != before.ruleset:
        as_game, was_built_in = ruleset_for(before).editing.as_game, vars(before).get("game") is None
        if (
            after.round < before.round
            or len(after.fallen) < len(before.fallen)
            or (was_built_in and not as_game)
        ):
            return after  # Another game, on a board of its own.
        if was_built_in and as_game and vars(after).get("game"):
            first, before = (read_position(ruleset_for(it), it) for it in map(as_game, (first, before)))
    ruleset = ruleset_for(after)
    kept = ruleset.editing.kept if is_edit else ()
    old, new = (templates(ruleset_for(it), it) for it in (before, after))
    # Units follow a kind from where each stood at the start, so that no wound is brought along.
    followed = (follow_kinds(it, old, new) for it in (first, before))
    base, *change = (write_position(it) for it in (*followed, after))
    document = copy.deepcopy(merged(base, change[0], change[1], {*kept, *_OF_ONE_BATTLE}))
    if is_edit and "game" in document:
        _follow_the_fallen(document, change[0], change[1])
    # A stat that the game has lost is still on the units that the edit did not see.
    _drop(document, unit_keys(before) - unit_keys(after) if unit_keys(after) else ())
    document |= {key: change[1][key] for key in ("ruleset", "game") if key in change[1]}
    ruleset.editing.tidy(base, document)
    try:
        position = read_position(ruleset, document)
    except ValueError:
        return None
    is_at_fault = any(ruleset.faults(position)) or any(kind_faults(ruleset, position))
    return None if is_at_fault else ruleset.set_up(position)


def _follow_the_fallen(document: Json, before: Json, after: Json) -> None:
    """A change to the game, such as a trait's new name, reached those who had fallen by then too."""
    old, new = ({unit["id"]: unit for unit in it["fallen"]} for it in (before, after))
    document["units"] = [
        merged(it, old.get(it["id"]), new.get(it["id"], old.get(it["id"])), ()) for it in document["units"]
    ]


def _drop(value: object, stats: Collection[str]) -> None:
    """From every unit, at any depth."""
    if isinstance(value, dict) and "hp" in value:
        for stat in stats:
            value.pop(stat, None)
    for inner in value.values() if isinstance(value, dict) else value if isinstance(value, list) else ():
        _drop(inner, stats)


def next_battle(ruleset: AnyRuleset, first: AnyPosition, now: AnyPosition) -> Step:
    """The battle's start again, with the party as it is now. Its fallen start afresh."""
    position = first.with_dice(now.dice)
    for unit in now.players:
        original = first.by_id.get(unit.id)
        start = original.at if original else _nearest_free(ruleset, position, unit)
        position = position.with_unit(replace(unit.restarted(original), at=start))
    text = "The next battle begins. The enemies are back as they first were, and the party is at its start."
    return Step("battle", text, ruleset.set_up(ruleset.unit_hooks.carry_over(position, now)))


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
