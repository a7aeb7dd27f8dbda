"""What the robot is plugged into. Drivers reach the outside only through a Board."""

from __future__ import annotations

import os
import shutil
import threading
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any, Protocol

from hw.driver import DeviceError
from hw.wiring import Wiring

if TYPE_CHECKING:
    from cv2.typing import MatLike
    from serial import Serial
    from smbus2 import i2c_msg

    from hw.faces import Look


class I2cBus(Protocol):
    """The part of smbus2's SMBus that drivers use."""

    def i2c_rdwr(self, *i2c_msgs: i2c_msg) -> None: ...

    def close(self) -> None: ...


class Capture(Protocol):
    """The part of OpenCV's VideoCapture that drivers use."""

    def isOpened(self) -> bool: ...

    def set(self, prop: int, value: float, /) -> bool: ...

    def grab(self) -> bool: ...

    def read(self) -> tuple[bool, MatLike]: ...

    def release(self) -> None: ...


class Pipe(Protocol):
    """The output of a running program."""

    def read(self) -> bytes:
        """What it has written so far. Raises EOFError, with its last complaint, once it has ended."""

    def close(self) -> None: ...


@dataclass(frozen=True)
class UsbSerial:
    path: str
    vendor_id: int
    product: str


class Board(Protocol):
    @property
    def emulated(self) -> bool: ...

    def wiring(self, configured: Wiring) -> Wiring:
        """The wiring to go by, given what the owner's config says."""

    def glob(self, pattern: str) -> Sequence[str]: ...

    def read_text(self, path: str) -> str: ...

    def free_bytes(self, folder: Path) -> int: ...

    def i2c(self, bus: int) -> I2cBus: ...

    def usb_serials(self) -> Sequence[UsbSerial]:
        """Lists them without opening any."""

    def serial(self, path: str, baud: int) -> Serial:
        """An open port whose reads never wait."""

    def capture(self, path: str) -> Capture: ...

    def pipe(self, command: Sequence[str]) -> Pipe: ...

    def pin_factory(self) -> Any:
        """A gpiozero pin factory. Do not close it: that would close every driver's pins."""

    def look(self, real: Look) -> Look:
        """How faces are found in this board's frames."""


class RealBoard:
    """This machine. Libraries are imported on first use, so that making one costs nothing."""

    emulated = False

    def __init__(self, root: Path = Path("/")) -> None:
        self._root = root
        self._pins: Any = None
        self._making_pins = threading.Lock()

    def wiring(self, configured: Wiring) -> Wiring:
        return configured

    def glob(self, pattern: str) -> Sequence[str]:
        return sorted(f"/{path.relative_to(self._root)}" for path in self._root.glob(pattern.lstrip("/")))

    def read_text(self, path: str) -> str:
        # As bytes: Python's text layer raises TypeError for the EAGAIN of a sleeping Jetson thermal zone.
        with (self._root / path.lstrip("/")).open("rb", buffering=0) as file:
            return os.read(file.fileno(), 4096).decode(errors="replace")

    def free_bytes(self, folder: Path) -> int:
        return shutil.disk_usage(next(path for path in (folder, *folder.parents) if path.exists())).free

    def i2c(self, bus: int) -> I2cBus:
        from smbus2 import SMBus

        return SMBus(str(self._root / f"dev/i2c-{bus}"))

    def usb_serials(self) -> Sequence[UsbSerial]:
        from serial.tools.list_ports import comports

        return [UsbSerial(port.device, port.vid, port.product or "") for port in comports() if port.vid]

    def serial(self, path: str, baud: int) -> Serial:
        from serial import Serial

        return Serial(path, baud, timeout=0, write_timeout=1, exclusive=True)

    def capture(self, path: str) -> Capture:
        import cv2

        cv2.utils.logging.setLogLevel(cv2.utils.logging.LOG_LEVEL_SILENT)  # or each retry fills the journal
        return cv2.VideoCapture(path, cv2.CAP_V4L2)

    def pipe(self, command: Sequence[str]) -> Pipe:
        from hw.process_pipe import ProcessPipe

        return ProcessPipe(command)

    def pin_factory(self) -> Any:
        # Of gpiozero's factories only lgpio drives a Pi 5, and its fallback for the others has no PWM.
        try:
            from gpiozero.pins.lgpio import LGPIOFactory

            with self._making_pins:
                self._pins = self._pins or LGPIOFactory()
            return self._pins
        except ImportError:
            raise DeviceError("lgpio is not installed.", "See GPIO in docs/hardware.md.") from None
        except Exception as error:  # lgpio has an error class of its own
            raise DeviceError(
                f"The GPIO pins cannot be opened: {error}.",
                "They need a Raspberry Pi, and this user in the gpio group. Elsewhere use the bridge.",
            ) from error

    def look(self, real: Look) -> Look:
        return real
