"""Finds the parts. It reads identities and changes nothing: a driver's `open` is the first to write."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Protocol

from hw import bh1750, gps, ina219, lsm6ds, max17048, mpu6050, veml7700
from hw.board import Board
from hw.disk import FreeDisk
from hw.driver import Absent, DeviceError, Driver
from hw.i2c import I2cChip, header_bus
from hw.thermal import Thermal
from hw.wiring import AUTO, OFF, Wiring

if TYPE_CHECKING:
    from hw.faces import Look


class _ChipModule(Protocol):
    @property
    def ADDRESSES(self) -> tuple[int, ...]: ...

    def identify(self, chip: I2cChip, wiring: Wiring) -> Driver: ...


_CHIPS: Mapping[str, Mapping[str, _ChipModule]] = {
    "imu": {"mpu6050": mpu6050, "lsm6ds": lsm6ds},
    "light": {"bh1750": bh1750, "veml7700": veml7700},
    "battery": {"max17048": max17048, "ina219": ina219},
}
# How the kernel's name for a CSI receiver begins. It lists one only if a camera answered at boot.
_CSI_NODES = {"unicam": "pi", "rp1-cfe": "pi", "vi-output": "jetson"}


@dataclass(frozen=True)
class Slot:
    """A job that one of several parts can do."""

    name: str
    choice: str  # AUTO, OFF, or what the owner says is there
    find: Callable[[], Driver]  # raises Absent where there is none


def slots(board: Board, wiring: Wiring, home: Path, look: Look) -> list[Slot]:
    return [
        *(Slot(name, getattr(wiring, name), partial(_chip, board, wiring, name)) for name in _CHIPS),
        Slot("gps", wiring.gps, partial(_gps, board, wiring)),
        Slot("camera", wiring.camera, partial(_camera, board, wiring, look)),
        Slot("thermal", wiring.thermal, partial(Thermal, board)),
        Slot("disk", wiring.disk, partial(FreeDisk, board, home)),
        Slot("button", OFF if wiring.button_pin is None else "gpio", partial(_button, board, wiring)),
        Slot("led", OFF if wiring.led_pins is None else "gpio", partial(_led, board, wiring)),
    ]


def has_robot_hardware(board: Board, wiring: Wiring) -> bool:
    """Every computer has a disk and a temperature, and a laptop has a webcam, so those do not count."""
    choices = wiring.imu, wiring.light, wiring.battery, wiring.gps, wiring.camera, wiring.bridge
    if set(choices) - {AUTO, OFF} or wiring.button_pin is not None or wiring.led_pins:
        return True
    finders = [partial(_chip, board, wiring, name) for name in _CHIPS if getattr(wiring, name) == AUTO]
    if wiring.gps == AUTO:
        finders.append(partial(_gps, board, wiring))
    for find in finders:
        try:
            find().close()
        except Absent:
            continue
        except DeviceError:
            pass  # something is there, and its owner should hear what is wrong with it
        return True
    on_a_robots_board = header_bus(board) is not None
    return on_a_robots_board and wiring.camera == AUTO and bool(_csi_kind(board) or _usb_camera(board))


def _chip(board: Board, wiring: Wiring, slot: str) -> Driver:
    bus = header_bus(board) if wiring.i2c_bus is None else wiring.i2c_bus
    if bus is None:
        raise Absent("This is no Pi or Jetson, so no I²C bus is probed.", "Set devices.i2c_bus to use one.")
    choice, pinned_address = getattr(wiring, slot), getattr(wiring, f"{slot}_address")
    misses: list[DeviceError] = []
    for module in (module for name, module in _CHIPS[slot].items() if choice in (AUTO, name)):
        for address in [pinned_address] if pinned_address else module.ADDRESSES:
            chip = I2cChip(board, bus, address)
            try:
                return module.identify(chip, wiring)
            except DeviceError as miss:
                chip.close()
                misses.append(miss)
    # The most telling: a fault, else a chip that answered but is something else, else the first silence.
    raise min(misses, key=lambda miss: (isinstance(miss, Absent), miss.__cause__ is not None))


def _gps(board: Board, wiring: Wiring) -> Driver:
    return gps.Gps(board, gps.recognised_port(board) if wiring.gps == AUTO else wiring.gps, wiring.gps_baud)


def _camera(board: Board, wiring: Wiring, look: Look) -> Driver:
    choice = wiring.camera
    if choice in (AUTO, "usb"):
        choice = (_csi_kind(board) if choice == AUTO else "") or _usb_camera(board)
    if not choice:
        raise Absent(
            "No camera is connected.", "A USB one is found when plugged in, a ribbon-cable one at boot."
        )
    from hw.camera import PROGRAMS, Camera, CsiSource, UsbSource  # OpenCV is large, and may not be needed

    source = CsiSource(board, choice) if choice in PROGRAMS else UsbSource(board, choice)
    return Camera(source, board.look(look), wiring.camera_rotation)


def _csi_kind(board: Board) -> str:
    nodes = map(board.read_text, board.glob("/sys/class/video4linux/video*/name"))
    return next((kind for node in nodes for name, kind in _CSI_NODES.items() if node.startswith(name)), "")


def _usb_camera(board: Board) -> str:
    return next(iter(board.glob("/dev/v4l/by-id/usb-*-video-index0")), "")


def _button(board: Board, wiring: Wiring) -> Driver:
    from hw.gpio import PushButton

    assert wiring.button_pin is not None
    return PushButton(board, wiring.button_pin)


def _led(board: Board, wiring: Wiring) -> Driver:
    from hw.gpio import MoodLed

    assert wiring.led_pins
    return MoodLed(board, wiring.led_pins, wiring.led_common_anode)
