"""Kills a busy server again and again. KILLS in the environment says how often."""

import json
import os
import random
import shutil
import signal
import sqlite3
import threading
import time
from contextlib import closing, suppress
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

import websocket

from e2e.server import Server
from tests.bench.clients import Client, start_table
from tests.bench.figures import Figure
from tests.server.site import InThisProcess
from webapp.server.store import FILE_NAME, Store
from webapp.server.tables import Tables

TABLES = 4
COMMANDS = [{"do": "run", "procedure": "enemy-turn"}, {"do": "go", "to": "last"}, {"do": "undo"}]
_ids = count()


def keep_sending(client, acknowledged):
    """Each command follows the last one's reply at once, until the server is gone."""
    version = client.version
    with closing(client.socket), suppress(OSError, websocket.WebSocketException):
        while True:
            command = {"id": str(number := next(_ids)), "seen": version, **COMMANDS[version % len(COMMANDS)]}
            client.socket.send(f"42{number}" + json.dumps(["command", command]))
            while not (message := client.socket.recv()).startswith("43"):
                if not message:
                    return
            if (reply := json.loads(message[message.index("[") :])[0])["ok"]:
                acknowledged.append(command["id"])
                version = reply["version"]


def lost_from(folder, acknowledged):
    """A damaged file, or a table that does not open, loses everything in it."""
    try:
        with closing(sqlite3.connect(folder / FILE_NAME)) as database:
            assert database.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        with closing(Store(folder)) as store:
            lost = set()
            for key, ids in acknowledged.items():
                table = Tables(store, InThisProcess()).open(store.keys.find(key).table_id)
                assert table.scene()["tokens"]
                assert table.version >= len(ids)
                lost |= {one for one in ids if not store.has_applied(table.id, one)}
            return lost
    except Exception:
        return {one for ids in acknowledged.values() for one in ids}


def kill_under_load(server, acknowledged, seconds):
    senders = [
        threading.Thread(target=keep_sending, args=(Client(server.port, key), ids))
        for key, ids in acknowledged.items()
    ]
    before = sum(map(len, acknowledged.values()))
    for sender in senders:
        sender.start()
    while sum(map(len, acknowledged.values())) < before + TABLES and any(it.is_alive() for it in senders):
        time.sleep(0.001)
    time.sleep(seconds)
    assert server.stop(signal.SIGKILL)[0] == -signal.SIGKILL
    for sender in senders:
        sender.join()


def figures():
    kills, chance = int(os.environ.get("KILLS", "200")), random.Random(0)
    from_store, from_copy = set(), set()
    with TemporaryDirectory() as folder:
        server, backup = Server(Path(folder, "data")), Path(folder, "backup")
        backup.mkdir()
        try:
            server.start()
            acknowledged = {start_table(server.port, "the-ford"): [] for _ in range(TABLES)}
            for kill in range(kills):
                if kill:
                    server.start()
                kill_under_load(server, acknowledged, chance.uniform(0, 0.08))
                shutil.copy(server.data / FILE_NAME, backup)
                from_copy |= lost_from(backup, acknowledged)
                from_store |= lost_from(server.data, acknowledged)
        finally:
            if server.process:
                server.stop(signal.SIGKILL)
    detail = f"of {sum(map(len, acknowledged.values()))}"
    yield Figure(f"{kills} kills under load: acknowledged commands lost", len(from_store), 0, "", detail)
    yield Figure(f"The same, from a copy of `{FILE_NAME}` alone", len(from_copy), 0, "", detail)
