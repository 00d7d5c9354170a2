import io
import math

import pytest
from PIL import Image, ImageDraw

from webapp.engine.model.errors import Refusal
from webapp.engine.model.terrain import Underlay
from webapp.formats.picture.shapes import centre
from webapp.formats.straightening import straightened
from webapp.hexes.grid import grid_of

GRID = grid_of("odd-q", 7, 5)
CORNERS = [GRID.parse(name) for name in ("A1", "G1", "G5", "A5")]


def seen(place):
    """Where a hex is in a photo that was taken from low down and to one side."""
    x, y = centre(GRID, place)
    depth = 1.6 - y / 450 + x / 2000
    return 300 + (x - 180) / depth, 250 + (0.8 * (y - 150) + 0.1 * x) / depth


def photo():
    picture = Image.new("RGB", (600, 500), "white")
    for place in range(GRID.size):
        ImageDraw.Draw(picture).circle(seen(place), 4, (7 * place, 0, 0))
    picture.save(file := io.BytesIO(), "PNG")
    return file.getvalue()


def taps(lying):
    points = (complex(x - 300, y - 250) * lying.width / 600 for x, y in map(seen, CORNERS))
    turn = complex(math.cos(math.radians(lying.turn)), math.sin(math.radians(lying.turn)))
    return [((it * turn).real + lying.x, (it * turn).imag + lying.y) for it in points]


@pytest.mark.parametrize("turn", [0, 35, -170])
def test_every_hex_of_a_slanted_photo_lands_on_the_grid(turn):
    lying = Underlay(id="", x=50, y=-20, width=900, height=750, turn=turn)
    new, placed = straightened(photo(), lying, GRID, CORNERS, taps(lying))
    picture = Image.open(io.BytesIO(new.data)).convert("RGB")
    found = [
        picture.getpixel(
            (
                ((x - placed.x) / placed.width + 0.5) * new.width,
                ((y - placed.y) / placed.height + 0.5) * new.height,
            )
        )
        for x, y in (centre(GRID, place) for place in range(GRID.size))
    ]
    assert placed.turn == 0
    assert found == [pytest.approx((7 * place, 0, 0), abs=12) for place in range(GRID.size)]


@pytest.mark.parametrize(
    ("hexes", "order"),
    [
        (CORNERS, (0, 1, 3, 2)),
        (CORNERS, (0, 3, 2, 1)),
        (CORNERS, (0, 1, 2, 2)),
        ([0, 1, 2, 30], (0, 1, 2, 3)),
    ],
    ids=["crossed", "mirrored", "one point twice", "hexes in line"],
)
def test_corners_that_fix_no_view_are_refused(hexes, order):
    lying = Underlay(id="", x=0, y=0, width=600, height=500)
    with pytest.raises(Refusal):
        straightened(photo(), lying, GRID, hexes, [taps(lying)[index] for index in order])
