"""Whether and where to listen on TCP, and the address at which a person then finds the page."""

import errno
import socket
from dataclasses import dataclass
from urllib.parse import quote

from aiohttp import web

from potato.core.config.service import HttpConfig
from potato.core.errors import PotatoError

LOOPBACK = "127.0.0.1"
EVERYWHERE = ("0.0.0.0", "::", "")
ANY_FREE_PORT = 0
NEIGHBOURING_PORTS = 10


@dataclass(frozen=True)
class Where:
    host: str
    ports: tuple[int, ...]  # the first that is free


def wanted(config: HttpConfig, *, trying_out: bool) -> Where | None:
    """Somebody `trying_out` an emulated body at a terminal gets the page unasked, on loopback alone."""
    if not trying_out:
        return Where(config.host, (config.port,)) if config.enabled else None
    if not config.enabled and "enabled" in config.model_fields_set:
        return None
    # Neighbours before a random port, so that an open page finds the robot again after a restart.
    ports = range(config.port, min(config.port + NEIGHBOURING_PORTS, 2**16))
    return Where(config.host if config.enabled else LOOPBACK, (*ports, ANY_FREE_PORT))


async def listen(runner: web.AppRunner, where: Where) -> str:
    """Returns the page's address."""
    for port in where.ports:
        site = web.TCPSite(runner, where.host, port)
        try:
            await site.start()
            break
        except OSError as error:
            await site.stop()
            if error.errno != errno.EADDRINUSE or port == where.ports[-1]:
                problem = f"Cannot serve on {where.host}:{port}: {error.strerror}."
                raise PotatoError(problem, "Check http.host and http.port.") from None
    host = f"{socket.gethostname().partition('.')[0]}.local" if where.host in EVERYWHERE else where.host
    return f"http://{f'[{host}]' if ':' in host else host}:{runner.addresses[0][1]}/"


def signed_in(address: str, token: str) -> str:
    """A browser sends a fragment to nobody: not to the server, and not in a Referer."""
    return f"{address}#token={quote(token, safe='')}"
