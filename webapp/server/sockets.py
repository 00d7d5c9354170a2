"""The socket protocol of docs/protocol.md, as a thin layer over the tables."""

import logging
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import count

import gevent
from flask import request
from flask_socketio import SocketIO, disconnect, emit, join_room, leave_room
from socketio.exceptions import ConnectionRefusedError as ConnectionRefused

from webapp.engine.errors import Refusal
from webapp.engine.fields import Json
from webapp.engine.game import LookingBack
from webapp.engine.runner import ActivationFailed
from webapp.server.addresses import Addresses
from webapp.server.commands import Command, TaggedCommand
from webapp.server.keys import ROLES, Role, at_least
from webapp.server.messages import Inspect, Join, Pace, Rename, Share, TooFast, parse
from webapp.server.scene import selection_of
from webapp.server.tables import Stale, Table, Tables, saving

log = logging.getLogger(__name__)

LONGEST_LOG = 300
_REASSURE_EVERY = 0.4
NO_TABLE = "This link no longer opens a table. Ask the host for a new one."


class Forbidden(Refusal):
    def __init__(self, needed: Role) -> None:
        watching = "You are watching. Ask the host for a player’s link to take part."
        super().__init__("Only the host can do that." if needed == "host" else watching)


_CODES: dict[type[Refusal], str] = {
    Stale: "stale",
    LookingBack: "looking-back",
    Forbidden: "forbidden",
    TooFast: "too-fast",
}


@dataclass
class Seat:
    connection: str
    table: Table
    role: Role
    name: str
    pace: Pace = field(default_factory=Pace)

    def require(self, needed: Role) -> None:
        if not at_least(self.role, needed):
            raise Forbidden(needed)


Handler = Callable[[Seat, tuple[object, ...]], Json]


def _connection() -> str:
    return str(request.sid)  # type: ignore[attr-defined]


class TableSockets:
    def __init__(self, socketio: SocketIO, tables: Tables, addresses: Addresses) -> None:
        self._socketio, self._tables, self._addresses = socketio, tables, addresses
        self._seats: dict[str, Seat] = {}
        self._seated: defaultdict[int, list[Seat]] = defaultdict(list)
        self._handlers: dict[str, Handler] = {
            "command": self._command,
            "sync": self._sync,
            "inspect": self._inspect,
            "log": self._log,
            "share": self._share,
            "rename": self._rename,
            "beat": lambda seat, _: {"version": seat.table.version},
        }
        socketio.on_event("connect", self._connect)
        socketio.on_event("disconnect", self._disconnect)
        socketio.on_event("*", self._receive)

    def _connect(self, auth: object = None) -> None:
        if _connection() in self._seats:  # A client can send an ordinary event of this name.
            return
        try:
            join: Join = parse(Join, (auth,))
        except Refusal as refusal:
            raise ConnectionRefused(str(refusal)) from None
        if (access := self._tables.store.keys.find(join.table)) is None:
            raise ConnectionRefused(NO_TABLE)
        table = self._tables.open(access.table_id)
        seat = Seat(_connection(), table, access.role, join.name or self._spare_name(table, access.role))
        self._sync(seat, ())
        self._seats[seat.connection] = seat
        self._seated[table.id].append(seat)
        join_room(str(table.id))
        self._tell_who_is_here(table)

    def _spare_name(self, table: Table, role: Role) -> str:
        taken = {seat.name for seat in self._seated[table.id]}
        names = (f"{role.title()} {number}".replace("Host 1", "Host") for number in count(1))
        return next(name for name in names if name not in taken)

    def _disconnect(self, *_reason: object) -> None:
        if seat := self._seats.pop(_connection(), None):
            leave_room(str(seat.table.id))
            self._seated[seat.table.id].remove(seat)
            self._tell_who_is_here(seat.table)

    def _tell_who_is_here(self, table: Table) -> None:
        people = [{"name": seat.name, "role": seat.role} for seat in self._seated[table.id]]
        self._socketio.emit("presence", {"people": people}, to=str(table.id))

    def turn_out(self, table_id: int, reason: str, role: Role | None = None, but: Seat | None = None) -> None:
        for seat in list(self._seated[table_id]):
            if seat is not but and role in (None, seat.role):
                self._socketio.emit("closed", {"reason": reason}, to=seat.connection)
                disconnect(seat.connection, namespace="/")

    def _receive(self, event: object, *arguments: object) -> Json:
        """The sender always hears back, whatever happens."""
        try:
            if (seat := self._seats.get(_connection())) is None:
                raise Refusal(NO_TABLE)
            seat.pace.spend()
            if (handler := self._handlers.get(str(event))) is None:
                raise Refusal("The server knows no such message.")
            return {"ok": True, **handler(seat, arguments)}
        except Refusal as refusal:
            return {"ok": False, "code": _CODES.get(type(refusal), "refused"), "error": str(refusal)}
        except ActivationFailed as failure:
            log.exception("An activation failed")
            culprit = {"id": failure.actor, "label": failure.label}
            return {
                "ok": False,
                "code": "failed",
                "error": f"{failure} Nothing has changed.",
                "skip": culprit,
            }
        except Exception:
            log.exception("A message could not be handled")
            return {
                "ok": False,
                "code": "failed",
                "error": "Something went wrong on the server. Nothing has changed.",
            }

    def _sync(self, seat: Seat, _arguments: tuple[object, ...]) -> Json:
        emit(
            "state",
            {"version": seat.table.version, "scene": seat.table.scene, "role": seat.role, "name": seat.name},
        )
        return {}

    def _command(self, seat: Seat, arguments: tuple[object, ...]) -> Json:
        command: Command = parse(TaggedCommand, arguments)
        seat.require(command.needs)
        reassuring = gevent.spawn(self._reassure, seat)
        try:
            seat.table.apply(command, seat.name, lambda patch: emit("patch", patch, to=str(seat.table.id)))
        finally:
            reassuring.kill(block=False)
        return {"version": seat.table.version}

    def _reassure(self, seat: Seat) -> None:
        """A long turn holds up this connection's heartbeats, so the browser is told to keep waiting."""
        while True:
            gevent.sleep(_REASSURE_EVERY)
            self._socketio.emit("working", to=seat.connection)

    def _inspect(self, seat: Seat, arguments: tuple[object, ...]) -> Json:
        return {"details": selection_of(seat.table.game, parse(Inspect, arguments).subject)}

    def _log(self, seat: Seat, _arguments: tuple[object, ...]) -> Json:
        return {"entries": [vars(entry) for entry in self._tables.store.log(seat.table.id, LONGEST_LOG)]}

    def _rename(self, seat: Seat, arguments: tuple[object, ...]) -> Json:
        seat.name = parse(Rename, arguments).name or seat.name
        self._tell_who_is_here(seat.table)
        return {"name": seat.name}

    def _share(self, seat: Seat, arguments: tuple[object, ...]) -> Json:
        """Nobody is given a link that can do more than their own."""
        share: Share = parse(Share, arguments)
        keys = self._tables.store.keys
        if share.replace:
            seat.require("host")
            with saving():
                keys.replace(seat.table.id, share.replace)
            self.turn_out(seat.table.id, NO_TABLE, share.replace, but=seat)
        by_role = keys.of_table(seat.table.id)
        links = {
            role: self._addresses.invitation(share.lobby, by_role[role])
            for role in ROLES
            if at_least(seat.role, role)
        }
        return {"links": links, "is_reachable": self._addresses.is_reachable(share.lobby)}
