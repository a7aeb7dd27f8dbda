"""Taking backups, going back to one, and telling the owner when damage forced that."""

from __future__ import annotations

import asyncio
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from potato.core.errors import BadInput, Busy, PotatoError
from potato.core.events import Fault
from potato.core.workers import Worker
from potato.memory import backups, memories, recovery
from potato.memory.backups import Backup, Reason
from potato.memory.connection import Damaged
from potato.memory.transaction import Transaction, saved_in
from potato.runtime.part import Check, Part

if TYPE_CHECKING:
    from potato.runtime.robot import Robot

SAVED_KEY = "backup_folders"  # every folder that was given a copy, so that `forget` can name it
UNDOS_KEPT = 3


class Backups(Part):
    def __init__(self, robot: Robot) -> None:
        super().__init__(robot)
        self._one_at_a_time = asyncio.Lock()
        if not robot.live and (fault := self._untold_recovery()):
            robot.faults.active[fault.part] = fault  # for `status`; it is said when Potato next runs

    async def start(self) -> None:
        robot = self.robot
        robot.store.on_replaced = lambda: robot.spawn(self._start_over(), "recovering the store")
        if fault := self._untold_recovery():
            robot.faults.report(fault)
            told = robot.store.saved(recovery.SAVED_KEY) | {"told": True}
            with suppress(PotatoError):
                await robot.store.write(lambda tx: tx.save(recovery.SAVED_KEY, told))

    async def nightly(self) -> None:
        """A failure is reported, and does not spoil the sleep."""
        try:
            await self.take(Reason.NIGHTLY)
        except PotatoError as error:
            self.robot.store.count("backup", "failed")
            self.robot.faults.report_error("backup", error)

    async def take(self, reason: Reason, to: Path | None = None) -> list[Path]:
        """Make a verified backup at home, then copy it to `to`, or else to the configured folder."""
        robot, keep = self.robot, self.robot.config.backup.keep
        if to is not None and not await self.writer.run(to.is_dir):
            raise BadInput(f"There is no folder {to}.", "Make it, or mount the stick.")
        folder = to or Path(robot.config.backup.folder or robot.paths.backups)
        async with self._one_at_a_time:
            backup = await self._make_and_rotate(reason, keep)
            copies = [] if folder == robot.paths.backups else [await self._copy(backup, folder)]
        robot.faults.clear("backup")
        return [backup.path, *copies]

    async def listed(self) -> list[Backup]:
        """Newest first, from every folder that is within reach."""
        return await self.writer.run(backups.listed, self._folders(), self.robot.paths.agent)

    async def holding(self, erased: Sequence[memories.Memory]) -> list[Path]:
        """The files outside the store that still hold any of these, and the folders that are unplugged."""
        async with self._one_at_a_time:
            files = [backup.path for backup in await self.listed()]
            return await self.writer.run(self._holding, files, self._folders(), erased)

    async def restore(self, source: Path) -> Path:
        """Returns the backup of what was replaced."""
        return await self._replace(lambda staged: backups.stage(source, staged), "restored")

    async def reset(self) -> Path:
        return await self._replace(recovery.stage_empty, "reset")

    async def checks(self) -> Sequence[Check]:
        await self.robot.store.verify()
        count = await self.robot.store.read(memories.total)
        checks = [Check("store", "ok", f"Sound, with {count:,} memories.")]
        if aside := recovery.set_aside(self.robot.paths):
            fix = f"Delete it once you no longer want it. {recovery.HINT}"
            checks.append(Check("damage", "warn", f"A damaged store was set aside as {aside[0].name}.", fix))
        if newest := await self.listed():
            return [*checks, Check("backups", "ok", f"The newest is {newest[0].path.name}.")]
        return [*checks, Check("backups", "warn", "There is none yet.", "Run `potato backup`.")]

    @cached_property
    def writer(self) -> Worker:
        return self.robot.worker("file writer", patience_s=600)

    def _folders(self) -> list[Path]:
        named = [self.robot.config.backup.folder, *self.robot.store.saved(SAVED_KEY, [])]
        return list(dict.fromkeys([self.robot.paths.backups, *(Path(name) for name in named if name)]))

    def _holding(
        self, files: list[Path], folders: list[Path], erased: Sequence[memories.Memory]
    ) -> list[Path]:
        for left_by_a_power_cut in self.robot.paths.state.glob("*.partial"):
            backups.discard(left_by_a_power_cut)
        unplugged = [folder for folder in folders[1:] if not backups.listed([folder], self.robot.paths.agent)]
        holding = backups.holding(files, [memory.uid for memory in erased])
        return [*holding, *recovery.set_aside(self.robot.paths), *unplugged]

    async def _make_and_rotate(self, reason: Reason, keep: int) -> Backup:
        backup, paths = await self._make(reason), self.robot.paths
        await self.writer.run(backups.rotate, paths.backups, paths.agent, reason, keep)
        await self.robot.store.write(
            lambda tx: tx.record("backup", "taken", number=backup.number, reason=reason)
        )
        return backup

    async def _make(self, reason: Reason) -> Backup:
        robot = self.robot
        number = 1 + max((backup.number for backup in await self.listed()), default=0)
        copy = robot.paths.state / "backup.partial"
        try:
            await self.writer.run(backups.begin_draft, copy)
            await robot.store.copy_to(copy)
            return await self.writer.run(backups.seal, copy, robot.paths, number, robot.time.now(), reason)
        except Damaged:
            await robot.store.verify()  # the copy is page for page, so the store itself is the suspect
            raise
        finally:
            await self.writer.run(backups.discard, copy)

    async def _copy(self, backup: Backup, folder: Path) -> Path:
        store, agent, keep = self.robot.store, self.robot.paths.agent, self.robot.config.backup.keep
        try:
            copy = await self.writer.run(backups.copy_to, backup, folder, agent)
            await self.writer.run(backups.rotate, folder, agent, backup.reason, keep)
        except PotatoError as error:
            hint = f"{error.hint} The backup itself is safe in {self.robot.paths.backups}."
            raise PotatoError(f"The backup was not copied. {error}", hint) from error

        def note(tx: Transaction) -> None:
            tx.save(SAVED_KEY, sorted({*saved_in(tx.db, SAVED_KEY, []), str(folder)}))
            tx.record("backup", "copied")

        await store.write(note)
        return copy

    async def _replace(self, stage: Callable[[Path], None], effect: str) -> Path:
        robot = self.robot
        folders = robot.store.saved(SAVED_KEY, [])

        def note(tx: Transaction) -> None:
            tx.save(SAVED_KEY, folders)
            tx.record("store", effect)

        async with self._one_at_a_time:
            if self.robot.backups is not self:
                raise Busy("The store has just been replaced.", "Look at it, and try again if need be.")
            with recovery.staging(robot.paths) as staged:
                await self.writer.run(stage, staged)
                undo = await self._make_and_rotate(Reason.UNDO, UNDOS_KEPT)
                async with robot.reloading():
                    await robot.store.replace(staged)
                    await robot.store.write(note)
        return undo.path

    async def _start_over(self) -> None:
        """What the parts hold in mind belongs to the damaged store."""
        async with self.robot.reloading():
            pass

    def _untold_recovery(self) -> Fault | None:
        found = self.robot.store.saved(recovery.SAVED_KEY)
        if found is None or found["told"]:
            return None
        outcome = "went back to my last backup" if found["restored"] else "had to start afresh"
        return Fault("store", found["problem"], recovery.HINT, f"My memory was damaged, so I {outcome}.")
