"""Changing from one release to another, and back again if the new one does not come up."""

import os
from dataclasses import dataclass
from pathlib import Path

from deploy import system_files
from deploy.layout import Layout
from deploy.service import Systemd, Trial
from deploy.steps import SetupError, Steps, say

_STORE_FILES = ("store.db", "store.db-wal", "store.db-shm")


@dataclass(frozen=True)
class Update:
    steps: Steps
    layout: Layout
    service: Systemd | Trial

    def as_user(self, *command: str | Path) -> None:
        """Root never writes among the robot's files: it would leave some that the service cannot open."""
        layout = self.layout
        # Named outright, since on a first install there is no unit yet for Potato to find them by.
        places = {"POTATO_MODELS_DIR": str(layout.home / "models"), "POTATO_CONFIG": str(layout.config)}
        line = (*layout.as_user(), "env", f"--chdir={layout.home}", *(f"{k}={v}" for k, v in places.items()))
        self.steps.run(*line, *command, env=layout.user_environment())

    def switch_to(self, release: Path, files: system_files.Files) -> None:
        layout = self.layout
        if not layout.current.exists():
            self._start(release, files)
            return
        old_release, old_files = layout.current.resolve(), system_files.present(layout)
        if (old_release, old_files) == (release, files) and self.service.is_running():
            say("This version is already installed.")
            self.steps.remove(self._kept)  # a power cut may have left it
            return
        self._back_up()
        self.service.stop()
        kept = False
        try:
            self._keep_stores()
            kept = True
            self._start(release, files)
        except (SetupError, OSError, KeyboardInterrupt) as error:
            self.steps.begin("Rolling back")
            self.service.stop()
            if kept:
                self._put_stores_back()
            self.steps.remove(self._kept)
            self._start(old_release, old_files)
            raise SetupError(f"{error} The earlier version is back, with its memories.".strip()) from None
        # `potato memory forget` does not know of this copy, so it must not stay.
        self.steps.remove(self._kept)

    def _start(self, release: Path, files: system_files.Files) -> None:
        self.steps.begin(f"Starting release {release.name}")
        self.steps.link(self.layout.current, release.relative_to(self.layout.program))
        system_files.lay_out(self.steps, self.layout, files)
        self.service.start()

    @property
    def _kept(self) -> Path:
        return self.layout.private / "before-update"

    def _agents(self) -> list[Path]:
        return sorted(store.parent for store in self.layout.agents.glob("*/store.db"))

    def _back_up(self) -> None:
        for agent in self._agents():
            self.steps.begin(f"Backing up {agent.name}")
            try:
                self.as_user(self.layout.potato, "backup", "--agent", agent.name)
            except SetupError:
                say("The installed version could not make a backup. A plain copy will cover this update.")

    def _keep_stores(self) -> None:
        """The old version refuses a store that the new one has migrated, so going back needs the files."""
        self.steps.remove(self._kept)
        for agent in self._agents():
            files = [agent / name for name in _STORE_FILES if (agent / name).exists()]
            self.as_user("mkdir", "-p", self._kept / agent.name)
            self.as_user("flock", "--wait=60", agent / "lock", "cp", "-p", *files, self._kept / agent.name)
        if not self.steps.dry_run:
            os.sync()

    def _put_stores_back(self) -> None:
        for kept in sorted(self._kept.glob("*")):
            agent = self.layout.agents / kept.name
            self.as_user("rm", "-f", *(agent / name for name in _STORE_FILES[1:]))
            self.as_user("mv", *sorted(kept.iterdir()), agent)
