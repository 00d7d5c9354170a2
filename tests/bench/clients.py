"""Hundreds of Socket.IO clients in one thread, doing as little as they can."""

import json
import selectors
import time
from itertools import count

import requests
import websocket

_ids = count()


def start_table(port, sample=None, file=None):
    """Returns the host's key."""
    address = f"http://127.0.0.1:{port}/tables"
    form = {"data": {"sample": sample}} if sample else {"files": {"file": ("board.json", json.dumps(file))}}
    return requests.post(address, allow_redirects=False, **form).headers["Location"].removeprefix("t/")


class Client:
    def __init__(self, port, key):
        self.socket = websocket.create_connection(
            f"ws://127.0.0.1:{port}/socket.io/?EIO=4&transport=websocket", skip_utf8_validation=True
        )
        self.socket.recv()
        self.socket.send("40" + json.dumps({"table": key}))
        self.version, self.gaps, self.refusals = None, 0, 0
        self.heard_at, self.sizes = {}, []
        while self.version is None:
            self.read()

    def read(self):
        message = self.socket.recv()
        if message == "2":
            self.socket.send("3")
        elif message.startswith(('42["patch"', '42["state"')):
            version = int(message[message.index(":") + 1 : message.index(",", 12)])
            self.gaps += self.version is not None and version != self.version + 1
            self.version, self.heard_at[version] = version, time.perf_counter()
            self.sizes.append(len(message.encode()))
        elif message.startswith("43"):
            self.refusals += '"ok":false' in message
        return message

    def send(self, do, **fields):
        """Returns the version that it should lead to, and when it was sent."""
        command = {"id": str(number := next(_ids)), "seen": self.version, "do": do, **fields}
        sent = time.perf_counter()
        self.socket.send(f"42{number}" + json.dumps(["command", command]))
        return self.version + 1, sent


class Crowd:
    def __init__(self):
        self._selector = selectors.DefaultSelector()

    def seat(self, port, key, many):
        clients = [Client(port, key) for _ in range(many)]
        for client in clients:
            self._selector.register(client.socket.sock, selectors.EVENT_READ, client)
        return clients

    def listen(self, until, patience=60):
        deadline = time.monotonic() + patience
        while not until() and time.monotonic() < deadline:
            for ready, _ in self._selector.select(0.002):
                ready.data.read()

    def pause(self, seconds):
        self.listen(lambda: False, seconds)

    def command(self, clients, do, **fields):
        """Milliseconds until the last of them has the patch."""
        version, sent = clients[0].send(do, **fields)
        self.listen(lambda: all(client.version >= version for client in reversed(clients)))
        return 1000 * (max(client.heard_at[version] for client in clients) - sent)
