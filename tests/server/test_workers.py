"""Real worker processes. Work that never ends stands for a long turn, so no test depends on a time."""

import errno
import io
import os
import subprocess
import sys
import weakref
import zipfile
from contextlib import closing, suppress
from functools import partial
from itertools import count
from typing import Literal
from unittest.mock import Mock, patch

import gevent
import gevent.socket
import psutil
import pytest

from tests.server.site import Site
from tests.server.test_lobby import key_of
from webapp.engine.history.tree import root_node
from webapp.engine.model.errors import Refusal
from webapp.rulesets import game_text
from webapp.scenarios import samples
from webapp.server import jobs, lobby, table_work, tables, workers
from webapp.server.browsers import SOCKET_KEY
from webapp.server.commands import BaseCommand, Run
from webapp.server.jobs import Job, OverBudget, Stopped
from webapp.server.worker import Remote
from webapp.server.worker_loop import niceness
from webapp.server.workers import Affinity, Workers


def spin(*_):
    while True:
        pass


def hoard(*_):
    spin([b"x" * 10_000_000 for _ in range(30)])


def crash(*_):
    os._exit(1)


def start_a_program():
    yield (program := subprocess.Popen([sys.executable, "-c", "import time; time.sleep(200)"])).pid
    program.wait()


def spin_until_demoted(usual):
    while niceness() == usual:
        pass
    return os.getpid()


def divide(_state, by):
    return 1 / by


def notify(listener, words, ending):
    for word in words:
        assert listener.remove(word) is None
    return os.getpid() / ending


def one_slow_step_and_then_an_endless_one(progress):
    with patch.object(table_work, "_REPORT_EVERY", -1):
        spin(table_work._NewNodes(progress).add(root_node(samples()["the-ford"].position)))


class Search:
    def __init__(self):
        self.found = [[self] for _ in range(100_000)]


def searches_left(many):
    """Each is garbage once the next is made, but only a collection can tell."""
    made = [weakref.ref(_search := Search()) for _ in range(many)]
    return sum(it() is not None for it in made)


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


def test_everyone_at_a_table_hears_of_a_long_command_even_once_its_sender_has_gone(site, key, monkeypatch):
    monkeypatch.setattr(tables.Table, "_work_out", lambda table, *given: table.ask(spin, job=given[-1].job))
    sender = site.sit(key)
    sent = gevent.spawn(sender.send, "run", procedure="enemy-turn")
    gevent.idle()
    sender.socket.disconnect()
    watcher = site.sit(site.keys(key)["watcher"])
    while not any(it["name"] == "working" for it in watcher.socket.get_received()):
        gevent.sleep(0.05)
    site.http.post(f"/t/{key}/stop")
    sent.join()
    assert site.sit(key).version == 0


class LongTurn(Run):
    """Every step is sent on as soon as it is made. The turn then ends as told."""

    ending: Literal["well", "crash", "refuse", "shorter"]

    def apply(self, state, who):
        with patch.object(table_work, "_LARGEST_REPORT", 0):
            after = super().apply(state, who)
        if self.ending == "crash":
            crash()
        if self.ending == "refuse":
            raise Refusal("No.")
        placing = Run(id="p", seen=0, do="run", procedure="place", arguments=["seer", "A3"])
        return placing.apply(state, who) if self.ending == "shorter" else after


def long_turn(site, table, ending):
    command = LongTurn(id="l", seen=table.version, do="run", procedure="enemy-turn", ending=ending)
    site.app.extensions["sockets"].apply(table, command, "Host")


def stored_nodes(site, key):
    query = "SELECT body FROM nodes WHERE table_id = ? ORDER BY id"
    return [body for (body,) in site.store._db.read(query, site.store.keys.find(key).table_id)]


@pytest.mark.parametrize(
    ("ending", "plain"),
    [("well", {"procedure": "enemy-turn"}), ("shorter", {"procedure": "place", "arguments": ["seer", "A3"]})],
)
def test_a_turn_that_is_written_as_it_goes_is_stored_like_any_other(site, key, table, ending, plain):
    long_turn(site, table, ending)
    assert site.sit(other := site.tables.start(samples()["the-ford"])).send("run", **plain)["ok"]
    assert stored_nodes(site, key) == stored_nodes(site, other) == [*site.store.archive(table.id).nodes]


@pytest.mark.parametrize("ending", ["crash", "refuse"])
def test_a_turn_that_fails_takes_back_what_it_has_written(site, key, table, ending):
    before = site.store.record(table.id), stored_nodes(site, key)
    with pytest.raises(Refusal):
        long_turn(site, table, ending)
    assert (site.store.record(table.id), stored_nodes(site, key)) == before


def test_what_a_killed_server_had_written_of_a_turn_is_no_part_of_the_table(site, key, table, monkeypatch):
    export = site.http.get(f"/t/{key}/export").data
    monkeypatch.setattr(site.store, "take_back", lambda *_: None)
    with pytest.raises(Refusal):
        long_turn(site, table, "refuse")
    site.restart()
    assert len(stored_nodes(site, key)) > 2
    assert site.http.get(f"/t/{key}/export").data == export
    assert site.sit(key).send("run", procedure="place", arguments=["seer", "A3"])["ok"]
    assert len(stored_nodes(site, key)) == 2


def test_a_turn_is_refused_if_any_part_of_it_could_not_be_written(site, key, table, monkeypatch):
    commit, commits = site.store._db._commit, count()

    def failing_once(statements):
        if next(commits) == 2:
            raise OSError(errno.ENOSPC, "No space left on device")
        commit(statements)

    monkeypatch.setattr(site.store._db, "_commit", failing_once)
    with pytest.raises(Refusal, match="could not be saved"):
        long_turn(site, table, "well")
    assert (table.version, len(stored_nodes(site, key))) == (0, 1)


@pytest.mark.parametrize(
    ("words", "ending", "error", "left"),
    [("ax", 1, ValueError, "bc"), ("xa", 1, ValueError, "abc"), ("ab", 0, ZeroDivisionError, "c")],
)
def test_a_call_that_is_not_awaited_still_fails_its_job_and_no_other(site, words, ending, error, left):
    run, held = partial(site.tables.workers.run, affinity=Affinity()), list("abc")
    worker = run(os.getpid)
    with pytest.raises(RuntimeError, match=error.__name__):
        run(notify, Remote(held, is_awaited=False), words, ending)
    assert held == list(left)
    assert run(notify, Remote(held, is_awaited=False), "c", 1) == worker
    assert "c" not in held


def test_a_slow_turn_hears_how_each_report_went_before_its_next_step(site):
    progress = Mock(**{"report.side_effect": Stopped})
    with pytest.raises(Stopped):
        site.tables.workers.run(one_slow_step_and_then_an_endless_one, Remote(progress, is_awaited=False))


def test_a_worker_that_dies_between_jobs_fails_none(site):
    affinity = Affinity()
    (worker := psutil.Process(site.workers.run(os.getpid, affinity=affinity))).kill()
    while not affinity.slot.worker.has_died:
        gevent.sleep(0.01)
    assert site.workers.run(os.getpid, affinity=affinity) != worker.pid


@pytest.mark.skipif(sys.platform != "linux" or niceness() == 19, reason="No thread can be demoted")
def test_long_work_gives_way_to_other_tables_only_while_it_lasts(site):
    affinity = Affinity()
    running = gevent.spawn(site.workers.run, spin_until_demoted, niceness(), affinity=affinity)
    while not running.ready():
        site.workers.run(os.getpid)
    assert site.workers.run(os.getpid, affinity=affinity) == running.get()
    assert site.workers.run(niceness, affinity=affinity) == niceness()


def test_stop_ends_a_program_that_the_work_started(site):
    started = site.workers.stream(start_a_program, job=(job := Job()))
    program = psutil.Process(next(started))
    job.stop()
    with pytest.raises(Stopped):
        next(started)
    with suppress(psutil.NoSuchProcess):
        while program.status() != psutil.STATUS_ZOMBIE:
            gevent.sleep(0.01)


def test_deleting_a_table_ends_its_work(site, key, table):
    site.sit(key)
    running = in_background(endless, site, table)
    site.http.post(f"/t/{key}/delete")
    assert type(running.get()) is Stopped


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
    monkeypatch.setattr(workers, "_WEIGH_EVERY", 0)
    assert [*scenes(site.sit(key))] == expected
    affinity = Affinity()
    assert len({site.workers.run(os.getpid, affinity=affinity) for _ in range(3)}) == 3


def test_garbage_does_not_pile_up_in_a_long_job(site):
    assert site.tables.workers.run(searches_left, 40) < 10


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
