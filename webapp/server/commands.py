"""The commands that change a table: who may send each, what it does, and what the log says of it."""

from collections.abc import Sequence
from typing import Annotated, ClassVar, Literal

from pydantic import Field

from webapp.engine.calls import Call, find_procedure
from webapp.engine.game import Change, Destination, Game
from webapp.engine.questions import Topic
from webapp.engine.runner import Reply, Runner, answering
from webapp.server.keys import Role
from webapp.server.messages import Message, Word


class _Command(Message):
    needs: ClassVar[Role] = "player"

    id: Word
    """Chosen by the sender, so that a command sent twice applies once."""
    seen: int
    """The version that the sender was looking at."""

    def logged(self, before: Game, after: Game) -> str | None:
        return None

    def is_ruling(self, before: Game) -> bool:
        return False


class Go(_Command):
    do: Literal["go"]
    to: Destination

    def change(self, game: Game, automatic: Sequence[Topic]) -> Change:
        return game.go(self.to)


class Undo(_Command):
    do: Literal["undo"]

    def change(self, game: Game, automatic: Sequence[Topic]) -> Change:
        return game.undo()

    def logged(self, before: Game, after: Game) -> str:
        return f"Undid: {before.last_command() or 'an answer.'}"


class Redo(_Command):
    do: Literal["redo"]

    def change(self, game: Game, automatic: Sequence[Topic]) -> Change:
        return game.redo()

    def logged(self, before: Game, after: Game) -> str:
        return f"Redid: {after.last_command() or 'an answer.'}"


class NextBattle(_Command):
    needs = "host"

    do: Literal["next-battle"]

    def change(self, game: Game, automatic: Sequence[Topic]) -> Change:
        return game.next_battle()

    def logged(self, before: Game, after: Game) -> str:
        return after.last_command()


class _Work(_Command):
    correcting: bool = False
    skip: list[Word] = Field(default_factory=list)

    def runner(self, game: Game, automatic: Sequence[Topic]) -> Runner:
        return Runner(game.history.ruleset, answering(automatic), self.skip)


class Run(_Work):
    do: Literal["run"]
    procedure: Word
    arguments: list[Word] = Field(default_factory=list)

    def change(self, game: Game, automatic: Sequence[Topic]) -> Change:
        call = Call(self.procedure, tuple(self.arguments))
        return game.run(self.runner(game, automatic), call, self.correcting)

    def logged(self, before: Game, after: Game) -> str:
        return after.last_command()

    def is_ruling(self, before: Game) -> bool:
        return before.is_under_way and not find_procedure(before.history.ruleset, self.procedure).is_stepped


class AnswerQuestion(_Work):
    do: Literal["answer"]
    value: Word | int | None
    """None leaves it to the app."""

    def change(self, game: Game, automatic: Sequence[Topic]) -> Change:
        return game.answer(self.runner(game, automatic), Reply(self.value), self.correcting)

    def logged(self, before: Game, after: Game) -> str:
        asked = before.view.step
        labels = {option["value"]: option["label"] for option in asked["question"]["options"]}
        given = (
            "Left the answer to the app"
            if self.value is None
            else f"Answered “{labels.get(self.value, self.value)}”"
        )
        return f"{given}. {after.last_command()}".strip()


class Automate(_Work):
    do: Literal["automate"]
    topics: list[Topic]

    def change(self, game: Game, automatic: Sequence[Topic]) -> Change:
        runner, question = self.runner(game, automatic), game.head.step.get("question")
        if question and question["topic"] in automatic and game.view.id == game.head.id:
            return game.answer(runner, Reply())
        return game.rethink(runner)

    def logged(self, before: Game, after: Game) -> str:
        return "Changed the automatic answers."


Command = Go | Undo | Redo | NextBattle | Run | AnswerQuestion | Automate

TaggedCommand = Annotated[Command, Field(discriminator="do")]
