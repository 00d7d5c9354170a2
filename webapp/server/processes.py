"""How a worker process is started. This imports little, so that `prepare` can run before the server loads."""

import gc
import multiprocessing
import os
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager

if sys.platform == "win32":
    CONTEXT = multiprocessing.get_context("spawn")
else:
    CONTEXT = multiprocessing.get_context("forkserver")


def keep_collections_short() -> None:
    """Each holds up tables, and unshares forked memory. So most are small, and full ones rare."""
    gc.freeze()
    gc.set_threshold(3000, 2, 300)


@contextmanager
def collections_put_off() -> Iterator[None]:
    """Until the job has been answered, so that nobody waits for them.

    If much piles up first, full ones come soon: a long turn's searches grow old before they are garbage.
    """
    usual = gc.get_threshold()
    gc.set_threshold(50_000, 1, 1)
    try:
        yield
    finally:
        gc.set_threshold(*usual)


def prepare() -> None:
    """Loads the code once, in a process from which each worker is then forked in milliseconds."""
    os.environ["PYTHONSAFEPATH"] = "1"  # Or a worker would import whatever lies in the current folder.
    if sys.platform != "win32":
        from multiprocessing import forkserver

        CONTEXT.set_forkserver_preload(["webapp.server.preload", "webapp.server.app", "webapp.cli"])
        # It inherits this, so that a Ctrl-C while it loads prints no traceback.
        usual = signal.signal(signal.SIGINT, signal.SIG_IGN)
        try:
            forkserver.ensure_running()
        finally:
            signal.signal(signal.SIGINT, usual)
