"""A scenario as Virtual Gloomhaven Board saves it. Keys that are not named here are passed over."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import Annotated, Literal

from pydantic import ConfigDict, Field
from pydantic.alias_generators import to_camel

from webapp.engine.model.errors import Fault, KeyPath, suggest
from webapp.engine.model.fields import Id
from webapp.formats import syntax
from webapp.formats.gloomhaven.coordinates import axial
from webapp.formats.model_files import BadFile, ParsedFile, check_model
from webapp.hexes.grid import Axial

BOARD_KEY = "mapTileData"
"""No other file has it."""
_DEEPEST = 100
"""Rooms nest through their doors, at three levels each."""
_MOST_TILES = 500

Coordinate = Annotated[int, Field(ge=-200, le=200)]
Rank = Literal["none", "normal", "elite"]


class CamelCased:
    __pydantic_config__ = ConfigDict(alias_generator=to_camel)


@dataclass(frozen=True)
class OverlayKind(CamelCased):
    type: str


@dataclass(frozen=True)
class Overlay(CamelCased):
    ref: OverlayKind
    cells: tuple[tuple[Coordinate, Coordinate], ...]


@dataclass(frozen=True)
class MonsterPlace(CamelCased):
    monster: Id
    initial_x: Coordinate
    initial_y: Coordinate
    two_player: Rank
    three_player: Rank
    four_player: Rank


@dataclass(frozen=True)
class Link(CamelCased):
    """A door or a corridor. It is one hex, which each of its two tiles names in its own coordinates."""

    sub_type: str
    room1_x: Coordinate
    room1_y: Coordinate
    room2_x: Coordinate
    room2_y: Coordinate
    map_tile_data: "Tile"
    direction: str = "default"
    size: Annotated[int, Field(ge=1, le=2)] = 1


@dataclass(frozen=True)
class Tile(CamelCased):
    ref: str
    turns: int = 0
    overlays: tuple[Overlay, ...] = ()
    monsters: tuple[MonsterPlace, ...] = ()
    doors: tuple[Link, ...] = ()

    @property
    def shape(self) -> list[Axial] | None:
        return tile_shapes().get(self.ref.strip().lower())


@dataclass(frozen=True)
class BoardFile(CamelCased):
    map_tile_data: Tile
    title: str = ""
    additional_monsters: tuple[Id, ...] = ()


@cache
def tile_shapes() -> Mapping[str, list[Axial]]:
    shapes: dict[str, list[Axial]] = {}
    for block in files(__package__).joinpath("tiles.txt").read_text(encoding="utf-8").split("\n\n")[1:]:
        names, *rows = map(str.split, block.splitlines())
        hexes = [axial(x, y) for y, row in enumerate(rows) for x, mark in enumerate(row) if mark == "x"]
        shapes |= dict.fromkeys(names, hexes)
    return shapes


def _tiles(tile: Tile, path: KeyPath) -> Iterator[tuple[KeyPath, Tile]]:
    yield path, tile
    for index, link in enumerate(tile.doors):
        yield from _tiles(link.map_tile_data, (*path, "doors", index, BOARD_KEY))


def _faults(board: BoardFile) -> Iterator[Fault]:
    tiles = list(_tiles(board.map_tile_data, (BOARD_KEY,)))
    if len(tiles) > _MOST_TILES:
        yield Fault((), f"it lists {len(tiles)} map tiles; the limit is {_MOST_TILES}")
        return
    for path, tile in tiles:
        if tile.shape is None:
            yield Fault((*path, "ref"), f'unknown map tile "{tile.ref}"{suggest(tile.ref, tile_shapes())}')


def read_board_file(data: bytes, file_name: str) -> BoardFile:
    """Raises `BadFile`."""
    try:
        text = syntax.decode(data, "a Virtual Gloomhaven Board scenario is JSON")
        document = syntax.parse(text, ".json", _DEEPEST)
    except syntax.Unreadable as error:
        raise BadFile.unreadable(file_name, error) from None
    return ParsedFile(file_name, text, document).checked(lambda it: check_model(it, BoardFile, _faults))
