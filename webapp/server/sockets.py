"""The socket protocol of docs/protocol.md, as a thin layer over the tables."""

import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from functools import lru_cache, partial
from typing import Annotated

import gevent
from engineio.payload import Payload  # type: ignore[import-untyped]
from flask import request
from flask_socketio import SocketIO, join_room, leave_room, rooms
from pydantic import Field
from socketio.exceptions import ConnectionRefusedError as ConnectionRefused

from webapp.engine.model.errors import Refusal
from webapp.engine.model.fields import Json
from webapp.server.addresses import Addresses
from webapp.server.commands import BaseCommand, PlayCommand, StudyCommand
from webapp.server.edits import EditCommand
from webapp.server.jobs import Job
from webapp.server.keys import ROLES, Access, Role, at_least, require
from webapp.server.messages import LONGEST_BURST, Forecast, Join, OpenEditor, Present, Rename, Share, parse
from webapp.server.names import GivenNames, unused_name
from webapp.server.queries import QUERIES, editor, forecast_turn
from webapp.server.replies import reply_of
from webapp.server.seats import Seat
from webapp.server.tables import Table, Tables, saving

LONGEST_LOG = 300
_PROGRESS_EVERY = 0.4
_MOST_TABLES_NAMED = 2000
NO_TABLE = "This link no longer opens a table. Ask the host for a new one."

# Engine.IO drops a longer polling request whole. Too long a burst should get through, to be refused in words.
Payload.max_decode_packets = 10 * LONGEST_BURST

TaggedCommand = Annotated[PlayCommand | StudyCommand | EditCommand, Field(discriminator="do")]
Handler = Callable[[Seat, tuple[object, ...]], Json]


def _connection() -> str:
    return str(request.sid)  # type: ignore[attr-defined]


class TableSockets:
    def __init__(self, socketio: SocketIO, tables: Tables, addresses: Addresses) -> None:
        self._socketio, self._tables, self._addresses = socketio, tables, addresses
        self._seats: dict[str, Seat] = {}
        self._seated: defaultdict[int, list[Seat]] = defaultdict(list)
        self._given_names: Callable[[int], GivenNames] = lru_cache(_MOST_TABLES_NAMED)(lambda _: GivenNames())
        self._handlers: dict[str, Handler] = {
            "command": self._command,
            "sync": self._sync,
            "forecast": self._forecast,
            "editor": self._editor,
            "present": self._present,
            "log": self._log,
            "share": self._share,
            "rename": self._rename,
        }
        socketio.on_event("connect", self._connect)
        socketio.on_event("disconnect", self._disconnect)
        # Not through Flask, whose request context is a tenth of what a step costs here.
        self._server = socketio.server  # type: ignore[attr-defined]
        self._server.on("*", self._receive)

    def _connect(self, auth: object = None) -> None:
        if _connection() in self._seats:  # A client can send an ordinary event of this name.
            return
        try:
            join: Join = parse(Join, (auth,))
            table = self._tables.open(self._access_by(join.table).table_id)
            table.scene()
            access = self._access_by(join.table)  # The link may have been replaced during the wait.
        except Refusal as refusal:
            raise ConnectionRefused(str(refusal)) from None
        if not rooms():  # It has hung up meanwhile.
            return
        seat = Seat(
            _connection(), table, access.role, join.name or self._given_name(table, access.role, join)
        )
        self._sync(seat, ())
        self._seats[seat.connection] = seat
        self._seated[table.id].append(seat)
        join_room(str(table.id))
        if any(other.pointing for other in self._seated[table.id]):
            self._tell_what_is_shown(table, to=seat.connection)
        self._tell_who_is_here(table)
        self.offer_reload(table.id)

    def _access_by(self, key: str) -> Access:
        if (access := self._tables.store.keys.find(key)) is None:
            raise Refusal(NO_TABLE)
        return access

    def _given_name(self, table: Table, role: Role, join: Join) -> str:
        given = self._given_names(table.id)
        taken = given.taken | {seat.name for seat in self._seated[table.id]}
        if not join.device:
            return unused_name(role, taken)
        if not (name := given.name_of(join.device, role, join.given_name)):
            taken |= self._tables.store.names_in_log(table.id)
            name = unused_name(role, taken | {note.who for note in table.snapshot.saved.notes})
        given.remember(join.device, role, name)
        return name

    def _disconnect(self, *_reason: object) -> None:
        gevent.sleep(0)  # What was sent just before hanging up still takes its place in the queue.
        if seat := self._seats.pop(_connection(), None):
            leave_room(str(seat.table.id))
            self._seated[seat.table.id].remove(seat)
            seat.cancel_forecast()
            if seat.pointing:
                self._tell_what_is_shown(seat.table, to=str(seat.table.id))
            self._tell_who_is_here(seat.table)
            if not self._seated[seat.table.id]:
                del self._seated[seat.table.id]

    def _tell_who_is_here(self, table: Table) -> None:
        people = [{"name": seat.name, "role": seat.role} for seat in self._seated[table.id]]
        self._socketio.emit("presence", {"people": people}, to=str(table.id))

    def kick(self, table_id: int, reason: str, role: Role | None = None, but: Seat | None = None) -> None:
        for seat in list(self._seated.get(table_id, ())):
            if seat is not but and role in (None, seat.role):
                seat.is_kicked = True
                if role is None:  # The table has gone.
                    seat.table.stop_work()
                self._socketio.emit("closed", {"reason": reason}, to=seat.connection)
                self._server.disconnect(seat.connection)

    def _receive(self, event: object, connection: str, *arguments: object) -> Json:
        return reply_of(lambda: self._handle(connection, str(event), arguments))

    def _handle(self, connection: str, event: str, arguments: tuple[object, ...]) -> Json:
        if (seat := self._seats.get(connection)) is None:
            raise Refusal(NO_TABLE)
        seat.rate_limit.spend()
        if event == "beat":
            return {"version": seat.table.version}
        with seat.queue.turn():
            if seat.is_kicked:
                raise Refusal(NO_TABLE)
            return self._answer(seat, event, arguments)

    def _answer(self, seat: Seat, event: str, arguments: tuple[object, ...]) -> Json:
        if event in QUERIES:
            kind, answer = QUERIES[event]
            with self._reporting_progress(seat, Job()) as job:
                return seat.table.ask(answer, parse(kind, arguments), job=job)
        if (handler := self._handlers.get(event)) is None:
            raise Refusal("The server knows no such message.")
        return handler(seat, arguments)

    def _sync(self, seat: Seat, _arguments: tuple[object, ...]) -> Json:
        self._socketio.emit(
            "state",
            {
                "version": seat.table.version,
                "scene": seat.table.scene(),
                "role": seat.role,
                "name": seat.name,
                "seat": seat.number,
            },
            to=seat.connection,
        )
        return {}

    def _command(self, seat: Seat, arguments: tuple[object, ...]) -> Json:
        command: BaseCommand = parse(TaggedCommand, arguments)
        seat.cancel_forecast()
        with self._reporting_progress(seat, Job()) as job:
            self.apply(seat.table, command, seat.name, seat.role, job)
        return {"version": seat.table.version}

    def apply(
        self, table: Table, command: BaseCommand, who: str, role: Role = "host", job: Job | None = None
    ) -> None:
        broadcast = partial(self._socketio.emit, "patch", to=str(table.id))
        table.apply(command, who, role, broadcast, job or Job())

    def _editor(self, seat: Seat, arguments: tuple[object, ...]) -> Json:
        message: OpenEditor = parse(OpenEditor, arguments)
        require(seat.role, "host")
        with self._reporting_progress(seat, Job()) as job:
            return seat.table.ask(editor, message, job=job)

    def offer_reload(self, table_id: int) -> None:
        watched = self._tables.watched.get(table_id)
        for seat in self._seated.get(table_id, ()):
            if watched and watched.changed and seat.role == "host":
                self._socketio.emit("file-changed", {"name": watched.changed.name}, to=seat.connection)

    @contextmanager
    def _reporting_progress(self, seat: Seat, job: Job) -> Iterator[Job]:
        """The browser is told how far long work has got."""
        began = time.monotonic()

        def report() -> None:
            if timer.active:  # type: ignore[attr-defined]
                progress = {"steps": job.steps, "seconds": int(time.monotonic() - began)}
                to = str(seat.table.id) if job.holds_table else seat.connection
                self._socketio.emit("working", progress, to=to)

        with closing(gevent.get_hub().loop.timer(_PROGRESS_EVERY, _PROGRESS_EVERY)) as timer:
            timer.start(gevent.spawn, report, update=True)
            yield job

    def _forecast(self, seat: Seat, arguments: tuple[object, ...]) -> Json:
        """It is worked out beside the connection's other messages, and a newer one cancels it."""
        message: Forecast = parse(Forecast, arguments)

        def work(job: Job) -> None:
            with self._reporting_progress(seat, job):
                reply = reply_of(lambda: seat.table.ask(forecast_turn, message, job=job))
            if seat.forecast is job:
                self._socketio.emit("forecast", reply | {"ticket": message.ticket}, to=seat.connection)

        seat.cancel_forecast()
        gevent.spawn(work, seat.forecast)
        return {}

    def _present(self, seat: Seat, arguments: tuple[object, ...]) -> Json:
        """Whoever presents takes over from the last presenter."""
        pointing = parse(Present, arguments).pointing
        require(seat.role, "player")
        was_presenting = seat.pointing is not None
        for other in self._seated[seat.table.id] if pointing else ():
            other.pointing = None
        seat.pointing = pointing
        if pointing or was_presenting:
            self._tell_what_is_shown(seat.table, to=str(seat.table.id))
        return {}

    def _tell_what_is_shown(self, table: Table, to: str) -> None:
        presenters = (
            {"name": seat.name, "seat": seat.number, **seat.pointing.model_dump()}
            for seat in self._seated[table.id]
            if seat.pointing
        )
        self._socketio.emit("presenting", {"presenter": next(presenters, None)}, to=to)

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
            require(seat.role, "host")
            with saving():
                keys.replace(seat.table.id, share.replace)
            self.kick(seat.table.id, NO_TABLE, share.replace, but=seat)
        by_role = keys.of_table(seat.table.id)
        links = {
            role: self._addresses.invitation(share.lobby, by_role[role])
            for role in ROLES
            if at_least(seat.role, role)
        }
        return {"links": links, "is_reachable": self._addresses.is_reachable(share.lobby)}
