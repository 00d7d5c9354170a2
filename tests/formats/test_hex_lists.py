from itertools import combinations

import pytest

from tests.formats.damage import outcomes
from webapp.engine.model.terrain import STANDARD_TERRAIN
from webapp.formats.maps import MapOptions, board_table, guess_terrain, read_map, scenario_from
from webapp.formats.maps.imported_map import LAYOUTS
from webapp.formats.model_files import BadFile

TEXT_MAPPER = """# The ford
0101 light-green grass
0102 forest cave "Old oak" 20
0201 grass
0201 river
02.02 grey mountain <text>2</text>
0101-0202 trail
trail path attributes stroke="#e3bea3" stroke-width="6"
<g id="cave"/>
include https://example.invalid/default.txt
"""


def board(text, **options):
    imported = read_map(text.encode(), "hexes.txt", options=MapOptions(**options))
    return board_table(imported, guess_terrain(imported, STANDARD_TERRAIN))


@pytest.mark.parametrize(
    "text",
    [
        "hex,terrain\nA1,open\nA2,woods\nB1,deep water\nB2,rock",
        "b2,rock\na1,open\nA02,woods\nB-1,river",
        "The ford\n\nNote;Terrain;Hex no.\nstart;open;0101\n;woods;0102\n;river;0201\n;rock;0202\nBy Zoë",
        "Feld,Gelände\n101,open\n102,woods\n201,river\n202,rock",
        "hex\tterrain\n1.09\topen\n1.1\twoods\n2.09\triver\n2.1\trock",
        "hex,terrain\n001001,open\n001002,woods\n002001,river\n002002,rock",
        'coordinates,type\n"(1, 1)",open\n"(1, 2)",woods\n"(2, 1)",river\n"(2, 2)",rock',
        "y,x,terrain\n0,0,open\n1,0,woods\n0,1,river\n1,1,rock",
        "column,row,terrain\nA,1,\nA,2,woods\nB,1,river\nB,2,rock",
        "hex terrain\nA1 open\nA2 dark woods\nB1 deep water\nB2 rock",
        "A1: open\nA2: woods\nB1: river\nB2: rock",
        "| Hex | Terrain |\n|:--|:--|\n| A1 | open |\n| A2 | woods |\n| B1 | river |\n| B2 | rock |",
        "0101 open\n0102 woods\n0201 deep water\n0202 rock",
        "-0101 open\n-0102 woods\n0001 river\n0002 rock",
        TEXT_MAPPER,
    ],
)
def test_a_list_reads_the_same_however_its_hexes_are_written(text):
    assert board(text) == {"layout": "odd-q", "map": ". ~\nf #\n"}


@pytest.mark.parametrize("text", ["0203 forest\n0304 rock", "hex,terrain\nB3,forest\nC4,rock"])
def test_odd_columns_stay_higher_when_a_list_is_cropped(text):
    assert board(text) == {"layout": "even-q", "map": "f -\n- #\n"}


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("headings", ["q,r,s", "x,y,z"])
def test_axial_hexes_keep_their_neighbours(layout, headings):
    hexes = dict(zip(".frb~o#", [(0, 0), (1, 0), (1, -1), (0, -1), (-1, 0), (-1, 1), (-2, 1)], strict=True))
    text = "\n".join([f"{headings},terrain", *(f"{q},{r},{-q - r},{it}" for it, (q, r) in hexes.items())])
    imported = read_map(text.encode(), "hexes.csv", options=MapOptions(layout=layout))
    laid = scenario_from(imported, board(text, layout=layout), "squads").scenario.position.board
    for one, other in combinations(hexes, 2):
        q, r = (a - b for a, b in zip(hexes[one], hexes[other], strict=True))
        are_neighbours = laid.symbols.index(other) in laid.grid.neighbours[laid.symbols.index(one)]
        assert are_neighbours == (max(abs(q), abs(r), abs(q + r)) == 1)


def test_what_a_board_has_no_place_for_is_named():
    assert len(read_map(TEXT_MAPPER.encode(), "map.txt").notes) == 2
    assert '"owner"' in read_map(b"hex,terrain,owner\nA1,open,Ann\nA2,rock,Bob", "map.csv").notes[0]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("hex,terrain\nA1,open\nAZ,rock\nA3,open", 'row 3: "AZ" is not a hex'),
        ("hex,terrain\nA1,open\nA2,open\n,rock", 'row 4: "" is not a hex'),
        ("hex,terrain,hex,terrain\nA1,open,B1,rock", "several columns of hexes"),
        ("id,side,at,hp\nann,player,A2,8\nwolf,enemy,E1,5", "no column holds their terrain"),
        ("hex,terrain\nA1,open\nZZ1,rock", "702×1 hexes; the limit"),
        ("x,y,terrain\n0,0,open\n2,0,rock\n1,1,open\n0,2,open", "in steps of one hex"),
        ("0101 open\n0102 open\n103 rock", 'line 3: "103 rock" is not a hex'),
        ("010100 open\n010101 rock", "2 levels"),
        ("0101 empty\ninclude gridmapper.txt", "of squares"),
        ("0101 open\n" * 80_001, "longer than the limit"),
    ],
    ids=lambda value: value[:30],
)
def test_a_bad_list_is_refused_with_its_cause(text, cause):
    with pytest.raises(BadFile, match=cause):
        board(text)


@pytest.mark.parametrize("text", [TEXT_MAPPER, "x,y,z,terrain\n0,0,0,open\n1,0,-1,woods\n0,1,-1,rock"])
def test_a_damaged_list_converts_or_gets_a_clear_error(text):
    assert outcomes(lambda data: read_map(data, "hexes.txt").rows, text.encode(), BadFile) == {
        "read",
        "refused",
    }
