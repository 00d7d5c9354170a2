"""Rosters in the editor's words, and tables spread over columns."""

import csv
import io

import pytest

from tests.formats.test_rosters import UNITS, cell_faults, read, read_bytes
from tests.rulesets.skirmish.skirmishes import skirmish
from tests.rulesets.squads.battles import base, battle, hero, orc
from tests.support import document, load
from webapp.editor.form_fields import fields_of
from webapp.editor.sections import sections_of
from webapp.formats.rosters import roster_paths, write_roster
from webapp.scenarios import samples

KINDS, CHIPS, CARDS, BASES = ("kinds",), ("chips",), ("cards",), ("bases",)
MILL, STRAIT = samples()["wolves-at-the-mill"], samples()["the-lantern-strait"]


def rows(scenario, path):
    return list(csv.DictReader(io.StringIO(write_roster(scenario.position, path).lstrip("\ufeff"))))


def two_squads(second="Archers"):
    squads = [{"id": "a", "name": "Wolf pack"}, {"id": "b", "name": second}]
    return battle(squads=[squad | {"trait": "charge"} for squad in squads])


def test_a_designers_own_headings_are_understood():
    text = "Name,Side,Health,Speed,Range,Attack,Defense,Flies\nImp,Enemy,7,4,2,3,1,yes"
    (imp,) = read(battle(), text, KINDS).kinds
    assert (imp.hp, imp.move, imp.defence, imp.flying, imp.squad) == (7, 4, 1, True, "band")


@pytest.mark.parametrize("name", samples())
def test_every_label_of_a_form_heads_its_column(name):
    sample = samples()[name]
    checked = 0
    for section in sections_of(sample.ruleset):
        if section.path in roster_paths(sample.position):
            labels = {it["key"]: it["label"] for it in fields_of(sample.ruleset, sample.position, section)}
            header, rest = write_roster(sample.position, section.path).lstrip("\ufeff").split("\r\n", 1)
            relabelled = (" ".join(labels.get(word, word) for word in it.split()) for it in header.split(","))
            assert read(sample, f"{','.join(relabelled)}\n{rest}", section.path) == sample.position
            checked += 1
    assert checked


@pytest.mark.parametrize("heading", ["Health", "HP"])
def test_a_word_for_health_finds_a_cards_own_key(heading):
    card = read(STRAIT, f"Name,{heading},Copies,Act\nWick thief,9,5,II", CARDS).card_by_id["wick-thief"]
    assert (card.health, card.count, card.act) == (9, 5, 2)


def test_a_squad_trait_or_card_may_go_by_its_name():
    assert read(two_squads(), "name,squad\nImp,wolf PACK", KINDS).kinds[0].squad == "a"
    own = battle(traits={"t1": {"name": "Bully", "rows": [{"do": "attack"}]}})
    assert read(own, "id,trait\nband,Bully", ("squads",)).squads[0].trait == "t1"
    card = {"name": "Raider", "kind": "ship", "health": 4, "dice": 2, "engagement": 3, "pattern": ["1"]}
    sea = load(document("voyage", ". .", cards=[card | {"id": "c1"}, card | {"id": "c2", "name": "Hulk"}]))
    assert read(sea, "name,card\nWreck,Hulk", KINDS).kinds[0].card == "c2"


def test_an_id_comes_before_a_name_and_a_shared_name_is_refused():
    assert read(two_squads("a"), "name,squad\nImp,a", KINDS).kinds[0].squad == "a"
    assert cell_faults(two_squads("Wolf pack"), "name,squad\nImp,Wolf pack", KINDS) == [
        'row 2, column B: squad: "Wolf pack" could be a or b; give one of these ids'
    ]


def test_columns_that_hexplain_has_no_use_for_are_left_out_and_listed():
    result = read_bytes(battle(), b"name,Points,hp,Blank,Flavour\nImp,1,2,,Small\nTotal,1,2", KINDS)
    assert result.scenario.position == read(battle(), "name,hp\nImp,2", KINDS)
    assert (result.columns_left_out, result.rows_left_out) == (["Points", "Flavour"], [3])


def test_a_missing_reference_is_taken_only_if_there_is_just_one():
    text = "Name,Side,Hex\nImp,enemy,A1\nAnn,player,B1"
    assert [unit.squad for unit in read(battle(), text).units] == ["band", None]
    assert cell_faults(two_squads(), text) == [
        'row 1: "squad" is needed for row 2; add a column headed "squad"'
    ]


def test_an_export_has_a_value_to_a_cell():
    chip, card = rows(MILL, CHIPS)[0], rows(STRAIT, CARDS)[0]
    assert [chip[f"faces {n} {key}"] for n in (1, 2) for key in ("name", "level")] == [
        "Stray",
        "1",
        "Wolf",
        "5",
    ]
    assert (card["abilities 1 faces"], card["abilities 1 damage"]) == ("omen, omen", "2")


def test_idle_columns_are_left_out_unless_they_hold_something():
    game = battle(orc("A1", woke="It saw a foe."), kinds=[{"id": "imp", "squad": "band"}])
    assert not {"at", "woke", "post", "waypoint", "awake"} & set(rows(game, KINDS)[0])
    assert rows(game, UNITS)[0]["woke"] == "It saw a foe."


@pytest.mark.parametrize(
    "text",
    [
        "Copies,Face 1 name,face_1_level,Faces 2 Name,faces.2.level,Faces 2 Health\n2,Rat,1,Wolf,5,6",
        'count;faces\n2;[{ name = "Rat" }, { name = "Wolf", level = 5, hp = 6 }]',
    ],
)
def test_a_list_is_read_spread_or_in_one_cell(text):
    (chip,) = read(load(document("pool", ". .")), text, CHIPS).chips
    assert (chip.count, [(it.name, it.level, it.hp) for it in chip.faces]) == (
        2,
        [("Rat", 1, 5), ("Wolf", 5, 6)],
    )


def test_spread_cells_change_add_and_remove_inner_tables():
    game = battle(hero("B1", "imp"), bases=[base("A1", {"id": "a", "move": 1}, "b")])
    text = "id,reserves 1 hp,reserves 2 id,reserves 3 name\nfort,9,,Imp"
    reserves = read(game, text, BASES).bases[0].reserves
    assert [(it.id, it.hp, it.move) for it in reserves] == [("a", 9, 1), ("imp-2", 5, 3)]
    assert read(game, "id,reserves 1 hp\nfort,", BASES) == game.position
    assert read(skirmish(hero("A1", aura={"radius": 2})), "id,aura radius\nhero,").units[0].aura is None


@pytest.mark.parametrize(
    ("text", "slip"),
    [
        ("id,reserves 2 id,reserves 2 hp\nfort,a,0", "row 2, column C: reserves 2 hp: should be at least 1"),
        ("id,reserves,reserves 1 id\nfort,,a", '"reserves" already heads column B; keep one of them'),
        ("id,reserves 1 hp\nfort,2", 'add a column headed "reserves 1 id"'),
    ],
)
def test_a_fault_in_a_spread_list_names_its_heading(text, slip):
    (found,) = cell_faults(battle(bases=[base("A1")]), text, BASES)
    assert found.endswith(slip)


@pytest.mark.parametrize(
    "reserves", [list("abcdefg"), [{"id": "a", "woke": " spaced "}], [{"id": "a", "woke": ""}]]
)
def test_what_columns_cannot_hold_stays_in_one_cell(reserves):
    game = battle(bases=[base("A1", *reserves)])
    assert "reserves" in rows(game, BASES)[0]
    assert read(game, write_roster(game.position, BASES), BASES) == game.position


def test_a_spread_cell_does_not_run_as_a_formula():
    game = battle(bases=[base("A1", {"id": "a", "name": "=1+1"})])
    assert rows(game, BASES)[0]["reserves 1 name"] == "'=1+1"
    assert read(game, write_roster(game.position, BASES), BASES) == game.position
