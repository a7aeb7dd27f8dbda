"""Charges the real seconds that the model works to whichever job asked for the work."""

import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TypeVar

T = TypeVar("T")
_account: ContextVar[tuple[defaultdict[str, float], str] | None] = ContextVar("account", default=None)


@contextmanager
def charging(seconds: defaultdict[str, float], name: str) -> Iterator[None]:
    """Tasks made within this add to `seconds[name]`."""
    token = _account.set((seconds, name))
    try:
        yield
    finally:
        _account.reset(token)


def metered(call: Callable[..., T]) -> Callable[..., T]:
    """Asked on the loop, for a call that the model's thread will make."""
    if (account := _account.get()) is None:
        return call
    seconds, name = account
    seconds[name] += 0.0  # so that the thread never adds a key while the loop reads them

    def timed(*arguments: object) -> T:
        began = time.perf_counter()
        try:
            return call(*arguments)
        finally:
            seconds[name] += time.perf_counter() - began

    return timed
