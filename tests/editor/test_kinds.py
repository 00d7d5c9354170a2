import pytest

from tests.editor.bench import Bench, blank
from tests.support import document, load
from webapp.editor import entries, markers
from webapp.editor.rosters import import_roster
from webapp.engine.corrections.panels import hex_panel
from webapp.engine.definition.documents import read_position, write_position
from webapp.engine.model.errors import Refusal
from webapp.formats.scenario import read_scenario
from webapp.formats.writing import write_scenario
from webapp.rulesets import ruleset_names
from webapp.scenarios import samples


def offered(bench):
    """The ids that a free hex offers to add, by the buttons' labels."""
    position = bench.position
    panels = (hex_panel(bench.ruleset, position, at) for at in range(position.board.grid.size))
    widgets = next(panel.widgets for panel in panels if panel.widgets)
    return {it.label: it.arguments for widget in widgets for it in getattr(widget, "actions", ())}


def first_kind(bench):
    return bench.position.kinds[0].id


@pytest.mark.parametrize("name", ruleset_names())
def test_a_kind_whose_name_ends_in_a_number_reaches_its_units(name):
    bench = blank(name)
    bench.change("kinds", 0, name="Goblin Mk 2")
    bench.run(f"add:{first_kind(bench)}:A1", f"add:{first_kind(bench)}:B1")
    bench.change("kinds", 0, hp=33)
    assert [(it.name, it.hp) for it in bench.position.units] == [("Goblin Mk 2", 33)] * 2
    assert bench.position.units[1].label == "Goblin Mk 2 #2"


def test_kinds_that_differ_only_in_a_number_are_separate_brushes():
    rows = "name,hp\n" + "".join(f"Skeleton Lv {n},{n}\n" for n in (1, 2, 3))
    (bench := blank("focus")).edit(import_roster, ("kinds",), rows.encode(), "ours.csv")
    brushes = bench.view()["kinds"][-3:]
    assert [it["label"] for it in brushes] == ["Skeleton Lv 1", "Skeleton Lv 2", "Skeleton Lv 3"]
    for brush, at in zip(brushes, ("A1", "B1", "C1"), strict=True):
        bench.edit(markers.stamp, brush["like"], at)
    bench.change("kinds", -2, move=7)
    assert [(it.hp, it.move) for it in bench.position.units] == [(1, 3), (2, 7), (3, 3)]


def test_a_kind_that_borrows_a_name_does_not_take_its_units():
    bench = blank()
    bench.run("add:grunt:A1", "add:archer:B1")
    bench.change("kinds", 2, name="Grunt")
    assert read_scenario(write_scenario(bench.position, "toml").encode(), "saved").position == bench.position
    bench.change("kinds", 2, name="Archer", attack=9)
    assert [(it.name, it.attack) for it in bench.position.units] == [("Grunt", 2), ("Archer", 9)]


def test_units_with_no_entry_keep_their_kind_when_another_takes_their_name():
    bench = Bench(samples()["the-ford"])
    wolves = [unit for unit in bench.position.units if unit.kind == "wolf"]
    bench.edit(entries.add_entry, ("kinds",), "New enemy kind")
    bench.change("kinds", -1, name="Wolf")
    bench.change("kinds", -1, name="Bear", hp=40)
    assert [unit for unit in bench.position.units if unit.kind == "wolf"] == wolves != []


def test_making_a_kind_of_a_unit_reaches_its_fellows_and_keeps_their_numbers():
    bench = Bench(samples()["the-ford"])
    bench.edit(entries.add_entry, ("kinds",), "Make Wolf a kind")
    bench.change("kinds", -1, name="Warg", attack=8)
    wargs = [(unit.label, unit.attack) for unit in bench.position.units if unit.kind == "wolf"]
    assert wargs[:2] == [("Warg 1", 8), ("Warg 2", 8)]


@pytest.mark.parametrize("row", ["name,hp\nGrunt 1,4", "id,name,hp\ngrunt-1,grunt 1,4"])
def test_a_roster_row_with_a_units_label_is_that_unit(row):
    (bench := blank()).run("add:grunt:A1", "add:grunt:B1")
    bench.edit(import_roster, ("units",), row.encode(), "ours.csv")
    assert [(it.label, it.hp) for it in bench.position.units] == [("Grunt 1", 4), ("Grunt 2", 5)]


def test_no_two_units_have_one_label():
    (bench := blank()).run("add:grunt:A1", "add:grunt:B1", "add:archer:C1")
    bench.change("units", 2, name="Grunt 1")
    assert len({unit.label for unit in bench.position.units}) == 3


@pytest.mark.parametrize("name", samples())
def test_every_fallen_unit_is_offered_and_comes_back_as_itself(name):
    for unit in (start := samples()[name].position).players + start.enemies:
        bench = Bench(samples()[name])
        bench.run(f"remove:{unit.id}")
        assert offered(bench)[f"Add {unit.label}"][0] == unit.id
        bench.run(f"add:{unit.id}:{start.hex_name(unit.at)}")
        back = bench.position.by_id[unit.id]
        assert (back.label, back.kind, back.at, back.hp) == (unit.label, unit.kind, unit.at, unit.max_hp)
        assert bench.position.fallen == ()
        assert load(write_position(bench.position)).position == bench.position


def test_a_fallen_unit_whose_squad_is_gone_is_refused():
    units = [{"id": "imp", "side": "enemy", "at": "A1", "squad": "pack"}]
    bench = Bench(load(document("squads", ". .", *units, squads=[{"id": "pack", "trait": "charge"}])))
    bench.run("remove:imp")
    bench.edit(entries.delete_entry, ("squads", 0))
    with pytest.raises(Refusal, match="Imp does not fit"):
        bench.run("add:imp:A1")


def test_what_the_editor_takes_off_has_not_fallen():
    (bench := blank()).run("add:grunt:A1", "add:grunt:B1")
    bench.edit(markers.erase, ["A1"])
    assert bench.edit(entries.delete_entry, ("units", 0))["fallen"] == []


def test_every_kind_is_offered_however_many_there_are():
    kinds = [{"id": f"kind{n}"} for n in range(40)]
    assert len(offered(Bench(load(document("focus", ". .", kinds=kinds))))) == 40


def test_a_position_stored_without_kinds_finds_them_by_name():
    kinds = [{"id": "one", "name": "Imp Lv 1", "hp": 1}, {"id": "two", "name": "Imp Lv 2", "hp": 2}]
    units = [
        {"id": "a", "name": "Imp Lv", "hp": 2},
        {"id": "b", "name": "Imp Lv 1"},
        {"id": "wolf-1"},
        {"id": "wolf-2"},
    ]
    units = [unit | {"side": "enemy", "at": f"{column}1"} for unit, column in zip(units, "ABCD", strict=True)]
    scenario = load(document("focus", ". . . .", *units, kinds=kinds))
    stored = write_position(scenario.position)
    del stored["fallen"]
    for unit in stored["units"]:
        del unit["kind"]
    assert [it.kind for it in read_position(scenario.ruleset, stored).units] == ["two", "one", "wolf", "wolf"]
