import json
import os
import subprocess
import sys

import pytest
from click.testing import CliRunner

from tests.engine.dice_duel import duel
from tests.rulesets.pool.encounters import RATS, THUG, adventurer, encounter_file
from tests.rulesets.squads.battles import battle_file, hero, orc
from tests.rulesets.voyage.seas import brig, sea_file
from webapp import cli


@pytest.fixture
def file(tmp_path):
    path = tmp_path / "battle.json"
    path.write_text(json.dumps(battle_file(hero("A1"), orc("F1"), orc("H1", "imp"))))
    return path


def hexplain(*arguments):
    return CliRunner().invoke(cli.main, [str(argument) for argument in arguments], catch_exceptions=False)


def run(*arguments):
    return json.loads(hexplain("run", *arguments, "--json").stdout)


def test_run_prints_a_turn_for_a_player(file):
    lines = hexplain("run", file).stdout.splitlines()
    assert "     2) Back off, keeping a foe in range? No. It has no ranged attack." in lines
    assert "  3. Orc moves F1 → C1 toward Hero.  [house default: how to advance]" in lines


def test_running_on_from_the_position_equals_one_longer_run(file):
    first, longer = run(file), run(file, "enemy-turn", "enemy-turn")
    file.write_text(json.dumps(first["position"]))
    second = run(file)
    assert {"steps": first["steps"] + second["steps"], "position": second["position"]} == longer


def test_the_same_input_gives_the_same_bytes(file):
    def output(hash_seed):
        command = [sys.executable, "-c", "from webapp.cli import main; main()", "run", file, "--json"]
        return subprocess.check_output(command, env={**os.environ, "PYTHONHASHSEED": hash_seed})

    assert output("1") == output("2")


def test_timing_adds_only_the_elapsed_time(file):
    timed = run(file, "--timing")
    assert timed.pop("elapsed_ms") > 0
    assert timed == run(file)


def test_answers_seed_and_all(monkeypatch):
    monkeypatch.setattr(cli.run, "load", lambda _: duel())
    assert run("duel", "--answer", "bob", "--answer", "9")["steps"][1]["text"] == "Orc hits Bob for 9."
    assert len({run("duel", "--seed", seed)["steps"][0]["text"] for seed in range(9)}) > 1
    assert len(run("duel", "--all")["outcomes"]) == 2


def test_all_says_when_it_stops_at_its_cap(monkeypatch):
    monkeypatch.setattr(cli.run, "load", lambda _: duel())
    monkeypatch.setattr(cli.run, "MOST_OUTCOMES", 1)
    result = hexplain("run", "duel", "--all", "--json")
    assert (json.loads(result.stdout)["capped_at"], result.stderr) == (
        1,
        "Stopped at 1 outcomes; there are more.\n",
    )


def test_check_and_render_accept_a_sound_file(file, tmp_path):
    assert "no faults" in hexplain("check", file).stdout
    assert hexplain("render", file, "-o", tmp_path / "out.svg").exit_code == 0
    assert (tmp_path / "out.svg").read_text().startswith("<svg")


@pytest.mark.parametrize("command", ["run", "check", "serve"])
def test_a_faulty_file_exits_with_2_and_changes_nothing(command, file, tmp_path):
    file.write_text(json.dumps(battle_file(hero("Z9"))))
    result = hexplain(command, file, *(["--data", tmp_path / "data"] if command == "serve" else []))
    assert (result.exit_code, result.stdout) == (2, "")
    assert result.stderr.startswith(f'{file}: units "hero", at: Z9 is off the board')
    assert not (tmp_path / "data").exists()


def test_a_missing_file_or_a_bad_call_exits_with_2(file, tmp_path):
    assert "cannot be read" in hexplain("run", tmp_path / "none.toml").stderr
    result = hexplain("run", file, "enemy-turn", "place:hero:Z9")
    assert (result.exit_code, result.stdout) == (2, "")
    assert result.stderr.startswith(f"{file}: place:hero:Z9: ")


def test_why_not_answers_on_the_steps_that_made_a_pick(file):
    assert (
        "     Why not B1? B1 is 4 move points away; Orc has 3."
        in hexplain("run", file, "--why-not", "b1").stdout
    )
    *_, end = steps = run(file, "--why-not", "Imp")["steps"]
    assert (steps[0]["why_not"]["rule"]["id"], "why_not" in end) == ("S16", False)
    typo = hexplain("run", file, "--why-not", "ork")
    assert (typo.exit_code, 'did you mean "orc"' in typo.stderr) == (2, True)


def test_render_draws_a_step_as_svg_or_png(file, tmp_path):
    for name in ("step.svg", "step.png"):
        assert hexplain("render", file, "--step", 3, "-o", tmp_path / name).exit_code == 0
    assert "Orc moves F1 → C1 toward Hero." in (tmp_path / "step.svg").read_text(encoding="utf-8")
    assert (tmp_path / "step.png").read_bytes().startswith(b"\x89PNG")
    assert "There is no step 99" in hexplain("render", file, "--step", 99, "-o", tmp_path / "no.svg").stderr


def pool_file(shuffle):
    return encounter_file(
        adventurer("A1"), chips=[RATS, THUG], rolls=[2, "wolf", "Wolff"], pool={"shuffle": shuffle}
    )


@pytest.mark.parametrize(
    ("data", "causes"),
    [
        (pool_file(True), ['#3: no die or draw can give "Wolff"; did you mean "Wolf"?']),
        (pool_file(False), ['#2: no die or draw can give "wolf"; use 0, 1 or 2', "#3: no die"]),
        (
            sea_file(brig("A1"), rolls="Omen omens 9 77 reaver", voyage={"shuffle": True}),
            ['#2: no die or draw can give "omens"; did you mean "omen"?', '#4: no die or draw can give "77"'],
        ),
    ],
)
def test_check_warns_of_rolls_that_can_never_fit(file, data, causes):
    file.write_text(json.dumps(data))
    result = hexplain("check", file)
    assert result.exit_code == 0
    for line, cause in zip(result.stderr.splitlines(), causes, strict=True):
        assert line.startswith(f"{file}: warning: rolls {cause}")
    assert hexplain("run", file).exit_code == 0
