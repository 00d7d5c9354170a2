"""Whole battles: against the oracle, saved and carried on, and played from a renamed copy of the file."""

import json
import tomllib
from collections import Counter

import pytest
from click.testing import CliRunner

from tests import invariants
from tests.docs import ROOT, with_rules_copied
from tests.games.armies.battles import TRAITS, compare, random_armies, random_document
from tests.support import document, faults, lesson
from webapp.cli import main
from webapp.rulesets import load_ruleset

GAME = ROOT / "webapp/games/armies.toml"


def test_the_product_plays_as_the_oracle_does():
    used = sum((compare(seed).rows_used for seed in range(120)), Counter())
    assert {trait for trait, _ in used} == set(TRAITS)
    assert len(used) > 50


@pytest.mark.parametrize("invariant", [*invariants.ALL, invariants.every_unit_and_hex_gets_an_answer])
def test_the_invariants_hold(invariant):
    for seed in range(6):
        invariant(random_armies(seed))


def run(folder, data, rounds):
    (file := folder / "battle.json").write_text(json.dumps(data), encoding="utf-8")
    result = CliRunner().invoke(main, ["run", str(file), *["enemy-turn"] * rounds, "--json"])
    assert result.exit_code == 0, result.output
    return json.loads(result.stdout)


@pytest.mark.parametrize("seed", range(8))
def test_running_on_from_a_saved_position_equals_one_longer_run(tmp_path, seed):
    first = run(tmp_path, random_document(seed), 1)
    rest = run(tmp_path, first["position"], 2)
    assert run(tmp_path, random_document(seed), 3) == rest | {"steps": first["steps"] + rest["steps"]}


@pytest.mark.parametrize("seed", range(3))
def test_a_renamed_copy_of_the_file_plays_the_same(tmp_path, seed):
    text = GAME.read_text(encoding="utf-8")
    (tmp_path / "hosts.toml").write_text(text.replace('"Armies"', '"Hosts"'), encoding="utf-8")
    copied = run(tmp_path, random_document(seed) | {"ruleset": "hosts.toml"}, 2)
    assert copied["steps"] == run(tmp_path, random_document(seed), 2)["steps"]


@pytest.mark.parametrize(
    ("name", "tempting"), [("the-shortest-walk", "archer"), ("a-second-chance", "scout")]
)
def test_a_lesson_has_its_answer_and_explains_the_tempting_guess(name, tempting):
    answer, mark = lesson(name)
    assert (answer, mark(tempting).is_right, mark(tempting).explanation.standing) == (
        "Pikeman",
        False,
        "barred",
    )


def test_the_manual_has_each_rule_as_the_file_gives_it_and_each_has_a_test():
    page, ruleset = (ROOT / "docs/armies.md").read_text(encoding="utf-8"), load_ruleset("armies")
    assert page == with_rules_copied(page, ruleset.rules), "run make docs"
    tests = (ROOT / "tests/games/armies/test_rules.py").read_text(encoding="utf-8")
    assert [n for n in range(1, 45) if f"\n| T{n} |" not in page or f"def test_t{n}_" not in tests] == []


def test_a_check_on_a_stat_that_play_changes_is_a_fault():
    game = tomllib.loads(GAME.read_text(encoding="utf-8"))
    game["checks"]["level"] = {"if": "level < 5"}
    (fault,) = faults(document("hosts.toml", ".", game=game))
    assert 'only stats that never change in play, and not "level"' in fault
