from contextlib import suppress

import pytest

from tests.editor.editing import Editor, blank
from tests.rulesets.pool.encounters import BEARS, RATS, encounter
from webapp.editor import board_edits, entries, markers
from webapp.editor.draft import Draft, editable_document
from webapp.editor.sections import locate, sections_of
from webapp.engine.corrections.adding import palette
from webapp.engine.definition.documents import write_position
from webapp.engine.model.errors import Refusal
from webapp.formats.fault_locations import value_at
from webapp.formats.scenario import Scenario, read_scenario
from webapp.formats.writing import write_scenario
from webapp.rulesets import ruleset_names
from webapp.scenarios import samples


@pytest.mark.parametrize("name", ruleset_names())
def test_a_blank_board_is_stamped_and_played_and_saved(name):
    editor = blank(name)
    kinds = {kind.side: kind.id for kind in reversed(palette(editor.ruleset, editor.position))}
    editor.run(f"add:{kinds['player']}:A2", f"add:{kinds['enemy']}:E2", f"add:{kinds['enemy']}:H3")
    assert [unit.number for unit in editor.position.enemies] == [1, 2]
    assert editor.run("enemy-turn").of("move", "attack")
    assert (
        read_scenario(write_scenario(editor.position, "toml").encode(), "saved").position == editor.position
    )


@pytest.mark.parametrize("name", ruleset_names())
def test_everything_that_the_editor_offers_can_be_added_and_deleted(name):
    editor = blank(name)
    added = 0
    for section in editor.view()["sections"]:
        before = editor.position
        additions = [(entries.add_entry, label) for label in section["fresh"]]
        for make, what in additions + [(markers.put_markers, ["C2"])] * (section["spread"] is not None):
            editor.edit(make, section["path"], what)
            *_, last = editor.view(section["path"])["opened"]["entries"]
            assert editor.position != before
            if make is markers.put_markers:
                editor.edit(markers.erase, what)
            else:
                editor.edit(entries.delete_entry, (*section["path"], last["key"]))
            assert len(editor.view(section["path"])["opened"]["entries"]) == len(section["keys"]), section[
                "title"
            ]
            editor.position = before
            added += 1
    assert added


@pytest.mark.parametrize("name", samples())
def test_saving_any_form_as_it_stands_changes_nothing(name):
    editor = Editor(samples()[name])
    saved = 0
    for section in sections_of(editor.ruleset):
        keys = (
            [(it["key"],) for it in editor.view(section.path)["opened"]["entries"]] if section.noun else [()]
        )
        for key in keys if section.path != ("terrain",) else ():
            if form := editor.view((*section.path, *key))["opened"]:
                editor.change(*section.path, *key, **form["value"])
                assert editor.position == samples()[name].position, form["title"]
                saved += 1
    assert saved


@pytest.mark.parametrize(
    "start",
    # A blank board of these three has no list that can grow. The samples have Squads' reserves and rows.
    [
        *(name for name in ruleset_names() if name not in ("focus", "pool", "squads")),
        "night-raid",
        "the-barrow",
    ],
)
def test_every_row_that_a_form_offers_to_add_or_remove_is_accepted(start):
    editor, tried = Editor(samples()[start]) if start in samples() else blank(start), 0
    for section in sections_of(editor.ruleset):
        keys = (
            [(it["key"],) for it in editor.view(section.path)["opened"]["entries"]] if section.noun else [()]
        )
        for path in ((*section.path, *key) for key in keys if section.path != ("terrain",)):
            form = editor.view(path)["opened"]
            for field in (it for it in form["fields"] if it["kind"] == "list"):
                rows = form["value"].get(field["key"], [])
                offered = [[*rows, field["item"]["blank"]]] * (len(rows) != field["most"])
                for changed in offered + [rows[1:]] * (len(rows) > field["least"]):
                    saved = Editor(editor.scenario).change(*path, **{field["key"]: changed})
                    place = locate(editable_document(editor.position), section, path)
                    assert len(value_at(saved, place)[field["key"]]) == len(changed)
                    tried += 1
    assert tried


def test_painting_goes_round_a_unit_only_if_it_could_not_stand_there():
    editor = blank(rows=1, columns=3)
    editor.run("add:hero:B1")
    assert editor.edit(board_edits.paint, "#", ["A1", "B1", "C1"])["board"]["map"] == "# . #\n"
    assert editor.edit(board_edits.paint, "f", ["B1"])["board"]["map"] == "# f #\n"
    with pytest.raises(Refusal, match="A piece is in the way"):
        editor.edit(board_edits.paint, "-", ["B1"])


def test_shrinking_keeps_the_units_and_says_what_it_did():
    editor = Editor(samples()["the-ford"])
    document = editor.edit(board_edits.resize, "odd-q", 12, 9)
    assert (len(document["units"]), document["bases"]) == (9, [])
    assert editor.text == "The board is now 12×9 hexes. 1 marker no longer fitted."
    editor = blank()
    editor.run("add:grunt:H3")
    (grunt,) = editor.edit(board_edits.resize, "odd-r", 4, 2)["units"]
    assert (grunt["at"], grunt["post"]) == ("D2", "D2")


def test_ships_keep_a_heading_when_the_layout_changes():
    editor = Editor(samples()["the-lantern-strait"])
    facings = [ship.facing for ship in editor.position.units]
    editor.edit(board_edits.resize, "odd-q", 12, 10)
    assert [ship.facing for ship in editor.position.units] == facings


def test_units_change_with_their_kind_but_keep_their_wounds_and_their_own_values():
    editor = blank()
    editor.run("add:grunt:A1", "add:grunt:B1", "wound:grunt-1:2")
    editor.change("units", 1, move=6)
    units = editor.change("kinds", 1, name="Orc", hp=9, move=1)["units"]
    assert [(it["name"], it["number"], it["hp"], it["max_hp"], it["move"]) for it in units] == [
        ("Orc", 1, 7, 9, 1),
        ("Orc", 2, 9, 9, 6),
    ]


def test_a_copied_trait_is_followed_at_once_and_can_put_its_squad_to_sleep():
    editor = blank()
    editor.run("add:hero:A1", "add:grunt:H1")
    assert editor.edit(entries.add_entry, ("traits",), "Copy Charge")["squads"][0]["trait"] == "my-charge"
    editor.change("traits", "my-charge", wakes=["sees-foe"])
    assert [step["kind"] for step in editor.run("enemy-turn").steps] == ["sleep", "end"]


def test_a_guard_that_is_set_up_elsewhere_takes_its_post_along():
    editor = blank()
    editor.run("add:grunt:A1")
    assert editor.edit(markers.shift, "grunt-1", "C3")["units"][0]["post"] == "C3"


def test_deleting_a_chip_keeps_deployed_units_on_their_own():
    editor = Editor(samples()["wolves-at-the-mill"])
    editor.run("deploy")
    faces = {
        unit.id: editor.position.chips[unit.chip - 1].faces
        for unit in editor.position.enemies
        if unit.chip > 2
    }
    editor.edit(entries.delete_entry, ("chips", 1))
    assert (
        {key: editor.position.chips[editor.position.by_id[key].chip - 1].faces for key in faces}
        == faces
        != {}
    )


@pytest.mark.parametrize(
    ("make", "arguments", "cause"),
    [
        (entries.change_entry, [("kinds", 1), {"hp": 0}], "Grunt, health: should be at least 1."),
        (entries.change_entry, [("kinds", 1), {"squad": None}], "Grunt, squad: is missing; every enemy"),
        (entries.change_entry, [("kinds", 1), {"range": "far"}], "Grunt, range: should be a whole number"),
        (entries.change_entry, [("kinds", 9), {"hp": 1}], "That kind is no longer there"),
        (entries.change_entry, [(), {"seed": 1}], 'This form has no field "seed".'),
        (entries.change_entry, [("turn",), {"done": []}], "The editor has no such form."),
        (entries.delete_entry, [("squads", 0)], "Warband is still in use"),
        (board_edits.set_walls, [[["A1", "C1"]], True], "A1 and C1 are not neighbours"),
        (board_edits.paint, ["f", ["Z9"]], "Z9 is off the board"),
        (markers.put_markers, [("squads",), ["A1"]], "Squads are not put on the board."),
    ],
)
def test_a_bad_edit_says_why_in_the_words_of_the_form(make, arguments, cause):
    with pytest.raises(Refusal, match=cause):
        blank().edit(make, *arguments)


@pytest.mark.parametrize("name", ruleset_names())
def test_any_value_in_any_field_is_taken_or_refused(name):
    editor = blank(name)
    taken = refused = 0
    for section in sections_of(editor.ruleset):
        form = editor.view(first := (*section.path, 0) if section.noun else section.path)["opened"]
        for field in form["fields"] if form else ():
            for value in (None, -1, "x", [], [[]], [None], {"id": []}, [{"id": "", "name": 3}], 1.5):
                try:
                    step = entries.change_entry(
                        Draft(editor.ruleset, editor.position), form["path"], {field["key"]: value}
                    )
                except Refusal as refusal:
                    assert str(refusal)  # noqa: PT017
                    refused += 1
                else:
                    assert Editor(Scenario(editor.ruleset, step.position)).view(first)["opened"]
                    taken += 1
    assert taken
    assert refused


@pytest.mark.parametrize("name", samples())
def test_growing_a_board_changes_nothing_on_it(name):
    editor = Editor(samples()[name])
    before, grid = write_position(editor.position), editor.position.board.grid
    after = editor.edit(board_edits.resize, grid.layout, grid.columns + 1, grid.rows + 1)
    assert after | {"board": None} == before | {"board": None}


@pytest.mark.parametrize(
    ("path", "changes", "sentence"),
    [
        (("kinds", 1), {"name": "Orc"}, "Renamed Grunt to Orc."),
        (("kinds", 1), {"hp": 9, "range": [2, 3]}, "Set Grunt’s health to 9 and set Grunt’s range to 2–3."),
        (("kinds", 2), {"hp": None}, "Set Archer’s health to 5."),
        (("kinds", 1), {"flying": True}, "Turned “flies” on for Grunt."),
        (("squads", 0), {"trait": "flee"}, "Set “trait” to Flee for Warband."),
        (("squads", 0), {"order": None}, "Reset Warband’s order."),
        (("squads", 0), {"waypoints": ["A1"]}, "Changed “waypoints” for Warband."),
        ((), {"title": "The pass"}, "Set the title to The pass."),
    ],
)
def test_a_change_is_told_in_a_sentence(path, changes, sentence):
    (editor := blank()).change(*path, **changes)
    assert editor.text == sentence


@pytest.mark.parametrize(
    ("changes", "sentence"),
    [
        ({"max_hp": 2}, "Grunt, health: 5 is more than its full health of 2."),
        ({"move": "far"}, "Grunt, move: should be a whole number."),
        ({"range": "far"}, "Grunt, range: should be a whole number, or a least and a most like 2-4."),
    ],
)
def test_a_refusal_has_none_of_a_files_notation(changes, sentence):
    (editor := blank()).run("add:grunt:A1")
    with pytest.raises(Refusal) as refused:
        editor.change("units", 0, **changes)
    assert str(refused.value) == sentence


def test_terrain_is_deleted_only_once_it_is_painted_over():
    (editor := blank()).edit(entries.add_entry, ("terrain",), "New terrain")
    editor.edit(board_edits.paint, "m", ["A1"])
    with pytest.raises(Refusal, match="Marsh is still on the board"):
        editor.edit(entries.delete_entry, ("terrain", "m"))
    editor.edit(board_edits.paint, ".", ["A1"])
    assert editor.edit(entries.delete_entry, ("terrain", "m"))["terrain"] == {}


def test_a_board_is_called_empty_only_until_it_is_edited():
    editor = blank()
    assert editor.position.description.startswith("An empty board")
    assert editor.edit(board_edits.paint, "f", ["A1"])["description"] == ""
    editor.change(description="Ours")
    assert editor.edit(board_edits.paint, "f", ["A2"])["description"] == "Ours"


@pytest.mark.parametrize("name", ruleset_names())
def test_every_kind_on_a_blank_board_leads_to_its_form(name):
    kinds = (editor := blank(name)).view()["kinds"]
    assert kinds
    for kind in kinds:
        assert kind["label"] in editor.view(tuple(kind["path"] or kind["source"]))["opened"]["title"]


@pytest.mark.parametrize("name", samples())
def test_deleting_any_entry_twice_deletes_no_other(name):
    deleted = 0
    for section in Editor(samples()[name]).view()["sections"]:
        for key in (section["keys"] or [])[:2]:
            editor, path = Editor(samples()[name]), (*section["path"], key)
            with suppress(Refusal):  # It may be in use.
                editor.edit(entries.delete_entry, path)
                deleted += 1
                assert editor.view(path)["opened"] is None
            with pytest.raises(Refusal):
                editor.edit(entries.delete_entry, path)
    assert deleted


def test_deleting_one_of_two_equal_chips_twice_leaves_the_other():
    editor = Editor(encounter(chips=[RATS, BEARS, RATS]))
    assert editor.position.chips[0] == editor.position.chips[2]
    editor.edit(entries.delete_entry, path := editor.path(("chips", 0)))
    with pytest.raises(Refusal, match="no longer there"):
        editor.edit(entries.delete_entry, path)


def test_a_new_map_keeps_the_thin_walls_that_fit_and_counts_the_rest():
    (editor := blank()).edit(board_edits.set_walls, [["A1", "B1"], ["G1", "H1"]], True)
    laid = editor.edit(board_edits.lay_board, {"layout": "odd-q", "map": "f . .\n. . ."}, "Laid.")
    assert (laid["board"]["walls"], editor.text) == ([["A1", "B1"]], "Laid. 1 thin wall no longer fitted.")
