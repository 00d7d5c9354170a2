"""A stand-in for the network between a browser and the server, on loopback."""

import re
import socket
import threading
from contextlib import suppress


class Relay:
    """Serves the server under /hex/ as a reverse proxy would. It can also go silent, as Wi-Fi does."""

    def __init__(self, server):
        self.server = server
        self.blocks_websockets = False
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.port = self._listener.getsockname()[1]
        self._is_silent = False
        self._sockets, self._dead = [], set()
        threading.Thread(target=self._accept, daemon=True).start()

    def go_silent(self):
        """No connection is closed, and none that is open now will carry anything again."""
        self._is_silent = True

    def come_back(self):
        self._dead.update(self._sockets)
        self._is_silent = False

    def close(self):
        for end in [self._listener, *self._sockets]:
            with suppress(OSError):
                end.shutdown(socket.SHUT_RDWR)
            end.close()

    def _accept(self):
        with suppress(OSError):
            while True:
                browser, _ = self._listener.accept()
                server = socket.create_connection(("127.0.0.1", self.server.port))
                self._sockets += [browser, server]
                threading.Thread(
                    target=self._carry, args=(browser, server, self._rewrite), daemon=True
                ).start()
                threading.Thread(target=self._carry, args=(server, browser, bytes), daemon=True).start()

    def _rewrite(self, data):
        if self.blocks_websockets and b"Upgrade: websocket" in data:
            raise OSError
        return re.sub(
            rb"^(GET|HEAD|POST) (/hex)?/",
            lambda found: found[1] + (b" /" if found[2] else b" /outside/"),
            data,
        )

    def _carry(self, source, sink, rewrite):
        with suppress(OSError):
            while data := source.recv(65536):
                if not self._is_silent and source not in self._dead:
                    sink.sendall(rewrite(data))
        with suppress(OSError):
            sink.shutdown(socket.SHUT_RDWR)
