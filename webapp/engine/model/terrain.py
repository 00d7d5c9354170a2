"""A scenario's `[board]` and `[terrain]`, and the board that they describe."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import asdict, dataclass, field, replace
from functools import lru_cache
from typing import Annotated, Literal

from pydantic import Field

from webapp.engine.model.errors import Fault, suggest
from webapp.engine.model.fields import Count, Flag, Json, Model, Name, matching
from webapp.hexes.board import NO_HEX, Board, Entry, Terrain, Wall, wall_between
from webapp.hexes.grid import Grid, Layout, column_letters
from webapp.words import hexes, listing

LONGEST_SIDE = 200
OPEN = "."
GAITS = "names of its costs"
"""Among the stats of any terrain that may have `costs`."""
LAYOUT_WORDS: Mapping[Layout, str] = {
    "odd-q": "Flat tops, second column lower",
    "even-q": "Flat tops, first column lower",
    "odd-r": "Pointy tops, second row set in",
    "even-r": "Pointy tops, first row set in",
}

STANDARD_TERRAIN: Mapping[str, Terrain] = {
    OPEN: Terrain("open", "#ebe3cb"),
    "f": Terrain("forest", "#a9c795", "trees", cost=2, cover=1),
    "r": Terrain("rough", "#d2bd94", "ridge", cost=2),
    "b": Terrain("building", "#d3b3a2", "house", cost=2, cover=2, blocks_sight=True),
    "~": Terrain("deep water", "#9cc6dd", "waves", enter="fliers"),
    "o": Terrain("obstacle", "#c2bcae", "barricade", enter="fliers"),
    "#": Terrain("rock", "#868a92", "boulder", enter="none", blocks_sight=True),
    NO_HEX: Terrain("no hex", "#000000", enter="none"),
}
HIDDEN = Terrain("hidden", "#6f7687", "mist", enter="none")

Symbol = Annotated[str, matching(r"\S", "should be one character, as a map writes it")]
Colour = Annotated[
    str, matching(r"#([0-9a-fA-F]{3}){1,2}|[a-zA-Z]{3,20}", 'should be a colour like "#a9c795" or "tan"')
]
PhotoId = Annotated[str, matching("[0-9a-f]{24}", "should be the id that a table gave its photo")]
TerrainGlyph = Literal[
    "", "trees", "ridge", "house", "waves", "barricade", "boulder", "mist", "speckles", "closed-door",
    "open-door", "stairs", "bridge", "pillar", "tower", "tent", "grave", "barrel", "chest", "coins",
    "trap", "pit", "web", "fire", "ice", "crystals", "reeds", "grass", "crops",
]  # fmt: skip


@dataclass(frozen=True, kw_only=True)
class TerrainChange(Model):
    name: Name | None = None
    cost: Annotated[int, Field(strict=True, ge=1, le=99)] | None = None
    cover: Count | None = None
    enter: Entry | None = None
    blocks_sight: Flag | None = None
    colour: Colour | None = None
    glyph: TerrainGlyph | None = None


@dataclass(frozen=True, kw_only=True)
class BoardTable(Model):
    layout: Layout = "odd-q"
    map: str
    walls: tuple[Annotated[tuple[str, ...], Field(min_length=2, max_length=2)], ...] = ()


Length = Annotated[float, Field(ge=-1e6, le=1e6)]


@dataclass(frozen=True, kw_only=True)
class Underlay(Model):
    """Where a table's photo lies under the grid: its middle, its size, and the degrees that it is turned."""

    id: PhotoId
    x: Length
    y: Length
    width: Annotated[Length, Field(gt=0)]
    height: Annotated[Length, Field(gt=0)]
    turn: Annotated[float, Field(ge=-360, le=360)] = 0


@dataclass(frozen=True, kw_only=True)
class Landscape:
    """The part of a scenario that is read first, because hex names mean nothing without it."""

    board: BoardTable
    terrain: Mapping[Symbol, TerrainChange] = field(default_factory=dict)


def build_board(landscape: Landscape, standard: Mapping[str, Terrain]) -> tuple[Board | None, list[Fault]]:
    """The board, patched up where it is at fault so that the rest of the file can still be checked."""
    lines = [line.split() for line in landscape.board.map.splitlines() if line.strip()]
    width = max(map(len, lines), default=0)
    if not lines:
        return None, [Fault(("board", "map"), "the map has no hexes")]
    if max(width, len(lines)) > LONGEST_SIDE:
        cause = f"the map is {width}×{len(lines)} hexes; the limit is {LONGEST_SIDE}×{LONGEST_SIDE}"
        return None, [Fault(("board", "map"), cause)]
    legend = _legend(landscape.terrain, standard)
    rows = tuple("".join(s if s in legend else OPEN for s in line).ljust(width, OPEN) for line in lines)
    bare = Board(landscape.board.layout, rows, legend)
    walls, wall_faults = _parse_walls(bare.grid, landscape.board.walls)
    return replace(bare, walls=walls), [*_row_faults(lines), *_symbol_faults(lines, legend), *wall_faults]


@lru_cache(maxsize=32)
def with_hidden(board: Board, hidden: frozenset[int]) -> Board:
    """The board as players may see it. A space is the one symbol that no map can use."""
    if not hidden:
        return board
    height = len(board.rows)
    rows = tuple(
        "".join(" " if column * height + row in hidden else symbol for column, symbol in enumerate(line))
        for row, line in enumerate(board.rows)
    )
    used = set("".join(rows))
    legend = {symbol: terrain for symbol, terrain in {**board.legend, " ": HIDDEN}.items() if symbol in used}
    return Board(
        board.layout, rows, legend, frozenset(wall for wall in board.walls if not hidden >= set(wall))
    )


def write_board(board: Board) -> Json:
    return {
        "layout": board.layout,
        "map": "".join(" ".join(row) + "\n" for row in board.rows),
        "walls": [[board.grid.name(place) for place in wall] for wall in sorted(board.walls)],
    }


def _legend(changes: Mapping[str, TerrainChange], standard: Mapping[str, Terrain]) -> dict[str, Terrain]:
    return {**standard, **{symbol: changed(standard, symbol, asdict(it)) for symbol, it in changes.items()}}


def changed(legend: Mapping[str, Terrain], symbol: str, keys: Json) -> Terrain:
    """A key that terrain does not have in every game is one of this game's stats."""
    defaults = legend[NO_HEX].stats
    old = legend.get(symbol, Terrain(f"terrain {symbol}", "#cfc3dd", "speckles", stats=defaults))
    given = {key: value for key, value in keys.items() if value is not None}
    usual = {key: given.pop(key) for key in vars(old) if key in given}
    stats = dict(old.stats) | given
    if "costs" in given:  # The page and the checks still need to know who can be there.
        *on_foot, flying = given["costs"].split("/")
        costs = [int(cost) for cost in on_foot if cost != "x"]
        usual |= {
            "cost": next(iter(costs), 1),
            "enter": "all" if costs else "none" if flying == "x" else "fliers",
        }
    elif "cost" in usual or "enter" in usual:
        stats.pop("costs", None)
    if "sight" in given:
        usual["blocks_sight"] = given["sight"] == "x"
    elif "blocks_sight" in usual:
        stats.pop("sight", None)
    usual |= {"cost_words": _cost_words(stats), "stat_words": _stat_words(stats, dict(defaults))}
    return replace(old, **usual, stats=tuple(stats.items()))


def _cost_words(stats: Json) -> str:
    """The first gait's cost, and then those that differ: "costs 2 (light and flying: 1)"."""
    *on_foot, flying = costs = stats.get("costs", "1/1").split("/")
    if len(set(on_foot)) == 1 and flying in ("1", on_foot[0]):
        return ""
    by_cost = defaultdict(list)
    for gait, cost in zip(stats[GAITS], costs, strict=False):
        by_cost["no entry" if cost == "x" else f"costs {cost}"].append(gait)
    first, *others = by_cost
    return f"{first} ({'; '.join(f'{listing(by_cost[it])}: {it}' for it in others)})"


def _stat_words(stats: Json, defaults: Json) -> str:
    said = []
    for name, usual in defaults.items():
        if (value := stats[name]) != usual:
            amount = f"{'×' if usual == 1 else ''}{value:g}" if isinstance(value, float) else value
            word = name.replace("_", " ")
            said.append(word if value is True else f"not {word}" if value is False else f"{word} {amount}")
    if stats.get("sight", 1) not in (1, "x"):
        said.append(f"sight cost {stats['sight']}")
    return " · ".join(said)


def _row_faults(lines: list[list[str]]) -> Iterator[Fault]:
    lengths = [len(line) for line in lines]
    usual = max(lengths, key=lengths.count)
    for row, length in enumerate(lengths, 1):
        if length != usual:
            cause = f"row {row} has {hexes(length)}, but row {lengths.index(usual) + 1} has {usual}"
            yield Fault(("board", "map"), f'{cause}; write "{NO_HEX}" where there is no hex', lines_in=row)


def _symbol_faults(lines: list[list[str]], legend: Mapping[str, Terrain]) -> Iterator[Fault]:
    reported = set(legend)
    for row, line in enumerate(lines, 1):
        for column, symbol in enumerate(line):
            if symbol not in reported:
                reported.add(symbol)
                is_run_together = len(symbol) > 1 and set(symbol) <= set(legend)
                hint = "; put a space between hexes" if is_run_together else suggest(symbol, legend)
                cause = f'unknown terrain symbol "{symbol}" at {column_letters(column)}{row}{hint}'
                yield Fault(("board", "map"), cause, lines_in=row)


def _parse_walls(grid: Grid, pairs: tuple[tuple[str, ...], ...]) -> tuple[frozenset[Wall], list[Fault]]:
    walls, faults = set(), []
    for index, pair in enumerate(pairs):
        try:
            walls.add(_parse_wall(grid, *pair))
        except ValueError as error:
            faults.append(Fault(("board", "walls", index), str(error)))
    return frozenset(walls), faults


def _parse_wall(grid: Grid, one: str, other: str) -> Wall:
    wall = wall_between(grid.parse(one), grid.parse(other))
    if grid.distance(*wall) != 1:
        raise ValueError(f"{one} and {other} are not neighbours, so no thin wall fits between them")
    return wall
