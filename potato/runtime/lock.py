"""One process at a time holds an identity's store."""

import fcntl
import os
from collections.abc import Iterator
from contextlib import contextmanager

from potato.core.errors import Busy, PotatoError
from potato.core.paths import Paths


class Locked(Busy):
    """Another process has the store."""


@contextmanager
def locked(paths: Paths) -> Iterator[None]:
    """The kernel drops the lock with the process, so a crash or a power cut leaves none behind."""
    nearest = next(folder for folder in (paths.state, *paths.state.parents) if os.access(folder, os.F_OK))
    if nearest.is_relative_to(paths.home) and nearest.stat().st_uid not in (os.geteuid(), 0):
        # Files made here by anybody else, root included, are files that the robot could not open.
        raise PotatoError(
            f"{paths.home} belongs to the user {nearest.owner()}.",
            "Use the installed `potato` command, which runs as that user.",
        )
    paths.state.mkdir(mode=0o700, parents=True, exist_ok=True)
    descriptor = os.open(paths.lock, os.O_RDONLY | os.O_CREAT, 0o600)
    try:
        try:
            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise Locked(
                f"Potato is already running as {paths.agent!r}, or another command has its store open.",
                f"Talk to it with `potato chat --agent {paths.agent}`, or stop it first.",
            ) from None
        yield
    finally:
        os.close(descriptor)
