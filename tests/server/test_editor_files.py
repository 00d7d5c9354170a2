import base64
import io

import pytest
from click.testing import CliRunner
from PIL import Image

from tests.formats.tiled_maps import GRASS, WATER, centre, layer, objects, properties, tiled, tmj
from webapp.cli.render import render
from webapp.editor.board_edits import blank_scenario
from webapp.formats.scenario import read_scenario

TILED = b"""<map orientation="hexagonal" staggeraxis="y" staggerindex="odd" width="14" height="10">
<tileset firstgid="1" source="%b"/><layer width="14" height="10">
<data encoding="csv">%b</data></layer></map>"""
TILESET = b"""<tileset name="land" tilecount="2">
<tile id="0" type="woods"/><tile id="1" type="lava"/></tileset>"""
CELLS = b",".join([b"2"] + [b"1"] * 139)


def post(site, key, route, *files, **fields):
    uploads = [(io.BytesIO(data), name) for name, data in files]
    return site.http.post(f"/t/{key}/{route}", data={"file": uploads, **fields})


def picture(**options):
    Image.new("RGB", (60, 40), "teal").save(data := io.BytesIO(), "PNG", **options)
    return data.getvalue()


def test_a_blank_board_opens_in_the_editor(site):
    form = {"ruleset": "pool", "layout": "even-r", "columns": "5", "rows": "4"}
    link, _, anchor = site.http.post("/boards", data=form).location.partition("#")
    board = site.sit(link.removeprefix("t/")).scene["board"]
    assert (anchor, board["layout"], board["rows"]) == ("edit", "even-r", ["....."] * 4)
    assert "1 to 200 columns" in site.http.post("/boards", data=form | {"rows": "201"}).text


def test_a_blank_board_is_of_the_variant_that_was_picked(site):
    form = {"ruleset": "focus", "layout": "odd-q", "columns": "5", "rows": "4"}
    link = site.http.post("/boards", data=form | {"variant": "jaws"}).location.removesuffix("#edit")
    assert [it["note"] for it in site.sit(link.removeprefix("t/")).scene["panels"]] == ["Jaws of the Lion"]
    assert "Pick the edition." in site.http.post("/boards", data=form | {"variant": "fourth"}).text


def test_an_edit_is_live_for_everyone_and_can_be_undone(site, key):
    host, player = site.sit(key), site.sit(site.keys(key)["player"])
    before = host.scene["board"]
    host.send("paint", symbol="#", hexes=["A1"])
    assert player.listen()["board"]["rows"][0][0] == "#"
    assert (
        player.send("paint", symbol="f", hexes=["A1"])["code"] == player.ask("editor")["code"] == "forbidden"
    )
    assert player.send("undo")["code"] == "forbidden"
    host.send("undo")
    assert player.listen()["board"] == before


def test_a_map_is_read_with_its_tileset_and_the_user_assigns_the_rest(site, key):
    seat, files = site.sit(key), [("land.tsx", TILESET), ("ford.tmx", TILED % (b"../sets/land.tsx", CELLS))]
    kinds = post(site, key, "map-preview", *files).json["kinds"]
    assert (kinds[0]["key"], kinds[0]["count"], kinds[0]["symbol"]) == ("woods", 139, "f")
    assert post(site, key, "map", *files, choices='{"terrain": {"lava": "o"}}').json["ok"]
    assert (seat.listen()["board"]["layout"], seat.scene["board"]["rows"][0]) == ("odd-r", "o" + "f" * 13)


@pytest.mark.parametrize("folder", ["", "game/maps/"])
def test_tilesets_of_one_name_are_told_apart_by_their_paths(site, key, folder):
    tilesets = [{"firstgid": 1, "source": "a/tiles.json"}, {"firstgid": 2, "source": "../b/tiles.json"}]
    files = [(f"{folder}map.json", tmj(tiled(layer([[1, 2]]), tilesets=tilesets)))]
    for path, name in zip(post(site, key, "map-preview", *files).json["missing_files"], "f#", strict=True):
        files.insert(0, (path, tmj({"tiles": [{"id": 0, "type": name}]})))
    assert [kind["symbol"] for kind in post(site, key, "map-preview", *files).json["kinds"]] == ["f", "#"]
    assert "both maps" in post(site, key, "map", *files, ("more.csv", b"f,f")).json["faults"][0]


def test_a_map_brings_its_units_but_not_a_layer_that_is_left_out(site, key):
    x, y = centre("x", "odd", 13, 11)
    ann = {"name": "Ann", "type": "hero", "x": x, "y": y, **properties(hp=17)}
    flood = layer([[WATER] * 14] * 12, name="Flood")
    file = "ford.tmj", tmj(tiled(layer([[GRASS] * 14] * 12), flood, objects(ann)))
    seat, choices = site.sit(key), '{"without_layers": ["Flood"]}'
    preview = post(site, key, "map-preview", file, choices=choices).json
    assert preview["units"] == [{"name": "Ann", "side": "player", "at": "N12"}]
    assert post(site, key, "map", file, choices=choices).json["ok"]
    saved = site.http.get(f"/t/{key}/position-{seat.listen()['step']['node']}.toml").data
    position = read_scenario(saved, "saved.toml").position
    assert (set(position.board.symbols), position.by_id["ann"].hp) == ({"."}, 17)


def test_an_uploaded_map_never_opens_the_tileset_that_it_names(site, key, tmp_path):
    (tileset := tmp_path / "land.tsx").write_bytes(TILESET)
    reply = post(site, key, "map-preview", ("ford.tmx", TILED % (bytes(tileset), CELLS)))
    assert "woods" not in reply.text
    assert "land.tsx" in " ".join(reply.json["notes"])


def test_a_roster_goes_out_and_comes_back_and_a_bad_one_changes_nothing(site, key):
    seat = site.sit(key)
    roster = site.http.get(f"/t/{key}/roster-units.csv").data
    assert post(site, key, "roster-units.csv", ("units.csv", roster.replace(b",E3,", b",A1,"))).json["ok"]
    seat.listen()
    reply = post(
        site, key, "roster-units.csv", ("units.csv", b"id,hp,side\nranger,x,player\nknight,3,playr\n")
    )
    assert (reply.status_code, len(reply.json["faults"]), seat.at("ranger")) == (400, 2, "A1")
    assert site.sit(key).version == seat.version


def test_a_photo_is_served_encoded_afresh_and_travels_with_an_export(site, key):
    seat = site.sit(key)
    assert post(site, key, "photo", ("table.png", picture() + b"<script>")).json["ok"]
    address = f"photo-{seat.listen()['photo']['id']}"
    served = site.http.get(f"/t/{site.keys(key)['watcher']}/{address}")
    assert (served.mimetype, b"<script>" in served.data) == ("image/jpeg", False)
    export = site.http.get(f"/t/{key}/export").data
    link = site.http.post("/tables", data={"file": (io.BytesIO(export), "table.json")}).location
    assert Image.open(io.BytesIO(site.http.get(f"/{link}/{address}").data)).size == (60, 40)


def test_a_miniatures_photo_is_on_its_tokens_in_pictures_and_replays_and_outlasts_later_photos(site, key):
    seat = site.sit(key)
    assert post(site, key, "token-photo", ("wolf.png", picture()), kind="wolf").json["ok"]
    photos = {it["id"]: it["photo"] for it in seat.listen()["tokens"] if it["photo"]}
    assert list(photos) == ["wolf-1", "wolf-2", "wolf-3"]
    for _ in range(6):
        post(site, key, "photo", ("table.png", picture()))
    served = site.http.get(f"/t/{key}/photo-{photos['wolf-1']}").data
    assert Image.open(io.BytesIO(served)).size == (256, 256)
    for name in ("step-1.svg", "replay-1.html"):
        assert base64.b64encode(served) in site.http.get(f"/t/{key}/{name}").data


def test_a_downloaded_position_is_rendered_with_its_miniatures_photos(site, key, tmp_path):
    post(site, key, "token-photo", ("wolf.png", picture()), kind="wolf")
    (saved := tmp_path / "saved.toml").write_bytes(site.http.get(f"/t/{key}/position-1.toml").data)
    assert CliRunner().invoke(render, [str(saved), "-o", str(tmp_path / "out.svg")]).exit_code == 0
    assert (tmp_path / "out.svg").read_text().count('<image href="data:image/jpeg') == 3


def test_a_tokens_style_is_changed_key_by_key_and_a_bad_one_is_refused(site, key):
    seat = site.sit(key)

    def ranger(**changes):
        reply = seat.send("style-tokens", kind="ranger", **changes)
        return reply["ok"], seat.scene["tokens"][0]["picture"], seat.scene["tokens"][0]["colour"]

    assert ranger(picture="elf", colour="#123456") == (True, "elf", "#123456")
    assert ranger(picture=None) == (True, "ranger", "#123456")
    assert ranger(colour='"><b') == ranger(picture="none such") == (False, "ranger", "#123456")
    assert not seat.send("style-tokens", kind="nobody", picture="elf")["ok"]
    seat.send("run", procedure="enemy-turn")
    seat.send("go", to="last")
    assert (seat.send("next-battle")["ok"], seat.scene["tokens"][0]["colour"]) == (True, "#123456")


@pytest.mark.parametrize(
    "corners",
    [
        "",
        '{"A1": [0, 0]}',
        '{"A1": [0, 0], "G1": [300, 0], "G5": [300, 300], "Z99": [0, 300]}',
        '{"A1": [0, 0], "G1": [300, 0], "G5": [300, 300], "A5": [NaN, 300]}',
    ],
)
def test_bad_corners_leave_the_photo_as_it_lies(site, key, corners):
    post(site, key, "photo", ("table.png", picture()))
    before = site.sit(key).scene["photo"]
    assert post(site, key, "photo-corners", corners=corners).status_code == 400
    assert site.sit(key).scene["photo"] == before


def test_too_large_a_photo_is_refused(site, key):
    reply = post(site, key, "photo", ("table.png", bytes(16_000_000)))
    assert (reply.status_code, "15 MB" in reply.json["faults"][0]) == (413, True)


@pytest.mark.parametrize("notation", ["toml", "json"])
def test_a_step_downloads_for_the_host_alone_and_loads_back_the_same(site, key, notation):
    site.sit(key).send("run", procedure="enemy-turn")
    position = site.state(key).game.position
    assert read_scenario(site.http.get(f"/t/{key}/position-1.{notation}").data, "saved").position == position
    assert site.http.get(f"/t/{site.keys(key)['player']}/position-1.{notation}").status_code == 403


def test_refused_uploads_leave_the_photo_in_use(site, key):
    seat = site.sit(key)
    post(site, key, "photo", ("table.png", picture()))
    address = f"/t/{key}/photo-{seat.listen()['photo']['id']}"
    seat.send("go", to="previous")
    assert {post(site, key, "photo", ("other.png", picture())).status_code for _ in range(6)} == {400}
    assert site.http.get(address).status_code == 200


def test_the_next_battle_is_the_board_that_was_built_with_later_edits(site):
    seat = site.sit(site.tables.start(blank_scenario("squads", "odd-q", 6, 6)))
    seat.send("resize", layout="odd-q", columns=10, rows=10)
    for kind, place in (("hero", "J10"), ("grunt", "A1")):
        seat.send("run", procedure="add", arguments=[kind, place])
    seat.send("run", procedure="enemy-turn")
    seat.send("go", to="last")
    seat.send("paint", symbol="f", hexes=["A1"])
    assert seat.send("next-battle")["ok"]
    assert (seat.at("hero-1"), seat.at("grunt-1"), seat.scene["board"]["rows"][0][0]) == ("J10", "A1", "f")


def test_the_lobby_follows_a_new_title_and_its_undoing(site, key):
    seat = site.sit(key)
    seat.send("change-entry", path=[], changes={"title": "Oops"})
    assert '<h1 id="title">Oops' in site.http.get(f"/t/{key}").text
    seat.send("undo")
    assert "Oops" not in site.http.get("/").text
