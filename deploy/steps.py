"""Every change to the machine goes through here, so that a dry run can show it instead."""

import os
import shlex
import shutil
import subprocess
import sys
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import NoReturn


class SetupError(Exception):
    """Its text names the cause and the next step."""


def say(text: str) -> None:
    print(text, file=sys.stderr, flush=True)


def exit_after(work: Callable[[], None]) -> NoReturn:
    try:
        work()
    except (SetupError, OSError) as error:
        sys.exit(f"Error: {error}")
    except KeyboardInterrupt:
        sys.exit("Interrupted. It is safe to run this again.")
    sys.exit(0)


@dataclass(frozen=True)
class Steps:
    dry_run: bool = False

    def begin(self, title: str) -> None:
        say(f"==> {title}")

    def run(self, *command: str | Path, env: Mapping[str, str] | None = None) -> None:
        """Standard input and output are left alone: under `make run` they are the conversation."""
        words = [str(word) for word in command]
        if self._only_shown(f"run {shlex.join(words)}"):
            return
        if subprocess.run(words, env=env, stdin=subprocess.DEVNULL, stdout=sys.stderr).returncode:
            raise SetupError(f"`{shlex.join(words)}` failed. Mend what it reports above, and run this again.")

    def write(self, path: Path, content: bytes, mode: int = 0o644) -> bool:
        """Whole or not at all, even in a power cut. True if the file was different."""
        if os.access(path, os.R_OK) and path.read_bytes() == content:
            return False
        if not self._only_shown(f"write {path}"):
            path.parent.mkdir(parents=True, exist_ok=True)
            draft = path.with_name(f".{path.name}.new")
            draft.unlink(missing_ok=True)
            with os.fdopen(os.open(draft, os.O_WRONLY | os.O_CREAT | os.O_EXCL, mode), "wb") as file:
                file.write(content)
                file.flush()
                os.fsync(file.fileno())
            draft.replace(path)
        return True

    def link(self, path: Path, target: Path) -> None:
        if not self._only_shown(f"point {path} at {target}"):
            draft = path.with_name(f".{path.name}.new")
            draft.unlink(missing_ok=True)
            draft.symlink_to(target)
            draft.replace(path)

    def remove(self, path: Path) -> None:
        if not os.path.lexists(path) or self._only_shown(f"remove {path}"):
            return
        if path.is_dir() and not path.is_symlink():
            shutil.rmtree(path)
        else:
            path.unlink()

    def _only_shown(self, action: str) -> bool:
        if self.dry_run:
            say(f"    would {action}")
        return self.dry_run
