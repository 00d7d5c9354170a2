"""Socket clients against a real server."""

import random
import signal
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from itertools import count
from pathlib import Path
from urllib.parse import urlsplit

import socketio

from webapp.engine.history import patches
from webapp.server.store import Store

SAMPLES = Path(__file__).parent.parent / "webapp/scenarios"


class Client:
    def __init__(self, server, key):
        self.url, self.key = f"http://127.0.0.1:{server.port}", key
        self.changed = threading.Condition()
        self.connect()

    def connect(self):
        self.version, self.scene, self._early = -1, None, {}
        self.socket = socketio.Client(reconnection=False, handle_sigint=False)
        self.socket.on("state", self._take)
        self.socket.on("patch", self._take)
        self.socket.connect(self.url, auth={"table": self.key}, transports=["websocket"], wait_timeout=20)
        self.wait_for(0)

    def _take(self, message):
        """This library hands each message to a thread of its own, so they can arrive out of order."""
        with self.changed:
            if "scene" in message:
                self.version, self.scene = message["version"], message["scene"]
            else:
                self._early[message["version"]] = message["changes"]
            while self.scene and self.version + 1 in self._early:
                self.version += 1
                self.scene = patches.apply(self.scene, self._early.pop(self.version))
            self.changed.notify_all()

    def wait_for(self, version):
        with self.changed:
            assert self.changed.wait_for(lambda: self.version >= version, timeout=20)


def key_in(link):
    return urlsplit(link).path.removeprefix("/t/")


def random_command(chance, scene):
    unit = chance.choice(scene["tokens"])["id"]
    place = f"{chance.choice('ABCDEFGHIJKL')}{chance.randint(1, 8)}"
    runs = [
        ["enemy-turn"],
        ["move", unit, place],
        ["heal", unit, "1"],
        ["mark", unit, "rooted"],
        ["activate", unit],
    ]
    procedure, *arguments = chance.choice(runs)
    return chance.choice(
        [
            {"do": "run", "procedure": procedure, "arguments": arguments, "correcting": True},
            {"do": "go", "to": chance.choice(["next", "next", "last", "previous"])},
            {"do": "answer", "value": None},
            {"do": chance.choice(["undo", "redo"])},
        ]
    )


def test_three_clients_sending_at_once_with_drops_all_end_equal_to_the_server(server):
    key = key_in(server.start(SAMPLES / "04-toll-bridge.toml"))
    clients = [Client(server, key) for _ in range(3)]

    def hammer(seed):
        chance, client, applied = random.Random(seed), clients[seed], 0
        for number in range(80):
            command = {
                **random_command(chance, client.scene),
                "id": f"{seed}-{number}",
                "seen": client.version,
            }
            if chance.random() < 0.08:  # The reply is lost, so the command goes again.
                client.socket.emit("command", command)
                client.socket.disconnect()
                client.connect()
            reply = client.socket.call("command", command)
            assert reply["ok"] or reply["code"] in ("stale", "refused", "looking-back"), reply
            applied += reply["ok"]
        return applied

    with ThreadPoolExecutor(3) as pool:
        applied = sum(pool.map(hammer, range(3)))
    newcomer = Client(server, key)
    assert newcomer.version == applied > 20
    for client in clients:
        client.wait_for(applied)
        assert client.scene == newcomer.scene
    for client in [*clients, newcomer]:
        client.socket.disconnect()


def test_twenty_kills_under_load_lose_no_acknowledged_command(server):
    key = key_in(server.start(SAMPLES / "01-the-ford.toml"))
    chance, ids, acknowledged = random.Random(0), count(), []

    def keep_sending(client, enough, wanted):
        def send(version):
            command_id = str(next(ids))

            def on_reply(reply):
                acknowledged.append((command_id, reply["version"]))
                if len(acknowledged) >= wanted:
                    enough.set()
                send(reply["version"])

            command = {"do": "run", "procedure": "place", "arguments": ["seer", f"A{version % 2 + 3}"]}
            with suppress(socketio.exceptions.BadNamespaceError):
                client.socket.emit(
                    "command", {**command, "id": command_id, "seen": version}, callback=on_reply
                )

        send(client.version)

    for kill in range(20):
        if kill:
            server.start()
        client, enough = Client(server, key), threading.Event()
        assert client.version >= max((version for _, version in acknowledged), default=0)
        assert client.version == 0 or client.scene["tokens"][2]["at"] == f"A{(client.version - 1) % 2 + 3}"
        keep_sending(client, enough, len(acknowledged) + chance.randint(3, 30))
        assert enough.wait(20)
        server.stop(signal.SIGKILL)

    with closing(Store(server.data)) as store:
        assert all(
            store.has_applied(store.keys.find(key).table_id, command_id) for command_id, _ in acknowledged
        )
