"""A user's game file, beside a scenario or inside one."""

import json
import tomllib

import pytest
from click.testing import CliRunner
from jsonschema import Draft202012Validator

from tests.own_game import GAME, SCENARIO, held
from tests.support import faults, load, play
from webapp.cli import main
from webapp.engine.definition.documents import adapter, write_position
from webapp.formats.games import read_game
from webapp.formats.model_files import parse_file
from webapp.formats.scenario import read_scenario
from webapp.formats.writing import write_game, write_scenario
from webapp.gamefiles.model import GameFile
from webapp.rulesets import game_names, game_text
from webapp.scenarios import samples

DATA_SAMPLES = [name for name, sample in samples().items() if sample.position.ruleset in game_names()]


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (folder := tmp_path / "mine").mkdir()
    (folder / "brawl.toml").write_text(GAME)
    (folder / "yard.toml").write_text(SCENARIO)
    return folder


def hexplain(line):
    return CliRunner().invoke(main, line.split(), catch_exceptions=False)


def refusal(line):
    result = hexplain(line)
    assert result.exit_code == 2
    return result.stderr.strip().replace("\\", "/")


def test_a_saved_position_runs_on_with_no_game_file(folder):
    twice = json.loads(hexplain("run mine/yard.toml enemy-turn enemy-turn --json").stdout)["position"]
    once = json.loads(hexplain("run mine/yard.toml --json").stdout)["position"]
    (folder / "brawl.toml").unlink()
    (folder / "saved.json").write_text(json.dumps(once))
    assert json.loads(hexplain("run mine/saved.json --json").stdout)["position"] == twice
    assert (twice["ruleset"], twice["units"][0]["hp"]) == ("brawl.toml", 5)


def test_the_game_that_a_scenario_holds_comes_before_a_file_beside_it(folder):
    (folder / "saved.json").write_text(json.dumps(held(title="Riot")))
    assert "no faults. Riot," in hexplain("check mine/saved.json").stdout


def test_check_takes_a_game_file_and_render_its_scenario(folder):
    assert hexplain("check mine/brawl.toml").stdout.endswith("no faults. Brawl, a game with 1 trait.\n")
    assert "this is a game file" in refusal("run mine/brawl.toml")
    hexplain("render mine/yard.toml -o yard.svg")
    mud = load(held()).ruleset.terrain["m"]
    assert mud.colour in (folder.parent / "yard.svg").read_text()


@pytest.mark.parametrize("command", ["check mine/brawl.toml", "run mine/yard.toml"])
@pytest.mark.parametrize(
    ("old", "new", "told"),
    [
        (
            '"advance"',
            '"advnce"',
            'line 16: traits.bully.rows #2, do: there is no verb "advnce"; did you mean "advance"?',
        ),
        ("name = ", "nmae = ", 'line 8: terrain.m.nmae: unknown key; did you mean "name"?'),
        ("game = 1", "game = 2", "line 1: game: version 2 needs a newer Hexplain; this one reads 1"),
        ("game = 1", "", "line 2: game: is missing; a game file begins with game = 1"),
    ],
)
def test_a_fault_names_the_game_file_and_its_line(folder, command, old, new, told):
    (folder / "brawl.toml").write_text(GAME.replace(old, new))
    assert refusal(command) == f"mine/brawl.toml, {told}"


@pytest.mark.parametrize(
    ("name", "told"),
    [
        ("gone.toml", 'mine/yard.toml, line 2: ruleset: the game file "gone.toml" was not found'),
        ("folder.toml", '"folder.toml" was not found'),
        ("../mine/brawl.toml", "must lie beside the scenario"),
        ("..\\\\mine\\\\brawl.toml", "must lie beside the scenario"),
        ("yard.toml", "this is a scenario, not a game file"),
    ],
)
def test_only_a_game_file_beside_the_scenario_is_read(folder, name, told):
    (folder / "folder.toml").mkdir()
    (folder / "yard.toml").write_text(SCENARIO.replace("brawl.toml", name))
    assert told in refusal("check mine/yard.toml")


def test_a_held_games_faults_are_placed_under_game():
    (fault,) = faults(held(combat={"damage": "atack"}))
    assert fault.startswith("game.combat.damage: ")
    assert fault.endswith('did you mean "attack"?')
    assert faults(held() | {"game": 1}) == ["game: should be a table that holds a whole game file"]
    assert "should be a file name" in faults(held() | {"ruleset": "armies"})[0]


@pytest.mark.parametrize(("output", "holds_it"), [("mine/bog.toml", False), ("bog.toml", True)])
def test_convert_names_a_game_file_beside_its_output_and_holds_any_other(folder, output, holds_it):
    (folder / "bog.csv").write_text("mud,open\nopen,mud\n")
    hexplain(f"convert mine/bog.csv --ruleset mine/brawl.toml -o {output}")
    written = tomllib.loads((folder.parent / output).read_text())
    assert (written["ruleset"], written["board"]["map"], "game" in written) == (
        "brawl.toml",
        "m .\n. m\n",
        holds_it,
    )
    assert "no faults. Brawl" in hexplain(f"check {output}").stdout
    assert "the game file itself" in refusal(
        "convert mine/bog.csv --ruleset mine/brawl.toml -o mine/brawl.toml"
    )


def test_the_schemas_know_a_game_file_and_its_stats():
    scenario, typo = tomllib.loads(SCENARIO), tomllib.loads(SCENARIO.replace("armour", "armor"))
    of_any, own, of_games = (
        Draft202012Validator(json.loads(hexplain(f"schema {it}").stdout))
        for it in ("", "mine/brawl.toml", "--game")
    )
    assert [of_any.is_valid(scenario), own.is_valid(scenario), own.is_valid(typo)] == [True, True, False]
    own.validate(write_position(load(held()).position))
    for text in (GAME, *map(game_text, game_names())):
        of_games.validate(tomllib.loads(text))
    assert not of_games.is_valid(tomllib.loads(GAME.replace("rows", "row")))


@pytest.mark.parametrize("name", game_names())
def test_a_written_game_reads_back_the_same(name):
    game = read_game(parse_file(game_text(name).encode(), "game.toml"))
    again = read_game(parse_file(write_game(game).encode(), "game.toml"))
    assert adapter(GameFile).dump_json(again) == adapter(GameFile).dump_json(game)


def test_a_game_is_written_as_a_person_would():
    assert write_game(load(held()).position.game) == GAME


@pytest.mark.parametrize("notation", ["toml", "json"])
@pytest.mark.parametrize("name", DATA_SAMPLES)
def test_a_renamed_copy_of_a_built_in_game_plays_the_same(name, notation):
    sample = samples()[name]
    game = tomllib.loads(game_text(sample.position.ruleset))
    copy = load(write_position(sample.position) | {"ruleset": "mine.toml", "game": game})
    saved = read_scenario(write_scenario(copy.position, notation).encode(), f"saved.{notation}")
    assert saved.position == copy.position
    expected, played = (play(it, *["enemy-turn"] * 2) for it in (sample, saved))
    assert expected.of("move")
    assert played.steps == expected.steps
