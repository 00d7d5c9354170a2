"""Remembers which keys a browser has shown, so that its lobby lists its tables and no others."""

import hmac
import sqlite3
from contextlib import suppress

from flask import Response, current_app, g, request

from webapp.server.keys import Access, new_key
from webapp.server.tables import Tables

_COOKIE = "hexplain_browser"
_A_YEAR = 365 * 24 * 3600


def tables() -> Tables:
    found: Tables = current_app.extensions["tables"]
    return found


def _browser() -> str:
    if "browser" not in g:
        g.browser = request.cookies.get(_COOKIE, "")[:64] or new_key()
    return str(g.browser)


def remember(key: str) -> None:
    with suppress(sqlite3.Error):  # A full disk should not stop anyone from looking at a table.
        tables().store.keys.remember(_browser(), key)


def remember_owner(claimed: str) -> None:
    if hmac.compare_digest(claimed.encode(), (owner := tables().store.keys.owner).encode()):
        remember(owner)


def held_keys() -> list[Access]:
    return list(tables().store.keys.held_by(_browser()).values())


def keep_cookie(response: Response) -> Response:
    if "browser" in g:
        response.set_cookie(_COOKIE, g.browser, max_age=_A_YEAR, httponly=True, samesite="Lax")
    return response
