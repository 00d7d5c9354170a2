"""Listens, says where, and stops cleanly."""

import errno
import signal
import socket
import threading
import webbrowser
from contextlib import closing
from pathlib import Path
from typing import Any

import click
import gevent
import gevent.socket
import ifaddr
from gevent.pywsgi import WSGIServer
from platformdirs import user_data_path

from webapp.engine.errors import Refusal
from webapp.formats.scenario import Scenario
from webapp.server.app import create_app
from webapp.server.store import Store
from webapp.server.tables import Tables

LOOPBACK = "127.0.0.1"


class _Server(WSGIServer):
    def handle(self, sock: Any, address: Any) -> None:
        # Without this, an acknowledgement sent just after a patch waits about 40 ms.
        sock.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        super().handle(sock, address)


def launch(scenario: Scenario | None, port: int, data: Path | None, lan: bool, open_browser: bool) -> None:
    folder = data or user_data_path("hexplain", appauthor=False)
    with closing(_listen("" if lan else LOOPBACK, port)) as listener, closing(Store(folder)) as store:
        tables = Tables(store)
        app = create_app(tables, trusted_hosts=None if lan else [LOOPBACK, ".localhost"])
        server = _Server(listener, app, log=None)
        for stop_signal in (signal.SIGINT, signal.SIGTERM):
            gevent.signal_handler(stop_signal, server.close)
        ending = f":{listener.getsockname()[1]}/{f't/{tables.start(scenario)}' if scenario else ''}"
        link = f"http://{LOOPBACK}{ending}"
        click.echo(f"Hexplain is at {link}")
        for address in _lan_addresses() if lan else ():
            click.echo(f"Anyone on your network can play at http://{address}{ending}")
        click.echo(f"Tables are kept in {folder}. Press Ctrl-C to stop.")
        if open_browser:
            threading.Thread(target=webbrowser.open, args=(link,), daemon=True).start()
        server.serve_forever(stop_timeout=0)
    click.echo("Stopped. Every table is saved.")


def _listen(host: str, port: int) -> gevent.socket.socket:
    try:
        return gevent.socket.socket(fileno=socket.create_server((host, port), backlog=256).detach())
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            advice = "Stop the program that has it, or pick another with --port (0 takes a free one)."
            raise Refusal(f"Port {port} is already in use. {advice}") from None
        raise Refusal(f"Cannot listen on port {port}: {error.strerror}.") from None


def _lan_addresses() -> list[str]:
    addresses = (address.ip for adapter in ifaddr.get_adapters() for address in adapter.ips)
    return [ip for ip in addresses if isinstance(ip, str) and not ip.startswith(("127.", "169.254."))]
