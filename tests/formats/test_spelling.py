"""Scenario files as people type them."""

import copy

import pytest

from tests.formats.damage import outcomes
from tests.formats.test_scenario import FILE, messages
from tests.rulesets.skirmish.skirmishes import foe, skirmish_file
from tests.rulesets.squads.battles import battle_file, hero, orc
from tests.support import faults, load
from webapp.formats.model_files import BadFile
from webapp.formats.model_schema import schema_of
from webapp.formats.scenario import check_document, read_scenario
from webapp.formats.without_defaults import document_without_defaults
from webapp.scenarios import samples


def shouted(value, schema):
    if isinstance(value, list):
        return [shouted(inner, schema.inside(0)) for inner in value]
    if isinstance(value, dict):
        return {
            f" {key.upper().replace('_', ' ')}" if schema.keys else key: shouted(inner, schema.inside(key))
            for key, inner in value.items()
        }
    return f"{value.upper()} " if value in schema.words else value


@pytest.mark.parametrize("name", samples())
def test_a_sample_in_capitals_reads_the_same(name):
    position = samples()[name].position
    document = shouted(document_without_defaults(position), schema_of(type(position)))
    assert " FORMAT" in document
    assert load(document).position == position


@pytest.mark.parametrize(
    ("clean", "typed"),
    [
        ('"squads"', '" Squads"'),
        ('"ambush"', '"AMBUSH "'),
        ('squad = "pack"', 'squad = "Pack"'),
        ('"C1"', '" c1 "'),
        ('"enemy"', '"Enemy"'),
        ("[[units]]", "[[Units]]"),
        ("defence", "Defense"),
        ("defence = 1", "defence = 1.0"),
        ("flying = true", "flying = TRUE"),
        (" = ", "\xa0=\xa0"),
        ('"rooted"]', '{\n name = "rooted", means = ["cannot-move"],\n}]'),
        ('colour = "tan"', 'color = " tan"'),
        ('"rooted"', '"Rooted"'),
    ],
)
def test_another_spelling_reads_the_same(clean, typed):
    text = FILE.replace('"C1"', '"C1"\nflying = true\ndefence = 1\nconditions = ["rooted"]')
    text += '[terrain.f]\ncolour = "tan"\n'
    assert clean in text
    assert read_scenario(text.replace(clean, typed).encode(), "f") == read_scenario(text.encode(), "f")


def test_a_code_fence_round_the_whole_file_is_passed_over():
    assert read_scenario(f"```toml\n{FILE}```\n".encode(), "f") == read_scenario(FILE.encode(), "f")


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        ('{"format": 1,}', "comma"),
        ('{"format": 1, // new\n}', "comment"),
        ("title = “Ford”", "straight quotes"),
    ],
)
def test_a_common_slip_of_syntax_is_named(text, advice):
    assert advice in messages(text)[0]


def test_grey_is_gray():
    assert load(skirmish_file(foe("A1") | {"row": "Grey"})).position.units[0].row == "gray"


def test_what_is_the_users_own_keeps_its_case():
    keys = {"terrain": {"F": {"name": "Grey"}}, "traits": {"Guard": {"rows": []}}, "notes": " a = TRUE "}
    position = load(battle_file(orc("A1", "Defense"), rows="F f", trait="GUARD", **keys)).position
    assert (position.units[0].id, position.squads[0].trait, position.notes) == (
        "Defense",
        "Guard",
        " a = TRUE ",
    )
    assert [position.board.terrain(place).name for place in (0, 1)] == ["Grey", "forest"]


def test_a_name_that_could_be_either_of_two_is_a_fault():
    traits = {"Guard": {"rows": []}, "GUARD": {"rows": []}}
    (found,) = faults(battle_file(trait="gUARD", traits=traits))
    assert 'unknown trait "gUARD"' in found


def test_two_spellings_of_one_key_are_a_fault():
    assert faults(battle_file(hero("A1", defence=1, Defense=2))) == [
        'units "hero", defence: is given twice, as "defence" and as "Defense"; keep one of them'
    ]


def test_a_fault_under_a_respelled_key_has_its_line_and_quotes_the_file():
    assert messages(FILE.replace('trait = "ambush"', 'Trait = "Ambsh"')) == [
        'f.toml, line 24: squads "pack", trait: unknown trait "Ambsh"; did you mean "ambush"?'
    ]


def test_checking_a_document_gives_key_paths_and_changes_nothing():
    document = battle_file(hero("A1", RANGE=0), trait="Guard")
    before = copy.deepcopy(document)
    with pytest.raises(BadFile) as caught:
        check_document(document)
    assert [fault.path for fault in caught.value.faults] == [("units", 0, "range")]
    assert document == before


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (FILE + "[[units]]\n" * 1999, "there are 2001 units; the limit is 2000"),
        (FILE + "waypoints = [" + "1," * 500_000 + "]", "too many values"),
        (FILE.replace(". . f", ". " * 200_000), "the limit is 200×200"),
        (FILE + "a." * 10_000 + "a = 1", "nested too deeply"),
        (FILE + "waypoints = [" + "1," * 6000 + "]", "6,000 faults"),
    ],
    ids=lambda value: value[:20],
)
def test_a_file_beyond_the_limits_is_refused(text, cause):
    assert cause in messages(text)[-1]


def test_a_document_that_is_nested_without_end_is_refused():
    unit = foe("A1")
    for _ in range(1000):
        unit = foe("A1") | {"minions": [unit]}
    with pytest.raises(BadFile, match="nested too deeply"):
        check_document(skirmish_file(unit))


def test_a_damaged_file_loads_or_gets_a_clear_error():
    assert outcomes(lambda data: read_scenario(data, "f"), FILE.encode(), BadFile) == {"read", "refused"}
