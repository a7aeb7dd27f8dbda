"""A receiver that reports the world's place each second, or replays a log."""

import math
import re
from datetime import UTC, datetime
from functools import lru_cache

from hw.emulated.world import World
from hw.nmea import KNOT_M_S, checksum


def sentence(body: str) -> bytes:
    return f"${body}*{checksum(body.encode()):02X}\r\n".encode()


class Receiver:
    def __init__(self, world: World, baud: int = 9600) -> None:
        self.baud = baud
        self._world = world
        self.reset()

    def reset(self) -> None:
        self._sent_until = math.floor(self._world.now())

    def exchange(self, received: bytes) -> bytes:
        start, self._sent_until = self._sent_until, math.floor(self._world.now())
        seconds = range(start + 1, self._sent_until + 1)[-30:]  # more than a port's buffer holds
        return b"".join(self._replayed(t) or self._measured(t) for t in seconds)

    def _replayed(self, t: int) -> bytes:
        if not (playing := self._world.nmea):
            return b""
        epochs, n = _epochs(playing[1]), t - math.floor(playing[0]) - 1
        return epochs[n] if 0 <= n < len(epochs) else b""

    def _measured(self, t: int) -> bytes:
        world = self._world
        utc = datetime.fromtimestamp(round(world.utc_s(t)), UTC)
        if not world.has_fix:
            return sentence(f"GNRMC,{utc:%H%M%S}.00,V,,,,,,,,,,N") + sentence(
                f"GNGGA,{utc:%H%M%S}.00,,,,,0,00,99.99,,,,,,"
            )
        place = f"{_minutes(world.lat, 2, 'NS')},{_minutes(world.lon, 3, 'EW')}"
        knots = world.speed_m_s / KNOT_M_S
        return sentence(f"GNRMC,{utc:%H%M%S}.00,A,{place},{knots:.3f},,{utc:%d%m%y},,,A") + sentence(
            f"GNGGA,{utc:%H%M%S}.00,{place},1,09,0.9,45.0,M,47.0,M,,"
        )


def _minutes(degrees: float, digits: int, sides: str) -> str:
    whole, minutes = divmod(round(abs(degrees) * 60, 5), 60)
    return f"{whole:0{digits}.0f}{minutes:08.5f},{sides[degrees < 0]}"


@lru_cache(maxsize=1)
def _epochs(log: bytes) -> list[bytes]:
    """The log, byte for byte, cut wherever the time of the fix changes."""
    cuts, last_time = [0], None
    for match in re.finditer(rb"\$[A-Z]{2}(?:RMC|GGA),(\d{0,6})", log):
        if last_time is not None and match[1] != last_time:
            cuts.append(match.start())
        last_time = match[1]
    return [log[start:end] for start, end in zip(cuts, [*cuts[1:], len(log)], strict=True)]
