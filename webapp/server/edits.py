"""The editor's commands. They are the host's, since its forms show what is hidden from the players."""

from collections.abc import Callable
from typing import Annotated, Any, Literal

from pydantic import Field

from webapp.editor import board_edits, entries, markers
from webapp.editor.draft import Draft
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
        return entries.add_entry(draft, tuple(self.path), self.label)


class ChangeEntry(Edit):
    do: Literal["change-entry"]
    path: EntryPath
    changes: Annotated[dict[str, Any], Field(min_length=1)]

    def make(self, draft: Draft) -> Step:
        return entries.change_entry(draft, tuple(self.path), self.changes)


class DeleteEntry(Edit):
    do: Literal["delete-entry"]
    path: EntryPath

    def make(self, draft: Draft) -> Step:
        return entries.delete_entry(draft, tuple(self.path))


class UploadedEdit(Edit):
    """Made by the server itself, from a file that was too large for a socket message."""

    maker: Callable[[Draft], Step]

    def make(self, draft: Draft) -> Step:
        return self.maker(draft)


EditCommand = (
    Paint
    | SetWalls
    | Resize
    | MovePhoto
    | PutMarkers
    | ErasePieces
    | Shift
    | Stamp
    | AddEntry
    | ChangeEntry
    | DeleteEntry
)
