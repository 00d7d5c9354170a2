"""How a turn's steps divide into presses of the primary button: one for each enemy that does something.

An enemy that does nothing is passed on the way to the next, and what follows the last goes with the last.
"""

from collections.abc import Iterator, Sequence
from itertools import takewhile

from webapp.engine.history.tree import Node

_ACTIONS = ("attack", "counter", "special", "cast", "loot")
"""Kinds of step that the table must hear of even if no piece moves and nobody is hurt."""


def is_action(node: Node) -> bool:
    kind = node.step["kind"]
    return (
        kind != "end"
        and not node.step.get("ruling")
        and (kind in _ACTIONS or "to_do" in node.step or node.alters_the_board)
    )


def is_shown(node: Node) -> bool:
    """Whether a press pauses on it, as it has something to animate."""
    return is_action(node) or node.step["kind"] == "wake"


def actor_of(node: Node) -> str | None:
    """Enemies that are drawn onto the board do not act, so a whole deployment is one press."""
    focus = node.step.get("focus")
    return None if node.step["kind"] == "deploy" and focus == node.step.get("unit") else focus


def _is_reaction(node: Node) -> bool:
    """A strike back, or the news that a blow has felled somebody."""
    kind = node.step["kind"]
    return kind == "counter" or (
        kind == "remove" and not any(change["path"].startswith("/units") for change in node.change)
    )


def _actor_at(steps: Sequence[Node], index: int) -> str | None:
    """A reaction is part of the activation that brought it about."""
    while index and _is_reaction(steps[index]):
        index -= 1
    return actor_of(steps[index])


def ends_a_press(steps: Sequence[Node], index: int) -> bool:
    if index == len(steps) - 1:
        return True
    actor = _actor_at(steps, index)
    if actor is None or _actor_at(steps, index + 1) == actor:
        return False
    own = takewhile(lambda at: _actor_at(steps, at) == actor, range(index, -1, -1))
    return any(is_action(steps[at]) for at in own) and next(_actors_after(steps, index), actor) != actor


def _actors_after(steps: Sequence[Node], index: int) -> Iterator[str]:
    """Of those that do or ask something."""
    for at in range(index + 1, len(steps)):
        if (actor := _actor_at(steps, at)) and (steps[at].bookmark or is_action(steps[at])):
            yield actor


def press_up_to(steps: Sequence[Node], index: int) -> Sequence[Node]:
    """The steps of the press that this one is in, as far as this one."""
    first = next((at for at in range(index, 0, -1) if ends_a_press(steps, at - 1)), 0)
    return steps[first : index + 1]


def press_after(steps: Sequence[Node], index: int) -> Sequence[Node]:
    """The steps that a press would play from this one, which is not the last."""
    last = next(at for at in range(index + 1, len(steps)) if ends_a_press(steps, at))
    return steps[index + 1 : last + 1]
