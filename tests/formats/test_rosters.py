import csv
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.formats.damage import outcomes
from tests.rulesets.skirmish.skirmishes import skirmish
from tests.rulesets.squads.battles import base, battle, hero, orc
from tests.support import play
from webapp.engine.definition.documents import write_position
from webapp.engine.model.errors import Refusal
from webapp.formats.fault_locations import value_at
from webapp.formats.model_files import BadFile, reading_file
from webapp.formats.rosters import RosterChoices, read_roster, roster_paths, write_roster
from webapp.formats.scenario import Scenario
from webapp.formats.sheets import read_sheets
from webapp.scenarios import samples

UNITS = ("units",)
ROSTER = """id,name,side,at,max_hp,defence,flying,range,squad
zoe,Zoë,player,C1,8,1,true,2 to 3,
orc,Orc,enemy,D1,6,0,false,1,band
"""


@pytest.fixture
def game():
    return battle(hero("A1"), orc("B1", move=1, conditions=["rooted"]))


def read_bytes(scenario, data, path=UNITS):
    with reading_file("r.csv"):
        (sheet,) = read_sheets(data, "r.csv")
    return read_roster(scenario, path, sheet, "r.csv", RosterChoices())


def read(scenario, text, path=UNITS, encoding="utf-8"):
    return read_bytes(scenario, text.encode(encoding), path).scenario.position


def cell_faults(scenario, text, path=UNITS):
    with pytest.raises(BadFile) as caught:
        read(scenario, text, path)
    return [message.removeprefix("r.csv, ") for message in caught.value.messages]


@pytest.mark.parametrize("name", samples())
def test_every_roster_of_a_sample_loads_back(name):
    sample = samples()[name]
    for position in (sample.position, play(sample).position):
        assert UNITS in roster_paths(position)
        for path in roster_paths(position):
            assert read(Scenario(sample.ruleset, position), write_roster(position, path), path) == position


@pytest.mark.parametrize("name", ["the-barrow", "dome-market", "the-lantern-strait"])
def test_a_roster_holds_all_of_each_unit(name):
    sample = samples()[name]
    empty = sample.position
    for unit in empty.units:
        empty = empty.without_unit(unit)
    assert (
        read(Scenario(sample.ruleset, empty), write_roster(sample.position, UNITS)).units
        == sample.position.units
    )


@given(st.lists(st.sampled_from([*"=+-@'\";,\t\n é", "1+1"]), max_size=6).map("".join))
def test_no_cell_runs_as_a_formula_and_the_guard_is_undone(text):
    position = battle(hero("A1", f"{text}z", conditions=[{"name": f"{text}z"}])).position
    written = write_roster(position, UNITS)
    for separator in ",;\t":
        cells = [cell for row in csv.reader(io.StringIO(written), delimiter=separator) for cell in row]
        assert [cell for cell in cells if cell.lstrip(" ").startswith(tuple("=+-@"))] == []
    assert read(battle(), written) == position


def test_cells_are_readable_and_none_looks_like_a_date():
    scenario = skirmish(hero("A1", range=[2, 3], conditions=["rooted", "hidden"], aura={"radius": 2}))
    written = write_roster(scenario.position, UNITS)
    assert written.startswith("\ufeffid,name,")
    (row,) = csv.DictReader(io.StringIO(written))
    assert (row["range"], row["conditions"], row["aura radius"]) == ("2 to 3", "rooted, hidden", "2")


def test_a_known_id_is_updated_and_another_added(game):
    position = read(game, ROSTER)
    assert list(position.by_id) == ["hero", "orc", "zoe"]
    changed, added = position.by_id["orc"], position.by_id["zoe"]
    assert (position.hex_name(changed.at), changed.max_hp, changed.move) == ("D1", 6, 1)
    assert (added.name, added.range, added.flying) == ("Zoë", (2, 3), True)


def test_a_blank_cell_empties_a_list_and_keeps_a_number(game):
    changed = read(game, "id,move,conditions\norc,,\n").by_id["orc"]
    assert (changed.move, changed.conditions) == (1, ())


def test_rows_with_no_id_go_by_name_so_reading_twice_adds_nothing(game):
    text = "name,side,at\nOld Tom,player,E1\nOld Tom,player,F1\nHERO,player,G1\n"
    once = read(game, text)
    assert list(once.by_id) == ["hero", "orc", "old-tom", "old-tom-2"]
    again = Scenario(game.ruleset, once)
    assert read(again, text) == once
    assert cell_faults(again, "name,hp\nOld Tom,2") == [
        'row 2, column A: name: "Old Tom" could be any of 2 entries; give its id'
    ]


def test_entries_with_no_id_go_by_name_or_are_replaced():
    market = samples()["dome-market"]
    assert [
        place.rating for place in read(market, "name,rating\nGuild hall,9", ("adventures",)).adventures
    ] == [6, 9, 3]
    assert [loot.gold for loot in read(market, "at,gold\nA2,7", ("loot",)).loot] == [7]


@pytest.mark.parametrize(
    ("scenario", "path", "text", "key", "value"),
    [
        (battle(bases=[base("A1")]), ("bases", 0, "reserves"), "Name\nImp", "side", "enemy"),
        (battle(), ("squads",), "id,trait,waypoints\nx,Patrol,a1 b1", "waypoints", ["A1", "B1"]),
        (samples()["the-salt-mine"], ("pool", "objectives"), "name,at\nIdol,A4", "objective", True),
    ],
)
def test_other_lists(scenario, path, text, key, value):
    assert value_at(write_position(read(scenario, text, path)), (*path, -1, key)) == value


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("separator", [",", ";", "\t", " , "])
def test_a_roster_reads_the_same_however_it_was_saved(game, encoding, separator):
    text = (
        "sep=,\nMy units; by name,,\n\n,ID,Name,SIDE,At,Max HP,Defense,Flying,Range,Squad,\n"
        ",zoe,Zoë,Player,c1,8.0,1,Yes,2-3\n,,,\n,ORC,Orc,ENEMY,d1,6,0,FALSE,1,Band,,\n,,,\n"
    )
    assert read(game, text.replace(",", separator).replace("\n", "\r\n"), UNITS, encoding) == read(
        game, ROSTER
    )


def test_everything_wrong_is_told_at_once_with_its_cell(game, snapshot):
    text = "Title\nid,side,at,hp,mvoe,squad,HP\n"
    text += "a,plyer,C1,x\nb,enemy,A1,0,,bnad\nb,player,E1\nc,player,F1,,,,,stray\n"
    found = cell_faults(game, text)
    cells = ["G2", "B3", "D3", "C4", "D4", "F4", "A5", "H6"]
    assert [fault.partition(":")[0] for fault in found] == [f"row {row}, column {at}" for at, row in cells]
    assert found == snapshot


@pytest.mark.parametrize("cell", ["1200", "1200.00", "1\xa0200", "1.20E+03", "+1200"])
def test_a_number_may_be_formatted(game, cell):
    assert read(game, f"id,move\norc,{cell}").by_id["orc"].move == 1200


def test_columns_of_remarks_are_skipped(game):
    assert read(game, "id,Notes,move,# cost\norc,slow,2,9") == read(game, "id,move\norc,2")


def test_new_units_need_a_hex(game, snapshot):
    assert cell_faults(game, "name,hp\nOrc,2\nImp,1\nElf,3") == snapshot


def test_a_blank_hex_leaves_a_unit_where_it_is(game):
    assert read(game, "id,at,move\norc,,2") == read(game, "id,move\norc,2")


@pytest.mark.parametrize("text", ["{}\nTotal,7", "{}\n\nTotals:,7.0,\n", "```csv\n{}\n```\n"])
def test_a_row_of_totals_or_a_code_fence_is_no_entry(game, text):
    clean = "name,hp\nImp,3\nElf,4"
    assert read(game, text.format(clean), ("kinds",)) == read(game, clean, ("kinds",))


@pytest.mark.parametrize("name", ["Café", "Bête", "Araña", "Éowyn", "Þór"])
def test_a_short_roster_in_windows_1252_keeps_its_accents(game, name):
    assert read(game, f"id,name\norc,{name}", encoding="cp1252").by_id["orc"].name == name


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("a,b\n1,2", "no row near the top names the columns"),
        ("id,range\norc,02-Mar", '"2 to 4"'),
        ("id,hp\norc,1.000", "should be a whole number"),
        ("id,conditions\norc,{ name", "cannot be read"),
        ('id,name\norc,"Orc\nhero,Ann', "row 2, column B: a quotation mark is never closed"),
        ("id\n" + "a\n" * 2001, "the limit of 2000"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_roster_is_refused_with_its_cause(game, text, cause):
    (found,) = cell_faults(game, text)
    assert cause in found


@pytest.mark.parametrize("path", [("chips",), ("rolls",), ("bases", 3, "reserves"), ()])
def test_only_a_list_of_tables_is_a_roster(game, path):
    with pytest.raises(Refusal, match="no roster"):
        write_roster(game.position, path)


@pytest.mark.parametrize(
    ("name", "key"), [("dome-market", "units"), ("the-salt-mine", "tiles"), ("the-salt-mine", "chips")]
)
def test_a_damaged_roster_loads_or_gets_a_clear_error(name, key):
    sample = samples()[name]
    data = write_roster(sample.position, (key,)).encode()
    seen = outcomes(lambda copy: read_bytes(sample, copy, (key,)), data, BadFile, 150)
    assert seen == {"read", "refused"}


@pytest.mark.parametrize(
    ("cell", "value"), [("0.25", 0.25), ("0,25", 0.25), (".5", 0.5), ("1", 1), ("0,125", 0.125)]
)
def test_a_games_decimal_stat(cell, value):
    keep = samples()["the-river-keep"]
    assert read(keep, f"id;pierce\n{keep.position.units[0].id};{cell}\n").units[0].pierce == value


def test_a_decimal_that_could_be_thousands_is_refused():
    keep = samples()["the-river-keep"]
    with pytest.raises(BadFile, match=r"row 2, column B.*thousands"):
        read(keep, f"id;pierce\n{keep.position.units[0].id};1,250\n")
