"""The supervisor: it holds the parts, starts them, and is the one way down."""

from __future__ import annotations

import asyncio
import logging
from collections.abc import AsyncIterator, Coroutine
from contextlib import AsyncExitStack, asynccontextmanager
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any, Generic, TypeVar, cast

from potato.core.clock import Clock
from potato.core.config import Config
from potato.core.events import Bus, Replaced
from potato.core.paths import Paths
from potato.core.timekeeper import Timekeeper
from potato.core.workers import Worker
from potato.memory.store import Store
from potato.runtime.faults import Faults
from potato.runtime.jobs import Jobs
from potato.runtime.lock import locked
from potato.runtime.part import Part

if TYPE_CHECKING:
    from hw.board import Board
    from potato.runtime.parts.approaches import Approaches
    from potato.runtime.parts.audit import Audit
    from potato.runtime.parts.backups import Backups
    from potato.runtime.parts.beliefs import Beliefs
    from potato.runtime.parts.biases import Biases
    from potato.runtime.parts.company import Company
    from potato.runtime.parts.devices import Devices
    from potato.runtime.parts.ears import Ears
    from potato.runtime.parts.fears import Fears
    from potato.runtime.parts.feeling import Feeling
    from potato.runtime.parts.gravity import Gravity
    from potato.runtime.parts.guard import Guard
    from potato.runtime.parts.memory import Memory
    from potato.runtime.parts.models import Models
    from potato.runtime.parts.mouth import Mouth
    from potato.runtime.parts.narrative import Narrative
    from potato.runtime.parts.people import People
    from potato.runtime.parts.picture import Picture
    from potato.runtime.parts.reflexes import Reflexes
    from potato.runtime.parts.sleep import Sleep
    from potato.runtime.parts.soul import Soul
    from potato.runtime.parts.talk import Talk
    from potato.runtime.parts.timers import Timers
    from potato.runtime.parts.timing import Timing

P = TypeVar("P", bound=Part)
T = TypeVar("T")
STOP_PATIENCE_S = 1.5
log = logging.getLogger(__name__)


class _Wired(Generic[P]):
    """A part, imported and made on first use: `robot.mouth` is `parts.mouth.Mouth`."""

    def __set_name__(self, owner: type, name: str) -> None:
        self._name = name

    def __get__(self, robot: Robot, owner: type) -> P:
        if self._name not in robot._parts:
            module = import_module(f"potato.runtime.parts.{self._name}")
            robot._parts[self._name] = getattr(module, self._name.capitalize())(robot)
        return cast(P, robot._parts[self._name])


class Robot:
    # Parts start in this order, so senses and reflexes live before any model loads. They stop in reverse.
    timing: _Wired[Timing] = _Wired()
    memory: _Wired[Memory] = _Wired()
    fears: _Wired[Fears] = _Wired()
    feeling: _Wired[Feeling] = _Wired()
    mouth: _Wired[Mouth] = _Wired()
    reflexes: _Wired[Reflexes] = _Wired()
    people: _Wired[People] = _Wired()
    company: _Wired[Company] = _Wired()
    devices: _Wired[Devices] = _Wired()
    backups: _Wired[Backups] = _Wired()
    models: _Wired[Models] = _Wired()
    timers: _Wired[Timers] = _Wired()
    sleep: _Wired[Sleep] = _Wired()
    # Among those that shape a reply, the order is their precedence.
    guard: _Wired[Guard] = _Wired()
    gravity: _Wired[Gravity] = _Wired()
    soul: _Wired[Soul] = _Wired()
    biases: _Wired[Biases] = _Wired()
    beliefs: _Wired[Beliefs] = _Wired()
    narrative: _Wired[Narrative] = _Wired()
    picture: _Wired[Picture] = _Wired()
    approaches: _Wired[Approaches] = _Wired()
    audit: _Wired[Audit] = _Wired()
    talk: _Wired[Talk] = _Wired()
    ears: _Wired[Ears] = _Wired()

    store: Store

    def __init__(
        self,
        config: Config,
        paths: Paths,
        clock: Clock,
        board: Board | None = None,
        *,
        llm: bool = True,
        audio_out: Path | None = None,
        sound_card: bool = False,
        watchers: Bus | None = None,
    ) -> None:
        self.config, self.paths, self.clock, self.board = config, paths, clock, board
        self.llm, self.audio_out, self.sound_card = llm, audio_out, sound_card
        self.time = Timekeeper(clock, config.time)
        self.live = False
        self.watchers = watchers or Bus()  # hears all that `bus` does, and outlasts a reload
        self.stopping = asyncio.Event()
        self._workers: list[Worker] = []
        self._tasks: set[asyncio.Task[Any]] = set()
        self._wire()

    def _wire(self) -> None:
        self._parts: dict[str, Part] = {}
        self.bus = Bus(onward=self.watchers)
        self.faults = Faults(self.bus, self.clock)
        self.jobs = Jobs(self)

    def parts(self) -> list[Part]:
        return [getattr(self, name) for name in _PART_NAMES]

    def status(self) -> dict[str, Any]:
        status: dict[str, Any] = {
            "name": self.config.persona.name,
            "agent": self.paths.agent,
            "running": self.live,
        }
        for part in self.parts():
            status |= part.status()
        faults = [{"part": f.part, "problem": f.problem, "hint": f.hint} for f in self.faults.active.values()]
        return status | {"jobs": self.jobs.status(), "faults": faults}

    def spawn(self, work: Coroutine[Any, Any, T], name: str) -> asyncio.Task[T]:
        """Run in the background until shutdown. A failure becomes a fault of this name."""
        task = asyncio.create_task(work, name=name)
        self._tasks.add(task)
        task.add_done_callback(self._reap)
        return task

    def worker(self, name: str, *, depth: int = 64, patience_s: float = 60.0) -> Worker:
        """A thread that is let go at shutdown, and reported if one call outlasts its patience."""
        self._workers.append(Worker(name, self.clock, depth=depth, patience_s=patience_s))
        return self._workers[-1]

    def shut_down(self) -> None:
        """Ask whoever runs the robot to leave `running`."""
        self.stopping.set()

    @asynccontextmanager
    async def opened(self) -> AsyncIterator[Robot]:
        """The store under its lock, with no part started: enough for a command on a stopped robot."""
        async with AsyncExitStack() as stack:
            stack.enter_context(locked(self.paths))
            self.store = await Store.open(self.paths, self.time, self.clock, self.config)
            stack.push_async_callback(self.store.close)
            stack.push_async_callback(self._stop_parts)
            self.timing.restore()
            yield self

    @asynccontextmanager
    async def running(self) -> AsyncIterator[Robot]:
        async with self.opened():
            self.live = True
            await self._start_parts()
            yield self

    @asynccontextmanager
    async def reloading(self) -> AsyncIterator[None]:
        """Every part is stopped while the store is swapped under it, and made afresh afterwards."""
        await self._stop_parts()
        try:
            yield
        finally:
            self._wire()
            if self.live:
                await self._start_parts()
            self.bus.publish(Replaced())

    async def _start_parts(self) -> None:
        for part in self.parts():
            try:
                await part.start()
            except Exception as error:  # the rest of the robot carries on
                self.faults.report_error(type(part).__name__.lower(), error)

    async def _stop_parts(self) -> None:
        await self._cancel_tasks()
        for name in reversed(_PART_NAMES):
            try:
                if name in self._parts:
                    await asyncio.wait_for(self._parts[name].stop(), STOP_PATIENCE_S)
            except Exception as error:  # one part must not keep the others from saving
                log.warning("%s did not stop cleanly: %r", name, error)
        await self._cancel_tasks()
        while self._workers:
            self._workers.pop().close()

    async def _cancel_tasks(self) -> None:
        if tasks := self._tasks - {asyncio.current_task()}:
            for task in tasks:
                task.cancel()
            await asyncio.wait(tasks, timeout=STOP_PATIENCE_S)

    def _reap(self, task: asyncio.Task[Any]) -> None:
        self._tasks.discard(task)
        if not task.cancelled() and (error := task.exception()) is not None:
            self.faults.report_error(task.get_name(), error)


_PART_NAMES = [name for name, value in vars(Robot).items() if isinstance(value, _Wired)]
