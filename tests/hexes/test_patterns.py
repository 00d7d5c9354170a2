import math
import random

import pytest

from tests.support import LAYOUTS
from webapp.hexes.grid import grid_of
from webapp.hexes.headings import HEADINGS, compass_word, degrees, direction_names, hex_ahead, parse_heading
from webapp.hexes.patterns import origins_covering, pattern_hexes, upright_offsets


def random_pattern(rng):
    return ["".join(rng.choices("012345", k=rng.randint(0, 4))) for _ in range(rng.randint(1, 6))]


def walked_on_paper(grid, walk, origin, heading):
    """Where a walk ends in the drawing, by trigonometry alone."""
    x, y = grid.centre(origin)
    for digit in walk:
        angle = math.radians(degrees(grid, heading) + 60 * int(digit))
        x, y = x + math.sqrt(3) * math.sin(angle), y - math.sqrt(3) * math.cos(angle)
    return x, y


@pytest.mark.parametrize("heading", HEADINGS)
@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_pattern_turns_with_its_heading(layout, heading):
    grid, rng = grid_of(layout, 7, 8), random.Random(heading)
    for _ in range(40):
        pattern, origin = random_pattern(rng), rng.randrange(grid.size)
        ends = [walked_on_paper(grid, walk, origin, heading) for walk in pattern]
        expected = [p for p in range(grid.size) if any(math.dist(grid.centre(p), end) < 0.01 for end in ends)]
        assert pattern_hexes(grid, pattern, origin, heading) == expected


@pytest.mark.parametrize("layout", LAYOUTS)
def test_the_origins_that_cover_a_hex_are_those_whose_pattern_holds_it(layout):
    grid, rng = grid_of(layout, 6, 5), random.Random(1)
    for _ in range(40):
        pattern, place, heading = random_pattern(rng), rng.randrange(grid.size), rng.randrange(6)
        expected = [o for o in range(grid.size) if place in pattern_hexes(grid, pattern, o, heading)]
        assert origins_covering(grid, pattern, place, heading) == expected


@pytest.mark.parametrize(
    ("layout", "neighbours"),
    [
        ("odd-q", {"n": "B1", "ne": "C2", "se": "C3", "s": "B3", "sw": "A3", "nw": "A2"}),
        ("even-q", {"n": "B1", "ne": "C1", "se": "C2", "s": "B3", "sw": "A2", "nw": "A1"}),
        ("odd-r", {"ne": "C1", "e": "C2", "se": "C3", "sw": "B3", "w": "A2", "nw": "B1"}),
        ("even-r", {"ne": "B1", "e": "C2", "se": "B3", "sw": "A3", "w": "A2", "nw": "A1"}),
    ],
)
def test_each_direction_names_a_neighbour(layout, neighbours):
    grid = grid_of(layout, 3, 3)
    ahead = [grid.name(hex_ahead(grid, grid.parse("B2"), heading)) for heading in HEADINGS]
    assert list(zip(direction_names(grid), ahead, strict=True)) == list(neighbours.items())


def test_directions_are_read_and_spoken():
    grid = grid_of("odd-r", 1, 1)
    assert compass_word(grid, parse_heading(grid, " SW")) == "south-west"
    with pytest.raises(ValueError, match='"n" is no direction on this board; use ne, e, se, sw, w or nw'):
        parse_heading(grid, "n")


def test_a_card_prints_a_pattern_facing_up():
    assert upright_offsets(["", "0", "00", "1", "24", "3"]) == [(0, -2), (0, -1), (0, 0), (0, 1), (1, -1)]
