"""Text in any code page, and workbooks as spreadsheets save them."""

import io
import zipfile
from pathlib import Path

import pytest

from tests.formats.damage import outcomes
from webapp.formats.sheets import MergedCells, read_sheets, sheet_named
from webapp.formats.syntax import Unreadable, decode

WORKBOOKS = Path(__file__).parent / "workbooks"
ENDINGS = ["xlsx", "xls", "ods"]
WESTERN = "Café Bête Araña Éowyn Þór Åsa Naïve Dûm Cœur Più Così Sorcière Lèvre Größe ½ £5 2×2 Ogre’s … É ÿ à"
NAMES = {
    "cp1252": WESTERN,
    "cp1250": "Żołnierz Łucznik Wąż Niedźwiedź Čaroděj Őrző",
    "cp1251": "Волк Орк Гоблин Рыцарь",
    "cp932": "オオカミ ゴブリン",
    "gbk": "骑士 弓箭手",
    "cp949": "늑대 기사",
    **dict.fromkeys(("utf-8", "utf-8-sig", "utf-16", "utf-16-be"), f"{WESTERN} Ã© Żmij Орк 騎士 😀"),
}


def sheets_of(ending):
    return read_sheets((WORKBOOKS / f"raiders.{ending}").read_bytes(), f"Raiders.{ending.upper()}")


def xlsx_with(rows):
    """The sheet Draft holds these rows instead, as XML."""
    written = io.BytesIO()
    with zipfile.ZipFile(WORKBOOKS / "raiders.xlsx") as old, zipfile.ZipFile(written, "w", 8) as new:
        for name in old.namelist():
            part = old.read(name)
            if name.endswith("sheet4.xml"):
                part = part.split(b"<sheetData>")[0] + f"<sheetData>{rows}</sheetData></worksheet>".encode()
            new.writestr(name, part)
    return written.getvalue()


@pytest.mark.parametrize("encoding", NAMES)
@pytest.mark.parametrize("form", ["id,name\norc,{}", "id;name;side;at;hp\nwolf;{};enemy;A1;4\n"])
def test_one_name_is_enough_to_tell_the_encoding(encoding, form):
    texts = [form.format(name) for name in NAMES[encoding].split()]
    assert [decode(text.encode(encoding), "") for text in texts] == texts


@pytest.mark.parametrize("text", ["é", "ł", "a", "Я", "", "a,b\n" * 100_000 + "Bête"], ids=len)
def test_utf_8_is_read_however_short_or_long(text):
    assert decode(text.encode(), "") == text


@pytest.mark.parametrize("ending", ENDINGS)
def test_a_workbook_from_libreoffice_gives_what_its_cells_show(ending):
    sheets = sheets_of(ending)
    assert [sheet.name for sheet in sheets] == ["Read me", "Monsters", "Map", "Draft"]
    monsters = sheet_named(sheets, "monsters")
    assert [(row.number, row.cells[:8]) for row in monsters.rows[2:4]] == [
        (4, ["Bog imp", "enemy", "3", "4", "1", "true", "2", "1.5"]),
        (5, ["Żmij", "", "12", "2", "3", "false", "5", "18"]),
    ]
    assert monsters.merged == [MergedCells(range(1, 2), range(9)), MergedCells(range(4, 6), range(1, 2))]


@pytest.mark.parametrize("ending", ENDINGS)
def test_an_error_in_a_cell_is_not_taken_for_a_blank(ending):
    assert sheet_named(sheets_of(ending), "Draft").rows[1].cells == ["Wisp", "#DIV/0!"]


def test_a_pasted_error_or_a_formula_with_no_result_is_not_taken_for_a_blank():
    cells = '<row><c r="A1"><v>3</v></c><c r="B1" t="e"><v>#N/A</v></c><c r="C1"><f>1+1</f><v/></c></row>'
    assert read_sheets(xlsx_with(cells), "a.xlsx")[-1].rows[0].cells == ["3", "#N/A", "#NO RESULT"]


@pytest.mark.parametrize(("name", "cause"), [(None, "choose Read me, Monsters"), ("Mpa", 'no sheet "Mpa"')])
def test_one_of_several_sheets_must_be_named(name, cause):
    with pytest.raises(Unreadable, match=cause):
        sheet_named(sheets_of("ods"), name)


@pytest.mark.parametrize(
    ("data", "name", "cause"),
    [
        (xlsx_with(" " * 5_000_000), "packed.xlsx", "once unpacked"),
        (xlsx_with('<row><c r="A1"><v>1</v></c><c r="CV90000"><v>1</v></c></row>'), "far.xlsx", "unpacked"),
        (xlsx_with('<row><c r="A1"><v>1</v></c><c r="CA999999"><v>1</v></c></row>'), "huge.xlsx", "too"),
        (b"name,hp\nImp,3", "text.xls", "end its name in .csv"),
        (xlsx_with(""), "workbook.csv", "a workbook that ends in .xlsx"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_workbook_is_refused_with_its_cause(data, name, cause):
    with pytest.raises(Unreadable, match=cause):
        read_sheets(data, name)


def test_a_damaged_workbook_loads_or_gets_a_clear_error():
    data = (WORKBOOKS / "raiders.xls").read_bytes()
    assert "refused" in outcomes(lambda copy: read_sheets(copy, "a.xls"), data, Unreadable, 12)
