"""A designer's own sheet: the guesses, and what the user makes of them."""

import pytest

from tests.editor.editing import Editor, blank
from tests.formats.test_sheets import ENDINGS, sheets_of
from tests.rulesets.squads.battles import battle
from webapp.editor.draft import Draft
from webapp.editor.roster_preview import looks_like_a_roster, preview_roster
from webapp.editor.rosters import import_roster
from webapp.engine.model.errors import Refusal
from webapp.formats.rosters import RosterChoices
from webapp.formats.scenario import read_scenario
from webapp.formats.sheets import read_sheets, sheet_named
from webapp.formats.writing import write_scenario

KINDS = ("kinds",)


def sheet_of(text):
    return read_sheets(text.encode(), "ours.csv")[0]


def preview(editor, sheet, **choices):
    sheet = sheet_of(sheet) if isinstance(sheet, str) else sheet
    draft = Draft(editor.ruleset, editor.position)
    return preview_roster(draft, None, sheet, "ours.csv", RosterChoices(**choices))


def guesses(editor, sheet):
    return {column["name"]: column["use"] for column in preview(editor, sheet)["columns"]}


def accept(editor, sheet, **changes):
    """Imports it as the dialog would, with other uses for the columns that are named. Gives the new kinds."""
    sheet = sheet_of(sheet) if isinstance(sheet, str) else sheet
    shown, before = preview(editor, sheet), len(editor.position.kinds)
    choices = RosterChoices(
        uses={it["index"]: changes.get(it["name"], it["use"]) for it in shown["columns"]},
        skipped_rows={it["number"] for it in shown["rows"] if it["is_skipped"]},
    )
    editor.edit(import_roster, tuple(shown["path"].split(".")), sheet, "ours.csv", choices)
    return editor.position.kinds[before:]


@pytest.mark.parametrize("ending", ENDINGS)
def test_a_workbook_from_libreoffice_is_imported_as_it_is(ending):
    kinds = accept(editor := blank(), sheet_named(sheets_of(ending), "Monsters"), Morale="+")
    assert [(it.name, it.side, it.hp, it.move, it.attack, it.flying, it.morale) for it in kinds] == [
        ("Bog imp", "enemy", 3, 4, 1, True, 2),
        ("Żmij", "enemy", 12, 2, 3, False, 5),
        ("Warden", "player", 8, 3, 2, False, 4),
    ]
    assert editor.text.endswith("It left out “Points” and “Flavour text”, and row 7.")


def test_a_merged_cell_is_said_of_each_of_its_rows():
    kinds = accept(blank(), sheet_named(sheets_of("ods"), "Monsters"), Team="+")
    assert [it.team for it in kinds] == ["enemy", "enemy", "player"]


def test_a_formulas_error_is_a_fault_at_its_cell():
    (fault,) = preview(blank(), sheet_named(sheets_of("xlsx"), "Draft"))["faults"]
    assert fault.startswith("row 2, column B: hp: its formula gives #DIV/0!")


def test_headings_that_are_like_a_key_are_guessed_and_each_key_once():
    text = "Unit name,Helth,Base move (hexes),Dmg,Damage,Mode,Rank\nImp,1,2,3,4,5,6"
    assert list(guesses(blank(), text).values()) == ["name", "hp", "move", "attack", "", "", ""]


def test_a_known_heading_over_other_things_is_left_out_with_the_cause():
    shown = preview(blank(), "Name,Speed,Team,Max HP\nImp,Fast,Orcs,4\nElf,Slow,Elves,6")
    assert shown["columns"][1]["doubt"].startswith('Not Move: "Fast" should be')
    assert [(it["use"], bool(it["doubt"])) for it in shown["columns"]] == [
        ("name", False),
        ("", True),
        ("", True),
        ("hp", False),
    ]
    assert shown["faults"] == []


def test_a_sheet_with_no_known_heading_is_mapped_by_hand():
    kinds = accept(blank(), "Bestiariusz\n\nStwór;Życie;Ruch\nWilk;4;5\nOgr;9;2", Życie="hp", Ruch="move")
    assert [(it.name, it.hp, it.move) for it in kinds] == [("Wilk", 4, 5), ("Ogr", 9, 2)]


@pytest.mark.parametrize(
    "text",
    [
        "Name,HP,Move\nImp,3,4\nElf,5,2\nTotal,8,6\n* at level 1",
        "Name,HP,Move\nSmall\nImp,3,4\nSubtotal,3,4\nLarge\nElf,5,2\nAverage,4,3",
        "Name,HP,Move\nImp,3,4\nElf,5,2\nMarsh total,8,",
        "Name,HP,Move\nImp,3,4\nElf,5,2\n,8,6",
        "Name,HP,Move,Range\nImp,3,4,Melee\nElf,5,2,—\nTOTAL:,8 hp,n/a",
        "Name,HP,Move\n-,-,-\nImp,3,4\nElf,5,2",
        "Name,Imp,Elf\nHP,3,5\nMove,4,2",
        "| Name | HP | Move |\n|---|--:|---|\n| Imp | 3 | 4 |\n| Elf | 5 | 2 |",
    ],
)
def test_totals_notes_and_layout_make_no_difference(text):
    assert accept(blank(), text) == accept(blank(), "Name,HP,Move\nImp,3,4\nElf,5,2")


def test_a_unit_with_total_in_its_name_stays():
    kinds = accept(blank(), "Name,HP\nImp,3\nElf,5\nTotal Eclipse,9\nMean Dog,2")
    assert [it.name for it in kinds] == ["Imp", "Elf", "Total Eclipse", "Mean Dog"]


@pytest.mark.parametrize("ruleset", ["squads", "arena"])
def test_a_column_becomes_a_stat_of_the_type_that_its_cells_have(ruleset):
    text = "Name;Nerve;Dodge;Undead;Élément;Class;Сила\nImp;2;0,5;x;Fire;1;7\nElf;-;1;;ICE;2;8"
    kept = dict.fromkeys(("Nerve", "Dodge", "Undead", "Élément", "Class", "Сила"), "+")
    imp, elf = accept(editor := blank(ruleset), text, **kept)
    names = ("nerve", "dodge", "undead", "element", "own_class", "stat_g")
    assert [[getattr(it, name) for name in names] for it in (imp, elf)] == [
        [2, 0.5, True, "Fire", 1, 7],
        [0, 1, False, "ICE", 2, 8],
    ]
    assert editor.position.kinds[0].element == "none"
    assert read_scenario(write_scenario(editor.position, "toml").encode(), "a").position == editor.position


def test_a_stat_that_was_kept_is_known_the_next_time():
    accept(editor := blank(), "Name,Nerve\nImp,2", Nerve="+")
    accept(editor, "Name,Nerve,Luck\nImp,3,1", Luck="+")
    assert (editor.position.kinds[-1].nerve, editor.position.kinds[-1].luck) == (3, 1)


def test_one_odd_cell_does_not_turn_numbers_into_words():
    shown = preview(blank(), "Name,Nerve,Tier\nImp,2,1\nElf,(1),Boss\nOrc,3,2", uses={0: "name", 1: "+"})
    assert [it["as_stat"] for it in shown["columns"]] == ["word", "number", "word"]
    assert ([it[:15] for it in shown["faults"]], shown["rows"][0]["number"]) == (["row 3, column B"], 3)


def test_a_row_with_no_name_may_be_left_out():
    assert [it["number"] for it in preview(blank(), "Name,HP,Move\nImp,2,1\n,7,7")["rows"]] == [3]


def test_only_a_game_file_takes_new_stats():
    editor, text = blank("focus"), "Name,Nerve\nImp,2"
    assert not any(it["as_stat"] for it in preview(editor, text)["columns"])
    with pytest.raises(Refusal, match="game file"):
        accept(editor, text, Nerve="+")


def test_what_rows_need_and_the_sheet_lacks_is_asked_for_once():
    editor = Editor(battle(squads=[{"id": it, "trait": "charge"} for it in ("pack", "guard")]))
    text = "Name,Side\nImp,Monster\nAnn,Hero"
    assert [(it["key"], list(it["options"])) for it in preview(editor, text)["needs"]] == [
        ("squad", ["pack", "guard"])
    ]
    editor.import_roster(KINDS, text, missing={"squad": "guard"})
    assert [(it.side, it.squad) for it in editor.position.kinds] == [("enemy", "guard"), ("player", None)]


@pytest.mark.parametrize(
    ("ruleset", "text", "path"),
    [
        ("squads", "Name,HP\nImp,1", "kinds"),
        ("squads", "Name,HP,Side,Hex\nImp,1,enemy,A1", "units"),
        ("voyage", "Name,Copies,Act\nRaider,1,1", "cards"),
    ],
)
def test_the_list_is_guessed_from_the_headings(ruleset, text, path):
    assert preview(blank(ruleset), text)["path"] == path


@pytest.mark.parametrize(
    ("text", "is_roster"),
    [
        ("Monster,Wounds\nImp,1", True),
        ("Stwór;Życie\nWilk;4\nOgr;9", True),
        ("hex,terrain,name\nA1,forest,Elm", False),
        (".,f\n#,.", False),
    ],
)
def test_a_roster_is_told_from_a_map(text, is_roster):
    assert looks_like_a_roster(sheet_of(text)) == is_roster


def test_a_sheet_with_no_headings_keeps_its_first_row():
    kinds = accept(blank(), "Imp,3,4\nOgre,12,2", **{"Column B": "hp"})
    assert [(it.name, it.hp) for it in kinds] == [("Imp", 3), ("Ogre", 12)]


@pytest.mark.parametrize(
    ("text", "healths", "left_out"),
    [
        ("Name,HP,Move\nImp,3,4\nBoss,HP,Move\nDrake,40,5", [3, 40], "row 3"),
        ("Name,HP,Move\nImp,3,4\nName,Move,HP\nDrake,5,40", [3], "rows 3 and 4"),
        ("Name,HP,Move\nImp,3,4\nName,Move,HP,Attack\nDrake,5,40,8", [40], "row 2"),
    ],
)
def test_another_table_on_the_sheet_is_read_only_if_its_columns_agree(text, healths, left_out):
    editor = blank()
    assert [it.hp for it in accept(editor, text)] == healths
    assert editor.text.endswith(f"It left out {left_out}.")


@pytest.mark.parametrize("rule", ["|:-|:-:|-:|", "|-|-|-|", ":-- | :-: | --:"])
def test_the_rule_of_a_markdown_table_is_no_row(rule):
    edge = "|" * rule.startswith("|")
    (imp,) = accept(blank(), f"{edge}Name|HP|Move{edge}\n{rule}\n{edge}Imp|3|4{edge}")
    assert (imp.name, imp.hp, imp.move) == ("Imp", 3, 4)


def test_a_pasted_name_finds_its_entry():
    accept(editor := blank(), "Name,HP\nBöser Wolf,3")
    assert not accept(editor, "Name,HP\nBo\u0308ser\xa0Wolf,9")
    assert editor.position.kinds[-1].hp == 9
