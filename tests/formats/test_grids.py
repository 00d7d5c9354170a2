import pytest

from tests.formats.damage import outcomes
from webapp.engine.model.terrain import STANDARD_TERRAIN
from webapp.formats.maps import board_table, guess_terrain, likely_terrain, read_map, scenario_from
from webapp.formats.model_files import BadFile
from webapp.rulesets import load_ruleset, ruleset_names

SYMBOLS = [".,f,#", "~,.,r", "-,b,."]
NAMES = ["Open,Woods,WALL", "deep water,open,swamp", "no hex,house,Grass"]


def drawn(text, legend=STANDARD_TERRAIN, encoding="utf-8"):
    imported = read_map(text.encode(encoding), "grid.csv")
    return board_table(imported, guess_terrain(imported, legend))["map"]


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
        lambda rows: [f",{row},," for row in rows],
    ],
)
def test_a_grid_reads_the_same_whatever_is_round_it(rows, separator, dress):
    assert drawn("\r\n".join(dress(rows)).replace(",", separator)) == ". f #\n~ . r\n- b .\n"


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_title_is_passed_over_aloud(encoding):
    imported = read_map("Café, at dusk\n. f\nf .\n".encode(encoding), "grid.txt")
    assert (imported.layout, imported.cells) == (None, ((".", "f"), ("f", ".")))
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
        (".;#\n\nDrawn by Zoë, in May\n", ". #\n"),
    ],
)
def test_blank_cells_and_ragged_rows(text, expected):
    assert drawn(text) == expected


def test_names_are_matched_with_the_rulesets_own_terrain():
    assert drawn("Ocean,grass,storms,harbour,deep water", load_ruleset("voyage").terrain) == ". L S P ~\n"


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
