"""R19 and R20: opening a door, and revealing what lies behind it."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import replace

from webapp.engine import Flow, Refusal, Step, marks, number_namesakes, terrain
from webapp.mechanics import actions
from webapp.rulesets.focus import standees
from webapp.rulesets.focus.cards import ability_decks
from webapp.rulesets.focus.model import WALLS, Dungeon, rules
from webapp.rulesets.focus.phrases import only_if
from webapp.rulesets.focus.scenario import with_monsters_placed, without_latecomers
from webapp.words import capitalised, listing


def open_door(dungeon: Dungeon, at: int, entering: Step | None = None) -> Flow[Dungeon]:
    """`entering` is the move onto it. That has no position of its own, as nobody stands in a closed door."""
    if at not in dungeon.doors:
        raise Refusal(f"No closed door is on {dungeon.hex_name(at)}.")
    opened = replace(dungeon, doors=tuple(door for door in dungeon.doors if door != at))
    beside = {at, *dungeon.board.links[at]}
    return _reveal(dungeon, opened, beside, f"The door on {dungeon.hex_name(at)} opens.", entering)


def reveal_room(dungeon: Dungeon, name: str) -> Flow[Dungeon]:
    """For a room that a scenario opens in some other way. Takes any of its hexes."""
    try:
        at = dungeon.board.grid.parse(name)
    except ValueError as error:
        raise Refusal(f"{error}.") from None
    if at not in dungeon.hidden or at in dungeon.doors:
        raise Refusal(f"{dungeon.hex_name(at)} is in no closed room.")
    return _reveal(dungeon, dungeon, {at}, "A room is revealed.")


def _furnishings(dungeon: Dungeon, hexes: Collection[int]) -> list[str]:
    by_name, board = defaultdict(list), dungeon.board
    for at in sorted(hexes):
        if at in dungeon.doors or board.symbols[at] not in (terrain.OPEN, *WALLS):
            by_name["door" if at in dungeon.doors else board.terrain(at).name].append(dungeon.hex_name(at))
    return [f"{capitalised(name)}: {listing(places, most=30)}." for name, places in by_name.items()]


def _reveal(
    before: Dungeon, dungeon: Dungeon, touched: set[int], text: str, entering: Step | None = None
) -> Flow[Dungeon]:
    touched = touched & before.hidden - set(before.doors)
    rooms = tuple(replace(it, closed=it.closed and touched.isdisjoint(it.hexes)) for it in dungeon.rooms)
    dungeon, left_out = with_monsters_placed(replace(dungeon, rooms=rooms))
    dungeon, shown = (
        replace(dungeon, units=(*number_namesakes(dungeon.units),)),
        before.hidden - dungeon.hidden,
    )
    dungeon = without_latecomers(dungeon) if dungeon.has_begun else dungeon
    short = sorted({it.name for it in left_out if it.at in shown})
    said = [
        text,
        *_furnishings(dungeon, shown),
        *only_if(short, f"There are too few standees of {listing(short)}."),
    ]
    if entering:
        yield replace(entering, position=dungeon)
    yield Step("reveal", " ".join(said), dungeon, rules=(rules.DOORS,), marks=(marks.border(shown),))
    for monster in sorted(
        (it for it in dungeon.enemies if it.id not in before.by_id), key=lambda it: (it.name, it.at)
    ):
        text = f"Put {standees.full_label(monster)} on {dungeon.hex_name(monster.at)}."
        yield actions.deploy_step(dungeon, monster, text, rules=(rules.DOORS, rules.REVEALED))
    return (yield from ability_decks.prepare(dungeon)) if dungeon.round_begun or dungeon.turn else dungeon
