"""A place in a procedure, from which it can be run again."""

from dataclasses import dataclass

from webapp.engine.model.fields import Answer
from webapp.engine.model.position import AnyPosition


@dataclass(frozen=True)
class Call:
    procedure: str
    arguments: tuple[str, ...] = ()

    @classmethod
    def parse(cls, text: str) -> "Call":
        procedure, *arguments = text.split(":")
        return cls(procedure, tuple(arguments))

    def __str__(self) -> str:
        return ":".join((self.procedure, *self.arguments))


@dataclass(frozen=True)
class Reply:
    value: Answer | None = None
    """None lets the app answer: by the dice, the first option or the suggestion."""


@dataclass
class Bookmark:
    """A place in an activation, from which it can be replayed."""

    start: AnyPosition
    call: Call | None
    """None for the turn's next activation."""
    replies: tuple[Reply, ...] = ()
    steps_seen: int = 0
    rolled: tuple[Answer, ...] = ()
    """What chance gave in earlier activations that had no step to note it on."""

    def answered(self, reply: Reply) -> "Bookmark":
        return Bookmark(self.start, self.call, (*self.replies, reply), self.steps_seen, self.rolled)
