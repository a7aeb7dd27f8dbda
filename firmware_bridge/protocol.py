"""The bridge's wire format, which firmware/link.c mirrors.

A frame is a zero, then COBS(type, sequence, payload, CRC-16), then a zero. Numbers are big-endian.
The leading zero ends whatever noise came before, so the first good frame after garbage is not lost.
"""

import struct
from binascii import crc_hqx
from dataclasses import astuple, dataclass

from cobs import cobs

VERSION = 1
BAUD = 57_600  # 115,200 is 2% off on a 16 MHz AVR
MAX_FRAME_BYTES = 32
ADC_MAX = 1023
NOT_WIRED = 0xFFFF  # in place of an ADC count
HOST_TIMEOUT_S = 2.0
REPORT_INTERVAL_S = 0.5


@dataclass(frozen=True)
class Hello:
    """The host asks. This and Welcome keep their layout in every version."""

    version: int = VERSION


@dataclass(frozen=True)
class Welcome:
    """The firmware answers, and also says this unasked after a reset."""

    version: int = VERSION


@dataclass(frozen=True)
class Report:
    light: int
    battery: int
    pressed: bool


@dataclass(frozen=True)
class Led:
    """Also the host's heartbeat."""

    red: int
    green: int
    blue: int
    pulsing: bool


Message = Hello | Welcome | Report | Led

# Each direction has its own types, so a port that echoes cannot pass for a bridge.
_LAYOUTS: dict[type[Message], tuple[int, struct.Struct]] = {
    Hello: (0x01, struct.Struct(">B")),
    Led: (0x02, struct.Struct(">BBB?")),
    Welcome: (0x81, struct.Struct(">B")),
    Report: (0x82, struct.Struct(">HH?")),
}
_BY_TYPE = {number: (kind, layout) for kind, (number, layout) in _LAYOUTS.items()}


def _crc(data: bytes) -> bytes:
    """CRC-16/CCITT-FALSE."""
    return crc_hqx(data, 0xFFFF).to_bytes(2)


class Encoder:
    def __init__(self) -> None:
        self._sequence = 0

    def frame(self, message: Message) -> bytes:
        number, layout = _LAYOUTS[type(message)]
        body = bytes([number, self._sequence]) + layout.pack(*astuple(message))
        self._sequence = (self._sequence + 1) % 256
        return b"\0" + bytes(cobs.encode(body + _crc(body))) + b"\0"


class Decoder:
    """Finds the messages in a byte stream, however it is cut up and whatever else is in it."""

    def __init__(self) -> None:
        self._unfinished = b""
        self._expected: int | None = None
        self.lost = 0  # frames that the sequence numbers say went missing

    def feed(self, data: bytes) -> list[Message]:
        *frames, rest = (self._unfinished + data).split(b"\0")
        # One byte over the limit is enough to know, when it ends, that it was no frame.
        self._unfinished = rest[: MAX_FRAME_BYTES + 1]
        return [message for frame in frames if (message := self._message(frame))]

    def _message(self, frame: bytes) -> Message | None:
        if len(frame) > MAX_FRAME_BYTES:
            return None
        try:
            raw: bytes = cobs.decode(frame)
        except cobs.DecodeError:
            return None
        if len(raw) < 4 or _crc(raw[:-2]) != raw[-2:] or raw[0] not in _BY_TYPE:
            return None
        (kind, layout), sequence, payload = _BY_TYPE[raw[0]], raw[1], raw[2:-2]
        if len(payload) != layout.size:
            return None
        # A greeting may follow a reset, which starts the count again.
        if self._expected is not None and kind not in (Hello, Welcome):
            self.lost += (sequence - self._expected) % 256
        self._expected = (sequence + 1) % 256
        return kind(*layout.unpack(payload))
