"""A push-to-talk button and an RGB mood LED on a Raspberry Pi's own pins."""

import math
from collections.abc import Sequence
from contextlib import ExitStack

from gpiozero import RGBLED, InputDevice

from hw.board import Board
from hw.readings import Button, Reading, Sense

PULSE_S = 1.5


class PushButton:
    """Between its pin and ground. Polling at this rate is all the debouncing that it needs."""

    senses = (Sense.BUTTON,)
    interval_s = 0.05

    def __init__(self, board: Board, pin: int) -> None:
        self.name = f"GPIO{pin}"
        self._board = board
        self._held = ExitStack()

    def open(self, now: float) -> None:
        factory = self._board.pin_factory()
        self._input = self._held.enter_context(InputDevice(self.name, pull_up=True, pin_factory=factory))
        self._pressed: bool | None = None

    def poll(self, now: float) -> Sequence[Button]:
        was, self._pressed = self._pressed, bool(self._input.is_active)
        return () if was == self._pressed else (Button(now, self._pressed),)

    def close(self) -> None:
        self._held.close()


class MoodLed:
    senses = ()
    interval_s = 0.1

    def __init__(self, board: Board, pins: tuple[int, int, int], common_anode: bool) -> None:
        self.name = "GPIO" + ", ".join(map(str, pins))
        self._board = board
        self._pins = pins
        self._common_anode = common_anode
        self._held = ExitStack()
        self._wanted = (0, 0, 0), False

    def open(self, now: float) -> None:
        factory = self._board.pin_factory()
        led = RGBLED(*self._pins, active_high=not self._common_anode, pin_factory=factory)
        self._led = self._held.enter_context(led)
        self._duties: tuple[float, ...] = ()

    def show(self, rgb: tuple[int, int, int], pulsing: bool) -> None:
        """Shown by the next poll."""
        self._wanted = rgb, pulsing

    def poll(self, now: float) -> Sequence[Reading]:
        rgb, pulsing = self._wanted
        level = 0.6 + 0.4 * math.cos(math.tau * now / PULSE_S) if pulsing else 1.0
        if (duties := tuple(level * colour / 255 for colour in rgb)) != self._duties:
            self._led.value = self._duties = duties
        return ()

    def close(self) -> None:
        self._held.close()
