"""Sees through the actions that only lay a card out, to the abilities that are printed on it."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from webapp.formats.gloomhaven.action_words import LAYOUT, SPACERS, is_label
from webapp.formats.gloomhaven.monster_files import Action

AFFLICTING = ("condition", "push", "pull")
AIMING = ("range", "target", "specialTarget", "area")
TAKES = {
    "move": ("jump", "fly"),
    "attack": (*AIMING, *AFFLICTING, "pierce"),
    **dict.fromkeys(("heal", *AFFLICTING), ("range", "target", "specialTarget", *AFFLICTING)),
    "shield": ("specialTarget",),
    "retaliate": ("range",),
}
"""By an action's type, those that can be played under it."""


def is_consuming(action: Action) -> bool:
    return action.type in ("element", "elementHalf") and action.value_type == "minus"


def _is_layout(action: Action) -> bool:
    return action.type in (*LAYOUT, *SPACERS) and not is_label(action.value)


def flattened(actions: Iterable[Action]) -> Iterator[Action]:
    for action in actions:
        yield from flattened(action.sub_actions) if _is_layout(action) else [action]


def grouped(actions: Sequence[Action], is_grid: bool = False) -> list[Action]:
    """Actions that are printed together are one ability, if a range or the like stands among them."""
    flat = [*flattened(actions)]
    rest = flat[1:]
    is_one = any(it.type in AIMING and not it.sub_actions for it in rest) or (
        is_grid and all(it.type == "custom" or is_consuming(it) for it in rest)
    )
    if flat and is_one and flat[0].type in TAKES:
        return [replace(flat[0], sub_actions=(*flat[0].sub_actions, *rest))]
    return abilities_in(actions)


def abilities_in(actions: Iterable[Action]) -> list[Action]:
    return [
        one
        for it in actions
        for one in (grouped(it.sub_actions, it.type == "grid") if _is_layout(it) else [it])
    ]


def for_rank(action: Action, rank: str) -> Action:
    under = (
        one
        for it in action.sub_actions
        for one in ([it] if not is_for_a_rank(it) else it.sub_actions if it.value == rank else ())
    )
    return replace(action, sub_actions=tuple(under))


def is_for_a_rank(action: Action) -> bool:
    return action.type == "monsterType" and action.value in ("normal", "elite")
