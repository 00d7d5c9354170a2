"""`hexplain convert` and `hexplain schema`."""

import json

import pytest
from click.testing import CliRunner

from tests.formats.tiled_maps import FOREST, GLASS, TILES, layer, tiled, tmx, tsx
from webapp import cli
from webapp.formats.scenario import load_scenario
from webapp.formats.schema import ruleset_schema, scenario_schema
from webapp.rulesets import ruleset_names


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "art").mkdir()
    (tmp_path / "art/land.tsx").write_text(tsx({"tiles": TILES}))
    tilesets = [{"firstgid": 1, "source": "art/land.tsx"}]
    (tmp_path / "map.tmx").write_bytes(tmx(tiled(layer([[0, FOREST, GLASS]]), tilesets=tilesets)))
    (tmp_path / "grid.csv").write_text("forest;glass\n")
    return tmp_path


def hexplain(line):
    return CliRunner().invoke(cli.main, line.split())


@pytest.mark.parametrize("ruleset", ruleset_names())
@pytest.mark.parametrize("output", ["out.toml", "out.json"])
def test_a_converted_map_passes_the_check(folder, ruleset, output):
    assert hexplain(f"convert map.tmx -o {output} --ruleset {ruleset}").exit_code == 0
    assert hexplain(f"check {output}").exit_code == 0
    assert (folder / output).read_text().startswith("{") == output.endswith("json")


def test_convert_says_which_kinds_it_did_not_recognise_and_how_to_assign_them(folder, snapshot):
    assert hexplain("convert map.tmx -o out.toml").stdout == snapshot
    assert load_scenario(folder / "out.toml").position.board.rows == ("f.",)


def test_convert_offers_the_terrain_that_a_misspelt_kind_is_close_to(folder, snapshot):
    (folder / "grid.csv").write_text("glass,forrest,rokc\n")
    assert hexplain("convert grid.csv -o out.toml").stdout == snapshot
    assert load_scenario(folder / "out.toml").position.board.rows == ("...",)


def test_terrain_and_layout_can_be_given(folder):
    hexplain("convert grid.csv -o out.toml --layout even-r --terrain Glass=Rock --terrain forest=~")
    board = load_scenario(folder / "out.toml").position.board
    assert (board.layout, board.rows) == ("even-r", ("~#",))


def test_a_layer_can_be_left_out_or_given_a_terrain(folder):
    (folder / "map.tmx").write_bytes(tmx(tiled(layer([[FOREST] * 3]), layer([[8, 9, 0]], name="Water"))))
    for options, row in {"": "~~f", "--without-layer water": "fff", "--terrain water=rough": "rrf"}.items():
        hexplain(f"convert map.tmx -o out.toml {options}")
        assert load_scenario(folder / "out.toml").position.board.rows == (row,)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("convert map.tmx -o out.txt", "should end in .toml or .json"),
        ("convert lost.tmx -o out.toml", "lost.tmx: cannot be read"),
        ("convert map.tmx -o out.toml --terrain glas=f", 'did you mean "glass"?'),
        ("convert map.tmx -o out.toml --terrain glass=rok", 'did you mean "rock"?'),
        ("convert map.tmx -o out.toml --terrain glass", "write a kind and a terrain"),
        ("convert map.tmx -o out.toml --layout odd-r", "--layout is for a grid"),
        ("convert map.tmx -o out.toml --without-layer lnd", 'did you mean "land"?'),
        ("convert grid.csv -o out.toml --without-layer land", "only a Tiled map has layers"),
        ("convert grid.csv -o out.toml --sheet Map", "only a workbook has sheets"),
        ("convert out.json -o out.json", "this is the map itself"),
        ("schema squad", 'did you mean "squads"?'),
    ],
)
def test_bad_input_exits_with_2_and_writes_nothing(folder, line, cause):
    result = hexplain(line)
    assert (result.exit_code, list(folder.glob("out.*"))) == (2, [])
    assert cause in result.stderr


@pytest.mark.parametrize("ruleset", [None, "pool"])
def test_schema_prints_the_schema(ruleset):
    assert json.loads(hexplain(f"schema {ruleset or ''}").stdout) == (
        ruleset_schema(ruleset) if ruleset else scenario_schema()
    )
