"""Processes that do all the work whose cost depends on a game or a file, so that the server only ever waits.

A worker holds nothing but caches. Any of them can do any job, and killing one loses only the job in hand.
"""

import pickle
import socket
import time
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import Any, TypeVar

import gevent
import gevent.socket
import psutil
from gevent.lock import Semaphore
from gevent.pool import Group

from webapp.engine.model.errors import Refusal
from webapp.server import processes
from webapp.server.jobs import Job
from webapp.server.worker_loop import Handle, pickled, serve

T = TypeVar("T")

USUAL_WORKERS = 2
MOST_WORKERS = 12
LARGEST_IDLE_WORKER = 500_000_000
"""Bytes. A larger one is replaced, which bounds every cache in it."""
LONGEST_IDLE = 300
"""Seconds after which a worker is replaced, and so forgets its tables."""
_PATIENCE = 0.06
"""Seconds after which a job counts as long, and others stop waiting for its worker."""
_LOOK_EVERY = 0.02
_TIDY_EVERY = 20


@dataclass(frozen=True)
class Remote:
    """An argument that stays in the server. The worker can call its methods, with plain values."""

    target: object


@dataclass
class Affinity:
    """Jobs that share one go to the same worker while they can, as it has their table cached."""

    worker: "_Worker | None" = None


class _Worker:
    def __init__(self) -> None:
        ours, self._theirs = socket.socketpair()
        self._socket = gevent.socket.socket(fileno=ours.detach())
        self._incoming = self._socket.makefile("rb")
        self._process = processes.CONTEXT.Process(target=serve, args=(self._theirs,), daemon=True)
        self._usage: psutil.Process | None = None
        self.lock = Semaphore(0)
        self.is_held_up = False
        """Whether it is in a long job."""
        self.is_in_step = True
        """False while a job's messages are still to be read."""
        self.killed_for: Refusal | None = None
        self.used_at: float | None = None
        self.size = 0
        """Bytes, after its last job."""

    def start(self) -> None:
        """If this fails, so does the first job that it is given."""
        try:
            with self._theirs:
                gevent.get_hub().threadpool.apply(self._process.start)
            with suppress(Refusal, psutil.Error):
                self.receive()
                self._usage = psutil.Process(self._process.pid)
                self.size = self.usage()[1]
        finally:
            self.lock.release()

    def send(self, message: bytes) -> None:
        with suppress(OSError):  # The next `receive` says why.
            self._socket.sendall(message)

    def receive(self) -> tuple[str, Any]:
        try:
            kind, value = pickle.load(self._incoming)
        except (EOFError, OSError, pickle.UnpicklingError):
            cause = "The server may be short of memory. Nothing has changed."
            raise self.killed_for or Refusal(f"That work was cut off. {cause}") from None
        return kind, value

    def usage(self) -> tuple[float, int]:
        """Seconds of processor time, and bytes."""
        with suppress(psutil.Error):
            if self._usage:
                return sum(self._usage.cpu_times()[:2]), self._usage.memory_info().rss
        return 0, 0

    def kill(self, reason: Refusal | None = None) -> None:
        self.killed_for = reason
        if self._process.pid:
            self._process.kill()

    def close(self) -> None:
        self._incoming.close()
        self._socket.close()


def _once(function: Callable[..., T], *arguments: object) -> Iterator[T]:
    yield function(*arguments)


class Workers:
    """A function is sent by its name, so it must be a module's own, or a `partial` of one.

    Its arguments and its result must be plain data. A position is not: a game file makes its own classes.
    """

    def __init__(self) -> None:
        processes.prepare()
        self._all: list[_Worker] = []
        self._starting, self._is_closed = Group(), False
        self._top_up()
        self._tidying = gevent.spawn(self._keep_tidy)

    def close(self) -> None:
        self._is_closed = True
        self._tidying.kill()
        self._starting.join()
        for worker in self._all:
            worker.kill(Refusal("The server is stopping. Nothing has changed."))
            if not worker.lock.locked():
                worker.close()

    def run(
        self,
        function: Callable[..., T],
        *arguments: object,
        job: Job | None = None,
        affinity: Affinity | None = None,
    ) -> T:
        """Returns or raises what `function(*arguments)` does."""
        (result,) = self.stream(partial(_once, function), *arguments, job=job, affinity=affinity)
        return result

    def stream(
        self,
        function: Callable[..., Iterable[T]],
        *arguments: object,
        job: Job | None = None,
        affinity: Affinity | None = None,
    ) -> Generator[T, None, None]:
        """For a result that is too large to hold at once."""
        job = job or Job()
        sent = [Handle(number) if isinstance(it, Remote) else it for number, it in enumerate(arguments)]
        request, worker = pickled((function, sent)), self._take(job, affinity or Affinity())
        watching = gevent.spawn_later(_PATIENCE, self._watch, worker, job)
        try:
            yield from _converse(worker, request, arguments)
        finally:
            watching.kill(block=False)
            self._give_back(worker)
        job.refuse_if_stopped()

    @property
    def _available(self) -> list[_Worker]:
        return [worker for worker in self._all if not worker.is_held_up]

    def _take(self, job: Job, affinity: Affinity) -> _Worker:
        while True:
            job.refuse_if_stopped()
            worker, available = affinity.worker, self._available
            if worker not in available:
                choices = available[:USUAL_WORKERS] or self._all
                worker = min(choices, key=lambda it: (it.lock.locked(), it.used_at or 0))
            assert worker is not None
            if worker.lock.acquire(timeout=_LOOK_EVERY):
                if worker in self._all:
                    affinity.worker = worker
                    return worker
                worker.lock.release()

    def _watch(self, worker: _Worker, job: Job) -> None:
        worker.is_held_up = True
        self._top_up()
        began, _ = seconds, size = worker.usage()
        while not (reason := job.reason_to_kill(seconds - began, size - worker.size)):
            gevent.sleep(_LOOK_EVERY)
            seconds, size = worker.usage()
        worker.kill(reason)

    def _give_back(self, worker: _Worker) -> None:
        worker.is_held_up, worker.used_at, worker.size = False, time.monotonic(), worker.usage()[1]
        if worker.killed_for or not worker.is_in_step or worker.size > LARGEST_IDLE_WORKER:
            self._retire(worker)
        worker.lock.release()

    def _retire(self, worker: _Worker) -> None:
        self._all.remove(worker)
        worker.kill()
        worker.close()
        self._top_up()

    def _top_up(self) -> None:
        while len(self._all) < (USUAL_WORKERS if self._available else MOST_WORKERS) and not self._is_closed:
            self._all.append(worker := _Worker())
            self._starting.spawn(worker.start)

    def _keep_tidy(self) -> None:
        while True:
            gevent.sleep(_TIDY_EVERY)
            for number, worker in enumerate(self._available):
                is_forgotten = worker.used_at and time.monotonic() - worker.used_at > LONGEST_IDLE
                if (number >= USUAL_WORKERS or is_forgotten) and not worker.lock.locked():
                    self._retire(worker)


def _converse(worker: _Worker, request: bytes, arguments: Sequence[Any]) -> Iterator[Any]:
    worker.is_in_step = False
    worker.send(request)
    while True:
        kind, value = worker.receive()
        if kind == "call":
            number, method, given = value
            try:
                reply = "return", getattr(arguments[number].target, method)(*given)
            except Exception as error:
                reply = "raise", error
            worker.send(pickled(reply))
        elif kind == "item":
            yield value
        else:
            worker.is_in_step = True
            if kind == "raise":
                raise value
            return
