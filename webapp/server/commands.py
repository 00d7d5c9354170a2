"""The messages that a browser may send, and what each asks of a game."""

from typing import Annotated, Literal, TypeVar

from pydantic import BaseModel, ConfigDict, Field, TypeAdapter, ValidationError

from webapp.engine.errors import Refusal
from webapp.engine.game import Change, Destination, Game
from webapp.engine.procedures import ENEMY_TURN, Call
from webapp.engine.runner import Runner

Word = Annotated[str, Field(min_length=1, max_length=200)]
M = TypeVar("M")


class Message(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True, frozen=True)


class Join(Message):
    table: Word


class Inspect(Message):
    subject: Word


class _Command(Message):
    id: Word
    """Chosen by the sender, so that a command sent twice applies once."""
    seen: int
    """The version that the sender was looking at."""


class Go(_Command):
    do: Literal["go"]
    to: Destination

    def change(self, game: Game) -> Change:
        return game.go(self.to)


class Undo(_Command):
    do: Literal["undo"]

    def change(self, game: Game) -> Change:
        return game.undo()


class Run(_Command):
    do: Literal["run"]
    procedure: Word
    arguments: list[Word] = []
    correcting: bool = False
    skip: list[Word] = []

    def change(self, game: Game) -> Change:
        runner = Runner(game.history.ruleset, skipped=self.skip)
        call = Call(self.procedure, tuple(self.arguments))
        return (
            game.start_turn(runner) if call == Call(ENEMY_TURN) else game.edit(runner, call, self.correcting)
        )


Command = Go | Undo | Run

JOIN = TypeAdapter(Join)
INSPECT = TypeAdapter(Inspect)
COMMAND: TypeAdapter[Command] = TypeAdapter(Annotated[Command, Field(discriminator="do")])


def parse(kind: TypeAdapter[M], arguments: tuple[object, ...]) -> M:
    try:
        return kind.validate_python(arguments[0] if len(arguments) == 1 else arguments)
    except ValidationError as failure:
        error = failure.errors()[0]
        place = ".".join(map(str, error["loc"])) or "message"
        raise Refusal(f"The server could not read that message ({place}: {error['msg']}).") from None
