"""Plays an activation once for all the lines in which it would read the same things."""

from collections.abc import Hashable
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple, Protocol, cast

from webapp.engine.decisions.bookmarks import Bookmark, Reply
from webapp.engine.decisions.questions import Question
from webapp.engine.model.copying import altered
from webapp.engine.model.fields import Answer
from webapp.engine.model.position import AnyPosition, Unit
from webapp.engine.turns.legs import Legs, settled_part
from webapp.engine.turns.runner import Answerer, Stretch


class Recallable(Protocol):
    """A ruleset in which the next activation, as it is written, depends on few of the units."""

    def situation(self, position: Any) -> Hashable | None:
        """All that it reads of the turn, and of units outside its zone. With None it is always played."""

    def zone(self, position: Any) -> frozenset[int]:
        """It adds no unit and changes none outside these hexes. They are asked for only when it is played."""


class _Played(NamedTuple):
    """An activation, and what it changed."""

    stretch: Stretch
    after: AnyPosition
    rolled: tuple[Answer, ...]
    units: dict[str, Unit | None]
    done: tuple[str, ...]
    throws: int


_Said = tuple[tuple[Reply | None, int | None], ...]
"""The replies so far. One to a roll goes with how many dice had been thrown."""
_Script = dict[_Said, Question | _Played]
"""What follows each series of replies."""
_Scripts = dict[frozenset[int], dict[tuple[int, ...], _Script]]
"""By zone, and then by the units in it."""


@dataclass
class RecalledLegs(Legs):
    """It is asked the same questions in the same order as `Legs`, so it finds the same outcomes."""

    known: dict[object, list[tuple[object, _Scripts]]] = field(default_factory=dict)

    def activate(self, start: Bookmark, answer: Answerer) -> Stretch:
        if start.call or (script := self._script(start)) is None:
            return super().activate(start, answer)
        before = start.start
        said: _Said = ()

        def ask(question: Question) -> Reply | None:
            nonlocal said
            script[said], reply = question, answer(question)
            said += ((reply, before.thrown if question.kind == "chance" else None),)
            return reply

        while isinstance(following := script.get(said), Question):
            ask(following)
        if following:
            return _carried_over(following, before)
        given = [reply for reply, _ in said]
        stretch = super().activate(start, lambda question: given.pop(0) if given else ask(question))
        if isinstance(stretch.then, Bookmark):
            script[said] = _what_changed(before, stretch, stretch.then)
        return stretch

    def _script(self, start: Bookmark) -> _Script | None:
        ruleset, position = cast(Recallable, self.ruleset), start.start
        # A what-if throws some dice without asking, and a script would miss those.
        if position.real_until is not None or (situation := ruleset.situation(position)) is None:
            return None
        alike, rest = self.known.setdefault((situation, start.rolled), []), settled_part(position)
        for other, scripts in alike:  # noqa: B007
            if other == rest:
                break
        else:
            alike.append((rest, scripts := {}))
        for zone, by_units in scripts.items():
            if (script := by_units.get(self.numbers.within(zone, position))) is not None:
                return script
        zone = ruleset.zone(position)
        return scripts.setdefault(zone, {}).setdefault(self.numbers.within(zone, position), {})


def _what_changed(before: AnyPosition, stretch: Stretch, then: Bookmark) -> _Played:
    after = then.start
    assert before.turn
    assert after.turn
    units = {it.id: left for it in before.units if (left := after.by_id.get(it.id)) is not it}
    done = tuple(actor for actor in after.turn.done if actor not in before.turn.done)
    # The position is copied to be rid of what it has cached about its units.
    return _Played(stretch, replace(after), then.rolled, units, done, after.thrown - before.thrown)


def _carried_over(played: _Played, before: AnyPosition) -> Stretch:
    stretch, after, rolled, changed, done, throws = played
    units = before.units
    if changed:
        units = tuple([left for unit in units if (left := changed.get(unit.id, unit))])
    assert before.turn
    turn = altered(after.turn, done=before.turn.done + done)
    after = altered(after, units=units, turn=turn, thrown=before.thrown + throws)
    return Stretch(stretch.steps, Bookmark(after, None, rolled=rolled), stretch.actor)
