"""Reaching the running service over its Unix socket."""

import json
import os
import socket
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager
from http.client import HTTPConnection, HTTPException
from pathlib import Path
from typing import Any

from potato.core.errors import BadInput, PotatoError

PATIENCE_S = 900.0  # an import, or a reply from a Pi that is still loading its model
STATUS_PATIENCE_S = 10.0


class NotRunning(Exception):
    """Nothing listens on the socket."""


@contextmanager
def short_address(path: Path) -> Iterator[str]:
    """A name for a socket that fits the kernel's 108 bytes, however deep its folder is."""
    folder = os.open(path.parent, os.O_PATH)
    try:
        yield f"/proc/self/fd/{folder}/{path.name}"
    finally:
        os.close(folder)


def connect(path: Path) -> socket.socket:
    line = socket.socket(socket.AF_UNIX)
    line.settimeout(STATUS_PATIENCE_S)
    try:
        with short_address(path) as address:
            line.connect(address)
    except OSError as error:
        line.close()
        if isinstance(error, FileNotFoundError | ConnectionRefusedError):
            raise NotRunning from None
        raise PotatoError(f"Cannot open {path}: {error.strerror}.", "Run it as the robot's user.") from None
    return line


def is_running(path: Path) -> bool:
    try:
        connect(path).close()
    except NotRunning:
        return False
    return True


def request(path: Path, name: str, arguments: Mapping[str, Any]) -> dict[str, Any]:
    with closing(HTTPConnection("localhost")) as connection:
        connection.sock = connect(path)
        connection.sock.settimeout(STATUS_PATIENCE_S if name == "status" else PATIENCE_S)
        body = json.dumps(arguments, default=str)
        try:
            connection.request(
                "POST", "/" + name.replace(" ", "/"), body, {"Content-Type": "application/json"}
            )
            response = connection.getresponse()
            result: dict[str, Any] = json.load(response)
        except (OSError, HTTPException) as error:
            raise PotatoError(
                f"Potato did not answer ({error}).", "See its log: `journalctl -u potato` for the service."
            ) from None
    if response.status == 200:
        return result
    raise (BadInput if response.status in (400, 404, 413) else PotatoError)(result["error"], result["hint"])
