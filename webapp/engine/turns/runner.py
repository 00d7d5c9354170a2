"""Drives procedures one activation at a time, answering their questions or pausing at them.

A generator is never kept. A pause holds the activation's start and the answers so far, and resuming
replays them. Procedures never see the dice: the runner throws them and notes their state on each step.
"""

from collections.abc import Callable, Collection, Iterator
from dataclasses import asdict, dataclass, replace

from webapp.engine.decisions.bookmarks import Bookmark, Call, Reply
from webapp.engine.decisions.questions import Question, Topic
from webapp.engine.decisions.steps import Step
from webapp.engine.definition.ruleset import Activation, AnyRuleset
from webapp.engine.model.copying import altered
from webapp.engine.model.dice import Dice
from webapp.engine.model.errors import Refusal
from webapp.engine.model.fields import Answer
from webapp.engine.model.position import AnyPosition
from webapp.engine.turns.calls import find_procedure, start_call
from webapp.engine.turns.rounds import after_edit, end_turn, skip

Answerer = Callable[[Question], Reply | None]
"""Returns None to leave the question open."""


def answer_automatically(_question: Question) -> Reply:
    return Reply()


def answering(topics: Collection[Topic]) -> Answerer:
    """Answers these automatically, and leaves the rest open."""
    return lambda question: Reply() if question.topic in topics else None


@dataclass(frozen=True)
class Pause:
    question: Question
    position: AnyPosition
    bookmark: Bookmark
    actor: str | None
    rolled: tuple[Answer, ...] = ()
    """As a step's."""
    typed: tuple[Answer, ...] = ()
    """Results that `position` does not hold yet, as far as the last that the table typed in."""

    def as_step(self) -> Step:
        question, name = self.question, self.position.hex_name
        options = [
            {
                "value": option.value,
                "label": option.label,
                "at": None if option.at is None else name(option.at),
            }
            | ({"face": asdict(option.face)} if option.face else {})
            for option in question.options
        ]
        asked = {
            "kind": question.kind,
            "topic": question.topic,
            "options": options,
            "suggestion": question.suggestion,
        }
        step = Step(
            "question", question.text, self.position, self.actor, {"question": asked}, focus=self.actor
        )
        return replace(
            step,
            rules=question.rationale.rules,
            reasons=question.rationale.reasons,
            marks=question.marks,
            reading=question.reading,
            explainers=question.explainers,
        )


@dataclass
class Stretch:
    """The new steps of one activation, and then either a question, more of the turn, or the end."""

    steps: list[Step]
    then: Pause | Bookmark | None
    actor: str | None = None


class ActivationFailed(Exception):
    """A ruleset raised. The turn can be run again with this actor skipped."""

    def __init__(self, actor: str, label: str) -> None:
        super().__init__(f"Hexplain could not work out the turn of {label}.")
        self.actor = actor
        self.label = label


@dataclass
class Runner:
    ruleset: AnyRuleset
    answerer: Answerer = answer_automatically
    skipped: Collection[str] = ()

    def run(self, position: AnyPosition, call: Call) -> Iterator[Step | Pause]:
        """The last step holds the final position. A pause, if there is one, comes last."""
        return self.resume(Bookmark(position, call))

    def resume(self, bookmark: Bookmark) -> Iterator[Step | Pause]:
        then: Pause | Bookmark | None = bookmark
        while isinstance(then, Bookmark):
            stretch = self.activate(then)
            yield from stretch.steps
            then = stretch.then
        if then:
            yield then

    def activate(self, bookmark: Bookmark) -> Stretch:
        activation = self._activation(bookmark)
        try:
            stretch = self._drive(activation, bookmark)
        except Exception as error:
            if isinstance(error, Refusal) or activation.actor is None:
                raise
            raise ActivationFailed(activation.actor, activation.actor_label) from error
        if stretch.steps:
            stretch.steps[0].origin = bookmark  # The runner's own copy.
        stretch.actor = activation.actor
        return stretch

    def _activation(self, bookmark: Bookmark) -> Activation[AnyPosition]:
        if bookmark.call:
            return Activation(start_call(self.ruleset, bookmark.start, bookmark.call))
        position = bookmark.start
        activation = self.ruleset.next_activation(position) or Activation(end_turn(self.ruleset, position))
        # Skipping only marks an actor as done, so it cannot get past what is left over from its turn.
        if (actor := activation.actor) is None or (position.turn and actor in position.turn.done):
            return activation
        why = f"{activation.actor_label} is skipped" if actor in self.skipped else None
        if activation.heeds_stun and (unit := position.by_id.get(actor)):
            why = why or unit.why_unable("skips-turn")
        return replace(activation, flow=skip(position, actor, f"{why}.")) if why else activation

    def is_stepped(self, bookmark: Bookmark) -> bool:
        """An edit made in the middle of a turn is not, and leaves the turn where it is."""
        return bookmark.call is None or find_procedure(self.ruleset, bookmark.call.procedure).is_stepped

    def _drive(self, activation: Activation[AnyPosition], bookmark: Bookmark) -> Stretch:
        dice = bookmark.start.dice
        steps: list[Step] = []
        replies: list[Reply] = []
        earlier = iter(bookmark.replies)
        answer: Answer | None = None
        rolled, typed = bookmark.rolled, 0
        while True:
            try:
                event = next(activation.flow) if answer is None else activation.flow.send(answer)
            except StopIteration as stop:
                position, is_stepped = stop.value.with_dice(dice), self.is_stepped(bookmark)
                position = position if is_stepped else after_edit(self.ruleset, position)
                goes_on = is_stepped and position.turn is not None
                return _finish(bookmark, steps, position, goes_on, rolled)
            answer = None
            if isinstance(event, Step):
                focus = event.focus or activation.actor or event.unit
                position = event.position.with_dice(dice)
                steps.append(altered(event, position=position, focus=focus, rolled=rolled))
                rolled, typed = (), 0
            elif (reply := next(earlier, None) or self._reply(event, dice)) is None:
                here = replace(bookmark, replies=tuple(replies), steps_seen=len(steps))
                position, held = (steps[-1].position, ()) if steps else (bookmark.start, bookmark.rolled)
                pause = Pause(event, position, here, activation.actor, held, rolled[len(held) : typed])
                return Stretch(steps[bookmark.steps_seen :], pause)
            else:
                replies.append(reply)
                if reply.value is None and event.kind == "chance":
                    answer, dice = _throw(dice, event)
                else:
                    answer = event.default if reply.value is None else event.parse(reply.value)
                if event.kind == "chance":
                    rolled += (answer,)
                    typed = typed if reply.value is None else len(rolled)

    def _reply(self, question: Question, dice: Dice) -> Reply | None:
        """A what-if does not ask for a result that the real game has shown."""
        is_known = question.kind == "chance" and dice.repeats([option.value for option in question.options])
        return Reply() if is_known else self.answerer(question)


def _throw(dice: Dice, question: Question) -> tuple[Answer, Dice]:
    face, dice = dice.throw([option.value for option in question.options for _ in range(option.weight)])
    try:
        return question.parse(face), dice
    except Refusal as refusal:
        raise Refusal(f"The scenario’s next entry in rolls does not fit. {refusal}") from None


def _finish(
    bookmark: Bookmark, steps: list[Step], position: AnyPosition, goes_on: bool, rolled: tuple[Answer, ...]
) -> Stretch:
    """Puts the final position on the last step, so that stepping to it leaves nothing out."""
    fresh = steps[bookmark.steps_seen :]
    if fresh:
        fresh[-1].position = position
        fresh[-1].rolled += rolled
    elif not goes_on:
        raise RuntimeError("a procedure must end with a step")
    elif bookmark.call is None and position.turn == bookmark.start.turn and position == bookmark.start:
        raise RuntimeError("an activation must move the turn on")
    return Stretch(fresh, Bookmark(position, None, rolled=() if fresh else rolled) if goes_on else None)
