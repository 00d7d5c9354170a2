"""The server's end of one worker process."""

import logging
import os
import pickle
import socket
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, NamedTuple

import gevent.socket
import psutil

from webapp.engine.model.errors import Refusal
from webapp.server import processes
from webapp.server.threads import in_thread
from webapp.server.worker_loop import Handle, niceness, pickled, serve

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Remote:
    """An argument that stays in the server. The worker can call its methods, with plain values."""

    target: object
    is_awaited: bool = True
    """If not, a call gives None at once. What it raises comes with the next call, or at the job's end."""


class Usage(NamedTuple):
    seconds: float = 0
    """Of processor time."""
    memory: int = 0


class Worker:
    def __init__(self) -> None:
        ours, self._theirs = socket.socketpair()
        if ours.family == socket.AF_INET:  # On Windows. Or each small message would wait for the last.
            for end in (ours, self._theirs):
                end.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self._socket = gevent.socket.socket(fileno=ours.detach())
        self._incoming = self._socket.makefile("rb")
        self._process = processes.CONTEXT.Process(target=serve, args=(self._theirs,), daemon=True)
        self._meter: psutil.Process | None = None
        self._killed_for: Refusal | None = None
        self._is_mid_job = False
        self.errands: list[Callable[[], None]] = []

    @property
    def is_sound(self) -> bool:
        """Not once it is killed, or a job is left with messages unread."""
        return not self._killed_for and not self._is_mid_job

    @property
    def has_died(self) -> bool:
        """Since it started."""
        return self._meter is not None and not self._process.is_alive()

    def start(self) -> None:
        """If this fails, so does the first job that it is given."""
        try:
            with self._theirs:
                in_thread(self._process.start)
        except (OSError, EOFError) as error:
            log.error("A worker could not be started: %s", error)
        with suppress(Refusal, psutil.Error):
            self._receive()
            self._meter = psutil.Process(self._process.pid)

    def stream(self, function: Callable[..., Any], arguments: Sequence[Any]) -> Iterator[Any]:
        sent = [Handle(i, it.is_awaited) if isinstance(it, Remote) else it for i, it in enumerate(arguments)]
        errands, self.errands = self.errands, []
        self._send((errands, function, sent))
        self._is_mid_job = True
        kind, value = self._receive()
        while kind in ("item", "call"):
            if kind == "item":
                yield value
            else:
                self._answer(arguments, *value)
            kind, value = self._receive()
        self._is_mid_job = False
        if kind == "raise":
            raise value
        yield from value

    def _answer(self, arguments: Sequence[Any], number: int, method: str, given: Sequence[object]) -> None:
        try:
            self._send(("return", getattr(arguments[number].target, method)(*given)))
        except Exception as error:
            self._send(("raise", error))

    def _send(self, message: object) -> None:
        with suppress(OSError):  # The next `_receive` says why.
            self._socket.sendall(pickled(message))

    def _receive(self) -> tuple[str, Any]:
        try:
            kind, value = pickle.load(self._incoming)
        except (EOFError, OSError, pickle.UnpicklingError):
            cause = "The server may be short of memory. Nothing has changed."
            raise self._killed_for or Refusal(f"That work was cut off. {cause}") from None
        return kind, value

    def usage(self) -> Usage:
        with suppress(psutil.Error):
            if self._meter:
                return Usage(sum(self._meter.cpu_times()[:2]), self._meter.memory_info().rss)
        return Usage()

    def demote(self) -> None:
        """Until its job ends, it gets the processor time that others leave."""
        if sys.platform == "linux" and self._meter:
            with suppress(psutil.Error, OSError):
                for thread in {it.id for it in self._meter.threads()} - {self._meter.pid}:
                    os.setpriority(os.PRIO_PROCESS, thread, niceness() + 10)

    def kill(self, reason: Refusal | None = None) -> None:
        """Its job, if it has one, raises the reason."""
        self._killed_for = reason
        with suppress(psutil.Error):
            for child in self._meter.children() if self._meter and self._is_mid_job else ():
                child.kill()  # It is reading a workbook.
        if self._process.pid:
            self._process.kill()

    def close(self) -> None:
        self.kill()
        self._incoming.close()
        self._socket.close()
