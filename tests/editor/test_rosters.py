import csv
from dataclasses import replace
from io import StringIO

import pytest

from tests.editor.editing import Editor, blank
from webapp.editor.sections import sections_of
from webapp.formats.model_files import BadFile
from webapp.formats.rosters import roster_paths, write_roster
from webapp.rulesets.pool.model import Deployment
from webapp.scenarios import samples


def imported(editor, name, text):
    return editor.import_roster((name,), text)


@pytest.mark.parametrize(
    ("ruleset", "added", "path", "changes"),
    [
        ("squads", "grunt", ("kinds", 1), {"hp": 9, "move": 4, "name": "Orc"}),
        ("squads", "grunt", ("units", 0), {"at": "C3"}),
        ("squads", "grunt", ("squads", 0), {"trait": "ambush"}),
        ("focus", "grunt", ("kinds", 1), {"range": 3}),
        ("voyage", "raider", ("cards", 0), {"count": 1}),
    ],
)
def test_a_row_does_what_the_form_does(ruleset, added, path, changes):
    by_form, by_row = blank(ruleset), blank(ruleset)
    for editor in (by_form, by_row):
        editor.run(f"add:{added}:A1")
    expected = by_form.change(*path, **changes)
    row = {"id": expected[path[0]][path[1]]["id"], **changes}
    assert imported(by_row, path[0], f"{','.join(row)}\n{','.join(map(str, row.values()))}") == expected


def test_an_import_names_what_it_added_and_changed():
    imported(editor := blank(), "kinds", "Name,Health\nGrunt,9\nTroll,12\nImp,1\nArcher,3")
    assert editor.text == "Importing ours.csv added Troll and Imp, and changed Grunt."


def test_deployed_enemies_keep_their_chips_when_one_is_changed_and_the_last_is_dropped():
    (editor := Editor(samples()["wolves-at-the-mill"])).run("deploy")
    units, (header, first, *rest, _) = (
        editor.position.units,
        write_roster(editor.position, ("chips",)).splitlines(),
    )
    imported(editor, "chips", "\n".join([header, f"1{first}", *rest]))
    assert editor.position.units == units
    assert editor.text == "Importing ours.csv changed Stray / Wolf, and removed Reaver / Wyvern."


@pytest.mark.parametrize("rearrange", [lambda rows: rows[1:], reversed, lambda rows: [*rows[2:], rows[0]]])
def test_deployed_enemies_follow_their_chips_wherever_the_rows_go(rearrange):
    def chips(position):
        return {it.id: it.chip and position.chips[it.chip - 1] for it in position.enemies}

    (editor := Editor(samples()["wolves-at-the-mill"])).run("deploy")
    before, (header, *rows) = chips(editor.position), write_roster(editor.position, ("chips",)).splitlines()
    imported(editor, "chips", "\n".join([header, *rearrange(rows)]))
    kept = {key: chip if chip in editor.position.chips else None for key, chip in before.items()}
    assert chips(editor.position) == kept
    assert any(kept.values())


def test_deployed_enemies_keep_chips_that_are_renamed_in_their_rows():
    (editor := Editor(samples()["wolves-at-the-mill"])).run("deploy")
    units, chips = editor.position.units, editor.position.chips
    header, *rows = csv.reader(write_roster(editor.position, ("chips",)).splitlines())
    named = {face.name for chip in chips for face in chip.faces}
    kept = [index for index, heading in enumerate(header) if not heading.endswith("id")]
    rows = [[f"Dire {cell}" if cell in named else cell for cell in row] for row in rows]
    csv.writer(text := StringIO()).writerows([row[index] for index in kept] for row in [header, *rows])
    imported(editor, "chips", text.getvalue())
    assert len(editor.position.chips) == len(chips) > 0
    assert all(face.name.startswith("Dire") for chip in editor.position.chips for face in chip.faces)
    renamed = (replace(unit, name=f"Dire {unit.name}") if unit.chip else unit for unit in units)
    assert editor.position.units == tuple(renamed)


def test_a_roster_of_units_says_which_chip_each_is():
    (editor := Editor(samples()["wolves-at-the-mill"])).run("deploy")
    enemies, roster = editor.position.enemies, write_roster(editor.position, ("units",))
    editor.run("end-battle")
    imported(editor, "units", roster)
    assert editor.position.enemies == enemies != []


def test_a_chip_that_waits_for_its_hex_is_followed_too():
    editor = Editor(samples()["wolves-at-the-mill"])
    editor.position = replace(editor.position, deployment=Deployment(drawn=1))
    drawn, (header, *rows) = editor.position.chips[0], write_roster(editor.position, ("chips",)).splitlines()
    imported(editor, "chips", "\n".join([header, *reversed(rows)]))
    assert editor.position.chips[editor.position.deployment.drawn - 1] == drawn


def test_an_import_does_not_name_what_is_hidden():
    editor = Editor(samples()["the-salt-mine"])
    tile = next(tile for tile in editor.position.tiles if not tile.revealed)
    imported(editor, "tiles", f"id,name\n{tile.id},Dragon’s den")
    assert editor.text == "Changed something that is still hidden."


def test_a_fault_in_a_row_is_not_tidied_away():
    with pytest.raises(BadFile, match="row 3, column B: count: should be at least"):
        imported(blank("voyage"), "cards", "id,count\nraider,1\nboarder,-1")


@pytest.mark.parametrize("name", samples())
def test_importing_an_export_changes_nothing(name):
    editor = Editor(samples()[name])
    checked = 0
    for path in (section.path for section in sections_of(editor.ruleset)):
        if path in roster_paths(editor.position):
            editor.import_roster(path, write_roster(editor.position, path))
            assert editor.position == samples()[name].position
            assert editor.text == "Importing ours.csv changed nothing."
            checked += 1
    assert checked
