"""The host's side of the link: a driver like any other, with a lamp."""

import logging
from collections.abc import Callable, Sequence
from typing import Protocol

from firmware_bridge.analog import FULL_SCALE_V, lux_from_count, volts_from_count
from firmware_bridge.protocol import NOT_WIRED, VERSION, Decoder, Encoder, Hello, Led, Report, Welcome
from hw import lithium
from hw.driver import DeviceError
from hw.readings import Battery, Button, Light, Reading, Sense

log = logging.getLogger(__name__)

HEARTBEAT_S = 0.5
SILENCE_S = 2.0
BOOT_S = 5.0  # opening the port resets the board, and its bootloader waits before it starts the firmware
READ_BYTES = 4096


class Port(Protocol):
    """A serial port opened at protocol.BAUD, whose reads do not wait."""

    def read(self, size: int, /) -> bytes: ...

    def write(self, data: bytes, /) -> int | None: ...

    def close(self) -> None: ...


class Bridge:
    """`cells` counts the lithium cells in series on the battery pin. With none, that pin is ignored."""

    name = "bridge"
    interval_s = 0.1

    def __init__(
        self,
        connect: Callable[[], Port],
        cells: int = 0,
        full_scale_v: float = FULL_SCALE_V,
    ) -> None:
        self._connect = connect
        self._cells = cells
        self._full_scale_v = full_scale_v
        self._port: Port | None = None
        self._led = Led(0, 0, 0, pulsing=False)

    @property
    def senses(self) -> Sequence[Sense]:
        return (Sense.LIGHT, Sense.BUTTON, *([Sense.BATTERY] if self._cells else []))

    def open(self, now: float) -> None:
        self._port = self._connect()
        self._encoder, self._decoder = Encoder(), Decoder()
        self._greeted = False
        self._pressed: bool | None = None
        self._sent: Hello | Led | None = None
        self._sent_at = now
        self._deadline = now + BOOT_S

    def poll(self, now: float) -> Sequence[Reading]:
        if self._port is None:
            raise DeviceError("The bridge's port is not open.")
        lost = self._decoder.lost
        readings: list[Reading] = []
        for message in self._decoder.feed(self._port.read(READ_BYTES)):
            if isinstance(message, Welcome):
                self._welcome(message)
            elif isinstance(message, Report) and self._greeted:
                self._deadline = now + SILENCE_S
                readings += self._readings(message, now)
        if self._decoder.lost > lost:
            log.debug("The bridge lost %d frames", self._decoder.lost - lost)
        if now > self._deadline:
            raise DeviceError(
                "The bridge has gone quiet." if self._greeted else "The bridge does not answer.",
                "Check its USB cable and port, and that Potato's firmware is on it (docs/bridge.md).",
            )
        due = self._led if self._greeted else Hello()
        if due != self._sent or now - self._sent_at >= HEARTBEAT_S:
            self._port.write(self._encoder.frame(due))
            self._sent, self._sent_at = due, now
        return readings

    def show(self, rgb: tuple[int, int, int], pulsing: bool) -> None:
        """Sent by the next poll."""
        self._led = Led(*rgb, pulsing)

    def close(self) -> None:
        port, self._port = self._port, None
        if port is not None:
            port.close()

    def _welcome(self, welcome: Welcome) -> None:
        if welcome.version != VERSION:
            raise DeviceError(
                f"The bridge's firmware speaks protocol {welcome.version}, and Potato speaks {VERSION}.",
                "Flash the firmware that came with this version (docs/bridge.md).",
            )
        self._greeted = True
        self._sent = None  # after a reset the firmware has forgotten its colour

    def _readings(self, report: Report, now: float) -> list[Reading]:
        readings: list[Reading] = []
        if report.light != NOT_WIRED:
            readings.append(Light(now, lux_from_count(report.light), rough=True))
        if self._cells and report.battery != NOT_WIRED:
            volts = volts_from_count(report.battery, self._full_scale_v)
            # An empty socket, a wrong divider or a wrong count must not pass for a flat battery.
            if lithium.possible(volts / self._cells):
                readings.append(Battery(now, lithium.cell_percent(volts / self._cells), volts=volts))
        if report.pressed != self._pressed:
            self._pressed = report.pressed
            readings.append(Button(now, report.pressed))
        return readings
