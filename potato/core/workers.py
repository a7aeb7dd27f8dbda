"""Threads that do the loop's blocking work and hand it the results."""

import asyncio
import queue
import threading
import weakref
from collections.abc import Callable
from contextlib import ExitStack, suppress
from typing import Any, ClassVar, ParamSpec, TypeVar

from potato.core.clock import Clock
from potato.core.errors import Busy, PotatoError

P = ParamSpec("P")
T = TypeVar("T")


class Worker:
    """One thread behind a bounded queue.

    Unlike an executor's, the thread is a daemon: a call stuck in a driver must not stop Potato from exiting.
    """

    alive: ClassVar[weakref.WeakSet["Worker"]] = weakref.WeakSet()

    def __init__(self, name: str, clock: Clock, *, depth: int = 64, patience_s: float = 60.0) -> None:
        self.name = name
        self._clock = clock
        self._depth = depth
        self._patience_s = patience_s
        self._progress_at: float | None = None
        self._closed = False
        self._calls: queue.SimpleQueue[Callable[[], None] | None] = queue.SimpleQueue()
        threading.Thread(target=self._serve, name=name, daemon=True).start()
        Worker.alive.add(self)

    def run(self, call: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> asyncio.Future[T]:
        """Queue a call, in order. Cancelling the future drops the result; the call still runs."""
        if self._closed:
            raise PotatoError(f"The {self.name} has shut down.", "Start Potato again.")
        if self._calls.qsize() >= self._depth:
            raise Busy(f"The {self.name} has too much waiting.", "Try again in a moment.")
        loop = asyncio.get_running_loop()
        future: asyncio.Future[T] = loop.create_future()
        held = ExitStack()
        held.enter_context(self._clock.hold())

        def deliver(settle: Callable[[Any], None], outcome: object) -> None:
            held.close()
            if not future.done():
                settle(outcome)

        def work() -> None:
            outcome: tuple[Callable[[Any], None], object]
            try:
                outcome = future.set_result, call(*args, **kwargs)
            except Exception as error:
                outcome = future.set_exception, error
            with suppress(RuntimeError):  # the loop has closed
                loop.call_soon_threadsafe(deliver, *outcome)

        self._calls.put(work)
        return future

    def progress(self) -> None:
        """Called from within a long call, to show that it is not hung."""
        self._progress_at = self._clock.monotonic()

    @property
    def hung(self) -> bool:
        since = self._progress_at
        return since is not None and self._clock.monotonic() - since > self._patience_s

    def close(self) -> None:
        """Let the thread end after what is queued. Does not wait."""
        self._closed = True
        self._calls.put(None)
        Worker.alive.discard(self)

    def _serve(self) -> None:
        while (work := self._calls.get()) is not None:
            self.progress()
            work()
            self._progress_at = None
            del work  # or its arguments and result would live until the next call
