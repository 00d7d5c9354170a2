from pathlib import Path

import pytest

from tests.formats.damage import outcomes
from webapp.engine.model.terrain import STANDARD_TERRAIN
from webapp.formats.maps import (
    MapOptions,
    board_table,
    guess_terrain,
    likely_terrain,
    read_map,
    scenario_from,
)
from webapp.formats.model_files import BadFile
from webapp.rulesets import load_ruleset, ruleset_names

SYMBOLS = [".,f,#", "~,.,r", "-,b,."]
NAMES = ["Open,Woods,WALL", "deep water,open,swamp", "no hex,house,Grass"]


def board(text, **options):
    options = MapOptions(**options)
    imported = read_map(text.encode(), "grid.csv", options=options)
    return board_table(imported, guess_terrain(imported, options.legend))


def drawn(text, **options):
    return board(text, **options)["map"]


def numbered(rows):
    return [f"{number},{row}" for number, row in enumerate(rows, 1)]


@pytest.mark.parametrize("rows", [SYMBOLS, NAMES])
@pytest.mark.parametrize("separator", [",", ";", "\t", " ", " , "])
@pytest.mark.parametrize(
    "dress",
    [
        lambda rows: rows,
        lambda rows: ["The forest road by night", "", *rows],
        lambda rows: ["Ambush,,", ",,", *rows, ",,", "Drawn by Zoë in May"],
        lambda rows: [rows[0], "", *rows[1:], ""],
        lambda rows: ["My map", ",A,B,C", *numbered(rows)],
        lambda rows: ["a,b,c", *rows, "a,b,c"],
        lambda rows: ["row,1,2,3", *numbered(rows)],
        numbered,
        lambda rows: [",A,B,C", *(f"0{row}" for row in numbered(rows))],
        lambda rows: [",A,B,C", *numbered(rows[::-1])[::-1]],
        lambda rows: [",1,2,3", *map("{},{}".format, "ABC", rows)],
        lambda rows: [",00,01,02", *map("{0},{1},{0}".format, (11, 12, 13), rows)],
        lambda rows: list(map("{}.,{}".format, "123", rows)),
        lambda rows: [line for row in rows for line in (row, "")],
        lambda rows: [f"{rows[0]},,Legend", f"{rows[1]},,f = forest", f"{rows[2]},,~ = deep water"],
        lambda rows: [*rows, "", "Key", "f,forest", "~,deep water", "b,house", "r,swamp"],
        lambda rows: ["Legend: f = forest,# = rock", *rows],
        lambda rows: [f",{row},," for row in rows],
    ],
)
def test_a_grid_reads_the_same_whatever_is_round_it(rows, separator, dress):
    assert drawn("\r\n".join(dress(rows)).replace(",", separator)) == ". f #\n~ . r\n- b .\n"


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_title_is_passed_over_aloud(encoding):
    imported = read_map("Café, at dusk\n. f\nf .\n".encode(encoding), "grid.txt")
    assert imported.rows == [[(".",), ("f",)], [("f",), (".",)]]
    assert imported.notes == ('Row 1 was taken for a title or a note: "Café, at dusk".',)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (",f,\n.,,F\n", "- f -\n. - f\n"),
        (",forest\nopen,rock,open\n", "- f -\n. # .\n"),
        (",A,B\n1,,f\n2,,\n3,,r\n", "- f\n- -\n- r\n"),
        ("open,open\ndeep water\n", ". .\n~ -\n"),
        ("..f\n#..\n", ". . f\n# . .\n"),
        ("1,2,3\n2,2,2\n3,1,1\n", ". . .\n. . .\n. . .\n"),
        ("deep water\nforest\n", "~\nf\n"),
        ("# # #\n# # .\n", "# # #\n# # .\n"),
        ("7\n", ".\n"),
        ("open,open\n,\nopen,rock\n", ". .\n- -\n. #\n"),
        ("f,,f\nf,,.\n", "f - f\nf - .\n"),
        (",A,B\n1,f,f\n,,\n2,.,r\n", "f f\n. r\n"),
        (",1,2,3\n1,5,5,6\n2,5,6,6\n", ". . .\n. . .\n"),
        ("-1,0,0\n0,1,2\n0,2,-1\n", "- . .\n. . .\n. . -\n"),
        ("-1.0,0.0\n2.00E+00,−1\n", "- .\n. -\n"),
        ("f,.,Remarks\n.,f,checked\nf,f,checked\n", "f .\n. f\nf f\n"),
        (",A,B\nNorth,f,.\nSouth,.,f\n", "f .\n. f\n"),
        ("A,B\nf,.,1\n.,f,2\n", "f .\n. f\n"),
        ("A,B\n1,f,.\n2,.,f\n", "f .\n. f\n"),
        ("A,B\nf,.,r\n.,f,r\n", "f . r\n. f r\n"),
        ("f . . f\n. 1 2 3\nf . . f\n", "f . . f\n. . . .\nf . . f\n"),
        ("| | A | B |\n|---|---|---|\n| 1 | f | |\n| 2 | deep water | # |\n", "f -\n~ #\n"),
        ("f|.|#\n.|~|.\n", "f . #\n. ~ .\n"),
        ("f . |\n. f |\n", "f . .\n. f .\n"),
        ("🌲,⛰️\n🌊,🌲\n", "f #\n~ f\n"),
        ("0101 woods,0201 open\n0102 rock,0202 open", "f .\n# .\n"),
        ("Forest\nopen,woods,open\nriver,open,rock", ". f .\n~ . #\n"),
        ("# a comment\n. . f\n# ~ .\nTotal 2 3", ". . f\n# ~ .\n"),
        ("Ford, at dusk\n. . f\n. ~ .\nBy Ann, 2026", ". . f\n. ~ .\n"),
        ("The ford,,\n,,\nf,.,.\n.,.,~\n,,\nScale: 1 hex = 5 m,,\n2026-03-01,,", "f . .\n. . ~\n"),
        ("..T\nfff\n#.T\n", ". . .\nf f f\n# . .\n"),
        ("Wald,Wiese,Wald\nFluss,Wiese,Berg\n", ". . .\n. . .\n"),
        ("f,.,,Ann starts here\n.,f,,Bring dice\n", "f .\n. f\n"),
        (",A,B,Notes\n1,f,.,the way in\n2,.,f\n", "f .\n. f\n"),
        (".;#\nf;.\n\nDrawn by Zoë, in May\n", ". #\nf .\n"),
    ],
)
def test_blank_cells_and_ragged_rows(text, expected):
    assert drawn(text) == expected


@pytest.mark.parametrize(
    "text",
    [
        "w,r,M,,w = woods\n.,r,w,,r = river\n,,,,M = mountain",
        "w,r,M,,Symbol,Meaning\n.,r,w,,w,woods\n,,,,r,river\n,,,,M,mountain",
        "w,r,M,Key\n.,r,w,woods,w\n,,,river,r\n,,,mountain,M",
        "Legend\nw,=,woods\nr,=,river\nM,=,mountain\n,,\nw,r,M\n.,r,w",
        'w,r,M\n.,r,w\n"w: woods, r: river, M: mountain"',
        "w r M\n. r w\n\nw - woods\nr - river\nM - high mountain",
        "w r M   w=woods\n. r w   r=river M=mountain",
    ],
)
def test_a_legend_says_what_the_symbols_mean(text):
    assert drawn(text) == "f ~ #\n. ~ f\n"


@pytest.mark.parametrize(
    ("text", "layout", "expected"),
    [
        ("f,,#,,.\n,~,,r,,b\n.,,.,,f", "odd-r", "f # .\n~ r b\n. . f\n"),
        (",A,B,C,D\n1,,f,,#\n2,~,,r", "even-r", "f #\n~ r\n"),
        ("f,,#\n,~\n.,,r\n,b\n.,,f", "odd-q", "f ~ #\n. b r\n. - f\n"),
        ("f,,#\n,,\n,~,,r\n,,\n.,,b", "odd-r", "f #\n~ r\n. b\n"),
        ("f # .\n ~ r b\n. . f", "odd-r", "f # .\n~ r b\n. . f\n"),
        ("1   f   #\n2 ~   r", "even-r", "f #\n~ r\n"),
        ("  f #\n ~ r b\n  . f", "even-r", "f # -\n~ r b\n. f -\n"),
        ("woods rock\n  river swamp\n    open house", "odd-r", "f # -\n~ r -\n- . b\n"),
        ("woods,rock\n  river,swamp\nopen,house", "odd-r", "f #\n~ r\n. b\n"),
        ("..f\n #..\n.~.", "odd-r", ". . f\n# . .\n. ~ .\n"),
        (" open rock\nwoods open\n open open", "odd-q", ". #\nf .\n. .\n"),
    ],
)
def test_a_grid_may_draw_its_own_stagger(text, layout, expected):
    assert board(text) == {"layout": layout, "map": expected}


def workbook(sheet):
    data = (Path(__file__).parent / "workbooks/maps.ods").read_bytes()
    return read_map(data, "maps.ods", options=MapOptions(sheet=sheet))


@pytest.mark.parametrize(
    ("sheet", "layout", "expected"),
    [
        (None, "odd-q", "f ~ ~ -\n# ~ ~ b\n"),
        ("flat", "odd-q", "f ~ # r\n"),
        ("Pointy", "odd-r", "f #\n~ r\n"),
        ("List", "odd-q", ". ~\nf -\n"),
    ],
)
def test_a_workbook_gives_the_sheet_that_is_chosen_or_else_its_first_map(sheet, layout, expected):
    imported = workbook(sheet)
    laid = board_table(imported, guess_terrain(imported, STANDARD_TERRAIN))
    assert laid == {"layout": layout, "map": expected}


def test_a_chosen_sheet_that_is_no_map_is_refused():
    with pytest.raises(BadFile, match=r'sheet "Units": .* not a grid'):
        workbook("Units")


def test_the_user_settles_which_way_bricks_lie():
    bricks = "f,,#,,.\n,~,,r\n.,,b,,f"
    assert read_map(bricks.encode(), "grid.csv").layouts == ("odd-q", "odd-r")
    assert board(bricks, layout="odd-q") == {"layout": "odd-q", "map": "f ~ # r .\n. - b - f\n"}


def test_tileds_export_keeps_its_stagger_when_cropped_and_its_flipped_tiles():
    imported = read_map(b"-1,-1\n-1,3\n-1,-2147483645", "grid.csv", options=MapOptions(layout="odd-r"))
    assert (imported.layout, imported.rows) == ("even-r", [[("3",)], [("3",)]])


def test_names_are_matched_with_the_rulesets_own_terrain():
    legend = load_ruleset("voyage").terrain
    assert drawn("Ocean,grass,storms,harbour,deep water,~", legend=legend) == ". L S P . ~\n"


def test_words_that_disagree_are_not_guessed():
    imported = read_map(b"forest lake,grass trees,shallow water", "grid.csv")
    assert list(guess_terrain(imported, STANDARD_TERRAIN).values()) == [None, "f", "r"]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b". . .\n\n. .\n. . .", "row 3 has 2 hexes, but the others have 3"),
        (b'.,.\n.,"f\n.,.', "row 2, column B: a quotation mark is never closed"),
        (b".,.\n" * 201, "2×201 hexes; the limit is 200×200"),
        (b". " * 1000, "the limit of 200×200"),
        (b",,\n,,", "no hexes"),
        (b"PK\x03\x04", "not a text file; save it as CSV"),
        (b"\n", "empty"),
        (b". . .\n .\n. . .\n . . . . .".replace(b".", b"open"), "row 2 does not end half a hex"),
        (b",A,B\n1,f,.\n2,.,.\n,A,B\n1,.,.\n2,f,f", "row 4 labels the columns of a second grid"),
        (b".,,.,,.\n,.,f,.,,.\n.,,.,,.", "row 2, column C: the cells lie like bricks"),
        (b"f,f\nf,f\n,\nUpper floor\n.,.\n.,.", "title of a second grid"),
        (b"Terrain,Blocks\nforest,no\nrough,no\nrock,yes", "not a grid"),
        (b"forest,A1 A2 B3\nrock,C1 C2", "several hexes in one cell"),
        (b"name,hp\nWolf,5\n,\nRat,2", "not a grid"),
        (b"name,hp\n,-\nWolf,5\nRat,2", "not a grid"),
        (b"name,hp,move\nWolf,5,3\nRat,2,4", "not a grid"),
        (b"name,side\nWolf,enemy\nRat,enemy\nAnn,player", "not a grid"),
        (b"level,hp,move\n1,5,3\n2,7,3\n3,9,4", "not a grid"),
        (b"1,f,.\n2,.,.\n4,.,f", "not a grid"),
        (b"Dear Ann,\nbring the dice on Friday.\nBob", "not a grid"),
        (b'size 2 1\nhex 0101 0 "woods:1" ""\nhex 0201 0 "" ""\nend', "not a grid"),
        (b"size 20 20\n" + b"".join(b'hex %04d 0 "" ""\n' % n for n in range(101, 700)), "not a grid"),
        (b"Gg, Gg^Fp, Ww\nGg, 1 Kh, Hh", "Wesnoth"),
        (b"Gg, Gg, Ww\nGg, Mm, Hh", "Wesnoth"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_grid_is_refused_with_its_cause(data, cause):
    with pytest.raises(BadFile, match=cause):
        read_map(data, "grid.csv")


@pytest.mark.parametrize("separator", ", ")
def test_a_damaged_grid_converts_or_gets_a_clear_error(separator):
    def convert(data):
        imported = read_map(data, "grid.csv")
        scenario_from(imported, board_table(imported, guess_terrain(imported, STANDARD_TERRAIN)), "squads")

    text = "\n".join(["My map", ",A,B,C", *numbered(NAMES)]).replace(",", separator)
    assert outcomes(convert, text.encode(), BadFile) == {"read", "refused"}


@pytest.mark.parametrize(
    ("name", "symbol"),
    [
        ("forrest", "f"),
        ("hex_Forrest_02", "f"),
        ("Deep watr", "~"),
        ("swmap", "r"),
        ("mountian", "#"),
        ("glass", None),
        ("forrest rokc", None),
        ("7", None),
        ("", None),
    ],
)
def test_a_misspelt_kind_has_a_likely_terrain(name, symbol):
    assert likely_terrain(name, STANDARD_TERRAIN) == symbol


@pytest.mark.parametrize("name", ruleset_names())
def test_common_words_are_known_whatever_a_ruleset_calls_its_terrain(name):
    imported = read_map(b"rock,mountain,rough,swamp,obstacle\n" * 2, "map.csv")
    assert list(guess_terrain(imported, load_ruleset(name).terrain).values()) == ["#", "#", "r", "r", "o"]


def test_a_scenario_is_not_taken_for_a_grid():
    with pytest.raises(BadFile, match="this is a scenario already"):
        read_map(b'format = 1\nruleset = "squads"\n[board]\nmap = ". ."\n', "ford.toml")
