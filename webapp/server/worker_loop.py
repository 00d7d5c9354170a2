"""What a worker process does: it calls the functions that the server sends, one at a time.

Both ends send pickles. The server sends errands, a function and its arguments. The worker then sends any
number of `call` (answered by `return` or `raise`) and `item`, and last `raise`, or `done` with the rest.
"""

import copyreg
import gc
import io
import multiprocessing
import os
import pickle
import signal
import socket
import sqlite3
import threading
import traceback
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any, NamedTuple

from werkzeug.exceptions import HTTPException

from webapp.engine.model.errors import Refusal
from webapp.engine.turns.runner import ActivationFailed
from webapp.formats.model_files import BadFile

_EXPECTED = Refusal, BadFile, ActivationFailed, HTTPException, OSError, sqlite3.Error


class Handle(NamedTuple):
    """Sent in place of an argument that stays in the server."""

    number: int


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


def serve(connection: socket.socket) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C reaches every process, and is for the server.
    threading.Thread(target=_end_with_the_server, daemon=True).start()
    # Histories are millions of small objects with no cycles, and collecting would unshare the forked memory.
    gc.freeze()
    gc.set_threshold(50_000, 20, 100)
    connection.setblocking(True)
    incoming = connection.makefile("rb")

    def send(kind: str, value: object = None) -> None:
        connection.sendall(pickled((kind, value)))

    def call(number: int, method: str, *arguments: object) -> Any:
        send("call", (number, method, arguments))
        kind, value = pickle.load(incoming)
        if kind == "raise":
            raise value
        return value

    with suppress(EOFError, OSError, pickle.UnpicklingError):  # The server has gone.
        send("ready")
        while True:
            errands, function, given = pickle.load(incoming)
            for errand in errands:
                errand()
            arguments = [_Proxy(partial(call, it.number)) if isinstance(it, Handle) else it for it in given]
            try:
                items = function(*arguments)
                for item in () if isinstance(items, list) else items:
                    send("item", item)
                send("done", items if isinstance(items, list) else [])
            except Exception as error:
                send("raise", _to_send(error))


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
