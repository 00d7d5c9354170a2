"""From one battle to the next."""

import copy
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from itertools import chain, groupby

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
_OF_ONE_MAP = ("post", "squad", "waypoint")
"""A unit's keys that name a part of its map."""
_PLAY = ("attack", "wound", "heal", "mark", "skip", "deploy", "capture", "loot", "act")
"""Kinds of step that belong to a battle, even before its first enemy turn."""


def next_battle_from(history: History, head: int) -> Step:
    """From the board as it was set up: with every edit, and what was done by hand before a first turn."""
    arrival = next(node for node in history.back_from(head) if "map" in node.step or node.parent is None)
    first, left_out = history.position(arrival.id), list[str]()
    for nodes in _setting_up(history, history.between(arrival.depth + 1, head)):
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


def _setting_up(history: History, line: Sequence[Node]) -> Iterator[Sequence[Node]]:
    """The steps of each action that was part of setting up."""
    has_begun, is_first_battle = False, True
    for _, grouped in groupby(line, lambda node: node.chapter):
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
    for key in (it.path[0] for it in ruleset.editing.sections if it.holds == "units"):
        change = [_waiting_as_in(base, it, key) for it in change]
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


def _waiting_as_in(start: Json, document: Json, key: str) -> Json:
    """A unit that has come since is put back among those who waited, so that an edit to it finds it."""
    waited = {it["id"] for it in start.get(key, ())}
    come = [it for it in document["units"] if it["id"] in waited]
    standing = [it for it in document["units"] if it["id"] not in waited]
    return document | {"units": standing, key: [*document.get(key, ()), *come]}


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
    for unit in (it for it in now.players if it.id in first.by_id or not it.is_summoned):
        original = first.by_id.get(unit.id)
        start = original.at if original else _nearest_free(ruleset, position, unit)
        position = position.with_unit(replace(unit.restarted(original), at=start))
    text = "The next battle begins. The enemies are back as they first were, and the party is at its start."
    return Step("battle", text, ruleset.set_up(ruleset.unit_hooks.carry_over(position, now)))


def battle_on(history: History, head: int, board: AnyPosition) -> Step:
    """The next battle, on another map of the same game. The party takes the place of that map's own."""
    now = history.position(head)
    if not is_same_game(now, board):
        raise Refusal("That scenario is for another game, so the party cannot go there.")
    ruleset, party = history.ruleset_for(now), next_battle_from(history, head).position.players
    position = _with_party(ruleset, board.with_only_photos(()), party)
    own = {kind.id for kind in position.kinds}
    position = replace(
        position.with_dice(now.dice),
        kinds=(*position.kinds, *(it for it in now.kinds if it.side == "player" and it.id not in own)),
        token_styles={**position.token_styles, **now.token_styles},
        lesson=None,
    )
    position = ruleset.unit_hooks.carry_over(position, now)
    if fault := next(chain(ruleset.faults(position), kind_faults(ruleset, position)), None):
        raise Refusal(f"The party does not fit that map: {fault.cause}.")
    text = f"The party comes to {board.title or 'a new map'}. {board.description}".strip()
    return Step("battle", text, ruleset.set_up(position), facts={"map": board.title})


def is_same_game(one: AnyPosition, other: AnyPosition) -> bool:
    games = [vars(it).get("game") or it.ruleset for it in (one, other)]
    return bool(games[0] == games[1])


def _with_party(ruleset: AnyRuleset, board: AnyPosition, party: Sequence[Unit]) -> AnyPosition:
    """One of the map's own stays if the map names it, as it does someone who must be guarded."""
    named, joining = str(write_position(board, but={"units", "kinds", "fallen"})), {it.id for it in party}
    leaving = [it for it in board.players if it.id in joining or repr(it.id) not in named]
    spare = iter([it for it in leaving if it.id not in joining])
    position = replace(board, units=tuple(it for it in board.units if it not in leaving))
    if taken := [it.label for it in party if it.id in position.by_id]:
        raise Refusal(f"That map has an enemy with the id of {listing(taken)}. Rename one of the two.")
    starts = {it.id: board.by_id.get(it.id) or next(spare, None) for it in party}
    for unit in sorted(party, key=lambda it: starts[it.id] is None):
        start = starts[unit.id]
        at = start.at if start else _nearest_free(ruleset, position, replace(unit, at=0))
        local = {key: getattr(start or type(unit), key) for key in _OF_ONE_MAP if hasattr(unit, key)}
        position = position.with_unit(replace(unit.restarted(start), at=at, **local))
    return position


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
