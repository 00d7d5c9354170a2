"""The editor's commands. They are the host's, since its forms show what is hidden from the players."""

from collections.abc import Callable
from typing import Annotated, Any, Literal

from pydantic import Field

from webapp.editor import board_edits, entries, markers, token_edits
from webapp.editor.draft import Draft
from webapp.editor.game import edits as game_edits
from webapp.editor.game import starting
from webapp.editor.game.parts import is_of_game
from webapp.engine.decisions.steps import Step
from webapp.engine.history.game import Game
from webapp.engine.model.terrain import LONGEST_SIDE
from webapp.hexes.grid import Layout
from webapp.server.commands import RulesCommand
from webapp.server.messages import EntryPath, ShortText
from webapp.study.table_state import TableState

Hexes = Annotated[list[ShortText], Field(min_length=1)]
Extent = Annotated[int, Field(ge=1, le=LONGEST_SIDE)]


class Edit(RulesCommand):
    needs = "host"

    def make(self, draft: Draft) -> Step:
        raise NotImplementedError

    def apply(self, state: TableState, who: str) -> TableState:
        game = state.game
        step = self.make(Draft(game.ruleset, game.position))
        return state.after(game.edit(self.runner(state), [step], self.correcting))

    def logged(self, before: Game, after: Game) -> str:
        return after.last_command()

    def is_ruling(self, before: Game) -> bool:
        return before.is_under_way


class Paint(Edit):
    do: Literal["paint"]
    symbol: ShortText
    hexes: Hexes

    def make(self, draft: Draft) -> Step:
        return board_edits.paint(draft, self.symbol, self.hexes)


class SetWalls(Edit):
    do: Literal["walls"]
    sides: Annotated[list[Annotated[list[ShortText], Field(min_length=2, max_length=2)]], Field(min_length=1)]
    is_up: bool

    def make(self, draft: Draft) -> Step:
        return board_edits.set_walls(draft, self.sides, self.is_up)


class Resize(Edit):
    do: Literal["resize"]
    layout: Layout
    columns: Extent
    rows: Extent

    def make(self, draft: Draft) -> Step:
        return board_edits.resize(draft, self.layout, self.columns, self.rows)


class MovePhoto(Edit):
    do: Literal["move-photo"]
    place: dict[str, float] | None

    def make(self, draft: Draft) -> Step:
        return board_edits.move_photo(draft, self.place)


class StyleTokens(Edit):
    """A photo is given by an upload. Here it can only be taken off."""

    do: Literal["style-tokens"]
    kind: ShortText
    picture: ShortText | None = None
    colour: ShortText | None = None
    photo: None = None

    def make(self, draft: Draft) -> Step:
        changes = self.model_dump(include={"picture", "colour", "photo"}, exclude_unset=True)
        return token_edits.style_tokens(draft, self.kind, changes)


class PutMarkers(Edit):
    do: Literal["put-markers"]
    path: EntryPath
    hexes: Hexes

    def make(self, draft: Draft) -> Step:
        return markers.put_markers(draft, tuple(self.path), self.hexes)


class ErasePieces(Edit):
    do: Literal["erase-pieces"]
    hexes: Hexes

    def make(self, draft: Draft) -> Step:
        return markers.erase(draft, self.hexes)


class Shift(Edit):
    do: Literal["shift"]
    unit: ShortText
    at: ShortText

    def make(self, draft: Draft) -> Step:
        return markers.shift(draft, self.unit, self.at)


class Stamp(Edit):
    do: Literal["stamp"]
    kind: ShortText
    at: ShortText

    def make(self, draft: Draft) -> Step:
        return markers.stamp(draft, self.kind, self.at)


class AddEntry(Edit):
    do: Literal["add-entry"]
    path: EntryPath
    label: ShortText

    def make(self, draft: Draft) -> Step:
        add = game_edits.add_entry if is_of_game(tuple(self.path)) else entries.add_entry
        return add(draft, tuple(self.path), self.label)


class ChangeEntry(Edit):
    do: Literal["change-entry"]
    path: EntryPath
    changes: Annotated[dict[str, Any], Field(min_length=1)]

    def make(self, draft: Draft) -> Step:
        change = game_edits.change_entry if is_of_game(tuple(self.path)) else entries.change_entry
        return change(draft, tuple(self.path), self.changes)


class DeleteEntry(Edit):
    do: Literal["delete-entry"]
    path: EntryPath

    def make(self, draft: Draft) -> Step:
        delete = game_edits.delete_entry if is_of_game(tuple(self.path)) else entries.delete_entry
        return delete(draft, tuple(self.path))


class MoveRow(Edit):
    do: Literal["move-row"]
    path: EntryPath
    by: Literal[-1, 1]

    def make(self, draft: Draft) -> Step:
        return game_edits.move_row(draft, tuple(self.path), self.by)


class CopyGame(Edit):
    do: Literal["copy-game"]

    def make(self, draft: Draft) -> Step:
        return starting.copy_game(draft)


class NewGame(Edit):
    do: Literal["new-game"]

    def make(self, draft: Draft) -> Step:
        return starting.new_game(draft)


class UploadedEdit(Edit):
    """Made by the server itself, from a file that was too large for a socket message."""

    maker: Callable[..., Step]
    arguments: tuple[Any, ...]

    def make(self, draft: Draft) -> Step:
        return self.maker(draft, *self.arguments)


EditCommand = (
    Paint
    | SetWalls
    | Resize
    | MovePhoto
    | StyleTokens
    | PutMarkers
    | ErasePieces
    | Shift
    | Stamp
    | AddEntry
    | ChangeEntry
    | DeleteEntry
    | MoveRow
    | CopyGame
    | NewGame
)
