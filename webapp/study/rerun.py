"""Runs a stored step's activation again, so that its picks can be questioned."""

from collections.abc import Iterator
from itertools import islice, takewhile

from webapp.engine.decisions.bookmarks import Bookmark
from webapp.engine.decisions.steps import Step, write_step
from webapp.engine.decisions.why_not import Explanation
from webapp.engine.history.tree import History, Node
from webapp.engine.model.errors import Refusal
from webapp.engine.turns.calls import unfinished_call
from webapp.engine.turns.explaining import explanation_of, query_about, unconcerned
from webapp.engine.turns.outcomes import Outcome, activation_outcomes
from webapp.engine.turns.runner import Pause, Runner, answering

_WHAT_WAS_PICKED = ("kind", "unit", "to", "at", "targets")


def same_activation(history: History, node: Node) -> list[Node]:
    """A step and those that led to it, the latest first. A player's action counts as one activation."""

    def belongs(other: Node) -> bool:
        is_own = not node.is_stepped or other.step.get("focus") == node.step.get("focus")
        return other.chapter == node.chapter and is_own

    return list(takewhile(belongs, history.back_from(node.id)))


def _first_of_run(history: History, node: Node) -> Node | None:
    made_with = takewhile(lambda other: other.undo == node.undo, history.back_from(node.id))
    return next((other for other in made_with if other.origin), None)


def start_of(history: History, node: Node) -> Bookmark | None:
    """Where its activation began, before any answer."""
    first = None if node.bookmark else _first_of_run(history, node)
    place = history.bookmark(node) if node.bookmark else history.origin(first) if first else None
    return place and Bookmark(place.start, place.call)


def rerun(history: History, node: Node, runs: dict[int, list[Step]]) -> Step | None:
    """What today's rules give in that step's place. `runs` keeps the activations already run."""
    ruleset = history.ruleset_at(node.id)
    if node.bookmark:
        then = Runner(ruleset, answering(())).activate(history.bookmark(node)).then
        return then.as_step() if isinstance(then, Pause) else None
    if (first := _first_of_run(history, node)) is None:
        return next((step for step in _carrying_on(history, node) if _agrees(node, step)), None)
    if first.id not in runs:
        runs[first.id] = Runner(ruleset).activate(history.origin(first)).steps
    return next(iter(runs[first.id][node.depth - first.depth :]), None)


def _carrying_on(history: History, node: Node) -> list[Step]:
    """Store version 1 kept no origins. Carrying on from the step before finds most of its steps again."""
    before = None if node.parent is None else history.position(node.parent)
    if not (before and before.turn) or node.is_hosts:
        return []
    return Runner(history.ruleset_for(before)).activate(Bookmark(before, None)).steps


def _agrees(node: Node, step: Step) -> bool:
    written = write_step(step)
    # An earlier release may have left out a field that is written now.
    return all(node.step[key] == written.get(key) for key in _WHAT_WAS_PICKED if key in node.step)


def why_not_at(history: History, node: Node, subject: str) -> Explanation:
    positions = [history.position(other.id) for other in islice(history.back_from(node.id), 3)]
    recent = [
        position for position in positions if position.board.grid.names == positions[0].board.grid.names
    ]
    runs: dict[int, list[Step]] = {}
    ruleset = history.ruleset_at(node.id)
    query, now = query_about(ruleset, recent, subject), rerun(history, node, runs)
    if "source" in node.step and not (now and _agrees(node, now)):
        return _cannot_rerun(now)

    def steps() -> Iterator[Step]:
        yield from [now] if now and _agrees(node, now) else []
        for earlier in same_activation(history, node)[1:]:
            if history.position(earlier.id).board.grid.names != recent[0].board.grid.names:
                break  # The board has been resized since, so its hexes are numbered otherwise.
            if not earlier.bookmark and (step := rerun(history, earlier, runs)) and _agrees(earlier, step):
                yield step

    return explanation_of(ruleset, steps(), query) or unconcerned(query)


def _cannot_rerun(now: Step | None) -> Explanation:
    if now:
        return Explanation(
            f"A rule has been corrected since this was played. Now: {now.text}", standing="unconcerned"
        )
    text = "This was played by an earlier Hexplain, and cannot be worked out again. Try it in a what-if."
    return Explanation(text, standing="unconcerned")


def other_outcomes(history: History, node: Node) -> Iterator[Outcome]:
    """Every way in which a step's activation could end. The dice rolled so far, and any ruling, stand."""
    if not node.is_stepped or node.step["kind"] == "end":
        raise Refusal("Step to an enemy’s move first. Then you can see every way in which it could go.")
    actor, nodes = node.step.get("focus"), same_activation(history, node)
    settled = next((other for other in nodes if settles_something(history, other)), None)
    if settled is None and (start := start_of(history, nodes[-1])):
        return activation_outcomes(history.ruleset_for(start.start), start, actor)
    position = history.position((settled or nodes[-1]).id)
    ruleset = history.ruleset_for(position)
    call = unfinished_call(ruleset, position)
    return activation_outcomes(ruleset, Bookmark(position, call), actor) if call else iter(())


def settles_something(history: History, node: Node) -> bool:
    asked = {} if node.parent is None else history.node(node.parent).step.get("question", {})
    return (
        node.throws_dice
        or asked.get("kind") == "chance"
        or "ruling" in node.step
        or node.step["kind"] == "what-if"
    )
