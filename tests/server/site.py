"""A server in this process, and clients for it."""

import pickle
from itertools import count

from webapp.engine.history import patches
from webapp.engine.history.tree import History
from webapp.formats.archive import read_node
from webapp.rulesets import ruleset_for
from webapp.server.addresses import Addresses
from webapp.server.app import create_app
from webapp.server.store import Store
from webapp.server.tables import Tables
from webapp.server.worker import Remote
from webapp.server.worker_loop import pickled
from webapp.server.workers import Workers
from webapp.study.table_state import TableState

_ids = count()


class InThisProcess(Workers):
    """Quicker to start, and open to monkeypatching. What would go to and from a worker is still pickled."""

    def __init__(self):
        pass

    def tell_all(self, errand):
        errand()

    def stream(self, function, *arguments, job=None, affinity=None):
        self.last_affinity = affinity
        sent = [it.target if isinstance(it, Remote) else as_sent(it) for it in arguments]
        yield from map(as_sent, as_sent(function)(*sent))


def as_sent(value):
    return pickle.loads(pickled(value))


class Seat:
    """A socket client that keeps its scene up to date as a browser does."""

    def __init__(self, app, key, **auth):
        self.socket = app.extensions["socketio"].test_client(app, auth={"table": key, **auth})
        self.version = self.scene = self.people = self.presenter = self.forecast = None
        self.listen()

    def listen(self):
        for event in self.socket.get_received():
            (message,) = event["args"]
            if event["name"] == "presence":
                self.people = [person["name"] for person in message["people"]]
            elif event["name"] == "presenting":
                self.presenter = message["presenter"]
            elif event["name"] == "forecast":
                self.forecast = message
            elif event["name"] != "working":
                self.version = message["version"]
                self.scene = message.get("scene") or patches.apply(self.scene, message["changes"])
        return self.scene

    def ask(self, event, **fields):
        return self.socket.emit(event, fields, callback=True)

    def query(self, tool, *subjects, **fields):
        return self.ask("query", tool=tool, subjects=list(subjects), **fields)["explanation"]

    def at(self, unit):
        return next(token["at"] for token in self.scene["tokens"] if token["id"] == unit)

    def step_until(self, text):
        while text not in self.scene["step"]["text"]:
            assert self.send("go", to="next")["ok"]

    def send(self, do, **fields):
        command = {"id": str(next(_ids)), "seen": self.version, "do": do, **fields}
        reply = self.socket.emit("command", command, callback=True)
        self.listen()
        return reply


class Site:
    def __init__(self, folder, urls=("https://games.test/hex/",), workers=None):
        self.folder, self.urls, self.workers = folder, urls, workers or InThisProcess()
        self._open()

    def _open(self):
        self.store = Store(self.folder)
        self.tables = Tables(self.store, self.workers)
        self.app = create_app(self.tables, Addresses(self.urls))
        self.http = self.app.test_client()
        self.http.get(f"/?owner={self.store.keys.owner}")

    def restart(self):
        self.store.close()
        self._open()

    def sit(self, key, **auth):
        return Seat(self.app, key, **auth)

    def keys(self, key):
        return self.store.keys.of_table(self.store.keys.find(key).table_id)

    def state(self, key):
        """As it is stored."""
        archive = self.store.archive(self.store.keys.find(key).table_id)
        nodes = [*map(read_node, archive.nodes)]
        return TableState(History(ruleset_for, nodes.__getitem__), archive.state, len(nodes))
