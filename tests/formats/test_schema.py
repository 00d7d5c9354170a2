import json
import tomllib
from importlib.resources import files

import pytest
from jsonschema import Draft202012Validator

from tests.rulesets.squads.battles import base, battle_file, hero
from tests.support import faults, play
from webapp.engine.definition.documents import write_position
from webapp.formats.schema import ruleset_schema, scenario_schema
from webapp.formats.writing import write_scenario
from webapp.rulesets import ruleset_names
from webapp.scenarios import samples

ANY = Draft202012Validator(scenario_schema())
SAMPLE_FILES = sorted(
    (file for file in files("webapp.scenarios").iterdir() if file.name.endswith(".toml")), key=str
)


def parts(schema):
    if isinstance(schema, dict):
        yield schema
    for inner in schema.values() if isinstance(schema, dict) else schema if isinstance(schema, list) else ():
        yield from parts(inner)


@pytest.mark.parametrize("file", SAMPLE_FILES, ids=lambda file: file.name)
def test_a_sample_fits_its_own_rulesets_schema_and_no_other(file):
    document = tomllib.loads(file.read_text(encoding="utf-8"))
    ANY.validate(document)
    fitting = [
        name for name in ruleset_names() if Draft202012Validator(ruleset_schema(name)).is_valid(document)
    ]
    assert fitting == [document["ruleset"]]


@pytest.mark.parametrize("name", samples())
def test_a_saved_game_fits(name):
    position = play(samples()[name]).position
    assert ANY.is_valid(write_position(position))
    assert ANY.is_valid(json.loads(write_scenario(position, "json")))


def test_a_unit_in_reserve_needs_no_side_and_a_condition_may_be_a_name():
    conditions = ["stunned", {"name": "webbed", "means": ["cannot-move"]}]
    assert ANY.is_valid(battle_file(hero("A1", conditions=conditions), bases=[base("B1", {"id": "a"})]))


@pytest.mark.parametrize(
    "document",
    [
        battle_file({"id": "a", "at": "A1"}),
        battle_file({"id": "a", "side": "player"}),
        battle_file(hero("11")),
        battle_file(hero("A1", max_hp=0)),
        battle_file(hero("A1", range=0)),
        battle_file(hero("A1", "a:b")),
        battle_file(hero("A1", mvoe=1)),
        battle_file(hero("A1", conditions=["sad"])),
        battle_file(terrain={"xy": {}}),
        battle_file(terrain={"x": {"colour": "url(x)"}}),
        battle_file(walls=[["A1", "far"]]),
        battle_file() | {"ruleset": "chess"},
        battle_file() | {"chips": []},
    ],
)
def test_what_the_reader_refuses_does_not_fit(document):
    assert faults(document)
    assert not ANY.is_valid(document)


@pytest.mark.parametrize("name", ruleset_names())
def test_every_default_is_one_that_a_file_could_give(name):
    schema = ruleset_schema(name)
    Draft202012Validator.check_schema(schema)
    validator = Draft202012Validator(schema)
    defaulted = [part for part in parts(schema) if "default" in part]
    assert len(defaulted) > 20
    assert [part for part in defaulted if not validator.evolve(schema=part).is_valid(part["default"])] == []


@pytest.mark.parametrize("name", samples())
def test_a_condition_may_be_a_name_in_every_ruleset(name):
    document = write_position(samples()[name].position)
    document["units"][0]["conditions"] = ["rooted"]
    assert ANY.is_valid(document)


def test_hexes_are_marked():
    models = ruleset_schema("squads")["$defs"]
    assert models["Fighter"]["properties"]["at"]["format"] == "hex"
    assert models["Squad"]["properties"]["waypoints"]["items"]["format"] == "hex"
