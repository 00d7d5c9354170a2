"""Lays a scenario's tiles out, and finds what its file leaves implicit: the walls and the rooms."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from webapp.formats.gloomhaven.board_file import BoardFile, Link, Rank, Tile
from webapp.formats.gloomhaven.coordinates import axial, minus, plus, turned
from webapp.hexes.graphs import connected
from webapp.hexes.grid import AXIAL_STEPS, Axial

_CORRIDOR_TURNS = {"diagonal-left": 1, "diagonal-right": 2}


class PlacedMonster(NamedTuple):
    at: Axial
    name: str
    ranks: tuple[Rank, Rank, Rank]


@dataclass
class Layout:
    tiles: defaultdict[Axial, set[frozenset[Axial]]] = field(default_factory=lambda: defaultdict(set))
    """By hex, the tiles that it is on. A tile is known by its hexes, as it is listed once for each link."""
    doors: set[Axial] = field(default_factory=set)
    corridors: set[Axial] = field(default_factory=set)
    overlays: defaultdict[str, set[Axial]] = field(default_factory=lambda: defaultdict(set))
    """By type."""
    monsters: Counter[PlacedMonster] = field(default_factory=Counter)

    @cached_property
    def hexes(self) -> set[Axial]:
        held = {it.at for it in self.monsters}
        return {*self.tiles, *self.doors, *self.corridors, *held}.union(*self.overlays.values())

    def around(self, at: Axial) -> list[Axial]:
        return [near for step in AXIAL_STEPS if (near := plus(at, step)) in self.hexes]

    def is_walled(self, one: Axial, other: Axial) -> bool:
        """Between neighbours. Doors and corridors cover the tiles' edges, as does all that is on no tile."""
        is_plain = all(
            at in self.tiles and at not in self.doors and at not in self.corridors for at in (one, other)
        )
        return is_plain and self.tiles[one].isdisjoint(self.tiles[other])

    def rooms(self) -> Iterator[set[Axial]]:
        """Each is all that can be reached without a door."""
        left = self.hexes - self.doors
        while left:
            room = connected(
                min(left),
                lambda at: (it for it in self.around(at) if it in left and not self.is_walled(at, it)),
            )
            left.difference_update(room)
            yield room


def lay_out(board: BoardFile) -> Layout:
    layout = Layout()
    _lay(layout, board.map_tile_data, (0, 0), (0, 0))
    return layout


def _lay(layout: Layout, tile: Tile, own_anchor: Axial, anchor: Axial) -> None:
    """The tile's hex `own_anchor` lies on the board's `anchor`."""

    def placed(point: Axial) -> Axial:
        return plus(anchor, turned(minus(point, own_anchor), tile.turns))

    hexes = frozenset(map(placed, tile.shape or ()))
    for at in hexes:
        layout.tiles[at].add(hexes)
    for overlay in tile.overlays:
        layout.overlays[overlay.ref.type].update(placed(axial(*cell)) for cell in overlay.cells)
    layout.monsters |= Counter(
        PlacedMonster(
            placed(axial(it.initial_x, it.initial_y)),
            it.monster,
            (it.two_player, it.three_player, it.four_player),
        )
        for it in tile.monsters
    )
    for link in tile.doors:
        covered = [placed(at) for at in _covered_by(link)]
        (layout.corridors if link.sub_type == "corridor" else layout.doors).update(covered)
        _lay(layout, link.map_tile_data, axial(link.room2_x, link.room2_y), covered[0])


def _covered_by(link: Link) -> Iterator[Axial]:
    yield (at := axial(link.room1_x, link.room1_y))
    if link.sub_type == "corridor" and link.size == 2:
        yield plus(at, turned((1, 0), _CORRIDOR_TURNS.get(link.direction, 0)))
