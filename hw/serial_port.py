"""Opening a serial port, with errors that say what to do."""

import errno

from serial import Serial

from hw.board import Board
from hw.driver import Absent, DeviceError


def open_port(board: Board, path: str, baud: int) -> Serial:
    try:
        return board.serial(path, baud)
    except OSError as error:
        match error.errno:
            case errno.ENOENT | errno.ENXIO | errno.ENODEV:
                raise Absent(
                    f"There is no serial port {path}.", "Check the cable, and look in /dev/serial/by-id."
                ) from error
            case errno.EACCES:
                hint = "Run sudo adduser $USER dialout, and log in again."
            case errno.EBUSY | errno.EAGAIN:
                hint = "Another program holds it, perhaps gpsd or a serial console."
            case _:
                hint = "Check that it is a serial port."
        raise DeviceError(f"{path} cannot be opened: {error.strerror or error}.", hint) from error
