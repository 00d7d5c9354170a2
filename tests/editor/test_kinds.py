import pytest

from tests.editor.editing import Editor, blank
from tests.support import document, load
from webapp.editor import entries, markers
from webapp.engine.corrections.panels import hex_panel
from webapp.engine.definition.documents import read_position, write_position
from webapp.engine.model.errors import Refusal
from webapp.formats.scenario import read_scenario
from webapp.formats.writing import write_scenario
from webapp.rulesets import ruleset_names
from webapp.scenarios import samples


def offered(editor):
    """The ids that a free hex offers to add, by the buttons' labels."""
    position = editor.position
    panels = (hex_panel(editor.ruleset, position, at) for at in range(position.board.grid.size))
    actions = ((it for widget in one.widgets for it in getattr(widget, "actions", ())) for one in panels)
    return next(
        filter(None, ({it.label: it.arguments for it in own if it.procedure == "add"} for own in actions))
    )


def first_kind(editor):
    return editor.position.kinds[0].id


@pytest.mark.parametrize("name", ruleset_names())
def test_a_kind_whose_name_ends_in_a_number_reaches_its_units(name):
    editor = blank(name)
    editor.change("kinds", 0, name="Goblin Mk 2")
    editor.run(f"add:{first_kind(editor)}:A1", f"add:{first_kind(editor)}:B1")
    editor.change("kinds", 0, hp=33)
    assert [(it.name, it.hp) for it in editor.position.units] == [("Goblin Mk 2", 33)] * 2
    assert editor.position.units[1].label == "Goblin Mk 2 #2"


def test_kinds_that_differ_only_in_a_number_are_separate_brushes():
    rows = "name,hp\n" + "".join(f"Skeleton Lv {n},{n}\n" for n in (1, 2, 3))
    (editor := blank("focus")).import_roster(("kinds",), rows)
    brushes = editor.view()["kinds"][-3:]
    assert [it["label"] for it in brushes] == ["Skeleton Lv 1", "Skeleton Lv 2", "Skeleton Lv 3"]
    for brush, at in zip(brushes, ("A1", "B1", "C1"), strict=True):
        editor.edit(markers.stamp, brush["like"], at)
    editor.change("kinds", -2, move=7)
    assert [(it.hp, it.move) for it in editor.position.units] == [(1, 3), (2, 7), (3, 3)]


def test_a_kind_that_borrows_a_name_does_not_take_its_units():
    editor = blank()
    editor.run("add:grunt:A1", "add:archer:B1")
    editor.change("kinds", 2, name="Grunt")
    assert (
        read_scenario(write_scenario(editor.position, "toml").encode(), "saved").position == editor.position
    )
    editor.change("kinds", 2, name="Archer", attack=9)
    assert [(it.name, it.attack) for it in editor.position.units] == [("Grunt", 2), ("Archer", 9)]


def test_units_with_no_entry_keep_their_kind_when_another_takes_their_name():
    editor = Editor(samples()["the-ford"])
    wolves = [unit for unit in editor.position.units if unit.kind == "wolf"]
    editor.edit(entries.add_entry, ("kinds",), "New enemy kind")
    editor.change("kinds", -1, name="Wolf")
    editor.change("kinds", -1, name="Bear", hp=40)
    assert [unit for unit in editor.position.units if unit.kind == "wolf"] == wolves != []


def test_making_a_kind_of_a_unit_reaches_its_fellows_and_keeps_their_numbers():
    editor = Editor(samples()["the-ford"])
    editor.edit(entries.add_entry, ("kinds",), "Make Wolf a kind")
    editor.change("kinds", -1, name="Warg", attack=8)
    wargs = [(unit.label, unit.attack) for unit in editor.position.units if unit.kind == "wolf"]
    assert wargs[:2] == [("Warg 1", 8), ("Warg 2", 8)]


@pytest.mark.parametrize("row", ["name,hp\nGrunt 1,4", "id,name,hp\ngrunt-1,grunt 1,4"])
def test_a_roster_row_with_a_units_label_is_that_unit(row):
    (editor := blank()).run("add:grunt:A1", "add:grunt:B1")
    editor.import_roster(("units",), row)
    assert [(it.label, it.hp) for it in editor.position.units] == [("Grunt 1", 4), ("Grunt 2", 5)]


def test_no_two_units_have_one_label():
    (editor := blank()).run("add:grunt:A1", "add:grunt:B1", "add:archer:C1")
    editor.change("units", 2, name="Grunt 1")
    assert len({unit.label for unit in editor.position.units}) == 3


@pytest.mark.parametrize("name", samples())
def test_every_fallen_unit_is_offered_and_comes_back_as_itself(name):
    start = samples()[name].position
    assert start.players
    for unit in start.players + start.enemies:
        editor = Editor(samples()[name])
        editor.run(f"remove:{unit.id}")
        assert offered(editor)[f"Add {unit.label}"][0] == unit.id
        editor.run(f"add:{unit.id}:{start.hex_name(unit.at)}")
        back = editor.position.by_id[unit.id]
        assert (back.label, back.kind, back.at, back.hp) == (unit.label, unit.kind, unit.at, unit.max_hp)
        lost_with_it = {it.id for it in getattr(unit, "passengers", ())}
        assert {it.id for it in editor.position.fallen} == lost_with_it
        assert load(write_position(editor.position)).position == editor.position


def test_a_fallen_unit_whose_squad_is_gone_is_refused():
    units = [{"id": "imp", "side": "enemy", "at": "A1", "squad": "pack"}]
    editor = Editor(load(document("squads", ". .", *units, squads=[{"id": "pack", "trait": "charge"}])))
    editor.run("remove:imp")
    editor.edit(entries.delete_entry, ("squads", 0))
    with pytest.raises(Refusal, match="Imp does not fit"):
        editor.run("add:imp:A1")


def test_what_the_editor_takes_off_has_not_fallen():
    (editor := blank()).run("add:grunt:A1", "add:grunt:B1")
    editor.edit(markers.erase, ["A1"])
    assert editor.edit(entries.delete_entry, ("units", 0))["fallen"] == []


def test_every_kind_is_offered_however_many_there_are():
    kinds = [{"id": f"kind{n}"} for n in range(40)]
    assert len(offered(Editor(load(document("focus", ". .", kinds=kinds))))) == 40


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


def test_a_kind_renamed_after_another_never_changes_that_ones_labels():
    editor = blank()
    editor.run("add:archer:A1", "add:archer:B1", "add:grunt:C1")
    editor.change("units", 2, name="Grunt 1")
    editor.change("kinds", 2, name="Grunt")
    labels = [unit.label for unit in editor.position.units]
    assert labels[2] == "Grunt 1"
    assert len(set(labels)) == 3
