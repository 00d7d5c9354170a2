"""Adds today's store and exports to this folder: python -m tests.server.stored.record

Run it when either format gets a new version. What earlier versions wrote is never changed.
"""

import gzip
import io
import json
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image

from tests.own_game import GAME, held
from tests.server.site import Site
from tests.support import load
from webapp.formats.archive import ARCHIVE_FORMAT
from webapp.scenarios import samples
from webapp.server.store import FILE_NAME, SCHEMA_VERSION

HERE = Path(__file__).parent
OPENINGS = {
    "the-ford": [],
    "toll-bridge": [],
    "wolves-at-the-mill": ["deploy"],
    "the-lantern-strait": [],
    "the-frozen-cistern": [],
    "own-game": [],
}


def summary(seat):
    tokens = [[token["id"], token["at"], token["hp"]] for token in seat.scene["tokens"]]
    return {"tokens": tokens, "text": seat.scene["step"]["text"], "log": seat.ask("log")["entries"]}


def finish(seat):
    while not seat.scene["timeline"]["can_start_turn"]:
        reply = (
            seat.send("answer", value=None) if seat.scene["step"]["question"] else seat.send("go", to="last")
        )
        assert reply["ok"], reply


def play_to_an_open_question(seat, opening):
    for procedure in opening:
        seat.send("run", procedure=procedure)
        finish(seat)
    seat.send("automate", topics=[])
    seat.send("run", procedure="enemy-turn")
    seat.send("run", procedure="mark", arguments=[seat.scene["tokens"][0]["id"], "rooted"])
    seat.send("go", to="last")
    seat.send("answer", value=None)
    seat.send("undo")
    assert seat.scene["step"]["question"]


def add_extras(site, key, seat):
    """They go on a what-if, which leaves the real game at its question."""
    seat.send("what-if", node=0)
    Image.new("RGB", (8, 8), "teal").save(photo := io.BytesIO(), "PNG")
    assert site.http.post(f"/t/{key}/photo", data={"file": (io.BytesIO(photo.getvalue()), "photo.png")}).json[
        "ok"
    ]
    seat.listen()
    seat.send("switch", line=0)
    seat.send("note", node=seat.scene["step"]["node"], kind="note", text="Agreed")


def start(site, name):
    if name in samples():
        return site.tables.start(samples()[name])
    key = site.tables.start(load(held()))
    changed = GAME.replace("max(0, attack - target.armour)", "table").replace(
        "[stats]", "[stats]\nrage = 0.5"
    )
    assert site.http.post(f"/t/{key}/game", data={"file": (io.BytesIO(changed.encode()), "riot.toml")}).json[
        "ok"
    ]
    return key


def record():
    target = HERE / f"store-{SCHEMA_VERSION}-export-{ARCHIVE_FORMAT}"
    target.mkdir()
    with TemporaryDirectory() as folder:
        site, expected = Site(Path(folder)), {}
        for name, opening in OPENINGS.items():
            seat = site.sit(key := start(site, name))
            play_to_an_open_question(seat, opening)
            add_extras(site, key, seat)
            expected[name] = {"key": key, "summary": summary(seat)}
            (target / f"{name}.json.gz").write_bytes(gzip.compress(site.http.get(f"/t/{key}/export").data))
        site.store.close()
        (target / f"{FILE_NAME}.gz").write_bytes(gzip.compress(Path(folder, FILE_NAME).read_bytes()))
    (target / "expected.json").write_text(json.dumps(expected) + "\n")


if __name__ == "__main__":
    record()
