"""Where a pretend life has got to, with a copy of its files as they were then."""

import json
import shutil
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from potato.core.errors import BadInput
from potato.core.paths import Paths
from potato.runtime.lock import locked
from potato.runtime.robot import Robot

_ANOTHER_HOME = "Give --home an empty folder."


@dataclass(frozen=True)
class Progress:
    life: str
    elapsed_s: float
    wall_s: float
    days: list[Any]  # what each finished day returned


class Bookmark:
    def __init__(self, paths: Paths, life: str) -> None:
        self._paths, self._life = paths, life
        self._folder = paths.state / "bookmark"
        self._file = self._folder / "progress.json"

    def read(self) -> Progress | None:
        """None for a life whose first day is not over. Refuses a home that holds any other life."""
        home = self._paths.home
        if self._paths.store.exists() and not self._folder.exists():
            raise BadInput(f"{home} holds a Potato that a pretend life would scar.", _ANOTHER_HOME)
        progress = Progress(**json.loads(self._file.read_bytes())) if self._file.exists() else None
        if progress and progress.life != self._life:
            raise BadInput(f"{home} holds another life: {progress.life}.", _ANOTHER_HOME)
        return progress

    def turn_back(self, progress: Progress | None) -> None:
        """Undo the unfinished day."""
        self._folder.mkdir(parents=True, exist_ok=True)
        with locked(self._paths):
            for file in _files(self._paths):
                file.unlink()
            if progress:
                shutil.copytree(self._copy(progress), self._paths.state, dirs_exist_ok=True)
            else:  # with backups and no store, Potato would take itself for damaged
                shutil.rmtree(self._paths.backups, ignore_errors=True)

    async def keep(self, robot: Robot, progress: Progress) -> None:
        copy, store = self._copy(progress), self._paths.store
        shutil.rmtree(copy, ignore_errors=True)
        copy.mkdir(0o700)
        await robot.store.write(lambda tx: None)  # the counters and the lived clock
        await robot.store.copy_to(copy / store.name)
        for file in _files(self._paths):
            if not file.name.startswith(store.name):
                shutil.copy(file, copy)
        draft = self._file.with_suffix(".draft")
        draft.write_text(json.dumps(asdict(progress)), "utf-8")
        draft.replace(self._file)
        for older in set(self._folder.glob("day-*")) - {copy}:
            shutil.rmtree(older)

    def _copy(self, progress: Progress) -> Path:
        return self._folder / f"day-{len(progress.days)}"


def _files(paths: Paths) -> list[Path]:
    return [file for file in paths.state.iterdir() if file.is_file() and file != paths.lock]
