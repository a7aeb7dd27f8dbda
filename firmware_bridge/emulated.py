"""A stand-in for the Arduino, for the rig. The tests hold it and the real firmware to the same behaviour."""

from firmware_bridge.analog import FULL_SCALE_V, count_from_lux, count_from_volts
from firmware_bridge.protocol import (
    HOST_TIMEOUT_S,
    NOT_WIRED,
    REPORT_INTERVAL_S,
    VERSION,
    Decoder,
    Encoder,
    Hello,
    Led,
    Report,
    Welcome,
)


class EmulatedFirmware:
    """Set `lux`, `volts` (None for a bare pin) and `pressed` to the truth, and pass bytes to `exchange`."""

    def __init__(self, version: int = VERSION) -> None:
        self.lux: float | None = None
        self.volts: float | None = None
        self.pressed = False
        self._version = version
        self.reset()

    def reset(self) -> None:
        """As at power-up, and whenever the host opens the port."""
        self.led: Led | None = None  # None while it shows the fault pattern
        self._encoder, self._decoder = Encoder(), Decoder()
        self._booted = False
        self._heard_at = self._reported_at = float("-inf")
        self._reported_pressed = False

    def exchange(self, received: bytes, now: float) -> bytes:
        """Take what the host has sent, and give what the firmware has to send by `now`."""
        answers: list[Welcome | Report] = [] if self._booted else [Welcome(self._version)]
        self._booted = True
        for message in self._decoder.feed(received):
            if isinstance(message, Hello):
                answers.append(Welcome(self._version))
            elif isinstance(message, Led):
                self.led, self._heard_at = message, now
        if now - self._heard_at >= HOST_TIMEOUT_S:
            self.led = None
        if now - self._reported_at >= REPORT_INTERVAL_S or self.pressed != self._reported_pressed:
            self._reported_at, self._reported_pressed = now, self.pressed
            light = NOT_WIRED if self.lux is None else count_from_lux(self.lux)
            battery = NOT_WIRED if self.volts is None else count_from_volts(self.volts, FULL_SCALE_V)
            answers.append(Report(light, battery, self.pressed))
        return b"".join(map(self._encoder.frame, answers))
