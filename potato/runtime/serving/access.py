"""Who may use the API: the token, and the Host and Origin checks that keep web pages out."""

import os
import secrets
import socket
from collections.abc import Sequence
from pathlib import Path
from urllib.parse import urlsplit

from aiohttp import web

from potato.core.errors import PotatoError


class Refusal(PotatoError):
    def __init__(self, status: int, problem: str, hint: str) -> None:
        super().__init__(problem, hint)
        self.status = status


def token(path: Path) -> str:
    """Made on first use. Deleting the file gives a new one at the next start."""
    with open(path, "a+", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
        file.seek(0)
        if not (secret := file.read().strip()):
            secret = secrets.token_urlsafe(32)
            file.write(secret + "\n")
    return secret


def admit(request: web.Request, secret: str | None, names: Sequence[str]) -> None:
    host = request.headers.get("Host", "").lower()
    # A page that has pointed its own DNS name at this address still sends that name as Host.
    if _name_in(host) not in _own_names(request, names):
        raise Refusal(403, "That Host is not this robot.", "Use localhost, or add the name to http.names.")
    origin = request.headers.get("Origin")
    if origin is not None and origin.lower() not in (f"http://{host}", f"https://{host}"):
        raise Refusal(403, "Requests from another Origin are refused.", "Call the API directly.")
    if secret is not None:
        scheme, _, offered = request.headers.get("Authorization", "").partition(" ")
        matches = secrets.compare_digest(offered.strip().encode(errors="replace"), secret.encode())
        if scheme.lower() != "bearer" or not matches:
            raise Refusal(401, "The token is missing or wrong.", "Send `Authorization: Bearer TOKEN`.")


def _name_in(host: str) -> str | None:
    try:
        return urlsplit(f"//{host}").hostname
    except ValueError:
        return None


def _own_names(request: web.Request, names: Sequence[str]) -> set[str]:
    machine = socket.gethostname()
    own = {"localhost", "127.0.0.1", "::1", "potato", machine, f"{machine}.local", *names}
    if isinstance(address := request.get_extra_info("sockname"), tuple):
        own.add(address[0])
    return {name.lower() for name in own}
