"""Pool and Voyage: a changed face or card reaches its units, and decks have limits."""

import copy

import pytest

from tests.editor.editing import Editor, blank
from tests.rulesets.pool.encounters import BEARS, RATS, adventurer, chip, clash, crypt, encounter_file
from tests.rulesets.voyage.seas import brig, drowned, foe, reaver, sea, sea_file
from tests.support import MemoryGame, faults
from webapp.editor import entries
from webapp.editor.draft import editable_document
from webapp.editor.sections import entry_ids, section_holding
from webapp.engine.definition.documents import read_position, write_position
from webapp.engine.model.errors import Refusal
from webapp.formats.model_files import BadFile
from webapp.formats.scenario import Scenario
from webapp.server.scene import scene_of


def chip_path(editor, index):
    ids = entry_ids(editable_document(editor.position), section_holding(editor.ruleset, ("chips",)))
    return "chips", list(ids)[index]


def change_face(editor, index, side, **changes):
    faces = editable_document(editor.position)["chips"][index]["faces"]
    faces[side] |= changes
    editor.change(*chip_path(editor, index), faces=faces)


def roster(editor, name, *rows):
    editor.import_roster((name,), "\n".join(rows))


def as_stored_without_kinds(editor):
    def strip(value):
        if isinstance(value, dict):
            return {key: strip(it) for key, it in value.items() if key != "kind" or "hp" not in value}
        return [*map(strip, value)] if isinstance(value, list) else value

    document = {key: it for key, it in strip(write_position(editor.position)).items() if "fallen" not in key}
    editor.position = read_position(editor.ruleset, document)


def pack(*chips, xp=10):
    (editor := Editor(clash(xp, chips=chips))).run("deploy")
    return editor


@pytest.mark.parametrize("is_old", [False, True])
def test_a_changed_face_plays_the_turn_with_its_new_numbers(is_old):
    (editor := pack(RATS, xp=5)).run("wound:wolf-1:2")
    if is_old:
        as_stored_without_kinds(editor)
    change_face(editor, 0, 1, hp=9, move=3, dice=4, name="Warg")
    played, wolf = editor.run("enemy-turn"), editor.position.by_id["wolf-1"]
    assert (wolf.label, wolf.hp, wolf.max_hp, played.at("wolf-1")) == ("Warg 1", 7, 9, "B1")
    assert [it.kind for it in played.questions] == ["chance"] * 4


def test_new_numbers_reach_the_same_face_on_another_chip_but_a_new_name_does_not():
    editor = pack(chip("Rat beast", "Wolf beast"), chip("Crow beast", "Wolf beast"))
    change_face(editor, 1, 1, hp=8)
    assert [unit.hp for unit in editor.position.enemies] == [8, 8]
    change_face(editor, 1, 1, name="Hag", hp=3)
    change_face(editor, 1, 1, move=4)
    assert {(it.name, it.hp, it.move) for it in editor.position.enemies} == {("Wolf", 8, 2), ("Hag", 3, 4)}
    assert [(it.face(5).name, it.face(5).hp) for it in editor.position.chips] == [("Wolf", 8), ("Hag", 3)]


def test_a_namesake_of_another_level_is_left_alone():
    editor = pack(chip("Bandit outlaw", "Bandit outlaw", 2), xp=6)
    change_face(editor, 0, 0, hp=1)
    assert {(unit.level, unit.hp) for unit in editor.position.enemies} == {(5, 5), (1, 1)}


def test_change_opens_each_of_two_unlike_wolves_own_chip():
    tough = chip("Crow beast", "Wolf beast")
    tough["faces"][1]["hp"] = 9
    editor = pack(chip("Rat beast", "Wolf beast"), tough)
    opens = {kind["id"]: kind["source"] for kind in editor.view()["kinds"]}
    assert {it.hp: opens[it.kind] for it in editor.position.enemies} == {
        5: chip_path(editor, 0),
        9: chip_path(editor, 1),
    }


def test_a_new_chip_shares_nothing_with_the_first():
    (editor := blank("pool")).edit(entries.add_entry, ("chips",), "New chip, levels 1 and 5")
    change_face(editor, 2, 1, hp=9)
    assert [it.faces[1].hp for it in editor.position.chips] == [6, 21, 9]


def test_a_roster_that_reorders_chips_changes_each_chips_own_enemies():
    editor = pack(chip("Rat beast", "Wolf beast"), chip("Crow beast", "Wolf beast"))
    header = "faces 1 name,faces 1 level,faces 2 name,faces 2 level,faces 2 hp"
    roster(editor, "chips", header, "Crow,1,Wolf,5,7", "Rat,1,Wolf,5,6")
    assert {(it.id, it.chip, it.hp) for it in editor.position.enemies} == {("wolf-1", 2, 6), ("wolf-2", 1, 7)}


def test_a_fallen_enemy_keeps_its_chip_when_an_earlier_one_is_deleted():
    (editor := pack(BEARS, RATS, xp=5)).run("wound:wolf-1:9")
    editor.edit(entries.delete_entry, chip_path(editor, 0))
    editor.run("add:wolf-1:C1")
    assert (editor.position.by_id["wolf-1"].chip, editor.position.chips[0].defeated) == (1, 0)


@pytest.mark.parametrize("way", ["form", "old table", "roster"])
def test_a_changed_card_reaches_the_sea_and_the_decks(way):
    editor = Editor(sea(brig("A1", "d1"), foe("J1", name="black-gull"), cards=[drowned(health=4), reaver()]))
    editor.run("wound:d1:1", "wound:black-gull:2")
    if way == "old table":
        as_stored_without_kinds(editor)
    if way == "roster":
        roster(editor, "cards", "id,name,health,dice", "drowned,Ghoul,2,1", "reaver,Reaver,9,2")
    else:
        editor.change("cards", "drowned", name="Ghoul", health=2, dice=1)
        editor.change("cards", "reaver", health=9, dice=2)
    played = editor.run("enemy-turn")
    assert [(it.name, it.hp) for it in editor.position.all_enemies.values()] == [
        ("Ghoul", 1),
        ("Black gull", 7),
    ]
    assert [len(step["faces"]) for step in played.of("roll")] == [1, 2]


def test_fewer_copies_of_a_card_leave_its_discards_alone():
    editor = Editor(sea(brig("A1"), cards=[drowned(count=5)], voyage={"discards": ["drowned"] * 2}))
    editor.change("cards", "drowned", count=3)
    assert (len(editor.position.voyage.deck), len(editor.position.voyage.discards)) == (1, 2)


@pytest.mark.parametrize(
    "document",
    [
        sea_file(brig("A1"), cards=[drowned(f"c{n}", count=2000) for n in range(2000)]),
        sea_file(brig("A1", "d1", "d2"), cards=[drowned(), reaver(count=1999)]),
        sea_file(brig("A1"), voyage={"deck": ["eel"] * 2001}),
        sea_file(cards=[drowned(abilities=[{"faces": ["omen"]}] * 31)]),
        sea_file(cards=[drowned(abilities=[{"faces": ["omen"] * 31}])]),
        sea_file(cards=[reaver(pattern=["0"] * 501)]),
        encounter_file(adventurer("A1"), chips=[RATS | {"count": 0}] * 1001),
        encounter_file(tiles=[crypt(scale={str(n): [1] * n for n in range(1, 72)})]),
        encounter_file(pool={"objectives": [{"at": "B1"}] * 501}),
        encounter_file(pool={"require": {"name": ["Wolf"] * 501}}),
    ],
)
def test_a_file_past_a_limit_is_refused(document):
    (message,) = faults(document)
    assert "limit" in message


def test_a_form_and_a_roster_keep_to_the_limit_on_cards():
    (editor := Editor(sea(brig("A1")))).change("cards", "drowned", count=1999)
    with pytest.raises(Refusal, match="2,000"):
        editor.change("cards", "reaver", count=2)
    with pytest.raises(BadFile, match="2,000"):
        roster(editor, "cards", "id,count", "reaver,2")


def test_a_stored_table_past_the_limit_opens_and_plays():
    scenario = sea(brig("A1"), cards=[drowned(count=2000)])
    document = copy.deepcopy(write_position(scenario.position))
    document["cards"].append(document["cards"][0] | {"id": "eel"})
    document["voyage"]["deck"] += ["eel"] * 2000
    game = MemoryGame(Scenario(scenario.ruleset, read_position(scenario.ruleset, document))).run(
        "spawn-on-deck:brig"
    )
    assert scene_of(game, ())["order"][0]["entries"][0]["subject"] == "drowned-1"
