"""Edits to the board itself: terrain, thin walls, its size, a whole new map, and the photo under it."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from webapp.editor.draft import WHILE_EMPTY, Draft
from webapp.editor.markers import erase_markers, placed_sections
from webapp.engine.decisions.steps import Step
from webapp.engine.definition.documents import adapter
from webapp.engine.display.art import HEX_RADIUS
from webapp.engine.model.checks import why_unstandable
from webapp.engine.model.errors import Refusal
from webapp.engine.model.fields import Json
from webapp.engine.model.position import FORMAT
from webapp.engine.model.terrain import OPEN, Underlay, build_board, write_board
from webapp.formats.scenario import Scenario, check_document
from webapp.gamefiles.model import GameFile
from webapp.hexes.board import NO_HEX, Board, wall_between
from webapp.hexes.grid import Grid, Layout
from webapp.rulesets import ruleset_for
from webapp.words import count, hexes, listing


def blank_scenario(
    ruleset_name: str, layout: Layout, columns: int, rows: int, game: GameFile | None = None
) -> Scenario:
    ruleset = ruleset_for({"ruleset": ruleset_name, "game": game})
    board, title = write_board(Board(layout, (OPEN * columns,) * rows, {})), f"My {ruleset.title[:70]} board"
    header = {"format": FORMAT, "ruleset": ruleset_name, "title": title, "board": board}
    return check_document(header | {"description": WHILE_EMPTY} | ruleset.editing.starter, game)


def paint(draft: Draft, symbol: str, names: Collection[str]) -> Step:
    """Terrain that nothing can enter goes round the pieces."""
    board, position = draft.position.board, draft.ruleset.editing.unveiled(draft.position)
    if (terrain := board.legend.get(symbol)) is None:
        raise Refusal(f'This board has no terrain "{symbol}".')
    markers = [board.grid.parse(marker.at) for marker in draft.ruleset.display.markers(position)]
    spared = {*position.by_hex, *markers} if terrain.enter == "none" else set()
    if not (painted := set(draft.hexes(names)) - spared):
        raise Refusal(f"A piece is in the way, and nothing can stand on {terrain.name}.")
    grid = [list(row) for row in board.rows]
    for place in painted:
        column, row = divmod(place, board.grid.rows)
        grid[row][column] = symbol
    draft.document["board"] = write_board(replace(board, rows=tuple(map("".join, grid))))
    where = position.hex_name(min(painted)) if len(painted) == 1 else hexes(len(painted))
    return draft.step(
        f"Cut {where} from the board." if symbol == NO_HEX else f"Painted {where} as {terrain.name}."
    )


def set_walls(draft: Draft, sides: Sequence[Sequence[str]], is_up: bool) -> Step:
    board = draft.position.board
    walls = {wall_between(*draft.hexes([one]), *draft.hexes([other])) for one, other in sides}
    draft.document["board"] = write_board(
        replace(board, walls=board.walls | walls if is_up else board.walls - walls)
    )
    return draft.step(f"{'Put up' if is_up else 'Took down'} {count(len(walls), 'thin wall')}.")


def resize(draft: Draft, layout: Layout, columns: int, rows: int) -> Step:
    """The top left stays where it is."""
    old = draft.position.board
    kept = [row[:columns].ljust(columns, OPEN) for row in old.rows[:rows]]
    table = write_board(Board(layout, (*kept, *[OPEN * columns] * (rows - len(kept))), {}))
    return lay_board(draft, table, f"The board is now {columns}×{rows} hexes.")


def lay_board(draft: Draft, table: Json, text: str) -> Step:
    """Walls and markers that no longer fit go, and units step to the nearest free hex."""
    walls = [*table.get("walls", ()), *draft.document["board"]["walls"]]
    table = table | {"walls": walls}
    landscape = adapter(draft.ruleset.landscape_type).validate_python(
        {"board": table, "terrain": draft.document["terrain"]}
    )
    board, faults = build_board(landscape, draft.ruleset.terrain)
    if board is None or (faults := [fault for fault in faults if "walls" not in fault.path]):
        raise Refusal(f"That board cannot be used: {faults[0].cause}.")
    draft.document["board"] = write_board(board)
    if lost := set(map(tuple, walls)).difference(map(tuple, draft.document["board"]["walls"])):
        text += f" {count(len(lost), 'thin wall')} no longer fitted."
    room = {board.grid.name(at) for at in range(board.grid.size) if not why_unstandable(board, at)}
    old = set(draft.position.board.grid.names)
    for holds, noun in ((None, "marker"), ("units", "waiting unit")):
        sections = (it for it in placed_sections(draft.ruleset) if it.holds == holds)
        if erased := erase_markers(draft, sections, old - room, old.difference(board.grid.names)):
            text += f" {count(erased, noun)} no longer fitted."
    if moved := _make_room(draft, board, room):
        text += f" {listing(moved, most=4)} stepped to the nearest free hex."
    return draft.step(text)


def _make_room(draft: Draft, board: Board, room: set[str]) -> list[str]:
    free = set(map(board.grid.parse, room - {unit["at"] for unit in draft.document["units"]}))
    homeless = [
        pair
        for pair in zip(draft.position.units, draft.document["units"], strict=True)
        if pair[1]["at"] not in room
    ]
    if len(homeless) > len(free):
        raise Refusal(f"That board has no room for {count(len(draft.position.units), 'unit')}.")
    for unit, written in homeless:
        column, row = divmod(unit.at, draft.position.board.grid.rows)
        edge = min(column, board.grid.columns - 1) * board.grid.rows + min(row, board.grid.rows - 1)
        free.remove(nearest := _nearest(board.grid, edge, free))
        written["at"] = board.grid.name(nearest)
    draft.touch(unit.at for unit, _ in homeless)
    return [unit.label for unit, _ in homeless]


def _nearest(grid: Grid, start: int, free: set[int]) -> int:
    """It looks close by first, as measuring a large board for each of many units is slow."""
    radius = 2
    while not (near := sorted(free.intersection(grid.within(start, radius)))):
        radius *= 2
    return min(zip(grid.distances(start, near), near, strict=True))[1]


def lay_photo(draft: Draft, photo_id: str, width: int, height: int) -> Step:
    """It starts as large as fits on the board, so that all its corners are in view."""
    grid = draft.position.board.grid
    xs, ys = zip(*map(grid.centre, range(grid.size)), strict=True)
    scale = HEX_RADIUS * min((max(xs) - min(xs) + 2) / width, (max(ys) - min(ys) + 2) / height)
    x, y = (HEX_RADIUS * (min(along) + max(along)) / 2 for along in (xs, ys))
    draft.document["photo"] = vars(
        Underlay(id=photo_id, x=x, y=y, width=width * scale, height=height * scale)
    )
    return draft.step("Put a photo under the grid.")


def replace_photo(draft: Draft, old: Underlay, new: Underlay) -> Step:
    if draft.position.photo != old:
        raise Refusal("The photo has just been changed. Line it up again.")
    draft.document["photo"] = vars(new)
    return draft.step("Lined the photo up with the grid.")


def move_photo(draft: Draft, place: Json | None) -> Step:
    if (photo := draft.document.pop("photo", None)) is None:
        raise Refusal("This board has no photo.")
    if place:
        draft.document["photo"] = place | {"id": photo["id"]}
    return draft.step("Lined the photo up with the grid." if place else "Took the photo away.")
