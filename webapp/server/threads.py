"""For a slow call that cannot go to a worker, such as one that waits for the disk."""

from collections.abc import Callable

import gevent


def in_thread(work: Callable[..., object], *arguments: object) -> None:
    def attempt() -> Exception | None:  # The pool would print it as a fault.
        try:
            work(*arguments)
        except Exception as error:
            return error
        return None

    if error := gevent.get_hub().threadpool.apply(attempt):
        raise error
