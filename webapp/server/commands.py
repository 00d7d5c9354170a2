"""The commands that change a table: who may send each, what it does, and what the log says of it."""

from dataclasses import replace
from typing import Annotated, ClassVar, Literal

from pydantic import Field, StringConstraints

from webapp.engine.decisions.bookmarks import Call, Reply
from webapp.engine.decisions.questions import Topic
from webapp.engine.history.game import Destination, Game
from webapp.engine.turns.calls import find_procedure
from webapp.engine.turns.runner import Runner, answering
from webapp.server.keys import Role
from webapp.server.messages import Message, ShortText
from webapp.study.lessons import asking_again, with_guess
from webapp.study.table_state import REAL, Note, TableState
from webapp.words import printable


class BaseCommand(Message):
    needs: ClassVar[Role] = "player"
    id: ShortText
    """Chosen by the sender, so that a command sent twice applies once."""
    seen: int
    """The version that the sender was looking at."""

    def overrides_host(self, state: TableState) -> bool:
        """Whether it would take back, replace or bring back what only a host may do."""
        return False

    def apply(self, state: TableState, who: str) -> TableState:
        raise NotImplementedError

    def logged(self, before: Game, after: Game) -> str | None:
        return None

    def is_ruling(self, before: Game) -> bool:
        return False


class RenameTable(BaseCommand):
    """Made by the lobby. It is no step of the game, so it works at any moment and Undo leaves it alone."""

    title: str

    def apply(self, state: TableState, who: str) -> TableState:
        return state


class Go(BaseCommand):
    do: Literal["go"]
    to: Destination

    @property
    def is_relative(self) -> bool:
        return self.to in ("previous", "next", "next-change", "next-action", "press")

    def apply(self, state: TableState, who: str) -> TableState:
        return state.after(state.game.go(self.to))


class Undo(BaseCommand):
    do: Literal["undo"]

    def overrides_host(self, state: TableState) -> bool:
        game = state.game
        return game.head.undo is not None and game.is_hosts_to_reach(game.head.undo.head)

    def apply(self, state: TableState, who: str) -> TableState:
        return state.after(state.game.undo())

    def logged(self, before: Game, after: Game) -> str:
        return f"Undid: {before.last_change()}"


class Redo(BaseCommand):
    do: Literal["redo"]

    def overrides_host(self, state: TableState) -> bool:
        game = state.game
        return bool(game.undone) and game.is_hosts_to_reach(game.undone[-1].head)

    def apply(self, state: TableState, who: str) -> TableState:
        return state.after(state.game.redo())

    def logged(self, before: Game, after: Game) -> str:
        return f"Redid: {after.last_change()}"


class NextBattle(BaseCommand):
    needs = "host"
    do: Literal["next-battle"]

    def apply(self, state: TableState, who: str) -> TableState:
        return state.after(state.game.next_battle())

    def logged(self, before: Game, after: Game) -> str:
        return after.last_command()


class RulesCommand(BaseCommand):
    """One that may run the rules, and so may replace later steps or fail on a unit."""

    correcting: bool = False
    skip: list[ShortText] = Field(default_factory=list)

    def overrides_host(self, state: TableState) -> bool:
        game = state.game
        return self.correcting and game.is_hosts_to_reach(game.cursor.view)

    def runner(self, state: TableState) -> Runner:
        return Runner(state.game.ruleset, answering(state.saved.automatic), self.skip)


class Run(RulesCommand):
    do: Literal["run"]
    procedure: ShortText
    arguments: list[ShortText] = Field(default_factory=list)

    def apply(self, state: TableState, who: str) -> TableState:
        call = Call(self.procedure, tuple(self.arguments))
        return state.after(state.game.run(self.runner(state), call, self.correcting))

    def logged(self, before: Game, after: Game) -> str:
        return after.last_command()

    def is_ruling(self, before: Game) -> bool:
        return before.is_under_way and not find_procedure(before.ruleset, self.procedure).is_stepped


class AnswerQuestion(RulesCommand):
    do: Literal["answer"]
    value: ShortText | int | None
    """None leaves it to the app."""

    def apply(self, state: TableState, who: str) -> TableState:
        return state.after(state.game.answer(self.runner(state), Reply(self.value), self.correcting))

    def logged(self, before: Game, after: Game) -> str:
        asked = before.view.step
        labels = {option["value"]: option["label"] for option in asked["question"]["options"]}
        given = (
            "Left the answer to the app"
            if self.value is None
            else "Answered in secret"
            if asked["question"]["topic"] == "secret"
            else f"Answered “{labels.get(self.value, self.value)}”"
        )
        return f"{given}. {after.last_command()}".strip()


class Automate(RulesCommand):
    do: Literal["automate"]
    topics: list[Topic]

    def apply(self, state: TableState, who: str) -> TableState:
        state = state.with_saved(replace(state.saved, automatic=tuple(sorted(set(self.topics)))))
        for line in reversed(state.lines):  # It ends on the line in view.
            state = self._rethought(state.switched_to(line))
        return state

    def _rethought(self, state: TableState) -> TableState:
        game, runner = state.game, self.runner(state)
        question = game.head.step.get("question")
        if question and question["topic"] in self.topics and game.view.id == game.head.id:
            return state.after(game.answer(runner, Reply()))
        return state.after(game.rethink(runner))

    def logged(self, before: Game, after: Game) -> str:
        return "Changed the automatic answers."


class StartWhatIf(RulesCommand):
    do: Literal["what-if"]
    node: int | None = None

    def apply(self, state: TableState, who: str) -> TableState:
        return state.with_what_if(self.runner(state), self.node)

    def logged(self, before: Game, after: Game) -> str:
        return "Began this what-if."


class PickLine(BaseCommand):
    do: Literal["switch", "discard"]
    line: int

    def apply(self, state: TableState, who: str) -> TableState:
        return state.switched_to(self.line) if self.do == "switch" else state.without_what_if(self.line)


class AddNote(BaseCommand):
    do: Literal["note"]
    node: int
    kind: Literal["ping", "arrow", "note"]
    hexes: list[ShortText] = Field(default_factory=list)
    text: Annotated[str, StringConstraints(strip_whitespace=True, max_length=300)] = ""

    def apply(self, state: TableState, who: str) -> TableState:
        text = printable(" ".join(self.text.split()))
        return state.with_note(Note(self.id, self.node, who, self.kind, tuple(self.hexes), text))


class EraseNote(BaseCommand):
    do: Literal["erase"]
    note: ShortText

    def apply(self, state: TableState, who: str) -> TableState:
        notes = tuple(note for note in state.saved.notes if note.id != self.note)
        return state.with_saved(replace(state.saved, notes=notes))


class Guess(BaseCommand):
    do: Literal["guess"]
    value: Annotated[str, Field(max_length=200)] | None

    def apply(self, state: TableState, who: str) -> TableState:
        return with_guess(state, self.value)

    def logged(self, before: Game, after: Game) -> str:
        return "Had the lesson’s answer played."


class AskAgain(BaseCommand):
    do: Literal["ask-again"]

    def overrides_host(self, state: TableState) -> bool:
        return state.game_of(REAL).is_hosts_to_reach(asking_again(state).saved.cursor.head)

    def apply(self, state: TableState, who: str) -> TableState:
        return asking_again(state)

    def logged(self, before: Game, after: Game) -> str:
        return "Went back to the lesson’s question."


PlayCommand = Go | Undo | Redo | NextBattle | Run | AnswerQuestion | Automate
StudyCommand = StartWhatIf | PickLine | AddNote | EraseNote | Guess | AskAgain
