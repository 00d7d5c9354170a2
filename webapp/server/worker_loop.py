"""What a worker process does: it calls the functions that the server sends, one at a time.

Both ends send pickles. The server sends errands, a function and its arguments. The worker then sends any
number of `call` (answered by `return` or `raise`) and `item`, and last `raise`, or `done` with the rest.
"""

import copyreg
import io
import multiprocessing
import os
import pickle
import signal
import socket
import sqlite3
import sys
import threading
import traceback
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from typing import Any, NamedTuple

from werkzeug.exceptions import HTTPException

from webapp.engine.model.errors import Refusal
from webapp.engine.turns.runner import ActivationFailed
from webapp.formats.model_files import BadFile
from webapp.server import processes

_EXPECTED = Refusal, BadFile, ActivationFailed, HTTPException, OSError, sqlite3.Error


class Handle(NamedTuple):
    """Sent in place of an argument that stays in the server."""

    number: int
    is_awaited: bool


class _Pickler(pickle.Pickler):
    def reducer_override(self, value: Any) -> Any:
        """Pickle would call an exception's `__init__` with its message, which few of ours take."""
        if isinstance(value, BadFile):  # The rest of it may be of a game file's own classes.
            return BadFile, (value.messages,)
        if isinstance(value, Exception) and not isinstance(value, OSError):
            return copyreg.__newobj__, (type(value), *value.args), vars(value)  # type: ignore[attr-defined]
        return NotImplemented


def pickled(message: object) -> bytes:
    _Pickler(file := io.BytesIO(), pickle.HIGHEST_PROTOCOL).dump(message)
    return file.getvalue()


class _Proxy:
    def __init__(self, call: Callable[..., Any]) -> None:
        self._call = call

    def __getattr__(self, method: str) -> Callable[..., Any]:
        return partial(self._call, method)


class _Server:
    """As a worker sees it."""

    def __init__(self, connection: socket.socket) -> None:
        connection.setblocking(True)
        self._connection, self._incoming = connection, connection.makefile("rb")
        self._is_answer_due = False

    def send(self, kind: str, value: object = None) -> None:
        self._connection.sendall(pickled((kind, value)))

    def _call(self, handle: Handle, method: str, *arguments: object) -> Any:
        self._answer()
        self.send("call", (handle.number, method, arguments))
        self._is_answer_due = True
        return self._answer() if handle.is_awaited else None

    def _answer(self) -> Any:
        """To the last call, unless it has been read."""
        if not self._is_answer_due:
            return None
        self._is_answer_due = False
        kind, value = pickle.load(self._incoming)
        if kind == "raise":
            raise value
        return value

    def work_until_demoted(self, usual: int) -> None:
        while niceness() == usual:
            errands, function, given = pickle.load(self._incoming)
            for errand in errands:
                errand()
            with processes.collections_put_off():
                self._do(function, given)

    def _do(self, function: Callable[..., Any], given: Sequence[object]) -> None:
        arguments = [_Proxy(partial(self._call, it)) if isinstance(it, Handle) else it for it in given]
        try:
            try:
                items = function(*arguments)
                for item in () if isinstance(items, list) else items:
                    self.send("item", item)
            finally:
                self._answer()  # Or it would be taken for the next job.
            self.send("done", items if isinstance(items, list) else [])
        except Exception as error:
            self.send("raise", _to_send(error))


def serve(connection: socket.socket) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C reaches every process, and is for the server.
    threading.Thread(target=_end_with_the_server, daemon=True).start()
    processes.keep_collections_short()
    server = _Server(connection)
    with suppress(EOFError, OSError, pickle.UnpicklingError):  # The server has gone.
        server.send("ready")
        while True:  # A thread cannot get its priority back, so a new one takes over.
            with ThreadPoolExecutor(1) as thread:
                thread.submit(server.work_until_demoted, niceness()).result()


def niceness() -> int:
    """Of this thread. Only Linux gives each its own."""
    return os.nice(0) if sys.platform == "linux" else 0


def _to_send(error: Exception) -> Exception:
    """With its traceback, for the server's log."""
    sent = error if isinstance(error, _EXPECTED) else RuntimeError(repr(error))
    sent.add_note("In the worker:\n" + "".join(traceback.format_exception(error)))
    return sent


def _end_with_the_server() -> None:
    """Even in the middle of work, and even if the server was killed."""
    server = multiprocessing.parent_process()
    assert server is not None
    server.join()
    os._exit(0)
