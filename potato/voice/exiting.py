"""Letting a model finish its call before Python exits.

A daemon thread that comes back from C++ into a finalising interpreter aborts the whole process.
"""

import atexit
import threading

_PATIENCE_S = 10.0
exiting = threading.Event()


def exit_lock() -> threading.Lock:
    """Exit waits for whoever holds this lock, and then keeps it."""
    lock = threading.Lock()

    def wait() -> None:
        exiting.set()
        lock.acquire(timeout=_PATIENCE_S)

    atexit.register(wait)
    return lock
