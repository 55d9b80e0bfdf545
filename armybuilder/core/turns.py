"""Costly requests take turns, so that they never have all of a process's threads or most of its processor."""

from collections.abc import Iterator
from contextlib import contextmanager
from threading import Lock, Semaphore

MOST_IN_A_QUEUE = 12  # each holds a thread; config/hosting/server.py gives the server more than all queues can hold
LONGEST_WAIT_SECONDS = 12  # a page gives up on a request after 15


class Busy(Exception):
    """The queue is full, or has not moved."""


class Turns:
    """One at a time, since Python would finish two at once no sooner."""

    def __init__(self) -> None:
        self._places = Semaphore(MOST_IN_A_QUEUE)
        self._turn = Lock()

    @contextmanager
    def waited_for(self) -> Iterator[None]:
        if not self._places.acquire(blocking=False):
            raise Busy
        try:
            if not self._turn.acquire(timeout=LONGEST_WAIT_SECONDS):
                raise Busy
            try:
                yield
            finally:
                self._turn.release()
        finally:
            self._places.release()
