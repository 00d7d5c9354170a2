"""A scenario's `[lesson]`: a question, and where among the steps its answer is found."""

from dataclasses import dataclass
from typing import Annotated

from pydantic import Field

from webapp.engine.model.fields import Id, Model, Name, Positive, Prose


@dataclass(frozen=True, kw_only=True)
class Lesson(Model):
    question: Prose
    run: Annotated[tuple[Name, ...], Field(min_length=1, max_length=10)] = ("enemy-turn",)
    step: Id
    """The kind of step that holds the answer."""
    unit: Id | None = None
    """Only this unit's steps count."""
    nth: Positive = 1
    answer: Id
    """The step's field, or "count" for how many such steps there are."""
    choices: Annotated[tuple[Name, ...], Field(max_length=8)] = ()
    """Buttons to guess with. Without them, the guess is a tap on the board."""
    nothing: Name = ""
    """A button for guessing that there is no such step."""
    moral: Prose = ""

    @property
    def asks_for_a_piece(self) -> bool:
        return self.answer in ("unit", "targets", "target")
