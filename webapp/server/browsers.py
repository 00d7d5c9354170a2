"""Remembers which keys a browser has shown, so that its lobby lists its tables and no others."""

import hmac
import socket
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import gevent
from flask import Response, current_app, g, request

from webapp.engine.model.errors import Refusal
from webapp.server.addresses import Addresses
from webapp.server.jobs import Job
from webapp.server.keys import Access, new_key
from webapp.server.tables import Tables, saving

SOCKET_KEY = "hexplain.socket"
_COOKIE = "hexplain_browser"
_A_YEAR = 365 * 24 * 3600


def tables() -> Tables:
    found: Tables = current_app.extensions["tables"]
    return found


def addresses() -> Addresses:
    found: Addresses = current_app.extensions["addresses"]
    return found


def _browser() -> str:
    if "browser" not in g:
        g.browser = request.cookies.get(_COOKIE, "")[:64] or new_key()
    return str(g.browser)


def remember(key: str) -> None:
    with suppress(Refusal), saving():  # A full disk should not stop anyone from looking at a table.
        tables().store.keys.remember(_browser(), key)


def _shows_owners_key() -> bool:
    return hmac.compare_digest(request.args.get("owner", "").encode(), tables().store.keys.owner.encode())


def remember_owner() -> None:
    if _shows_owners_key():
        remember(tables().store.keys.owner)


def start_afresh_as_owner() -> None:
    """With a new cookie, in case it was the old one that got out."""
    g.browser = new_key()
    remember(tables().store.keys.owner)


def is_owner() -> bool:
    keys = tables().store.keys
    return _shows_owners_key() or keys.is_held(_browser(), keys.owner)


def may_start_tables() -> bool:
    return not addresses().is_shared or is_owner()


def held_keys() -> list[Access]:
    return list(tables().store.keys.held_by(_browser()).values())


def keep_cookie(response: Response) -> Response:
    for scope in addresses().cookie_scopes(request.host) if "browser" in g else ():
        response.set_cookie(
            _COOKIE, g.browser, max_age=_A_YEAR, httponly=True, samesite="Lax", **scope._asdict()
        )
    return response


@contextmanager
def stopped_by_hanging_up(job: Job) -> Iterator[Job]:
    """For a request that has been read to its end, and has no table whose Stop could end it."""

    def watch(connection: socket.socket | None) -> None:
        with suppress(OSError):
            if connection is None or connection.recv(1, socket.MSG_PEEK):
                return
        job.stop()

    watching = gevent.spawn(watch, request.environ.get(SOCKET_KEY))
    try:
        yield job
    finally:
        watching.kill()
