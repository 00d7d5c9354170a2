"""The messages that a browser may send, and what each asks of a game."""

from collections.abc import Sequence
from typing import Annotated, Literal, TypeVar

from pydantic import BaseModel, ConfigDict, Field, TypeAdapter, ValidationError

from webapp.engine.errors import Refusal
from webapp.engine.game import Change, Destination, Game
from webapp.engine.procedures import Call
from webapp.engine.questions import Topic
from webapp.engine.runner import Reply, Runner, answering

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

    def change(self, game: Game, automatic: Sequence[Topic]) -> Change:
        return game.go(self.to)


class Undo(_Command):
    do: Literal["undo"]

    def change(self, game: Game, automatic: Sequence[Topic]) -> Change:
        return game.undo()


class _Work(_Command):
    correcting: bool = False
    skip: list[Word] = []

    def runner(self, game: Game, automatic: Sequence[Topic]) -> Runner:
        return Runner(game.history.ruleset, answering(automatic), self.skip)


class Run(_Work):
    do: Literal["run"]
    procedure: Word
    arguments: list[Word] = []

    def change(self, game: Game, automatic: Sequence[Topic]) -> Change:
        call = Call(self.procedure, tuple(self.arguments))
        return game.run(self.runner(game, automatic), call, self.correcting)


class AnswerQuestion(_Work):
    do: Literal["answer"]
    value: Word | int | None
    """None leaves it to the app."""

    def change(self, game: Game, automatic: Sequence[Topic]) -> Change:
        return game.answer(self.runner(game, automatic), Reply(self.value), self.correcting)


class Automate(_Work):
    do: Literal["automate"]
    topics: list[Topic]

    def change(self, game: Game, automatic: Sequence[Topic]) -> Change:
        runner, question = self.runner(game, automatic), game.head.step.get("question")
        if question and question["topic"] in automatic and game.view.id == game.head.id:
            return game.answer(runner, Reply())
        return game.rethink(runner)


Command = Go | Undo | Run | AnswerQuestion | Automate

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
