"""A monster's thinking in a position. Every step and every answer returns to it, so it is kept."""

from dataclasses import replace
from functools import lru_cache

from webapp.rulesets.focus.groups import Places
from webapp.rulesets.focus.hunt import Hunt
from webapp.rulesets.focus.model import TRAP, Dungeon, Figure, repainted
from webapp.rulesets.focus.outlook import Outlook

_outlook = lru_cache(maxsize=4)(Outlook)
hunt_for = lru_cache(maxsize=8)(Hunt)


def outlook_of(dungeon: Dungeon, monster: Figure) -> Outlook:
    """Takes the monster as played. Once it has moved, this is how things look from where it started."""
    plan, board = dungeon.plan_of(monster), dungeon.board
    others = tuple(
        dungeon.as_played(one) if one.side == "player" else one
        for one in dungeon.units
        if one.id != monster.id
    )
    if (
        plan.start is not None
        and plan.start not in dungeon.by_hex
        and board.terrain(plan.start).enter != "none"
    ):
        monster, board = replace(monster, at=plan.start), repainted(board, plan.sprung, TRAP)
    # Wounds change no decision, so a trap's damage need not make it think again.
    return _outlook(board, others, replace(monster, hp=monster.max_hp), plan.move_spent)


def hunt_of(dungeon: Dungeon, monster: Figure) -> Hunt | None:
    """None unless its plan has a focus that still is one."""
    outlook, focus = outlook_of(dungeon, monster), dungeon.by_id.get(dungeon.plan_of(monster).focus or "")
    return hunt_for(outlook, focus.at) if focus and focus.at in outlook.focus.winners else None


def planned_targets(dungeon: Dungeon, monster: Figure) -> Places:
    return frozenset(
        dungeon.by_id[one].at for one in dungeon.plan_of(monster).targets if one in dungeon.by_id
    )
