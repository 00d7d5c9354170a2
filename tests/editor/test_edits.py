from contextlib import suppress

import pytest

from tests.editor.bench import Bench, blank
from tests.rulesets.pool.encounters import BEARS, RATS, encounter
from webapp.editor import entries, ground, markers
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
    bench = blank(name)
    kinds = {kind.side: kind.id for kind in reversed(palette(bench.ruleset, bench.position))}
    bench.run(f"add:{kinds['player']}:A2", f"add:{kinds['enemy']}:E2", f"add:{kinds['enemy']}:H3")
    assert [unit.number for unit in bench.position.enemies] == [1, 2]
    assert bench.run("enemy-turn").of("move", "attack")
    assert read_scenario(write_scenario(bench.position, "toml").encode(), "saved").position == bench.position


@pytest.mark.parametrize("name", ruleset_names())
def test_everything_that_the_editor_offers_can_be_added_and_deleted(name):
    bench = blank(name)
    for section in bench.view()["sections"]:
        before = bench.position
        additions = [(entries.add_entry, label) for label in section["fresh"]]
        for make, what in additions + [(markers.put_markers, ["C2"])] * (section["spread"] is not None):
            bench.edit(make, section["path"], what)
            *_, last = bench.view(section["path"])["opened"]["entries"]
            assert bench.position != before
            if make is markers.put_markers:
                bench.edit(markers.erase, what)
            else:
                bench.edit(entries.delete_entry, (*section["path"], last["key"]))
            assert len(bench.view(section["path"])["opened"]["entries"]) == len(section["keys"]), section[
                "title"
            ]
            bench.position = before


@pytest.mark.parametrize("name", samples())
def test_saving_any_form_as_it_stands_changes_nothing(name):
    bench = Bench(samples()[name])
    for section in sections_of(bench.ruleset):
        keys = (
            [(it["key"],) for it in bench.view(section.path)["opened"]["entries"]] if section.noun else [()]
        )
        for key in keys if section.path != ("terrain",) else ():
            if form := bench.view((*section.path, *key))["opened"]:
                bench.change(*section.path, *key, **form["value"])
                assert bench.position == samples()[name].position, form["title"]


@pytest.mark.parametrize("name", ruleset_names())
def test_every_row_that_a_form_offers_to_add_or_remove_is_accepted(name):
    for section in sections_of((bench := blank(name)).ruleset):
        keys = (
            [(it["key"],) for it in bench.view(section.path)["opened"]["entries"]] if section.noun else [()]
        )
        for path in ((*section.path, *key) for key in keys if section.path != ("terrain",)):
            form = bench.view(path)["opened"]
            for field in (it for it in form["fields"] if it["kind"] == "list"):
                rows = form["value"].get(field["key"], [])
                offered = [[*rows, field["item"]["blank"]]] * (len(rows) != field["most"])
                for changed in offered + [rows[1:]] * (len(rows) > field["least"]):
                    saved = blank(name).change(*path, **{field["key"]: changed})
                    place = locate(editable_document(bench.position), section, path)
                    assert len(value_at(saved, place)[field["key"]]) == len(changed)


def test_painting_goes_round_a_unit_only_if_it_could_not_stand_there():
    bench = blank(rows=1, columns=3)
    bench.run("add:hero:B1")
    assert bench.edit(ground.paint, "#", ["A1", "B1", "C1"])["board"]["map"] == "# . #\n"
    assert bench.edit(ground.paint, "f", ["B1"])["board"]["map"] == "# f #\n"
    with pytest.raises(Refusal, match="A piece is in the way"):
        bench.edit(ground.paint, "-", ["B1"])


def test_shrinking_keeps_the_units_and_says_what_it_did():
    bench = Bench(samples()["the-ford"])
    document = bench.edit(ground.resize, "odd-q", 12, 9)
    assert (len(document["units"]), document["bases"]) == (9, [])
    assert bench.text == "The board is now 12×9 hexes. 1 marker no longer fitted."
    bench = blank()
    bench.run("add:grunt:H3")
    (grunt,) = bench.edit(ground.resize, "odd-r", 4, 2)["units"]
    assert (grunt["at"], grunt["post"]) == ("D2", "D2")


def test_ships_keep_a_heading_when_the_layout_changes():
    bench = Bench(samples()["the-lantern-strait"])
    facings = [ship.facing for ship in bench.position.units]
    bench.edit(ground.resize, "odd-q", 12, 10)
    assert [ship.facing for ship in bench.position.units] == facings


def test_units_change_with_their_kind_but_keep_their_wounds_and_their_own_values():
    bench = blank()
    bench.run("add:grunt:A1", "add:grunt:B1", "wound:grunt-1:2")
    bench.change("units", 1, move=6)
    units = bench.change("kinds", 1, name="Orc", hp=9, move=1)["units"]
    assert [(it["name"], it["number"], it["hp"], it["max_hp"], it["move"]) for it in units] == [
        ("Orc", 1, 7, 9, 1),
        ("Orc", 2, 9, 9, 6),
    ]


def test_a_copied_trait_is_followed_at_once_and_can_put_its_squad_to_sleep():
    bench = blank()
    bench.run("add:hero:A1", "add:grunt:H1")
    assert bench.edit(entries.add_entry, ("traits",), "Copy Charge")["squads"][0]["trait"] == "my-charge"
    bench.change("traits", "my-charge", wakes=["sees-foe"])
    assert [step["kind"] for step in bench.run("enemy-turn").steps] == ["sleep", "end"]


def test_a_guard_that_is_set_up_elsewhere_takes_its_post_along():
    bench = blank()
    bench.run("add:grunt:A1")
    assert bench.edit(markers.shift, "grunt-1", "C3")["units"][0]["post"] == "C3"


def test_deleting_a_chip_keeps_deployed_units_on_their_own():
    bench = Bench(samples()["wolves-at-the-mill"])
    bench.run("deploy")
    faces = {
        unit.id: bench.position.chips[unit.chip - 1].faces for unit in bench.position.enemies if unit.chip > 2
    }
    bench.edit(entries.delete_entry, ("chips", 1))
    assert (
        {key: bench.position.chips[bench.position.by_id[key].chip - 1].faces for key in faces} == faces != {}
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
        (ground.set_walls, [[["A1", "C1"]], True], "A1 and C1 are not neighbours"),
        (ground.paint, ["f", ["Z9"]], "Z9 is off the board"),
        (markers.put_markers, [("squads",), ["A1"]], "Squads are not put on the board."),
    ],
)
def test_a_bad_edit_says_why_in_the_words_of_the_form(make, arguments, cause):
    with pytest.raises(Refusal, match=cause):
        blank().edit(make, *arguments)


@pytest.mark.parametrize("name", ruleset_names())
def test_any_value_in_any_field_is_taken_or_refused(name):
    bench = blank(name)
    for section in sections_of(bench.ruleset):
        form = bench.view(first := (*section.path, 0) if section.noun else section.path)["opened"]
        for field in form["fields"] if form else ():
            for value in (None, -1, "x", [], [[]], [None], {"id": []}, [{"id": "", "name": 3}], 1.5):
                try:
                    step = entries.change_entry(
                        Draft(bench.ruleset, bench.position), form["path"], {field["key"]: value}
                    )
                except Refusal as refusal:
                    assert str(refusal)  # noqa: PT017
                else:
                    assert Bench(Scenario(bench.ruleset, step.position)).view(first)["opened"]


@pytest.mark.parametrize("name", samples())
def test_growing_a_board_changes_nothing_on_it(name):
    bench = Bench(samples()[name])
    before, grid = write_position(bench.position), bench.position.board.grid
    after = bench.edit(ground.resize, grid.layout, grid.columns + 1, grid.rows + 1)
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
    (bench := blank()).change(*path, **changes)
    assert bench.text == sentence


@pytest.mark.parametrize(
    ("changes", "sentence"),
    [
        ({"max_hp": 2}, "Grunt, health: 5 is more than its full health of 2."),
        ({"move": "far"}, "Grunt, move: should be a whole number."),
        ({"range": "far"}, "Grunt, range: should be a whole number, or a least and a most like 2-4."),
    ],
)
def test_a_refusal_has_none_of_a_files_notation(changes, sentence):
    (bench := blank()).run("add:grunt:A1")
    with pytest.raises(Refusal) as refused:
        bench.change("units", 0, **changes)
    assert str(refused.value) == sentence


def test_terrain_is_deleted_only_once_it_is_painted_over():
    (bench := blank()).edit(entries.add_entry, ("terrain",), "New terrain")
    bench.edit(ground.paint, "m", ["A1"])
    with pytest.raises(Refusal, match="Marsh is still on the board"):
        bench.edit(entries.delete_entry, ("terrain", "m"))
    bench.edit(ground.paint, ".", ["A1"])
    assert bench.edit(entries.delete_entry, ("terrain", "m"))["terrain"] == {}


def test_a_board_is_called_empty_only_until_it_is_edited():
    bench = blank()
    assert bench.position.description.startswith("An empty board")
    assert bench.edit(ground.paint, "f", ["A1"])["description"] == ""
    bench.change(description="Ours")
    assert bench.edit(ground.paint, "f", ["A2"])["description"] == "Ours"


@pytest.mark.parametrize("name", ruleset_names())
def test_every_kind_on_a_blank_board_leads_to_its_form(name):
    for kind in (bench := blank(name)).view()["kinds"]:
        assert kind["label"] in bench.view(tuple(kind["path"] or kind["source"]))["opened"]["title"]


@pytest.mark.parametrize("name", samples())
def test_deleting_any_entry_twice_deletes_no_other(name):
    deleted = 0
    for section in Bench(samples()[name]).view()["sections"]:
        for key in (section["keys"] or [])[:2]:
            bench, path = Bench(samples()[name]), (*section["path"], key)
            with suppress(Refusal):  # It may be in use.
                bench.edit(entries.delete_entry, path)
                deleted += 1
                assert bench.view(path)["opened"] is None
            with pytest.raises(Refusal):
                bench.edit(entries.delete_entry, path)
    assert deleted


def test_deleting_one_of_two_equal_chips_twice_leaves_the_other():
    bench = Bench(encounter(chips=[RATS, BEARS, RATS]))
    assert bench.position.chips[0] == bench.position.chips[2]
    bench.edit(entries.delete_entry, path := bench.path(("chips", 0)))
    with pytest.raises(Refusal, match="no longer there"):
        bench.edit(entries.delete_entry, path)


def test_a_new_map_keeps_the_thin_walls_that_fit_and_counts_the_rest():
    (bench := blank()).edit(ground.set_walls, [["A1", "B1"], ["G1", "H1"]], True)
    laid = bench.edit(ground.lay_board, {"layout": "odd-q", "map": "f . .\n. . ."}, "Laid.")
    assert (laid["board"]["walls"], bench.text) == ([["A1", "B1"]], "Laid. 1 thin wall no longer fitted.")
