"""One address on an I²C bus. Everything goes as raw messages, since SMBus reads stop at 32 bytes."""

import errno
from contextlib import suppress

from smbus2 import i2c_msg

from hw.board import Board
from hw.driver import Absent, DeviceError

# Header pins 3 and 5. The first match in the device tree's model wins.
_HEADER_BUS = {"Raspberry Pi": 1, "Orin": 7, "Xavier NX": 8, "Jetson Nano": 1}
_RESERVED_ADDRESS = 0x03  # no chip may answer here


def header_bus(board: Board) -> int | None:
    """None on any other computer, whose buses lead to memory and displays and are not for probing."""
    with suppress(OSError):
        model = board.read_text("/proc/device-tree/model")
        return next((bus for name, bus in _HEADER_BUS.items() if name in model), None)
    return None


class I2cChip:
    def __init__(self, board: Board, bus: int, address: int) -> None:
        self.address = address
        self.where = f"{address:#04x} on bus {bus}"
        try:
            self._bus = board.i2c(bus)
        except FileNotFoundError:
            raise Absent(
                f"There is no I²C bus {bus}.", "Enable I²C (on a Pi: sudo raspi-config nonint do_i2c 0)."
            ) from None
        except PermissionError:
            raise DeviceError(
                f"This user may not use I²C bus {bus}.", "Run sudo adduser $USER i2c, and log in again."
            ) from None

    def read(self, register: int, length: int) -> bytes:
        answer = i2c_msg.read(self.address, length)
        self._transfer(i2c_msg.write(self.address, [register]), answer)
        return bytes(answer)

    def receive(self, length: int) -> bytes:
        """A bare read, which writes nothing, not even a register's number."""
        answer = i2c_msg.read(self.address, length)
        self._transfer(answer)
        return bytes(answer)

    def write(self, *data: int) -> None:
        self._transfer(i2c_msg.write(self.address, data))

    def check_line(self) -> None:
        """With SDA held low every address seems to answer, and all data reads as zeros."""
        with suppress(OSError):
            self._bus.i2c_rdwr(i2c_msg.read(_RESERVED_ADDRESS, 1))
            raise DeviceError(
                "The I²C data line is held low.", "Look for SDA shorted to ground, or a chip without power."
            )

    def garbled(self, name: str) -> DeviceError:
        return DeviceError(
            f"The {name} at {self.where} has restarted or sends nonsense.",
            "Check its power and ground, and keep the I²C wires short.",
        )

    def close(self) -> None:
        self._bus.close()

    def _transfer(self, *messages: i2c_msg) -> None:
        try:
            self._bus.i2c_rdwr(*messages)
        except OSError as error:
            # Bus drivers differ in what they call a missing acknowledgement.
            unanswered = error.errno in (errno.EREMOTEIO, errno.ENXIO, errno.EIO)
            problem = "No answer" if unanswered else error.strerror
            raise (Absent if unanswered else DeviceError)(
                f"{problem} at {self.where}.", "Check SDA, SCL, 3.3 V and ground."
            ) from error
