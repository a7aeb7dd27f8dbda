"""One slot's driver through its lives: found, opened, polled, and closed after any failure."""

from collections.abc import Sequence
from contextlib import suppress

from hw.driver import DeviceError, Driver, Lamp
from hw.probe import Slot
from hw.readings import Reading, Sense


class Device:
    """Every call may block, so one thread makes them all."""

    def __init__(self, slot: Slot) -> None:
        self._slot = slot
        self._driver: Driver | None = None
        self._lamp: Lamp | None = None
        self.part = ""
        self.senses: Sequence[Sense] = ()
        self.interval_s = 1.0
        self.overflows = 0

    def poll(self, now: float, colour: tuple[tuple[int, int, int], bool]) -> Sequence[Reading]:
        try:
            driver = self._driver or self._open(now)
            if self._lamp:
                self._lamp.show(*colour)
            readings = driver.poll(now)
            self.overflows = getattr(driver, "overflows", 0)
            return readings
        except OSError as error:
            self.close()
            raise DeviceError(
                f"The {self._slot.name} cannot be read: {error.strerror or error}.",
                "Check its cable and its power.",
            ) from error
        except Exception:
            self.close()
            raise

    def close(self) -> None:
        driver, self._driver = self._driver, None
        if driver:
            with suppress(OSError, DeviceError):  # it may be gone already
                driver.close()

    def _open(self, now: float) -> Driver:
        driver = self._driver = self._slot.find()
        self.part, self.senses, self.interval_s = driver.name, driver.senses, driver.interval_s
        self._lamp = driver if isinstance(driver, Lamp) else None
        driver.open(now)
        return driver
