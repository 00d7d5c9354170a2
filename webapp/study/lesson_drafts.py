"""The lessons that can be made from a step: each sets the position before it, and asks what happens."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import takewhile
from typing import NamedTuple

from webapp.engine.decisions.bookmarks import Bookmark
from webapp.engine.history.tree import History, Node
from webapp.engine.model.errors import Refusal
from webapp.engine.model.lesson import Lesson
from webapp.engine.model.position import AnyPosition
from webapp.engine.turns.calls import ENEMY_TURN, unfinished_call
from webapp.engine.turns.explaining import query_about
from webapp.study.grading import answer_in_words, solve
from webapp.study.rerun import same_activation, settles_something, start_of
from webapp.words import ordinal


class _Topic(NamedTuple):
    label: str
    step: str
    answer: str
    question: str
    nothing: str = ""


_TOPICS = (
    _Topic("Whom it attacks", "attack", "targets", "Whom does {} attack", "Nobody"),
    _Topic("Where it moves", "move", "to", "Where does {} move to", "It stays"),
    _Topic("Its first step", "move", "first_hex", "Which hex does {} enter first", "It stays"),
    _Topic("What it goes for", "move", "target", "What does {} go for", "It stays"),
    _Topic("Its focus", "focus", "target", "Whom does {} focus on", "Nobody"),
    _Topic("Its attack hex", "hex", "at", "From which hex does {} mean to attack", "None"),
    _Topic("Whom it uses its skill on", "cast", "target", "On whom does {} use its skill", "Nobody"),
    _Topic("Where it is pushed back", "push-back", "to", "Where is {} pushed back to", "It stays"),
    _Topic("Where it deploys", "deploy", "at", "Where does {} deploy"),
    _Topic("Where it lands", "unload", "at", "Where does {} land", "It stays aboard"),
    _Topic("Who wakes", "wake", "unit", "Who wakes next", "Nobody"),
)


class Draft(NamedTuple):
    label: str
    position: AnyPosition
    """It holds the lesson."""
    answer: str
    """In words."""


def lesson_drafts(history: History, node: Node) -> dict[str, Draft]:
    """About this step and those that led to it in its activation, the latest first."""
    nodes, drafts = same_activation(history, node) if node.is_stepped else [], dict[str, Draft]()
    for index, asked in enumerate(nodes):
        for topic in _TOPICS:
            key = f"{topic.step}.{topic.answer}"
            fits = key not in drafts and asked.step["kind"] == topic.step and asked.step.get(topic.answer)
            if fits and (draft := _draft(history, nodes[index:], topic)):
                drafts[key] = draft
    return drafts


def _draft(history: History, nodes: Sequence[Node], topic: _Topic) -> Draft | None:
    """None unless the lesson, played afresh, can come to what the table saw."""
    asked, *earlier = nodes
    # A learner cannot foresee dice or a ruling, so the lesson begins after the last of them.
    played = [asked, *takewhile(lambda it: it.bookmark or not settles_something(history, it), earlier)]
    if (start := _before(history, played[-1])) is None:
        return None
    lesson, ruleset = _lesson(history, played, topic, start), history.ruleset_for(start.start)
    rolls = tuple(result for it in reversed(played) for result in it.rolled or ())
    dice = replace(start.start.dice.other(), rolls=rolls)  # The file is passed round, and the game goes on.
    position = replace(
        start.start.with_dice(dice).with_only_photos(()), description="", notes="", lesson=lesson
    )
    seen = asked.step[topic.answer]
    seen = seen if isinstance(seen, list) else [seen]
    if lesson.asks_for_a_piece and not all(query_about(ruleset, [position], it).id for it in seen):
        return None
    try:
        solutions = solve(ruleset, position)
    except Refusal:
        return None
    if not any(sorted(it.answers) == sorted(seen) for it in solutions.found):
        return None
    return Draft(topic.label, position, answer_in_words(ruleset, position, solutions))


def _before(history: History, node: Node) -> Bookmark | None:
    position = history.position(node.parent or 0)
    call = unfinished_call(history.ruleset_for(position), position)
    return Bookmark(position, call) if call else start_of(history, node)


def _lesson(history: History, played: Sequence[Node], topic: _Topic, start: Bookmark) -> Lesson:
    step, after = played[0].step, history.position(played[0].id)
    unit = None if topic.answer == "unit" else step["unit"]
    nth = sum(it.step["kind"] == topic.step and unit in (None, it.step.get("unit")) for it in played)
    name = query_about(history.ruleset_for(after), [after, start.start], step["unit"]).label
    return Lesson(
        question=f"{topic.question.format(name)}{f', the {ordinal(nth)} time' * (nth > 1)}?",
        run=(str(start.call or ENEMY_TURN),),
        step=topic.step,
        unit=unit,
        nth=nth,
        answer=topic.answer,
        nothing=topic.nothing,
    )
