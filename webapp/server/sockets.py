"""The socket protocol of docs/protocol.md, as a thin layer over the tables."""

import logging
from collections import Counter
from collections.abc import Callable

from flask import request
from flask_socketio import Namespace, emit, join_room
from socketio.exceptions import ConnectionRefusedError as ConnectionRefused

from webapp.engine.errors import Refusal
from webapp.engine.fields import Json
from webapp.engine.game import LookingBack
from webapp.engine.runner import ActivationFailed
from webapp.server.commands import COMMAND, INSPECT, JOIN, parse
from webapp.server.scene import details_of
from webapp.server.tables import Stale, Table, Tables

log = logging.getLogger(__name__)

_CODES: dict[type[Refusal], str] = {Stale: "stale", LookingBack: "looking-back"}


def _connection() -> str:
    return str(request.sid)  # type: ignore[attr-defined]


def _reply(work: Callable[[], Json]) -> Json:
    """The sender always hears back, whatever happens."""
    try:
        return {"ok": True, **work()}
    except Refusal as refusal:
        return {"ok": False, "code": _CODES.get(type(refusal), "refused"), "error": str(refusal)}
    except ActivationFailed as failure:
        log.exception("An activation failed")
        culprit = {"id": failure.actor, "label": failure.label}
        return {"ok": False, "code": "failed", "error": f"{failure} Nothing has changed.", "skip": culprit}
    except Exception:
        log.exception("A message could not be handled")
        return {"ok": False, "code": "failed", "error": "Something went wrong on the server."}


class TableSockets(Namespace):
    def __init__(self, tables: Tables) -> None:
        super().__init__("/")
        self._tables = tables
        self._seats: dict[str, Table] = {}
        self._present: Counter[str] = Counter()

    def on_connect(self, auth: object = None) -> None:
        try:
            table = self._tables.open(parse(JOIN, (auth,)).table)
        except Refusal as refusal:
            raise ConnectionRefused(str(refusal)) from None
        if table is None:
            raise ConnectionRefused("There is no table at this link.")
        self._seats[_connection()] = table
        join_room(table.key)
        self.on_sync()
        self._count(table, +1)

    def on_disconnect(self, _reason: object = None) -> None:
        if table := self._seats.pop(_connection(), None):
            self._count(table, -1)

    def _count(self, table: Table, arrivals: int) -> None:
        self._present[table.key] += arrivals
        emit("presence", {"connected": self._present[table.key]}, to=table.key)

    def on_sync(self, *_arguments: object) -> None:
        table = self._seats[_connection()]
        emit("state", {"version": table.version, "scene": table.scene})

    def on_command(self, *arguments: object) -> Json:
        table = self._seats[_connection()]

        def apply() -> Json:
            table.apply(parse(COMMAND, arguments), lambda patch: emit("patch", patch, to=table.key))
            return {"version": table.version}

        return _reply(apply)

    def on_inspect(self, *arguments: object) -> Json:
        table = self._seats[_connection()]
        return _reply(
            lambda: {
                "version": table.version,
                "details": details_of(table.game, parse(INSPECT, arguments).subject),
            }
        )
