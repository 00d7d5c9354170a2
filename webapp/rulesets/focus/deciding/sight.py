"""F6 and E1 on the board: a line of sight, and whatever blocks it."""

from webapp.engine import Sightline, marks
from webapp.hexes import beams
from webapp.hexes.barriers import barriers_on
from webapp.hexes.board import Board, Wall
from webapp.hexes.caches import board_cache
from webapp.hexes.corners import corner_sight_on
from webapp.hexes.proximity import proximity_on
from webapp.rulesets.focus.model import Dungeon, rules
from webapp.words import listing


def sightline(dungeon: Dungeon, start: int, end: int) -> Sightline:
    return _sightline(dungeon.walled_board, start, end, rules.POINT_SIGHT in dungeon.edition.changes)


@board_cache(small=256, large=32)
def _sightline(board: Board, start: int, end: int, has_point_sight: bool) -> Sightline:
    if start == end:
        return Sightline("", ())
    spans: tuple[int, ...] = ()
    if has_point_sight:
        bearings, spans, blockers = beams.view(barriers_on(board), start, end)
    else:
        bearings, blockers = corner_sight_on(board).view(start, end)
    if blockers and end in proximity_on(board).borders.links[start]:
        return Sightline("", (marks.line((start, end), "sight"),))
    drawn = [
        marks.wall(*one) if isinstance(one, tuple) else marks.outline([one], "blocker") for one in blockers
    ]
    ray = marks.ray((start, end), bearings, "blocked" if blockers else "sight", spans)
    return Sightline(listing([_name(board, one) for one in blockers], most=4), (*drawn, ray))


def _name(board: Board, blocker: int | Wall) -> str:
    if isinstance(blocker, tuple):
        return f"the thin wall at {'–'.join(map(board.grid.name, blocker))}"
    if not board.exists(blocker):
        return f"the map’s edge at {board.grid.name(blocker)}"
    return f"the {board.terrain(blocker).name} on {board.grid.name(blocker)}"
