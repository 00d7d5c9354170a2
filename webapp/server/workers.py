"""Processes that do all the work whose cost depends on a game or a file, so that the server only ever waits.

A worker holds nothing but caches. Any of them can do any job, and killing one loses only the job in hand.
"""

import time
from collections.abc import Callable, Generator, Iterable
from dataclasses import dataclass, field
from functools import partial
from typing import TypeVar

import gevent
from gevent.event import Event
from gevent.pool import Group

from webapp.engine.model.errors import Refusal
from webapp.server import processes
from webapp.server.jobs import Job
from webapp.server.worker import Usage, Worker

T = TypeVar("T")

USUAL_WORKERS = 2
"""Besides those in long jobs."""
MOST_WORKERS = 12
LARGEST_IDLE_WORKER = 500_000_000
"""Bytes. A larger one is replaced, which bounds every cache in it."""
LONGEST_IDLE = 300
"""Seconds after which a worker is replaced, and so forgets its tables."""
_LONG_JOB = 0.025
"""Seconds of processor time since the first look, after which other jobs stop waiting for that worker."""
_STALLED_JOB = 0.12
"""The same by the clock, for a job that waits on something, such as a workbook's reader."""
_LOOK_EVERY = 0.015
_WEIGH_EVERY = 0.2
_TIDY_EVERY = 20


@dataclass
class _Run:
    job: Job
    began: float = field(default_factory=time.monotonic)
    first_usage: Usage | None = None
    """Most jobs end before it is taken."""
    is_long: bool = False
    is_demoted: bool = False


@dataclass(eq=False)
class _Slot:
    worker: Worker = field(default_factory=Worker)
    is_busy: bool = True
    run: _Run | None = None
    freed_at: float = 0
    """When its last job ended."""
    weighed_at: float = 0

    @property
    def is_in_a_long_job(self) -> bool:
        return self.run is not None and self.run.is_long


@dataclass
class Affinity:
    """Jobs that share one go to the same worker while they can, as it has their table cached."""

    slot: _Slot | None = None


@dataclass(eq=False)
class _Request:
    affinity: Affinity
    slot: _Slot | None = None
    granted: Event = field(default_factory=Event)


def _once(function: Callable[..., T], *arguments: object) -> list[T]:
    return [function(*arguments)]


class Workers:
    """A function is sent by its name, so it must be a module's own, or a `partial` of one.

    Its arguments and its result must be plain data. A position is not: a game file makes its own classes.
    """

    last_affinity: Affinity | None = None
    """Of the latest job."""

    def __init__(self) -> None:
        processes.prepare()
        self._slots: list[_Slot] = []
        self._waiting: list[_Request] = []
        self._starting, self._is_closed = Group(), False
        self._long_job_at = 0.0
        self._top_up()
        self._tidying, self._watching = gevent.spawn(self._keep_tidy), gevent.spawn(self._watch)

    def close(self) -> None:
        self._is_closed = True
        self._tidying.kill()
        self._starting.join()
        for slot in self._slots:
            if slot.is_busy:
                slot.worker.kill(Refusal("The server is stopping. Nothing has changed."))
            else:
                slot.worker.close()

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
        job, self.last_affinity = job or Job(), affinity
        while (slot := self._take(job, affinity or Affinity())).worker.has_died:
            self._retire(slot)  # The system kills even an idle process when it is short of memory.
            self._hand_out()
        slot.run = _Run(job)
        if self._watching.dead:
            self._watching = gevent.spawn(self._watch)
        try:
            yield from slot.worker.stream(function, arguments)
        finally:
            slot.freed_at = time.monotonic()
            self._free(slot)
        job.refuse_if_stopped()

    def tell_all(self, errand: Callable[[], None]) -> None:
        """Each worker does it before its next job."""
        for slot in self._slots:
            slot.worker.errands.append(errand)

    @property
    def _available(self) -> list[_Slot]:
        """Free now, or in a moment."""
        return [slot for slot in self._slots if not slot.is_in_a_long_job]

    def _take(self, job: Job, affinity: Affinity) -> _Slot:
        self._waiting.append(request := _Request(affinity))
        self._hand_out()
        try:
            while not request.granted.wait(_STALLED_JOB):
                job.refuse_if_stopped()
            job.refuse_if_stopped()
        except BaseException:
            if request.slot:
                self._free(request.slot)
            else:
                self._waiting.remove(request)
            raise
        assert request.slot is not None
        return request.slot

    def _hand_out(self) -> None:
        """In order of arrival. New tables go to each worker in turn, so that all have loaded their rules."""
        available = self._available
        usual, extra = available[:USUAL_WORKERS], available[USUAL_WORKERS:]
        for slot in (*sorted(usual, key=lambda it: it.freed_at), *extra):
            if slot.is_busy or self._is_closed:
                continue
            suited = (
                it for it in self._waiting if it.affinity.slot is slot or it.affinity.slot not in available
            )
            if request := next(suited, None):
                self._waiting.remove(request)
                slot.is_busy, request.slot, request.affinity.slot = True, slot, slot
                request.granted.set()

    def _watch(self) -> None:
        while any(slot.run for slot in self._slots):
            gevent.sleep(_LOOK_EVERY)
            for slot in self._slots:
                if slot.run and time.monotonic() - slot.run.began > _LOOK_EVERY:
                    self._look_at(slot.worker, slot.run)

    def _look_at(self, worker: Worker, run: _Run) -> None:
        now, usage = time.monotonic(), worker.usage()
        run.first_usage = first = run.first_usage or usage
        seconds, memory = usage.seconds - first.seconds, usage.memory - first.memory
        if not run.is_long and (seconds > _LONG_JOB or now - run.began > _STALLED_JOB):
            run.is_long = True
            self._top_up()
            self._hand_out()
        if run.is_long:
            self._long_job_at = now
            if not run.is_demoted and any(
                it.freed_at > run.began for it in self._slots
            ):  # Others are playing.
                run.is_demoted = True
                worker.demote()
        if reason := run.job.reason_to_kill(seconds, memory):
            worker.kill(reason)

    def _free(self, slot: _Slot) -> None:
        slot.is_busy, slot.run = False, None
        if not slot.worker.is_sound or self._has_grown_too_large(slot):
            self._retire(slot)
        self._hand_out()

    def _has_grown_too_large(self, slot: _Slot) -> bool:
        if slot.freed_at <= slot.weighed_at + _WEIGH_EVERY:
            return False
        slot.weighed_at = slot.freed_at
        return slot.worker.usage().memory > LARGEST_IDLE_WORKER

    def _retire(self, slot: _Slot) -> None:
        self._slots.remove(slot)
        slot.worker.close()
        self._top_up()

    def _top_up(self) -> None:
        while (
            len(self._available) < USUAL_WORKERS and len(self._slots) < MOST_WORKERS and not self._is_closed
        ):
            self._slots.append(slot := _Slot())
            self._starting.spawn(self._start, slot)

    def _start(self, slot: _Slot) -> None:
        slot.worker.start()
        self._free(slot)

    def _keep_tidy(self) -> None:
        while True:
            gevent.sleep(_TIDY_EVERY)
            is_quiet = time.monotonic() - self._long_job_at > _TIDY_EVERY
            for number, slot in enumerate(self._available):
                is_forgotten = slot.freed_at and time.monotonic() - slot.freed_at > LONGEST_IDLE
                if ((is_quiet and number >= USUAL_WORKERS) or is_forgotten) and not slot.is_busy:
                    self._retire(slot)
