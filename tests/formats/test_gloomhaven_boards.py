"""Scenarios from Virtual Gloomhaven Board, through `hexplain convert`."""

import json
import shutil
from pathlib import Path

import pytest
from click.testing import CliRunner

from tests.formats.gloomhaven_files import (
    CELLAR,
    FAR_ROOM,
    MOLES,
    START,
    board,
    link,
    overlay,
    placed,
    tile,
    write_files,
)
from webapp import cli
from webapp.formats.gloomhaven.board_file import tile_shapes


@pytest.fixture(autouse=True)
def _folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_files(tmp_path, MOLES)


def convert(document, *options, monsters="home"):
    Path("map.json").write_text(document if isinstance(document, str) else json.dumps(document))
    arguments = ["convert", "map.json", "--monsters", monsters, "-o", "out.json", *options]
    return CliRunner().invoke(cli.main, arguments, catch_exceptions=False)


def converted(document, *options, **keys):
    result = convert(document, *options, **keys)
    assert result.exit_code == 0, result.output
    return json.loads(Path("out.json").read_text())


def run(*procedures):
    result = CliRunner().invoke(cli.main, ["run", "out.json", *procedures, "--json"], catch_exceptions=False)
    return json.loads(result.stdout)["position"]


def rows(scenario):
    return ["".join(row.split()) for row in scenario["board"]["map"].strip().splitlines()]


def places(scenario, side):
    return {it["at"]: it["hp"] for it in scenario["units"] if it["side"] == side}


def test_every_tile_has_its_printed_number_of_hexes():
    sizes = dict(zip("abcdefghijklmn", (9, 14, 12, 19, 22, 23, 23, 25, 28, 28, 31, 32, 35, 53), strict=True))
    whole = {(ref[0], len(hexes)) for ref, hexes in tile_shapes().items() if len(ref) == 3}
    assert whole == set(sizes.items())


def test_tiles_that_touch_have_a_wall_between_them_and_a_closed_door():
    scenario = converted(CELLAR, "--ruleset", "focus", "--characters", "3", "--level", "2")
    assert rows(scenario) == [".....t..", ".......-", "........", "...-...-"]
    assert sorted(scenario["board"]["walls"]) == [["D1", "E1"], ["D3", "E3"]]
    assert scenario["doors"] == ["D2"]
    assert [(len(it["hexes"]), it.get("closed", False)) for it in scenario["rooms"]] == [
        (14, False),
        (14, True),
    ]
    assert (places(scenario, "player"), places(scenario, "enemy")) == (
        {"A1": 10, "A2": 10, "A3": 10},
        {"C1": 4},
    )


@pytest.mark.parametrize(
    ("size", "behind"), [(1, {}), (2, {}), (3, {"G3": 3}), (4, {"G3": 5}), (5, {"G3": 5})]
)
def test_a_door_reveals_the_monsters_for_the_size_of_the_party(size, behind):
    assert len(places(converted(CELLAR, "--characters", str(size)), "player")) == size
    assert places(run("open:D2"), "enemy") == {"C1": 3, **behind}


def test_a_tile_turns_about_its_door():
    far = tile("B2a", turns=3, monsters=[placed(0, 0)], overlays=[overlay("obstacle", (3, 0))])
    scenario = converted(board(tile(overlays=[START], doors=[link((3, 1), (3, 1), far)])))
    # Upside down, its last row lies above the first room's first, and its first row at the bottom.
    assert rows(scenario) == ["-----...", "........", "-.......", "....o...", "-...----"]
    assert places(run("open:E3"), "enemy") == {"H4": 3}


def test_a_corridor_makes_one_room_of_two_tiles_and_may_be_two_hexes_long():
    corridor = link((3, 1), (-2, 1), FAR_ROOM, "corridor", size=2)
    scenario = converted(board(tile(overlays=[START], doors=[corridor])), "--characters", "3")
    assert (rows(scenario)[1], len(scenario["rooms"]), scenario.get("doors", [])) == ("........-", 1, [])
    assert places(scenario, "enemy") == {"H3": 3}


def test_a_tile_that_is_listed_twice_is_laid_once():
    doors = [link((3, 1), (-1, 1), FAR_ROOM), link((3, 3), (-1, 3), FAR_ROOM)]
    scenario = converted(board(tile(overlays=[START], doors=doors)), "--characters", "3")
    assert (scenario["doors"], places(run("open:D4"), "enemy")) == (["D2", "D4"], {"G3": 3})


def test_two_monsters_on_one_hex_both_come():
    assert len(places(converted(board(tile(overlays=[START], monsters=[placed(3, 0)] * 2))), "enemy")) == 2


def test_with_no_starting_hex_the_party_starts_on_the_first_tile():
    scenario = converted(board(tile(doors=[link((3, 1), (-1, 1), FAR_ROOM)])))
    assert [it.get("closed", False) for it in scenario["rooms"]] == [False, True]


def test_rooms_nest_as_deep_as_a_long_dungeon_needs():
    root = tile()
    for _ in range(11):
        root = tile(doors=[link((3, 1), (-1, 1), root)])
    assert len(converted(board(root))["rooms"]) == 12


def test_a_monster_with_no_data_and_an_unknown_overlay_are_reported():
    result = convert(
        board(tile(overlays=[START, overlay("rift", (2, 2))], monsters=[placed(3, 0, "cave-newt")]))
    )
    assert "Cave Newt" in result.stdout
    assert "rift" in result.stdout
    assert run("enemy-turn")["monsters"][0]["normal"]["hp"] == 5  # As the table was asked, and gave it.


def test_a_zip_does_as_well_as_a_folder():
    assert converted(CELLAR, monsters=shutil.make_archive("moles", "zip", "home")) == converted(CELLAR)


def test_a_broken_monster_stops_only_a_scenario_that_needs_it():
    Path("home/monster/newt.json").write_text("{")
    assert "newt.json" in convert(CELLAR).stdout
    result = convert(board(tile(monsters=[placed(3, 0, "newt")])))
    assert (result.exit_code, "newt.json, line 1" in result.stderr) == (2, True)


@pytest.mark.parametrize(
    ("document", "options", "cause"),
    [
        (board(tile("b9z")), [], 'unknown map tile "b9z"'),
        (board(tile(monsters=[placed(0, 0, ranks=("big",) * 3)])), [], 'unknown word "big"'),
        (board(tile(monsters=[placed(9000, 0)])), [], "at most 200"),
        (board(tile("empty")), [], "no space for 2 characters"),
        (json.dumps(CELLAR)[:-30], [], "not valid JSON"),
        (CELLAR, ["--ruleset", "squads"], "--ruleset focus"),
        (CELLAR, ["--layout", "odd-q"], "--layout"),
        ({"orientation": "hexagonal"}, [], "--monsters is for"),
    ],
)
def test_bad_input_names_the_file_and_the_cause(document, options, cause):
    result = convert(document, *options)
    assert (result.exit_code, Path("out.json").exists()) == (2, False)
    assert result.stderr.startswith("map.json")
    assert cause in result.stderr
