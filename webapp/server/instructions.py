"""One sentence on what to do to the miniatures after a press of the primary button."""

from collections.abc import Iterator, Sequence

from webapp.engine.history.differences import Difference, board_changes, differences
from webapp.engine.history.game import Game
from webapp.engine.history.presses import actor_of, ends_a_press, is_action, press_up_to
from webapp.engine.history.tree import Node
from webapp.engine.model.fields import Json
from webapp.engine.model.position import AnyPosition, Unit
from webapp.server.scene_types import Instruction
from webapp.words import capitalised, listing

_MOST_CLAUSES = 8
_TOLD_BY_THEIR_STEPS = ("awake", "special")
_LASTING_MARKS = ("path", "ghost", "cross", "line")


def instruction_of(game: Game) -> Instruction | None:
    """None unless a press stops on the step in view, and an enemy has done something not yet told."""
    index = game.view.depth - game.view.chapter
    if not game.view.is_stepped or not (game.view.bookmark or ends_a_press(game.chapter, index)):
        return None
    steps = press_up_to(game.chapter, index)
    if not (actor := _first_to_act(steps)):
        return None
    told = _count_told(steps)
    if (start := steps[told].parent) is None:
        return None
    actions = [node for node in steps[told:] if is_action(node)]
    before, after = game.history.position(start), game.position
    found = [it for it in differences(game.history.ruleset_for, before, after) if it.change]
    clauses = [*_clauses(found, before, after), *_unseen(actions, found)]
    if told and not clauses:
        return None
    clauses[:0] = _opening(before.by_id.get(actor), actions, found, before, is_alone=not clauses)
    if len(clauses) > _MOST_CLAUSES:
        clauses[_MOST_CLAUSES - 1 :] = [f"and {len(clauses) - _MOST_CLAUSES + 1} more changes"]
    earlier = (mark for node in steps[:-1] if is_action(node) for mark in node.step.get("marks", ()))
    return {
        "text": f"{capitalised('; '.join(clauses) or 'nothing changes on the board')}.",
        "marks": [mark for mark in earlier if mark["kind"] in _LASTING_MARKS],
    }


def _first_to_act(steps: Sequence[Node]) -> str | None:
    return next((actor for node in steps if is_action(node) and (actor := actor_of(node))), None)


def _count_told(steps: Sequence[Node]) -> int:
    """A question in the middle of a press came with the instruction for the steps up to it."""
    asked = max((count for count, node in enumerate(steps[:-1], 1) if node.bookmark), default=0)
    return asked if _first_to_act(steps[:asked]) else 0


def _opening(
    unit: Unit | None,
    actions: Sequence[Node],
    found: Sequence[Difference],
    before: AnyPosition,
    is_alone: bool,
) -> list[str]:
    """Names an enemy that does not leave its hex, which the other clauses would not."""
    if unit is None or any(it.key == "at" and it.path[-1] == unit.id for it in found):
        return []
    if is_alone:
        return [f"{unit.label} stays on {before.hex_name(unit.at)}"]
    attacks = [it.step for it in actions if it.step["kind"] == "attack"]
    return [f"{unit.label} attacks"] if attacks and not any(_is_harmless(it, found) for it in attacks) else []


def _clauses(found: Sequence[Difference], before: AnyPosition, after: AnyPosition) -> Iterator[str]:
    """Moves come first, as they do at the table."""
    rest = []
    endings: dict[str, list[str]] = {}
    for it in sorted(found, key=lambda it: it.key != "at"):
        old, new = (position.by_id.get(str(it.path[-1])) for position in (before, after))
        if it.clauses and it.key not in _TOLD_BY_THEIR_STEPS:
            for opening, ending in it.clauses:
                endings.setdefault(opening, []).append(ending)
        elif it.path[0] != "units" or it.key not in ("at", "hp", ""):
            rest += [it] * (it.key not in _TOLD_BY_THEIR_STEPS)
        elif old and new and it.key == "at":
            yield f"move {it.subject} from {before.hex_name(old.at)} to {after.hex_name(new.at)}"
        elif old and new and it.key == "hp":
            change = f"takes {old.hp - new.hp} damage" if new.hp < old.hp else f"heals {new.hp - old.hp}"
            yield f"{it.subject} {change} ({new.hp}\N{NO-BREAK SPACE}left)"
        elif it.key == "":
            yield it.change.replace(" ", f" {it.subject} ", 1)  # "put on C3" and "take off C3"
        else:
            rest.append(it)
    yield from (f"{opening} {listing(own, most=len(own))}" for opening, own in endings.items())
    yield from board_changes(rest)


def _unseen(actions: Sequence[Node], found: Sequence[Difference]) -> Iterator[str]:
    """A blow that did no harm, or an ability that is the table's to carry out, is told in its own words."""
    for step in (node.step for node in actions):
        if step["kind"] == "special" or (step["kind"] == "attack" and _is_harmless(step, found)):
            yield step["text"].removesuffix(".")
        elif "to_do" in step:
            yield step["to_do"].removesuffix(".")


def _is_harmless(attack: Json, found: Sequence[Difference]) -> bool:
    return not any(it.key != "at" and it.path[-1] in attack["targets"] for it in found)
