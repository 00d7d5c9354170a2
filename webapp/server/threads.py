"""For calls that wait on the system, and would keep every table waiting with them."""

from collections.abc import Callable

import gevent


def in_thread(work: Callable[..., None], *arguments: object) -> None:
    def attempt() -> Exception | None:  # The pool would print it as a fault.
        try:
            work(*arguments)
        except Exception as error:
            return error
        return None

    if error := gevent.get_hub().threadpool.apply(attempt):
        raise error
