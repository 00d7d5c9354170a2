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
    properties,
    tiled,
    tmj,
    tmx,
    tsx,
)
from webapp.engine.model.terrain import STANDARD_TERRAIN
from webapp.formats.maps import MapOptions, board_table, guess_terrain, read_map, scenario_from
from webapp.formats.model_files import BadFile

ROWS = [[GRASS, FOREST, 0], [WATER, GRASS, FOREST]]
DRAWN = ". f -\n~ . f\n"
STAGGERS = list(product("xy", ["odd", "even"]))


@pytest.fixture(params=[tmx, tmj])
def write(request):
    return request.param


def board(imported):
    return board_table(imported, guess_terrain(imported, STANDARD_TERRAIN))


def drawn(data, files=(), **options):
    return board(read_map(data, "map", dict(files).get, MapOptions(**options)))["map"]


def refusal(data, **options):
    with pytest.raises(BadFile) as caught:
        read_map(data, "map.tmx", options=MapOptions(**options))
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
    assert [(kind.label, count) for kind, count in imported.counts] == [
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
        properties(terrain="f"),
        properties(forest=True, water=False),
        properties(Biome={"cost": 2, "sort": {"variant": "Forest"}}),
        {"type": "Hex", **properties(kind="forest")},
        {"type": "Water", **properties(terrain="forest")},
        {"type": "Ground", "image": "forest.png"},
        {"type": "Forest", **properties(name="Lake Eerie")},
    ],
)
def test_a_tile_may_be_named_in_other_ways(write, naming):
    tilesets = [{"firstgid": 1, "tiles": TILES}, {"firstgid": 10, "tiles": [{"id": 1, **naming}]}]
    assert drawn(write(tiled(layer([[WATER, 11]]), tilesets=tilesets))) == "~ f\n"


def test_a_tile_has_the_colour_that_most_of_it_has_in_a_terrain_set(write):
    corners = [[0, 1, 0, 1, 0, 1, 0, 1], [0, 2, 0, 2, 0, 1, 0, 2], [0, 2, 0, 2, 0, 1, 0, 1]]
    terrain_set = {
        "colors": [{"name": "Forest"}, {"name": "Water"}],
        "wangtiles": [{"tileid": index, "wangid": ids} for index, ids in enumerate(corners)],
    }
    imported = read_map(write(tiled(layer([[1, 2, 3]]), tilesets=[{"wangsets": [terrain_set]}])), "map")
    assert guess_terrain(imported, STANDARD_TERRAIN) == {
        "forest": "f",
        "water": "~",
        "forest and water": None,
    }


def test_old_tilesets_name_their_tiles_in_their_own_ways():
    old = {
        "terrains": [{"name": "Rock"}],
        "tiles": {"0": {"terrain": [0, 0, -1, 0]}},
        "tileproperties": {"1": {"terrain": "swamp"}},
    }
    assert drawn(tmj(tiled(layer([[1, 2]]), tilesets=[old]))) == "# r\n"
    xml = b'<tileset><terraintypes><terrain name="Rock"/></terraintypes>'
    xml += b'<tile id="0" terrain="0,,0,"/></tileset>'
    assert drawn(tmx(tiled(layer([[1]]), tilesets=[{"source": "old.tsx"}])), {"old.tsx": xml}) == "#\n"


@pytest.mark.parametrize("outline", [9, GLASS])
def test_a_tile_that_is_no_terrain_shows_what_lies_under_it(write, outline):
    imported = read_map(write(tiled(layer(ROWS), layer([[outline] * 3] * 2))), "map")
    assert board(imported)["map"] == ". f .\n~ . f\n"
    assert board_table(imported, {imported.counts[0][0].key: "o"})["map"] == "o o o\no o o\n"


@pytest.mark.parametrize(
    ("top", "expected"),
    [
        (layer([[9, 0, WATER]], name="Forest"), "f r ~"),
        (layer([[9, 0, 0]], name="Top", **{"class": "Walls"}), "# r r"),
        (group(layer([[9, 0, 0]], name="North"), name="BuildingsLayer"), "b r r"),
        (group(layer([[9, 0, 0]], name="North"), **properties(terrain="lava")), "o r r"),
        (layer([[9, 0, 0]], name="Ground"), ". r r"),
        (layer([[9, 0, 0]], name="Rock golems"), "r r r"),
    ],
)
def test_a_layer_names_the_tiles_that_have_no_name(write, top, expected):
    assert drawn(write(tiled(layer([[9, 9, 9]], name="Swamp"), top))) == expected + "\n"


def test_a_lowest_layer_called_ground_does_not_pass_its_tiles_off_as_open(write):
    imported = read_map(write(tiled(layer([[8, 9]], name="Ground"))), "map")
    assert guess_terrain(imported, STANDARD_TERRAIN) == {"land:7": None, "land:8": None}


@pytest.mark.parametrize(
    ("names", "expected"),
    [
        ([], "# ~ f"),
        (["Extra/Top"], "# . f"),
        (["Extra/Top (2)"], ". ~ f"),
        (["top"], ". . f"),
        (["EXTRA"], ". . f"),
    ],
)
def test_a_layer_or_a_group_can_be_left_out(write, names, expected):
    tilesets = [{"tiles": [*TILES, {"id": 4, "type": "rock"}]}]
    extra = group(layer([[0, WATER, 0]], name="Top"), layer([[5, 0, 0]], name="Top"), name="Extra")
    data = write(tiled(layer([[GRASS, GRASS, FOREST]]), extra, tilesets=tilesets))
    assert drawn(data, without_layers=names) == expected + "\n"
    assert 'no layer "lnd"; did you mean "land"?' in refusal(data, without_layers=["lnd"])


@pytest.mark.parametrize("hiding", [{"visible": False}, {"opacity": 0}])
def test_a_hidden_layer_does_not_show_through_unnamed_tiles(write, hiding):
    assert drawn(write(tiled(layer([[WATER, WATER]], **hiding), layer([[9, 0]])))) == ". ~\n"


@pytest.mark.parametrize(
    ("offset", "expected"),
    [((0, -8), "f f .\n. . .\n"), ((0, 36), ". . .\nf f .\n"), ((30, 18), ". f .\n. . f\n")],
)
def test_a_layers_tiles_are_on_the_hexes_that_its_offset_puts_them_over(write, offset, expected):
    trees = group(layer([[FOREST, FOREST]], offsetx=offset[0]), offsety=offset[1])
    assert drawn(write(tiled(group(layer([[GRASS] * 3] * 2), trees, offsetx=500)))) == expected


def test_a_separate_tileset_is_used_only_if_it_is_given(write, tmp_path):
    file = tmp_path / "land"
    file.write_text(tsx({"tiles": TILES}))
    data = write(tiled(layer(ROWS), tilesets=[{"firstgid": 1, "source": str(file)}]))
    assert drawn(data, {"land": file.read_bytes()}) == drawn(data, {"land": tmj({"tiles": TILES})}) == DRAWN
    assert drawn(data) == ". . -\n. . .\n"
    assert read_map(data, "map").missing_files == (str(file),)


@pytest.mark.parametrize(
    ("broken", "cause"), [(b"<tileset", "not valid XML"), (b"\0\1\2", "not a text file")]
)
def test_an_unreadable_tileset_is_like_a_missing_one(broken, cause):
    imported = read_map(tmx(tiled(layer(ROWS), tilesets=[{"source": "a.tsx"}])), "map", {"a.tsx": broken}.get)
    assert board(imported)["map"] == ". . -\n. . .\n"
    assert cause in imported.notes[0]


def test_tilesets_of_one_name_are_kept_apart(write):
    tilesets = [{"firstgid": 1, "source": "land/tiles.tsx"}, {"firstgid": 2, "source": "..\\sea\\tiles.tsx"}]
    data = write(tiled(layer([[1, 2]]), tilesets=tilesets))
    land, sea = (tsx({"tiles": [{"id": 0, "type": name}]}).encode() for name in ("forest", "water"))
    assert drawn(data, {"land/tiles.tsx": land, "../sea/tiles.tsx": sea}) == "f ~\n"
    unsure = read_map(data, "map", {"tiles.tsx": land}.get)
    assert guess_terrain(unsure, STANDARD_TERRAIN) == {"tiles:0": None, "tiles (2):0": None}
    assert unsure.missing_files == ("land/tiles.tsx", "../sea/tiles.tsx")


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
        (b"<template/>", "this is a template"),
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
