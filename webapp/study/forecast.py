"""What the enemies would do next. The real dice are never thrown, so it gives nothing away."""

import time
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from random import Random
from typing import NamedTuple

from webapp.engine.decisions.bookmarks import Bookmark, Call, Reply
from webapp.engine.decisions.questions import Question
from webapp.engine.decisions.steps import Step
from webapp.engine.definition.ruleset import AnyRuleset
from webapp.engine.display import marks
from webapp.engine.display.marks import Mark
from webapp.engine.history.secrets import secrets_of
from webapp.engine.model.errors import Refusal
from webapp.engine.model.position import AnyPosition
from webapp.engine.turns.calls import ENEMY_TURN, unfinished_call
from webapp.engine.turns.runner import Runner
from webapp.study.tool_explanations import ToolExplanation
from webapp.words import count, listing

TRIALS = 8
_LIKELY = "is likely to "
_DICE = "the dice"
_TRIALS_WITHIN = 0.5
"""Seconds after which no further trial begins."""


class ForecastAction(NamedTuple):
    actor: str
    verb: str
    rest: str = ""


@dataclass
class Trial:
    certain: dict[ForecastAction, list[Mark]] = field(default_factory=dict)
    """What happens before any dice or choice."""
    possible: dict[ForecastAction, ForecastAction] = field(default_factory=dict)
    """An enemy's moves share a key, so that only its last counts."""
    hangs_on: set[str] = field(default_factory=set)
    labels: dict[str, str] = field(default_factory=dict)


def forecast(ruleset: AnyRuleset, position: AnyPosition) -> ToolExplanation:
    began, trials = time.monotonic(), [_try(ruleset, position, 0)]
    while trials[0].hangs_on and len(trials) < TRIALS and time.monotonic() - began < _TRIALS_WITHIN:
        trials.append(_try(ruleset, position, len(trials)))
    certain, labels = trials[0].certain, {key: name for it in trials for key, name in it.labels.items()}
    possible = Counter(intent for trial in trials for intent in trial.possible.values())
    actors = dict.fromkeys(intent.actor for intent in (*certain, *possible))
    intents = {it: [*_certainties(certain, it), *_chances(possible, it, len(trials))] for it in actors}
    lines = [f"{labels[actor]} {listing(_said_once(own))}." for actor, own in intents.items()]
    drawn = [*(mark for own in certain.values() for mark in own), *_badges(position, certain, possible)]
    return ToolExplanation(_headline(trials, bool(lines)), lines, drawn)


def _said_once(intents: list[str]) -> list[str]:
    """As in "is likely to move and attack". Those that share the words are put together."""
    likely = [intent.removeprefix(_LIKELY) for intent in intents if intent.startswith(_LIKELY)]
    said = (_LIKELY + listing(likely) if intent.startswith(_LIKELY) else intent for intent in intents)
    return list(dict.fromkeys(said))


def _headline(trials: list[Trial], is_eventful: bool) -> str:
    if hangs_on := sorted({cause for trial in trials for cause in trial.hangs_on}):
        caveat = ", never with the real dice" if _DICE in hangs_on else ""
        return (
            f"It depends on {listing(hangs_on)}. This is from {count(len(trials), 'try', 'tries')}{caveat}."
        )
    return "The enemies would do this:" if is_eventful else "No enemy would wake, move or attack."


def _try(ruleset: AnyRuleset, position: AnyPosition, number: int) -> Trial:
    trial, chooser = Trial(), Random(number)
    position = position.with_dice(position.dice.other(1 + number))

    def answer(question: Question) -> Reply:
        if question.topic in ("chance", "choice"):
            trial.hangs_on.add(_DICE if question.topic == "chance" else "how you settle ties")
        return Reply(chooser.choice(question.options).value if question.topic == "choice" else None)

    runner, secrets = Runner(ruleset, answer), secrets_of(ruleset, position)
    then: object = Bookmark(position, unfinished_call(ruleset, position) or Call(ENEMY_TURN))
    while isinstance(then, Bookmark):
        start, stretch = then.start, runner.activate(then)
        for step in stretch.steps:
            if secrets and not secrets <= secrets_of(ruleset, step.position):
                raise Refusal("There is no forecast, as the enemies’ turn could uncover something hidden.")
            for intent, drawn in _intents(ruleset, start, step, trial.labels):
                if trial.hangs_on:
                    trial.possible[intent._replace(rest="") if intent.verb == "move" else intent] = intent
                else:
                    trial.certain[intent] = drawn
        then = stretch.then
    return trial


def _intents(
    ruleset: AnyRuleset, start: AnyPosition, step: Step, labels: dict[str, str]
) -> Iterator[tuple[ForecastAction, list[Mark]]]:
    if step.unit is None or step.kind not in ("wake", "move", "attack", "deploy", "cast", "say"):
        return
    named = [step.unit, *step.facts.get("targets", ())]
    if not all(key in labels for key in named):
        for position in (start, step.position):
            labels |= ruleset.participants(position)
            labels |= {marker.id: marker.label for marker in ruleset.display.markers(position)}
            labels |= {unit.id: unit.label for unit in position.units}
        labels.setdefault(step.unit, step.facts.get("name", "An enemy"))
    if step.kind == "attack":
        blows = [mark for mark in step.marks if (mark.kind, mark.tone) == ("line", "attack")]
        yield (
            ForecastAction(step.unit, "attack", listing([labels.get(key, "a unit") for key in named[1:]])),
            blows,
        )
    elif step.kind == "cast":
        whom = "itself" if step.facts["target"] == step.unit else labels.get(step.facts["target"], "a unit")
        lines = [mark for mark in step.marks if mark.kind == "line"]
        yield ForecastAction(step.unit, "use", f"{step.facts['skill'].replace('-', ' ')} on {whom}"), lines
    elif step.kind == "say":
        yield ForecastAction(step.unit, "announce", f"“{step.text.removesuffix('.')}”"), []
    elif step.kind == "move" and len(step.facts["path"]) == 1:
        yield ForecastAction(step.unit, "turn"), []
    elif step.kind == "move":
        way = [step.position.board.grid.parse(name) for name in step.facts["path"]]
        ghost = [marks.ghost(mover)] if (mover := step.position.by_id.get(step.unit)) else []
        yield ForecastAction(step.unit, "move", f"to {step.facts['to']}"), [marks.line(way, "later"), *ghost]
    else:
        yield ForecastAction(step.unit, "wake" if step.kind == "wake" else "appear"), []


def _certainties(certain: dict[ForecastAction, list[Mark]], actor: str) -> list[str]:
    return [f"{intent.verb}s {intent.rest}".strip() for intent in certain if intent.actor == actor]


def _chances(possible: Counter[ForecastAction], actor: str, trials: int) -> Iterator[str]:
    """Where it moves to is told only if that is the same in every try."""
    for verb in ("appear", "wake", "turn", "move", "attack", "use", "announce"):
        own = {
            intent.rest: times
            for intent, times in possible.items()
            if (intent.actor, intent.verb) == (actor, verb)
        }
        for rest, times in ({"": sum(own.values())} if verb == "move" and len(own) > 1 else own).items():
            intent = f"{verb} {rest}".strip()
            yield _LIKELY + intent if times >= trials > 1 else f"may {intent} ({times} of {trials})"


def _badges(
    position: AnyPosition, certain: dict[ForecastAction, list[Mark]], possible: Counter[ForecastAction]
) -> Iterator[Mark]:
    """One for each enemy, with the worst that it does."""
    sure, unsure = ({(intent.actor, intent.verb) for intent in intents} for intents in (certain, possible))
    for unit in position.enemies:
        for verb in ("attack", "wake", "move"):
            if (unit.id, verb) in sure or (unit.id, verb) in unsure:
                words = f"{verb}s" if (unit.id, verb) in sure else f"may {verb}"
                yield marks.badge(unit.at, words, "harm" if verb == "attack" else "plain")
                break
