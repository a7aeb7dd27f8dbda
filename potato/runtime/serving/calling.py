"""Calling an operation: on the running service, or else on the store itself, under its lock.

The registry and the robot are imported only where they are needed, since they double a quick call's time.
"""

from __future__ import annotations

import json
import shutil
import tempfile
import time
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

from potato.core.errors import BadInput, PotatoError
from potato.core.paths import Paths
from potato.runtime.lock import Locked
from potato.runtime.serving import client

if TYPE_CHECKING:
    from potato.core.config import Config
    from potato.runtime.registry import Operation, Result

LOCK_TRIES = 300  # half a minute: the service may be starting, or another command finishing


def call(name: str, arguments: Mapping[str, Any], paths: Paths, config: Callable[[], Config]) -> Result:
    tries = 0
    while True:
        try:
            if not client.is_running(paths.socket):
                return _on_store(_operation(name), arguments, paths, config)
            if any(isinstance(value, Path) for value in arguments.values()):
                return _carrying_files(_operation(name), arguments, paths)
            return client.request(paths.socket, name, arguments)
        except (Locked, client.NotRunning):
            tries += 1
            if tries == LOCK_TRIES:
                raise
            time.sleep(0.1)


def _operation(name: str) -> Operation:
    from potato.runtime import registry

    if (operation := registry.find(name)) is None:
        raise BadInput(f"There is no operation {name!r:.80}.", 'They are named as commands: "memory search".')
    return operation


def _on_store(
    operation: Operation, arguments: Mapping[str, Any], paths: Paths, config: Callable[[], Config]
) -> Result:
    import asyncio

    from hw.board import RealBoard
    from potato.core.clock import SystemClock
    from potato.runtime.robot import Robot

    async def operate() -> Result:
        async with Robot(config(), paths, SystemClock(), RealBoard(), sound_card=True).opened() as robot:
            return await operation(robot, arguments)

    result: Result = json.loads(json.dumps(asyncio.run(operate()), default=str))
    return result


def _carrying_files(operation: Operation, arguments: Mapping[str, Any], paths: Paths) -> Result:
    """The service may not see the caller's folders, so files go in and out through its own."""
    read, written = operation.marked("read"), operation.marked("written")
    files: dict[str, Path] = {name: arguments[name] for name in read + written if arguments.get(name)}
    with tempfile.TemporaryDirectory(prefix="exchange-", dir=paths.state) as folder:
        carried = {name: Path(folder, name, own.name) for name, own in files.items()}

        def as_owners(text: str) -> str:
            for name, own in files.items():
                text = text.replace(str(carried[name]), str(own))
            return text

        for name, own in files.items():
            carried[name].parent.mkdir()
            if name in read:
                if not own.is_file():
                    raise BadInput(f"There is no file {own}.", "Check the path.")
                shutil.copyfile(own, carried[name])
        try:
            result = client.request(paths.socket, operation.name, {**arguments, **carried})
        except PotatoError as error:
            raise type(error)(as_owners(str(error)), as_owners(error.hint)) from None
        for name in written:
            if name in files and carried[name].exists():
                shutil.copy(carried[name], files[name])
        return {key: as_owners(value) if isinstance(value, str) else value for key, value in result.items()}
