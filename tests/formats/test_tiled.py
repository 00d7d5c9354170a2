import base64
import math
import re
from itertools import combinations, product

import pytest

from tests.formats.damage import outcomes
from tests.formats.tiled_maps import (
    FOREST,
    GLASS,
    GRASS,
    PACKERS,
    TILES,
    WATER,
    centre,
    chunked,
    group,
    layer,
    objects,
    patch,
    tiled,
    tmj,
    tmx,
    tsx,
)
from webapp.engine.model.terrain import STANDARD_TERRAIN
from webapp.formats.maps import board_table, guess_terrain, read_map, scenario_from
from webapp.formats.model_files import BadFile

ROWS = [[GRASS, FOREST, 0], [WATER, GRASS, FOREST]]
DRAWN = ". f -\n~ . f\n"
STAGGERS = list(product("xy", ["odd", "even"]))


@pytest.fixture(params=[tmx, tmj])
def write(request):
    return request.param


def board(imported):
    return board_table(imported, guess_terrain(imported, STANDARD_TERRAIN))


def drawn(data, **tilesets):
    return board(read_map(data, "map", tilesets))["map"]


def refusal(data, name="map.tmx", **tilesets):
    with pytest.raises(BadFile) as caught:
        read_map(data, name, tilesets)
    return str(caught.value)


@pytest.mark.parametrize(("axis", "index"), STAGGERS)
@pytest.mark.parametrize(("left", "top"), [(0, 0), (1, 0), (0, 1), (3, 2), (-3, -5), (-2, -1)])
def test_hexes_that_touch_in_tiled_are_neighbours_however_it_is_cropped(write, axis, index, left, top):
    document = tiled(
        chunked(patch([[0] * 4, *[[0, 1, 1, 1]] * 3], left - 1, top - 1)), axis=axis, index=index
    )
    imported = read_map(write(document), "map")
    grid = scenario_from(imported, board(imported), "squads").scenario.position.board.grid
    pixels = [centre(axis, index, left + column, top + row) for column in range(3) for row in range(3)]
    pairs = list(combinations(range(grid.size), 2))
    touching = [(one, other) for one, other in pairs if math.dist(pixels[one], pixels[other]) < 40]
    assert [(one, other) for one, other in pairs if other in grid.neighbours[one]] == touching
    assert len(touching) == 16


@pytest.mark.parametrize("packing", [None, *PACKERS])
def test_each_encoding_gives_the_same_map(write, packing):
    assert drawn(write(tiled(layer(ROWS, packing)))) == DRAWN


def test_cells_may_be_xml_elements():
    cells = "".join(f'<tile gid="{number}"/>' if number else "<tile/>" for row in ROWS for number in row)
    assert (
        drawn(re.sub("<data.*</data>", f"<data>{cells}</data>", tmx(tiled(layer(ROWS))).decode()).encode())
        == DRAWN
    )


def test_compressed_chunks_are_put_together(write):
    chunks = patch([[GRASS, FOREST]], -2, -1, "zstd"), patch([[WATER]], 0, 0, "zstd")
    assert drawn(write(tiled(chunked(*chunks, encoding="base64", compression="zstd")))) == ". f -\n- - ~\n"


def test_all_four_flags_are_masked(write):
    assert drawn(write(tiled(layer([[FOREST | 1 << bit for bit in range(28, 32)]])))) == "f f f f\n"


def test_the_top_visible_tile_counts_and_a_hidden_one_still_makes_a_hex(write):
    hidden = group(group(layer([[WATER, WATER, WATER]])), visible=False)
    document = tiled(layer([[GRASS, GRASS, 0]]), group(layer([[0, FOREST, 0]])), hidden)
    assert drawn(write(document)) == ". f ~\n"


def test_kinds_are_counted_and_an_unknown_one_is_not_guessed(write):
    imported = read_map(write(tiled(layer([[GLASS, FOREST, FOREST, 9]]))), "map")
    assert [(kind.label, kind.count) for kind in imported.cell_types] == [
        ("Forest", 2),
        ("Glass", 1),
        ("tile 8 of land", 1),
    ]
    assert guess_terrain(imported, STANDARD_TERRAIN) == {"forest": "f", "glass": None, "land:8": None}


@pytest.mark.parametrize(
    "naming",
    [
        {"class": "Woods"},
        {"image": "art/hex_trees_02.png"},
        {"properties": [{"name": "terrain", "value": "f"}]},
    ],
)
def test_a_tile_may_be_named_in_other_ways(naming):
    tilesets = [{"firstgid": 1, "tiles": TILES}, {"firstgid": 10, "tiles": [{"id": 1, **naming}]}]
    assert drawn(tmj(tiled(layer([[WATER, 11]]), tilesets=tilesets))) == "~ f\n"


def test_a_separate_tileset_is_used_only_if_it_is_given(write, tmp_path):
    file = tmp_path / "land"
    file.write_text(tsx({"tiles": TILES}))
    data = write(tiled(layer(ROWS), tilesets=[{"firstgid": 1, "source": str(file)}]))
    assert drawn(data, land=file.read_bytes()) == drawn(data, land=tmj({"tiles": TILES})) == DRAWN
    assert drawn(data) == ". . -\n. . .\n"
    assert read_map(data, "map").notes == ('The tileset "land" is not at hand, so its tiles have no names.',)
    assert 'its tileset "land", line 1: not valid XML' in refusal(data, land=b"<tileset")


@pytest.mark.parametrize(("axis", "index"), STAGGERS)
def test_an_object_is_on_the_hex_under_its_middle(write, axis, index):
    placed = []
    for column, row in product([1, 2], repeat=2):
        x, y = centre(axis, index, column, row)
        placed += [
            {"name": "point", "x": x + dx - 100, "y": y + dy} for dx, dy in product([-12, 12], repeat=2)
        ]
        placed.append({"name": "box", "x": x - 150, "y": y - 50, "width": 100, "height": 100})
        placed.append({"name": "tile", "gid": 1, "x": x - 150, "y": y + 50, "width": 100, "height": 100})
    land = layer([[0, 0, 0], [0, 1, 1], [0, 1, 1]])
    document = tiled(land, group(objects(*placed, offsetx=40), offsetx=60), axis=axis, index=index)
    found = [thing.at for thing in read_map(write(document), "map").objects]
    assert found == [name for name in ("A1", "A2", "B1", "B2") for _ in range(6)]


@pytest.mark.parametrize(("ruleset", "units"), [("skirmish", ["ann", "monster"]), ("squads", ["ann"])])
def test_objects_become_units_where_the_ruleset_needs_no_more(ruleset, units):
    placed = [
        {"name": "Ann", "type": "Hero", "x": 20, "y": 18},
        {"class": "monster", "x": 50, "y": 36},
        {"name": "Chest", "x": 900},
    ]
    imported = read_map(tmj(tiled(layer(ROWS), objects(*placed))), "map")
    conversion = scenario_from(imported, board(imported), ruleset)
    assert list(conversion.scenario.position.by_id) == units
    assert conversion.left_out[0] == '"Chest" on no hex'
    assert len(conversion.left_out) == 3 - len(units)


@pytest.mark.parametrize("packing", ["zlib", "gzip", "zstd"])
def test_a_layer_that_expands_past_its_size_is_refused(write, packing):
    bomb = base64.b64encode(PACKERS[packing](bytes(5_000_000))).decode()
    assert "should hold 6 cells, but holds more" in refusal(write(tiled(layer(ROWS, packing, data=bomb))))


@pytest.mark.parametrize(
    ("document", "cause"),
    [
        (tiled(layer(ROWS), orientation="staggered"), "isometric"),
        (tiled(layer(ROWS), axis="z"), "staggeraxis: should be 'x' or 'y'"),
        (tiled(layer([[0]])), "no hexes"),
        (tiled(layer([[1] * 201])), "201×1 hexes; the limit is 200×200"),
        (tiled(chunked(patch([[1]]), patch([[1]], 10**8))), "the limit is 200×200"),
        (tiled(layer(ROWS, width=10**5, height=10**5)), "the limit is 200×200"),
        (tiled(*[layer(ROWS, width=200, height=200)] * 41), "cells in all layers"),
        (tiled(layer(ROWS, width=4)), 'layer "land": is 4×2, so should hold 8 cells, but holds 6'),
        (tiled(layer(ROWS, data=[-1] * 6)), "not a tile number"),
        (tiled(layer(ROWS, "zlib", data="AAAA")), "zlib data is damaged"),
        (tiled(layer(ROWS, "", compression="lzma")), 'unknown compression "lzma"'),
    ],
)
def test_a_bad_map_is_refused_with_its_cause(write, document, cause):
    assert cause in refusal(write(document))


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b'<!DOCTYPE map [<!ENTITY a "aa">]><map>&a;</map>', "XML entities"),
        (b'<!DOCTYPE map [<!ATTLIST a b CDATA "c">]><map/>', "XML entities or other declarations"),
        (b"<map>\n<layer></map>", "map.tmx, line 2: not valid XML"),
        (b"<map>" + b"<group>" * 3000 + b"</group>" * 3000 + b"</map>", "nested too deeply"),
        (b"<map>" + b"<a/>" * 50_000, "too many layers, objects or tiles"),
        (b'<map><polygon points="' + b"1,1 " * 50_000 + b'"/></map>', "corners"),
        (b"<tileset/>", "this is a tileset"),
        (b'{"ruleset": "squads"}', "a scenario already"),
        (b" " * 5_000_001, "5 MB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_is_no_map_says_so(data, cause):
    assert cause in refusal(data)


def test_a_damaged_map_converts_or_gets_a_clear_error(write):
    def convert(data):
        imported = read_map(data, "map.tmx")
        scenario_from(imported, board(imported), "skirmish")

    hero = objects({"name": "Ann", "type": "hero", "x": 20, "y": 18, "rotation": 5})
    document = tiled(layer(ROWS, "zstd"), group(layer(ROWS, "zlib"), hero), chunked(patch(ROWS, -1, -1)))
    assert outcomes(convert, write(document), BadFile) == {"read", "refused"}
