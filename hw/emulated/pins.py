"""gpiozero's own mock pins, with a button and an LED on the ends of their cables."""

from typing import Any

from gpiozero.pins.mock import MockFactory, MockPWMPin

from hw.emulated.cable import Cable
from hw.emulated.world import World


def pin_factory(world: World, button_pin: int, button: Cable, duties: dict[str, float]) -> Any:
    """`duties` is kept up to date with what each output pin drives."""

    class Pin(MockPWMPin):  # type: ignore[misc]
        def _get_state(self) -> float:
            if self.info.name == f"GPIO{button_pin}" and button.works() and world.button:
                return 0.0  # shorted to ground
            return float(super()._get_state())

        def _change_state(self, value: float) -> bool:
            self._state = duties[self.info.name] = value  # and no history, which would grow for ever
            return False

    return MockFactory(revision="c03114", pin_class=Pin)  # a Pi 4
