import tomllib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.rulesets.pool.encounters import random_encounter
from tests.rulesets.skirmish.skirmishes import skirmishes
from tests.rulesets.squads.battles import base, battle, battles, hero
from tests.rulesets.voyage.seas import random_sea
from tests.support import document, load
from webapp.engine.decisions.bookmarks import Call
from webapp.engine.turns.runner import Runner
from webapp.formats.scenario import read_scenario
from webapp.formats.writing import write_scenario
from webapp.rulesets import ruleset_names
from webapp.scenarios import samples

SEEDS = st.integers(0, 1000)
HOSTILE = st.lists(
    st.sampled_from(
        [
            '"',
            '"""',
            "'''",
            "\\",
            "\n",
            "\r",
            "\t",
            "\x7f",
            "\x85",
            "\u2028",
            "#",
            "= True",
            " ",
            "é",
            "🐺",
            "a.b",
        ]
    ),
    max_size=8,
).map("".join)


def assert_loads_back(position):
    for notation in ("toml", "json"):
        assert read_scenario(write_scenario(position, notation).encode(), "saved").position == position


def positions(scenario):
    position = scenario.position
    yield position
    for call in ["deploy"] * ("deploy" in scenario.ruleset.procedures) + ["enemy-turn"]:
        for step in Runner(scenario.ruleset).run(position, Call(call)):
            yield (position := step.position)


@pytest.mark.parametrize("name", samples())
def test_every_step_of_a_sample_loads_back(name):
    for position in positions(samples()[name]):
        assert_loads_back(position)


@pytest.mark.parametrize(
    "scenarios", [battles(), skirmishes(), SEEDS.map(random_encounter), SEEDS.map(random_sea)]
)
@settings(max_examples=12)
@given(data=st.data())
def test_every_step_of_a_random_game_loads_back(scenarios, data):
    for position in positions(data.draw(scenarios)):
        assert_loads_back(position)


@pytest.mark.parametrize("ruleset", ruleset_names())
@given(text=HOSTILE, symbol=st.sampled_from("\"'\\.=[\x01\x7f🐺"))
def test_hostile_text_loads_back(ruleset, text, symbol):
    unit = hero("A1", f"a{text}z", conditions=[{"name": f"a{text}z"}])
    keys = {"title": text, "notes": text, "rolls": [], "terrain": {symbol: {"name": text}}}
    assert_loads_back(load(document(ruleset, f"{symbol} {symbol} / . {symbol}", unit, **keys)).position)


def test_a_file_has_its_map_as_a_block_and_no_defaults():
    scenario = battle(hero("A1", hp=7, conditions=["rooted"]), rows=". f / . .", bases=[base("B2", "imp")])
    text = write_scenario(scenario.position, "toml")
    assert text.startswith(
        'format = 1\nruleset = "squads"\n\n[board]\nlayout = "odd-r"\nmap = """\n. f\n. .\n"""\n'
    )
    written = tomllib.loads(text)
    assert written["bases"][0]["reserves"] == [{"id": "imp"}]
    assert (written["units"][0]["hp"], written["units"][0]["conditions"]) == (7, ["rooted"])
    assert not {"name", "max_hp", "move", "range"} & set(written["units"][0])
