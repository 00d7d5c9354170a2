"""The store's file is whole by itself at every moment."""

import errno
import gzip
import json
import os
import shutil
import sqlite3
from contextlib import closing, suppress
from dataclasses import replace
from pathlib import Path

import pytest
from gevent.pool import Group

from tests.server.site import Site
from tests.server.stored.record import HERE
from webapp.engine.model.errors import Refusal
from webapp.formats.archive import LogEntry
from webapp.server import store
from webapp.server.database import Database
from webapp.server.store import FILE_NAME


def restored(folder, backup):
    (target := folder / "restored").mkdir(exist_ok=True)
    (target / FILE_NAME).write_bytes(backup)
    return Site(target)


def scene_in(folder, backup, key):
    with closing((site := restored(folder, backup)).store):
        return site.sit(key).scene


def table_count(folder):
    with closing(sqlite3.connect(folder / FILE_NAME)) as database:
        return database.execute("SELECT count(*) FROM tables").fetchone()[0]


def refuse(*_):
    raise OSError(errno.EPERM, "Operation not permitted")


@pytest.mark.parametrize("has_hard_links", [True, False])
def test_a_copy_between_commands_is_a_whole_backup(site, key, monkeypatch, has_hard_links):
    if not has_hard_links:
        monkeypatch.setattr(os, "link", refuse)
    seat = site.sit(key)
    for command in ({"do": "run", "procedure": "enemy-turn"}, {"do": "go", "to": "last"}, {"do": "undo"}):
        assert seat.send(**command)["ok"]
        assert scene_in(site.folder, (site.folder / FILE_NAME).read_bytes(), key) == seat.scene


def test_a_commit_never_writes_to_the_file_that_has_the_name(site, key):
    seat = site.sit(key)
    for do in ({"do": "run", "procedure": "enemy-turn"}, {"do": "undo"}, {"do": "redo"}):
        with (site.folder / FILE_NAME).open("rb", buffering=0) as file:
            before = file.read()
            assert seat.send(**do)["ok"]
            file.seek(0)
            assert file.read() == before != (site.folder / FILE_NAME).read_bytes()


def test_the_rename_is_synced_before_the_reply(site, key, monkeypatch):
    seat, synced = site.sit(key), []
    with monkeypatch.context() as spying:
        spying.setattr(os, "fsync", lambda _: synced.append((site.folder / FILE_NAME).read_bytes()))
        seat.send("run", procedure="enemy-turn")
    assert [scene_in(site.folder, backup, key) for backup in synced] == [seat.scene]


def test_a_commit_that_fails_at_the_last_moment_leaves_no_trace(site, key, monkeypatch):
    seat = site.sit(key)
    with monkeypatch.context() as broken:
        broken.setattr(Path, "replace", refuse)
        assert seat.send("run", procedure="enemy-turn")["code"] == "refused"
    assert seat.send("run", procedure="place", arguments=["ranger", "A1"])["ok"]
    site.restart()
    assert ((again := site.sit(key)).version, again.scene) == (1, seat.scene)


def test_a_backup_that_is_put_back_is_not_overtaken_by_a_spare(site, key):
    backup, start = (site.folder / FILE_NAME).read_bytes(), site.sit(key).scene
    for command in ({"do": "run", "procedure": "enemy-turn"}, {"do": "go", "to": "last"}):
        site.sit(key).send(**command)
    (site.folder / "restored").mkdir()
    shutil.copy(site.folder / f"{FILE_NAME}-spare", site.folder / "restored")
    assert scene_in(site.folder, backup, key) == start


def test_an_older_store_that_was_killed_with_commits_in_its_log_opens_whole(tmp_path):
    old, running, killed = HERE / "store-2-export-2", tmp_path / "running", tmp_path / "killed"
    running.mkdir()
    (running / FILE_NAME).write_bytes(gzip.decompress((old / f"{FILE_NAME}.gz").read_bytes()))
    with closing(sqlite3.connect(running / FILE_NAME)) as database:
        database.executescript(
            """PRAGMA locking_mode = EXCLUSIVE; PRAGMA journal_mode = WAL; UPDATE tables SET title = 'Late';
            INSERT INTO key_rings SELECT 'phone', key FROM keys WHERE role = 'player';"""
        )
        shutil.copytree(running, killed)
    assert (killed / f"{FILE_NAME}-wal").stat().st_size
    key = json.loads((old / "expected.json").read_text())["the-ford"]["key"]
    with closing((site := Site(killed)).store):
        assert len(site.store.keys.held_by("phone")) == 4
        assert scene_in(tmp_path, (killed / FILE_NAME).read_bytes(), key)["title"] == "Late"


def test_a_copy_that_is_cut_off_leaves_no_table(site, key, monkeypatch):
    monkeypatch.setattr(store, "_BATCH", 100)
    backups = []

    def log():
        yield LogEntry("Host", "Began.")
        backups.append((site.folder / FILE_NAME).read_bytes())
        raise Refusal("Cut off.")

    with pytest.raises(Refusal):
        site.tables.add(replace(site.store.archive(site.store.keys.find(key).table_id), log=log()))
    restored(site.folder, backups[0]).store.close()
    assert (table_count(site.folder), table_count(site.folder / "restored")) == (1, 1)


def test_writes_that_come_together_share_a_sync_and_one_that_fails_spoils_no_other(tmp_path, monkeypatch):
    with closing(Database(tmp_path / FILE_NAME)) as database:
        database.write(("CREATE TABLE numbers (it UNIQUE)", ()))

        def add(number):
            with suppress(sqlite3.IntegrityError):
                database.write(("INSERT INTO numbers VALUES (?)", (number,)))
                return number

        syncs = []
        monkeypatch.setattr(os, "fsync", syncs.append)
        assert (Group().map(add, [1, 2, 3]), len(syncs)) == ([1, 2, 3], 1)
        assert Group().map(add, [4, 1, 5]) == [4, None, 5]
        assert database.read("SELECT it FROM numbers ORDER BY it") == [(1,), (2,), (3,), (4,), (5,)]
