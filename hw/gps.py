"""Any receiver that speaks NMEA on a serial port. Nothing is ever sent to it."""

import math
import re
from collections.abc import Sequence

from serial import Serial

from hw import nmea
from hw.board import Board
from hw.driver import Absent, DeviceError, Silence
from hw.readings import Fix, NoFix, Sense
from hw.serial_port import open_port

BAUDS = (9600, 4800, 38400, 115200, 57600, 19200, 230400)  # the commonest first
LISTEN_S = 2.2  # at each rate: a receiver speaks at least once a second
SILENCE_S = 5.0
_U_BLOX = 0x1546


def recognised_port(board: Board) -> str:
    """A plain USB adapter or the header's UART could lead to anything, and opening one resets an Arduino."""
    ports = board.usb_serials()
    for port in ports:
        if port.vendor_id == _U_BLOX or re.search("GPS|GNSS", port.product, re.IGNORECASE):
            return port.path
    raise Absent(
        "No USB port names itself as a GPS receiver.",
        "For one on the header or a plain USB adapter, set devices.gps to its port"
        + (f" (perhaps {ports[0].path})." if ports else "."),
    )


class Gps:
    senses = (Sense.PLACE,)
    interval_s = 0.25

    def __init__(self, board: Board, path: str, baud: int | None) -> None:
        self.name = f"NMEA on {path}"
        self._board = board
        self._path = path
        self._bauds = (baud,) if baud else BAUDS
        self._port: Serial | None = None

    def open(self, now: float) -> None:
        self._port = open_port(self._board, self._path, self._bauds[0])
        self._untried = list(self._bauds[1:])
        self._framer = nmea.Framer()
        self._silence = Silence(now, LISTEN_S)
        self._heard_bytes = self._locked = False
        self._rmc_at = -math.inf

    def poll(self, now: float) -> Sequence[Fix | NoFix]:
        assert self._port
        data = self._port.read(1 << 16)
        self._heard_bytes |= bool(data)
        sentences = self._framer.feed(data)
        if sentences and not self._locked:
            self._locked, self._silence = True, Silence(now, SILENCE_S)
        reports = [report for sentence in sentences if (report := nmea.report(sentence, now))]
        if self._silence.too_long(now, heard=bool(reports)):
            self._try_another_baud(self._port, now)
        if any(report.kind == "RMC" for report in reports):
            self._rmc_at = now
        # Both describe the same fix, and only RMC has the speed and the date.
        wanted = "RMC" if now - self._rmc_at < 3 else "GGA"
        return [report.fix or NoFix(now) for report in reports if report.kind == wanted][-1:]

    def close(self) -> None:
        if self._port:
            self._port.close()

    def _try_another_baud(self, port: Serial, now: float) -> None:
        if self._locked:
            raise DeviceError(
                f"The receiver on {self._path} is sending no RMC or GGA sentences.",
                "Check its power and its TX wire, and that those sentences are turned on.",
            )
        if not self._untried and self._heard_bytes:
            raise DeviceError(
                f"{self._path} sends no NMEA at {', '.join(map(str, self._bauds))} baud.",
                "Put the receiver in NMEA mode, or set devices.gps_baud to its rate.",
            )
        if not self._untried:
            raise DeviceError(
                f"Nothing arrives on {self._path}.",
                "The receiver's TX goes to the board's RX. On a Pi 5 the header is /dev/ttyAMA0.",
            )
        port.baudrate = self._untried.pop(0)
        self._silence = Silence(now, LISTEN_S)
