"""Listens, says where, and stops cleanly."""

import errno
import signal
import socket
import sys
import threading
import webbrowser
from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import click
import gevent
import gevent.socket
import ifaddr
import segno
from gevent.pywsgi import WSGIHandler, WSGIServer
from platformdirs import user_data_path

from webapp.engine.model.errors import Refusal
from webapp.formats.scenario import Scenario
from webapp.server import processes
from webapp.server.addresses import Addresses
from webapp.server.app import create_app
from webapp.server.browsers import SOCKET_KEY
from webapp.server.store import Store
from webapp.server.tables import Tables, saving
from webapp.server.watched_file import WatchedFile
from webapp.server.workers import Workers

LOOPBACK = "127.0.0.1"


class _Handler(WSGIHandler):
    def run_application(self) -> None:
        # Once a websocket ends, what is left on its connection is not HTTP.
        if "HTTP_UPGRADE" in (self.environ or ()):
            self.close_connection = True
        self.environ[SOCKET_KEY] = self.socket  # type: ignore[index]
        super().run_application()


class _Server(WSGIServer):
    handler_class = _Handler

    def handle(self, sock: Any, address: Any) -> None:
        # Without this, an acknowledgement sent just after a patch waits about 40 ms.
        sock.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        super().handle(sock, address)


@dataclass(frozen=True)
class ServeOptions:
    port: int
    data: Path | None
    lan: bool
    urls: Sequence[str]
    open_browser: bool
    new_owner_key: bool
    file: Path | None
    """That the scenario was read from."""


def launch(scenario: Scenario | None, options: ServeOptions) -> None:
    folder = options.data or user_data_path("hexplain", appauthor=False)
    with (
        closing(_listen("" if options.lan else LOOPBACK, options.port)) as listener,
        closing(Store(folder)) as store,
        closing(Workers()) as workers,
    ):
        port, tables = listener.getsockname()[1], Tables(store, workers)
        on_lan = [f"http://{ip}:{port}/" for ip in (_lan_addresses() if options.lan else ())]
        addresses = Addresses(options.urls, options.lan, on_lan)
        app, public = create_app(tables, addresses), addresses.public
        if options.new_owner_key:
            with saving():
                store.keys.replace_owner()
        server = _Server(listener, app, log=None)
        for stop_signal in (signal.SIGINT, signal.SIGTERM):
            gevent.signal_handler(stop_signal, server.close)
        table = store.keys.find(tables.start(scenario)) if scenario else None
        if table and options.file:
            tables.watched[table.table_id] = watched = WatchedFile(options.file, workers)
            gevent.spawn(watched.watch, lambda: app.extensions["sockets"].offer_reload(table.table_id))
        link = f"http://{LOOPBACK}:{port}/{f't/{table.key}' if table else ''}?owner={store.keys.owner}"
        click.echo(f"Hexplain is at {link}")
        click.echo("That link opens all your tables as their host, so keep it to yourself.")
        if table:
            _invite("Players join at", public, f"t/{store.keys.of_table(table.table_id)['player']}")
        else:
            _invite("To host from another device, open", public, f"?owner={store.keys.owner}")
        click.echo(f"Tables are kept in {folder}. Press Ctrl-C to stop.")
        if options.open_browser:
            threading.Thread(target=webbrowser.open, args=(link,), daemon=True).start()
        processes.keep_collections_short()
        sys.setswitchinterval(0.0005)  # A thread that is loading rules would get 5 ms at every system call.
        server.serve_forever(stop_timeout=0)
    click.echo("Stopped. Every table is saved.")


def _invite(words: str, public: Sequence[str], ending: str) -> None:
    for lobby in public:
        click.echo(f"{words} {lobby}{ending}")
    if public:
        segno.make(public[0] + ending, micro=False).terminal(compact=True, border=2)


def _listen(host: str, port: int) -> gevent.socket.socket:
    try:
        return gevent.socket.socket(fileno=socket.create_server((host, port), backlog=256).detach())
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            advice = "Stop the program that has it, or pick another with --port (0 takes a free one)."
            raise Refusal(f"Port {port} is already in use. {advice}") from None
        raise Refusal(f"Cannot listen on port {port}: {error.strerror}.") from None


def _lan_addresses() -> list[str]:
    """Home networks come before the likes of VPNs and container bridges."""
    addresses = (address.ip for adapter in ifaddr.get_adapters() for address in adapter.ips)
    found = [ip for ip in addresses if isinstance(ip, str) and not ip.startswith(("127.", "169.254."))]
    if not found:
        click.echo("This computer seems to be on no network, so nobody else can join yet.", err=True)
    return sorted(found, key=lambda ip: (not ip.startswith("192.168."), not ip.startswith("10.")))
