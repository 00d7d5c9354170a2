"""What each released version stored still opens whole."""

import gzip
import io
import json
from contextlib import closing

import pytest

from tests.server.site import Site
from tests.server.stored.record import HERE, finish, summary
from webapp.formats.archive import ARCHIVE_FORMAT
from webapp.server.store import FILE_NAME, SCHEMA_VERSION

TABLES = [
    pytest.param(file.parent, name, table, id=f"{file.parent.name}-{name}")
    for file in sorted(HERE.glob("*/expected.json"))
    for name, table in json.loads(file.read_text()).items()
]


def opens_whole(seat, expected):
    found = summary(seat)
    # A later version may add keys to the log's entries.
    log = [{key: new[key] for key in old} for new, old in zip(found["log"], expected["log"], strict=True)]
    assert found | {"log": log} == expected
    assert seat.scene["timeline"]["has_previous"]
    while seat.scene["timeline"]["has_previous"]:
        assert seat.send("go", to="previous")["ok"]
    assert seat.send("redo")["ok"]
    assert seat.send("undo")["ok"]
    finish(seat)
    assert seat.scene["round"] == 2


def test_todays_versions_are_among_them():
    assert (HERE / f"store-{SCHEMA_VERSION}-export-{ARCHIVE_FORMAT}/expected.json").exists()


@pytest.mark.parametrize(("folder", "name", "table"), TABLES)
def test_a_stored_table(folder, name, table, tmp_path):
    (tmp_path / FILE_NAME).write_bytes(gzip.decompress((folder / f"{FILE_NAME}.gz").read_bytes()))
    site = Site(tmp_path)
    with closing(site.store):
        opens_whole(site.sit(table["key"]), table["summary"])


@pytest.mark.parametrize(("folder", "name", "table"), TABLES)
def test_an_export(folder, name, table, site):
    data = gzip.decompress((folder / f"{name}.json.gz").read_bytes())
    link = site.http.post("/tables", data={"file": (io.BytesIO(data), "old.json")}).location
    opens_whole(site.sit(link.removeprefix("t/")), table["summary"])


@pytest.mark.parametrize(("folder", "name", "table"), [it for it in TABLES if "export-1" not in it.id])
def test_an_export_keeps_its_what_if_its_note_and_its_photo(folder, name, table, site):
    data = gzip.decompress((folder / f"{name}.json.gz").read_bytes())
    link = site.http.post("/tables", data={"file": (io.BytesIO(data), "old.json")}).location
    seat = site.sit(link.removeprefix("t/"))
    assert [note["text"] for note in seat.scene["notes"]] == ["Agreed"]
    seat.send("switch", line=1)
    assert site.http.get(f"/{link}/photo-{seat.scene['photo']['id']}").status_code == 200
