from itertools import product

import pytest

from tests.formats.tiled_maps import (
    FOREST,
    GLASS,
    GRASS,
    TILES,
    centre,
    group,
    layer,
    objects,
    properties,
    tiled,
    tmj,
    tmx,
    tsx,
    tx,
)
from webapp.engine.model.terrain import STANDARD_TERRAIN
from webapp.formats.maps import board_table, guess_terrain, read_map, scenario_from
from webapp.rulesets import ruleset_names

LAND = layer([[GRASS] * 3] * 3)
B2 = {"x": 50, "y": 72}


@pytest.fixture(params=[tmx, tmj])
def write(request):
    return request.param


def converted(data, ruleset="skirmish", files=()):
    imported = read_map(data, "map", dict(files).get)
    return scenario_from(imported, board_table(imported, guess_terrain(imported, STANDARD_TERRAIN)), ruleset)


def units(conversion):
    position = conversion.scenario.position
    return [(unit.name, unit.side, position.hex_name(unit.at), unit.hp) for unit in position.units]


def outline(*points):
    return [{"x": x, "y": y} for x, y in points]


@pytest.mark.parametrize(("axis", "index"), list(product("xy", ["odd", "even"])))
def test_an_object_is_on_the_hex_under_its_middle(write, axis, index):
    placed = []
    for column, row in product([1, 2], repeat=2):
        x, y = centre(axis, index, column, row)
        box = {"width": 100, "height": 100}
        placed += [{"name": "dot", "x": x + dx - 100, "y": y + dy} for dx, dy in product([-12, 12], repeat=2)]
        placed.append({"name": "box", "x": x - 150, "y": y - 50, **box})
        placed.append({"name": "turned", "x": x - 50, "y": y - 50, "rotation": 90, **box})
        placed.append({"name": "tile", "gid": GLASS, "x": x - 150, "y": y + 50, **box})
    land = layer([[0, 0, 0], [0, 1, 1], [0, 1, 1]])
    document = tiled(land, group(objects(*placed, offsetx=40), offsetx=60), axis=axis, index=index)
    found = [thing.at for thing in read_map(write(document), "map").objects]
    assert found == [name for name in ("A1", "A2", "B1", "B2") for _ in range(7)]


@pytest.mark.parametrize(
    ("tileset", "x", "y"),
    [
        ({"objectalignment": "center"}, 50, 72),
        ({"objectalignment": "topleft"}, 0, 22),
        ({"objectalignment": "bottom"}, 50, 122),
        ({"objectalignment": "right"}, 100, 72),
        ({"objectalignment": "unspecified"}, 0, 122),
        ({"tileoffset": {"x": 0, "y": 40}}, 0, 82),
    ],
)
@pytest.mark.parametrize("size", [{}, {"width": 100, "height": 100}])
def test_a_tileset_says_which_point_of_its_objects_is_placed(write, tileset, x, y, size):
    tilesets = [{"tiles": TILES, "tilewidth": 100, "tileheight": 100, **tileset}]
    data = write(tiled(LAND, objects({"gid": GLASS | 1 << 31, "x": x, "y": y, **size}), tilesets=tilesets))
    assert read_map(data, "map").objects[0].at == "B2"


@pytest.mark.parametrize(
    ("versions", "at"),
    [
        ({}, "B37"),
        ({"version": "1.10"}, "B37"),
        ({"version": "1.8", "tiledversion": "1.11.2"}, "B37"),
        ({"version": "1.9", "tiledversion": "1.9.2"}, "B38"),
        ({"version": 1, "tiledversion": "2017.06.27"}, "B38"),
    ],
)
def test_an_odd_tile_size_is_rounded_only_where_tiled_rounded_it(write, versions, at):
    sizes = {"tilewidth": 55, "tileheight": 55, "hexsidelength": 25}
    ann = objects({"name": "Ann", "x": 85, "y": 1467.5})
    data = write(tiled(layer([[GRASS] * 3] * 40), ann, axis="y", **sizes, **versions))
    assert read_map(data, "map").objects[0].at == at


@pytest.mark.parametrize(
    ("placed", "holder"),
    [
        ({"type": "Monster"}, {}),
        ({"class": "enemy"}, {}),
        ({"type": "hero", **properties(Team="Enemies")}, {}),
        ({"type": "Wolf"}, {"name": "Monsters"}),
        ({"gid": 5}, {}),
    ],
)
@pytest.mark.parametrize("ruleset", ["skirmish", "squads", "focus"])
def test_an_object_has_a_side_from_itself_its_tile_or_its_layer(write, placed, holder, ruleset):
    tilesets = [{"tiles": [*TILES, {"id": 4, "type": "enemy"}]}]
    data = write(tiled(LAND, objects({"name": "Fang", **B2, **placed}, **holder), tilesets=tilesets))
    assert units(converted(data, ruleset)) == [("Fang", "enemy", "B2", 5)]


def test_properties_are_a_units_stats_and_the_rest_are_listed(write):
    stats = properties(
        Health=17, stats={"move": 4}, flying=True, range="2-3", attack=-1, defence="x", mood="sad"
    )
    conversion = converted(write(tiled(LAND, objects({"name": "Ann", "type": "hero", **B2, **stats}))))
    [ann] = conversion.scenario.position.units
    assert (ann.hp, ann.move, ann.flying, tuple(ann.range), ann.attack) == (17, 4, True, (2, 3), 2)
    assert [name for name in ("attack", "defence", "mood") if name not in conversion.left_out[0]] == []


def test_what_cannot_be_a_unit_is_listed(write):
    hero = {"type": "hero", **B2}
    placed = [hero | {"name": "Ann"}, hero | {"name": "Bob"}, {"name": "Chest", "x": 900}]
    conversion = converted(write(tiled(LAND, objects(*placed), objects(hero | {"x": 20}, visible=False))))
    assert units(conversion) == [("Ann", "player", "B2", 5)]
    assert [line.split('"')[1] for line in conversion.left_out] == ["Bob", "Chest", "hero"]


@pytest.mark.parametrize("write_template", [tx, tmj])
def test_an_object_overrides_its_template_which_overrides_its_tile(write, write_template):
    tile = {"id": 0, "type": "enemy", **properties(hp=2, move=6)}
    template = {
        "tileset": {"firstgid": 1, "source": "../art/beasts.tsx"},
        "object": {"name": "Wolf", "gid": 1, "width": 40, "height": 36, **properties(hp=7)},
    }
    files = {"kinds/wolf.tx": write_template(template), "art/beasts.tsx": tsx({"tiles": [tile]}).encode()}
    wolf = {"template": "kinds/wolf.tx", "x": 30, "y": 90}
    data = write(tiled(LAND, objects(wolf, wolf | {"name": "Alpha", "y": 54, **properties(hp=9)})))
    conversion = converted(data, files=files)
    assert units(conversion) == [("Wolf", "enemy", "B2", 7), ("Alpha", "enemy", "B1", 9)]
    assert conversion.scenario.position.units[1].move == 6
    assert read_map(data, "map").missing_files == ("kinds/wolf.tx",)


@pytest.mark.parametrize(
    ("placed", "rows"),
    [
        ({"gid": FOREST, "x": 30, "y": 90, "width": 40, "height": 36}, "... .f. ..."),
        ({"type": "Woods", "width": 60, "height": 80}, "ff. ff. ..."),
        ({"type": "Woods", "width": 80, "height": 20, "x": 30, "rotation": 90}, "f.. f.. ..."),
        ({"type": "Woods", "width": 80, "height": 80, "x": 10, "y": 32, "ellipse": True}, ".f. fff fff"),
        ({"polygon": outline((0, 0), (110, 0), (0, 110)), **properties(terrain="rock")}, "### #.. ..."),
        ({"type": "Woods", "polyline": outline((0, 0), (110, 0), (0, 110))}, "... ... ..."),
        ({"type": "Woods", "visible": False, **B2}, "... ... ..."),
        ({"type": "Tree ent", **B2}, "... ... ..."),
        ({"name": "Forest", **B2}, "... ... ..."),
    ],
)
def test_an_object_that_is_terrain_covers_the_hexes_under_it(write, placed, rows):
    assert converted(write(tiled(LAND, objects(placed)))).scenario.position.board.rows == tuple(rows.split())


@pytest.mark.parametrize("ruleset", ruleset_names())
def test_in_every_game_an_object_becomes_a_unit_or_is_listed(ruleset):
    placed = [{"name": "Ann", "type": "hero", **B2}, {"name": "Grunt", "type": "enemy", "x": 20, "y": 18}]
    conversion = converted(tmj(tiled(LAND, objects(*placed))), ruleset)
    assert units(conversion)[0][:3] == ("Ann", "player", "B2")
    assert len(units(conversion)) + len(conversion.left_out) == 2
