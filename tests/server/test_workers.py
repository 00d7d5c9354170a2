"""Real worker processes. Work that never ends stands for a long turn, so no test depends on a time."""

import io
import os
import zipfile
from contextlib import closing
from functools import partial
from typing import Literal

import gevent
import gevent.socket
import psutil
import pytest

from tests.server.site import Site
from tests.server.test_lobby import key_of
from webapp.engine.model.errors import Refusal
from webapp.rulesets import game_text
from webapp.scenarios import samples
from webapp.server import jobs, lobby, table_work, tables, workers
from webapp.server.browsers import SOCKET_KEY
from webapp.server.commands import BaseCommand
from webapp.server.jobs import Job, OverBudget, Stopped
from webapp.server.workers import Affinity, Workers


def spin(*_):
    while True:
        pass


def hoard(*_):
    held = b"x" * 100_000_000
    spin(held)


def crash(*_):
    os._exit(1)


def divide(_state, by):
    return 1 / by


def tables_cached(_state):
    return len(table_work._cached)


class Endless(BaseCommand):
    how: Literal["spin", "hoard", "crash"] = "spin"

    def apply(self, state, who):
        globals()[self.how]()


@pytest.fixture
def site(tmp_path):
    with gevent.Timeout(120), closing(Workers()) as real:
        site = Site(tmp_path, workers=real)
        yield site
        site.store.close()


@pytest.fixture
def table(site, key):
    return site.tables.open(site.store.keys.find(key).table_id)


def in_background(work, *arguments):
    """Its value is the refusal that ends it."""

    def refusal():
        with pytest.raises(Refusal) as caught:
            work(*arguments)
        return caught.value

    started = gevent.spawn(refusal)
    gevent.idle()
    return started


def endless(site, table, how="spin"):
    site.app.extensions["sockets"].apply(table, Endless(id="e", seen=table.version, how=how), "Host")


def test_play_goes_on_beside_endless_work_which_stop_ends_with_nothing_changed(site, key, table):
    seat, other = site.sit(key), site.sit(site.tables.start(samples()["the-ford"]))
    running = [in_background(endless, site, table), in_background(table.ask, spin)]
    assert other.send("run", procedure="enemy-turn")["ok"]
    assert seat.ask("inspect", subject="seer")["details"]
    assert site.http.post(f"/t/{site.keys(key)['watcher']}/stop").status_code == 403
    assert not any(it.ready() for it in running)
    site.http.post(f"/t/{key}/stop")
    assert [type(it.get()) for it in running] == [Stopped, Stopped]
    assert seat.send("run", procedure="enemy-turn") == {"ok": True, "version": 1}
    assert seat.scene == other.scene


def test_stop_cuts_an_export_off(site, key, table):
    parts = iter(site.http.get(f"/t/{key}/export").response)
    next(parts)
    table.stop_work()
    with pytest.raises(ConnectionResetError):
        list(parts)


def test_an_upload_is_given_up_when_its_browser_hangs_up(site, monkeypatch):
    monkeypatch.setattr(lobby, "read_uploads", spin)
    ours, browsers = gevent.socket.socketpair()
    with ours:
        browsers.close()
        file = io.BytesIO(b"{}"), "table.json"
        reply = site.http.post("/tables", data={"file": file}, environ_base={SOCKET_KEY: ours})
    assert (reply.status_code, str(Stopped()) in reply.text) == (400, True)


def test_jobs_wait_in_order_while_every_worker_is_taken(site, monkeypatch):
    monkeypatch.setattr(workers, "MOST_WORKERS", 2)
    running, served = [Job(), Job()], []
    held = [in_background(partial(site.workers.run, spin, job=job)) for job in running]
    waiting = [gevent.spawn(lambda it=it: served.append(site.workers.run(abs, it))) for it in range(5)]
    while any(not slot.is_in_a_long_job for slot in site.workers._slots):
        gevent.sleep(0.01)
    running[0].stop()
    gevent.joinall(waiting, raise_error=True)
    assert (served, held[1].ready()) == ([0, 1, 2, 3, 4], False)
    running[1].stop()
    gevent.joinall(held)


def test_one_table_cannot_take_every_worker(site, key, table, monkeypatch):
    monkeypatch.setattr(workers, "MOST_WORKERS", tables.MOST_QUESTIONS + 1)
    running = [in_background(table.ask, spin) for _ in range(10)]
    assert site.sit(site.tables.start(samples()["the-ford"])).send("run", procedure="enemy-turn")["ok"]
    table.stop_work()
    assert {type(it.get()) for it in running} == {Stopped}


@pytest.mark.parametrize(
    ("how", "limit", "cause"),
    [("spin", "MOST_SECONDS", "seconds"), ("hoard", "MOST_MEMORY", "memory"), ("crash", None, "cut off")],
)
def test_work_past_its_budget_is_refused_and_the_table_plays_on(
    site, key, table, monkeypatch, how, limit, cause
):
    seat = site.sit(key)
    with monkeypatch.context() as lowered:
        if limit:
            lowered.setattr(jobs, limit, {"spin": 0.1, "hoard": 50_000_000}[how])
        with pytest.raises(OverBudget if limit else Refusal, match=cause):
            endless(site, table, how)
    assert seat.send("run", procedure="enemy-turn") == {"ok": True, "version": 1}


def test_a_table_plays_the_same_when_every_job_gets_a_fresh_worker(site, key, monkeypatch):
    def scenes(seat):
        for do, fields in [("run", {"procedure": "enemy-turn"}), ("go", {"to": "last"}), ("undo", {})]:
            assert seat.send(do, **fields)["ok"]
            yield seat.scene

    expected = [*scenes(site.sit(site.tables.start(samples()["the-ford"])))]
    monkeypatch.setattr(workers, "LARGEST_IDLE_WORKER", 0)
    assert [*scenes(site.sit(key))] == expected
    affinity = Affinity()
    assert len({site.workers.run(os.getpid, affinity=affinity) for _ in range(3)}) == 3


def test_a_table_leaves_memory_with_its_last_person(tmp_path, monkeypatch):
    monkeypatch.setattr(workers, "USUAL_WORKERS", 1)
    monkeypatch.setattr(workers, "MOST_WORKERS", 1)
    with closing(Workers()) as real, closing((site := Site(tmp_path, workers=real)).store):
        leaving, staying = (site.tables.start(samples()["the-ford"]) for _ in range(2))
        seat, table = site.sit(leaving), site.tables.open(site.store.keys.find(staying).table_id)
        seat.send("run", procedure="enemy-turn")
        assert table.ask(tables_cached) == 2
        seat.socket.disconnect()
        assert table.ask(tables_cached) == 1


def test_an_idle_worker_is_ended_with_all_that_it_has_cached(monkeypatch):
    monkeypatch.setattr(workers, "LONGEST_IDLE", 0)
    monkeypatch.setattr(workers, "_TIDY_EVERY", 0.01)
    with gevent.Timeout(120), closing(Workers()) as real:
        used = real.run(os.getpid)
        while psutil.pid_exists(used):
            gevent.sleep(0.01)
        assert real.run(os.getpid) != used


def test_work_that_is_stopped_before_its_turn_never_starts(site):
    (job := Job()).stop()
    with pytest.raises(Stopped):
        site.workers.run(crash, job=job)


def test_refusals_keep_their_kind_and_a_fault_its_traceback(site, key, table):
    seat = site.sit(key)
    seat.send("run", procedure="enemy-turn")
    seat.send("go", to=3)
    seat.send("go", to="previous")
    assert seat.send("run", procedure="place", arguments=["seer", "A3"])["code"] == "looking-back"
    assert site.http.get(f"/t/{key}/step-9999.svg").status_code == 404
    reply = site.http.post(f"/t/{key}/game", data={"file": (io.BytesIO(b"[game]\ntitle = 3"), "mine.toml")})
    assert (reply.status_code, reply.json["faults"][0].startswith("mine.toml")) == (400, True)
    with pytest.raises(RuntimeError, match="1 / by"):
        table.ask(divide, 0)


def test_a_users_own_game_is_opened_played_drawn_exported_and_imported(site):
    file = io.BytesIO(game_text("arena").encode()), "mine.toml"
    key = key_of(site.http.post("/tables", data={"file": file})).removesuffix("#edit")
    seat = site.sit(key)
    assert seat.send("resize", layout="odd-q", columns=5, rows=4)["ok"]
    assert site.http.get(f"/t/{key}/step-1.png").data.startswith(b"\x89PNG")
    assert b"page-data" in site.http.get(f"/t/{key}/replay-1.html").data
    export = io.BytesIO(site.http.get(f"/t/{key}/export").data), "table.json"
    assert site.sit(key_of(site.http.post("/tables", data={"file": export}))).scene == seat.scene


def test_a_worker_reads_an_upload_as_if_it_held_the_file(site):
    with zipfile.ZipFile(whole := io.BytesIO(), "w") as zipped:
        zipped.writestr("mine.toml", game_text("arena"))
    good, bad = (
        site.http.post("/tables", data={"file": (io.BytesIO(data), "mine.zip")})
        for data in (whole.getvalue(), bytes(600_000))
    )
    assert (good.status_code, bad.status_code, "not a zip" in bad.text) == (303, 400, True)
