import random

import pytest

from webapp.engine.model.terrain import STANDARD_TERRAIN
from webapp.hexes.board import Board, Terrain
from webapp.hexes.grid import grid_of
from webapp.hexes.proximity import Borders, Proximity, Zone, bits_by_symbol


@pytest.mark.parametrize("layout", ["odd-q", "even-q", "odd-r", "even-r"])
@pytest.mark.parametrize(("columns", "rows"), [(1, 1), (1, 9), (9, 1), (2, 11), (11, 2), (6, 7), (7, 6)])
def test_the_bits_beside_a_hex_are_its_links(layout, columns, rows):
    grid, rng = grid_of(layout, columns, rows), random.Random(0)
    pairs = [(at, near) for at, around in enumerate(grid.neighbours) for near in around if at < near]
    board = Board(layout, ("." * columns,) * rows, {}, frozenset(rng.sample(pairs, len(pairs) // 4)))
    borders = Borders(grid, board.walls)
    assert [tuple(Zone(borders.beside(1 << at))) for at in range(grid.size)] == board.links
    assert [borders.links[at] for at in range(grid.size)] == board.links


def test_a_counter_gives_the_same_counts_in_whatever_order_it_is_asked():
    board = Board("odd-q", ("..#.#.", "..#.#.", "....#."), STANDARD_TERRAIN)
    proximity, places = Proximity(board), random.Random(0).sample(range(18), 18)
    count, counts = proximity.counter(0), proximity.counts(0, places)
    assert [*map(count, places)] == [*map(counts.get, places)]
    assert [count(board.grid.parse(name)) for name in ("A1", "D1", "C1", "F1")] == [0, 5, None, None]


def test_each_terrain_has_the_bits_of_its_hexes():
    board = Board("odd-q", (".01", "1.#"), dict.fromkeys(".01#", Terrain("any", "#fff")))
    found = {it: [*map(board.grid.name, Zone(bits))] for it, bits in bits_by_symbol(board).items()}
    assert found == {".": ["A1", "B2"], "0": ["B1"], "1": ["A2", "C1"], "#": ["C2"]}
