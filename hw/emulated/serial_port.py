"""A real pseudo-terminal, opened by the real pyserial, with a stand-in at its far end."""

import os
import select
from contextlib import suppress
from typing import TYPE_CHECKING, Protocol

from serial import Serial

from hw.emulated.cable import Cable, Failure

if TYPE_CHECKING:
    from _typeshed import ReadableBuffer

_TTY_BUFFER_BYTES = 4000  # what is sent beyond this, unread, is lost
_KERNEL_WAIT_S = 5.0


class SerialPart(Protocol):
    @property
    def baud(self) -> int: ...

    def reset(self) -> None:
        """Power on."""

    def exchange(self, received: bytes) -> bytes:
        """Take the host's bytes, and give what has been sent since the last call."""


class PtySerial(Serial):
    """The far end runs within each call, and the call waits for the kernel to pass its bytes on.

    So what a poll sees depends on the injected clock alone, and not on thread scheduling.
    """

    def __init__(self, part: SerialPart, cable: Cable, baud: int) -> None:
        self._part, self._cable, self._power_up = part, cable, cable.power_ups
        self._arrived = b""
        self._far_end, near_end = os.openpty()
        try:
            super().__init__(os.ttyname(near_end), baud, timeout=0)
        finally:
            os.close(near_end)
        part.exchange(b"")  # nobody was listening to that

    @property
    def in_waiting(self) -> int:
        self._run_part(b"")
        return len(self._arrived)

    def read(self, size: int = 1) -> bytes:
        self._run_part(b"")
        data, self._arrived = self._arrived[:size], self._arrived[size:]
        return data

    def write(self, data: "ReadableBuffer", /) -> int:
        length = super().write(data) or 0
        self._run_part(_read_exactly(self._far_end, length))
        return length

    def reset_input_buffer(self) -> None:
        self.read(_TTY_BUFFER_BYTES)

    def close(self) -> None:
        if self.is_open:
            with suppress(OSError):
                os.close(self._far_end)
        super().close()

    def _run_part(self, received: bytes) -> None:
        self._cable.require(since_power_up=self._power_up)
        in_step = self.baudrate == self._part.baud
        sent = self._part.exchange(received if in_step else _garbled(received))
        if sent and self._cable.failure is not Failure.SILENT:
            sent = self._cable.carry(sent if in_step else _garbled(sent))
            length = os.write(self._far_end, sent[: _TTY_BUFFER_BYTES - len(self._arrived)])
            self._arrived += _read_exactly(self.fileno(), length)


def _garbled(data: bytes) -> bytes:
    """What bytes look like at the wrong baud rate."""
    return bytes(byte * 151 + 13 & 0xFF for byte in data[::2])


def _read_exactly(descriptor: int, length: int) -> bytes:
    data = b""
    while len(data) < length and select.select([descriptor], [], [], _KERNEL_WAIT_S)[0]:
        data += os.read(descriptor, length - len(data))
    return data
