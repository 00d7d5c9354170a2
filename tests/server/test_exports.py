"""Exports of any size, and uploads that cannot be kept."""

import base64
import io
import json
import random
import tempfile
import tracemalloc
from dataclasses import replace
from pathlib import Path

import pytest
from PIL import Image

from tests.bench.boards import battle
from tests.rulesets.squads.battles import battle_file, hero
from tests.server.test_editor_files import picture, post
from tests.server.test_lobby import key_of, upload
from tests.support import load
from webapp.engine.history import tree
from webapp.engine.history.tree import Node
from webapp.formats import json_stream
from webapp.formats.archive import read_archive, read_node, to_json, write_archive
from webapp.server import editor_files, store
from webapp.server.database import Database

BOARD, MINIATURE = "b" * 24, "c" * 24


def test_an_export_of_60_mb_goes_out_comes_in_and_is_copied_in_a_fraction_of_that(site, key):
    short = site.store.archive(site.store.keys.find(key).table_id)
    root = read_node(next(short.nodes))

    def node(depth):
        step = {"kind": "edit", "text": f"{depth} " + "x" * 30_000}
        return Node(depth, depth - 1, depth, depth, False, step, [], None if depth % 50 else root.whole)

    long = site.tables.add(replace(short, nodes=(to_json(node(it) if it else root) for it in range(2000))))
    with (file := site.folder / "long.json").open("wb") as written:
        tracemalloc.start()
        try:
            written.writelines(site.http.get(f"/t/{long}/export").response)
            written.flush()
            imported = key_of(site.http.post("/tables", data={"file": file.open("rb")}))
            assert site.http.post(f"/t/{imported}/copy").status_code == 303
            peak = tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()
    assert peak < 30_000_000 < 60_000_000 < file.stat().st_size
    assert read_node(
        site.store.bodies_up_to(site.store.keys.find(imported).table_id + 1, 1999)[1999]
    ) == node(1999)


def test_a_history_of_very_many_units_holds_few_whole_positions_and_comes_back(site, monkeypatch):
    monkeypatch.setattr(tree, "_MANY_UNITS", 10)
    key = site.tables.start(load(battle("scattered", 1)))
    seat = site.sit(key)
    seat.send("run", procedure="enemy-turn")
    seat.send("go", to=120)
    assert seat.scene["timeline"]["number"] == 120
    export = site.http.get(f"/t/{key}/export").data
    assert [node["depth"] for node in json.loads(export)["nodes"] if node["whole"]] == [0]
    imported = key_of(site.http.post("/tables", data={"file": (io.BytesIO(export), "large.json")}))
    assert site.sit(imported).scene == seat.scene


def test_an_export_is_of_the_moment_when_it_began(site, key):
    seat = site.sit(key)
    seat.send("run", procedure="enemy-turn")
    expected = site.http.get(f"/t/{key}/export").text
    parts = write_archive(site.store.archive(site.store.keys.find(key).table_id))
    seat.send("undo")
    seat.send("run", procedure="enemy-turn")
    assert "".join(parts) == expected


@pytest.mark.parametrize("ensure_ascii", [True, False])
def test_values_survive_any_order_of_keys_and_any_split_into_chunks(site, key, monkeypatch, ensure_ascii):
    monkeypatch.setattr(json_stream, "_CHUNK", 7)
    document = site.http.get(f"/t/{key}/export").json | {"title": "👩‍🚀 \\ud83d, Брод"}
    document["nodes"][0]["whole"]["seed"] = 10**30
    document["nodes"][0]["step"]["share"] = 0.1
    text = json.dumps(dict(reversed(document.items())), ensure_ascii=ensure_ascii)
    with read_archive(io.BytesIO(text.encode())) as archive:
        assert json.loads("".join(write_archive(archive))) == document


@pytest.mark.parametrize(
    ("rest", "cause"),
    [
        (b'"nodes":[' + b"[" * 90_000, "too deeply"),
        (b'"title":"' + b"x" * 400_000, "too large"),
        (b'"nodes":[[' + b"0," * 40_000, "too large"),
        (b'"title":' + b"9" * 5000 + b"}", "damaged"),
        (b'"title":1e999}', "too large"),
        (b'"title":1e9999999999999999999999}', "too large"),
        (b'"title":"\xff"}', "damaged"),
        (b'"nodes":7}', "not a list"),
        (b'"title":"a"}{}', "damaged"),
        (b'"title":"a","ruleset":"squads","state":{}}', "not in its history"),
    ],
    ids=lambda it: it[:20],
)
def test_a_hostile_export_is_refused_and_leaves_nothing(site, monkeypatch, rest, cause):
    monkeypatch.setattr(json_stream, "LARGEST_MEMBER", 300_000)
    monkeypatch.setattr(json_stream, "MOST_VALUES", 10_000)
    before = (site.folder / store.FILE_NAME).read_bytes()
    reply = upload(site, b'{"hexplain_table":2,' + rest)
    assert (reply.status_code, cause in reply.text) == (400, True)
    assert (site.folder / store.FILE_NAME).read_bytes() == before


def test_a_step_that_could_not_be_imported_is_never_saved(site, key, monkeypatch):
    monkeypatch.setattr(json_stream, "MOST_VALUES", 30)
    assert "too large" in site.sit(key).send("run", procedure="enemy-turn")["error"]


@pytest.mark.parametrize("route", ["photo", "map", "map-preview", "roster-units.csv", None])
def test_an_upload_on_a_full_disk_says_so(site, key, monkeypatch, route):
    monkeypatch.setattr(tempfile, "TemporaryFile", lambda **_: Path("/dev/full").open("r+b", buffering=0))  # noqa: SIM115
    body = b'--x\r\nContent-Disposition: form-data; name="file"; filename="a"\r\n\r\n%b\r\n--x--' % bytes(
        10**6
    )
    address = f"/t/{key}/{route}" if route else "/tables"
    reply = site.http.post(address, data=body, content_type="multipart/form-data; boundary=x")
    assert (reply.status_code, "No space left" in reply.text) == (400, True)


def test_an_import_stops_short_of_filling_the_disk(site, key, monkeypatch):
    monkeypatch.setattr(store, "_BATCH", 100)
    monkeypatch.setattr(Database, "free_bytes", lambda _: 1000)
    reply = upload(site, site.http.get(f"/t/{key}/export").data)
    assert (reply.status_code, "No space left" in reply.text, reply.text.count('class="card saved"')) == (
        400,
        True,
        1,
    )


def stored_photo(site, key, photo_id):
    return Image.open(io.BytesIO(site.http.get(f"/t/{key}/photo-{photo_id}").data))


def first_position(site, key):
    return site.state(key).game.position


def with_photos(board, of_hero):
    photos = {BOARD: base64.b64encode(board).decode(), MINIATURE: base64.b64encode(of_hero).decode()}
    place = {"id": BOARD, "x": 10, "y": 20, "width": 300, "height": 200}
    return battle_file(hero("A1"), photo=place, token_styles={"hero": {"photo": MINIATURE}}, photos=photos)


@pytest.mark.parametrize("notation", ["toml", "json"])
def test_a_scenario_downloads_with_its_photos_and_opens_with_them(site, notation):
    key = key_of(upload(site, json.dumps(with_photos(picture() + b"<script>", picture())).encode()))
    again = key_of(upload(site, site.http.get(f"/t/{key}/position-0.{notation}").data))
    position = first_position(site, again)
    assert (position.photo_ids, position.photo) == ({BOARD, MINIATURE}, first_position(site, key).photo)
    assert {stored_photo(site, again, it).size for it in position.photo_ids} == {
        Image.open(io.BytesIO(picture())).size
    }
    assert b"<script>" not in site.http.get(f"/t/{key}/photo-{BOARD}").data


def test_a_photo_is_scaled_down_if_the_scenario_would_be_over_the_limit(site, key, monkeypatch):
    monkeypatch.setattr(editor_files, "LARGEST_FILE", 60_000)
    Image.frombytes("L", (400, 400), random.Random(1).randbytes(160_000)).save(noise := io.BytesIO(), "PNG")
    post(site, key, "photo", ("table.png", noise.getvalue()))
    saved = site.http.get(f"/t/{key}/position-1.toml").data
    assert 30_000 < len(saved) <= 60_000
    assert first_position(site, key_of(upload(site, saved))).photo == first_position(site, key).photo


def test_a_scenario_does_without_a_photo_that_it_lacks_and_refuses_a_damaged_one(site):
    document = with_photos(b"no picture", picture())
    assert "is damaged" in upload(site, json.dumps(document).encode()).text
    del document["photos"][BOARD]
    assert first_position(site, key_of(upload(site, json.dumps(document).encode()))).photo_ids == {MINIATURE}
