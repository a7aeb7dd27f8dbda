"""Calling an operation: on the running service, or else on the store itself, under its lock."""

import asyncio
import json
import shutil
import tempfile
import time
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from potato.cli import context
from potato.core.clock import SystemClock
from potato.core.errors import BadInput, PotatoError
from potato.core.paths import Paths
from potato.runtime import client, registry
from potato.runtime.lock import Locked
from potato.runtime.registry import Operation, Result

LOCK_TRIES = 300  # half a minute: the service may be starting, or another command finishing


def call(name: str, /, **arguments: Any) -> Result:
    operation, paths = registry.find(name), context.paths()
    assert operation is not None, name
    tries = 0
    while True:
        try:
            if client.is_running(paths.socket):
                return _on_service(operation, arguments, paths)
            return asyncio.run(_on_store(operation, arguments, paths))
        except (Locked, client.NotRunning):
            tries += 1
            if tries == LOCK_TRIES:
                raise
            time.sleep(0.1)


async def _on_store(operation: Operation, arguments: Mapping[str, Any], paths: Paths) -> Result:
    from hw.board import RealBoard
    from potato.runtime.robot import Robot

    async with Robot(context.config(), paths, SystemClock(), RealBoard(), sound_card=True).opened() as robot:
        result: Result = json.loads(json.dumps(await operation(robot, arguments), default=str))
    return result


def _on_service(operation: Operation, arguments: Mapping[str, Any], paths: Paths) -> Result:
    read, written = operation.marked("read"), operation.marked("written")
    files: dict[str, Path] = {name: arguments[name] for name in read + written if arguments.get(name)}
    if not files:
        return client.request(paths.socket, operation.name, arguments)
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
