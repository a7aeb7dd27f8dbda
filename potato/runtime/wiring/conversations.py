"""A conversation's start and end: its checkpoint, and the owner's commands."""

from __future__ import annotations

import asyncio
from contextlib import suppress
from dataclasses import asdict
from functools import cached_property, partial
from typing import TYPE_CHECKING

from potato.character.gravity.identity import SAVED_KEY, Conversation
from potato.core.errors import Busy, PotatoError
from potato.core.events import Addressed, Replied
from potato.memory.transaction import Transaction

if TYPE_CHECKING:
    from potato.character.gravity.hooks import Hooks
    from potato.core.workers import Worker
    from potato.runtime.robot import Robot

SHUTDOWN_GRACE_S = 1.0


class Conversations:
    def __init__(self, robot: Robot) -> None:
        self._robot, self._config = robot, robot.config.gravity
        self.latest = Conversation(**robot.store.saved(SAVED_KEY, {}))
        self._cut_off = self.latest.open  # by a power cut, and so still to be ended
        self._said = ""
        self._ending: asyncio.Task[None] | None = None
        self._commands: set[asyncio.Future[str]] = set()
        robot.bus.on(Addressed, self._on_addressed)
        robot.bus.on(Replied, self._on_replied)

    def start(self) -> None:
        if self._cut_off:
            self._robot.spawn(self._end("power cut"), "conversation")

    async def stop(self) -> None:
        if self.latest.open and not self._cut_off:
            await self._end("goodbye" if self._parting() else "shutdown")
        if self._commands:
            await asyncio.wait(self._commands, timeout=SHUTDOWN_GRACE_S)
            self._hooks.close()

    def keep(self, tx: Transaction) -> None:
        """In the transaction of a turn."""
        tx.save(SAVED_KEY, asdict(self.latest))

    def _on_addressed(self, event: Addressed) -> None:
        robot, rest_s = self._robot, self._config.conversation_rest_s
        now_s, self._said = robot.time.lived(), event.text
        if self._cut_off:
            self.latest, self._cut_off = self.latest.ended("power cut"), False
        if not self.latest.open:
            robot.store.count("hooks", "chance")
            how = "resumed" if self.latest.resumes(now_s, rest_s) else "new"
            self.latest = self.latest.begun(now_s, rest_s)
            self._run_commands("start", how, self.latest)
        self.latest = self.latest.turned(now_s)
        self._end_in(rest_s, "silence")  # a turn that fails never replies

    def _on_replied(self, _: Replied) -> None:
        if self._parting():
            self._end_in(0, "goodbye")
        else:
            self._end_in(self._config.conversation_rest_s, "silence")

    def _parting(self) -> bool:
        from potato.conversation.farewells import is_farewell

        return is_farewell(self._said)

    def _end_in(self, delay_s: float, by: str) -> None:
        async def end_later() -> None:
            await asyncio.sleep(delay_s)
            self._ending = None  # from here on, a person's words begin the next conversation
            await self._end(by)

        if self._ending:
            self._ending.cancel()
        self._ending = self._robot.spawn(end_later(), "conversation")

    async def _end(self, by: str) -> None:
        if not self.latest.open:
            return
        self._robot.store.count("hooks", "chance")
        self.latest, self._cut_off = self.latest.ended(by), False
        await self._checkpoint(self.latest)

    async def _checkpoint(self, ended: Conversation) -> None:
        def save(tx: Transaction) -> None:
            tx.save(SAVED_KEY, asdict(ended))
            tx.record(
                "hooks", "checkpointed", conversation=ended.number, turns=ended.turns, by=ended.ended_by
            )

        with suppress(PotatoError):  # a full disk is reported by the turn that meets it
            await self._robot.store.write(save)
        self._run_commands("end", ended.ended_by, ended)

    def _run_commands(self, moment: str, reason: str, conversation: Conversation) -> None:
        robot, key = self._robot, f"on_conversation_{moment}"
        robot.store.count("hooks", "ran")
        told = {
            "POTATO_HOOK": moment,
            "POTATO_HOOK_REASON": reason,
            "POTATO_HOOK_AGENT": robot.paths.agent,
            "POTATO_HOOK_CONVERSATION": str(conversation.number),
            "POTATO_HOOK_TURNS": str(conversation.turns),
        }
        for number, command in enumerate(getattr(self._config, key), 1):
            try:
                run = self._worker.run(self._hooks.run, command, told, self._config.hook_timeout_s)
            except Busy:
                robot.store.count("hooks", "too much waiting")
            else:
                self._commands.add(run)
                run.add_done_callback(partial(self._report, key, number))

    def _report(self, key: str, number: int, run: asyncio.Future[str]) -> None:
        robot, problem, name = self._robot, run.result(), f"{key} {number}"
        self._commands.discard(run)
        robot.store.count("hooks", "command failed" if problem else "command succeeded")
        if problem:
            error = PotatoError(f"Command {number} of gravity.{key} {problem}.", "Try it in a terminal.")
            robot.faults.report_error(name, error)
        else:
            robot.faults.clear(name)

    @cached_property
    def _hooks(self) -> Hooks:
        from potato.character.gravity.hooks import Hooks

        return Hooks()

    @cached_property
    def _worker(self) -> Worker:
        return self._robot.worker("hooks", patience_s=2 * self._config.hook_timeout_s + 10)
