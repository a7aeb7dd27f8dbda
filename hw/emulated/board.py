"""A Raspberry Pi with a choice of parts fitted, each on a cable that can be pulled."""

from __future__ import annotations

import errno
import math
import os
from collections.abc import Callable, Iterable, Sequence
from fnmatch import fnmatch
from pathlib import Path
from typing import TYPE_CHECKING, Any

from hw.board import Capture, I2cBus, Pipe, UsbSerial
from hw.emulated import battery, imu, light
from hw.emulated.cable import Cable, Failure
from hw.emulated.gps import Receiver
from hw.emulated.i2c import Bus, Chip, Socket
from hw.emulated.serial_port import PtySerial, SerialPart
from hw.emulated.world import World
from hw.wiring import OFF, Wiring

if TYPE_CHECKING:
    from hw.faces import Look

DEVICES = ("imu", "light", "battery", "gps", "camera", "thermal", "disk", "button", "led", "bridge")
FIRST_BUILD = ("mpu6050", "bh1750", "max17048", "gps", "usb-camera", "thermal", "disk", "button", "led")
BUTTON_PIN, LED_PINS = 17, (22, 23, 24)
PACK_CELLS = 2  # on an INA219 or the bridge
SERIAL_PATHS = {"gps": "/dev/ttyACM0", "bridge": "/dev/ttyUSB0"}

_CHIPS: dict[str, tuple[str, int, Callable[[World], Chip]]] = {
    "mpu6050": ("imu", 0x68, imu.Mpu6050),
    "mpu6500": ("imu", 0x68, lambda world: imu.Mpu6050(world, 0x70)),
    "mpu9250": ("imu", 0x68, lambda world: imu.Mpu6050(world, 0x71)),
    "lsm6ds3": ("imu", 0x6A, imu.Lsm6ds3),
    "lsm6dsox": ("imu", 0x6A, imu.Lsm6dsox),
    "bh1750": ("light", 0x23, light.Bh1750),
    "veml7700": ("light", 0x10, light.Veml7700),
    "max17048": ("battery", 0x36, battery.Max17048),
    "ina219": ("battery", 0x40, lambda world: battery.Ina219(world, PACK_CELLS)),
}
_CAMERAS = {
    "usb-camera": "USB Camera",
    "pi-camera": "unicam-image",
    "jetson-camera": "vi-output, imx219 9-0010",
}
_CAMERA_PROGRAMS = {"rpicam-vid": "pi-camera", "gst-launch-1.0": "jetson-camera"}


def device_named(name: str) -> str:
    """The device that a name or a part number means."""
    devices = {device: device for device in DEVICES} | dict.fromkeys(_CAMERAS, "camera")
    devices |= {chip: device for chip, (device, _, _) in _CHIPS.items()}
    devices |= {"motion": "imu", "heat": "thermal", "temperature": "thermal"}
    if name.lower() not in devices:
        raise ValueError(f"no device is called {name!r}; there are {', '.join(DEVICES)}")
    return devices[name.lower()]


class EmulatedBoard:
    """It knows its own wiring. With `configurable` it goes by the owner's config, as a real board must."""

    emulated = True

    def __init__(
        self, world: World, parts: Iterable[str] = FIRST_BUILD, *, configurable: bool = False
    ) -> None:
        self.world = world
        self.sockets: dict[int, Socket] = {}
        self.serial_parts: dict[str, SerialPart] = {}
        self._configurable = configurable
        self._parts = {device_named(part): part.lower() for part in parts}
        self._cables = {device: Cable(world.now) for device in DEVICES}
        self._serial_power_ups = dict.fromkeys(SERIAL_PATHS, 0)
        self._duties: dict[str, float] = {}
        for device, address, make in (_CHIPS[part] for part in self._parts.values() if part in _CHIPS):
            self.attach_chip(device, address, make(world))
        if "gps" in self._parts:
            self.attach_serial("gps", Receiver(world))

    def attach_chip(self, device: str, address: int, chip: Chip) -> None:
        self.sockets[address] = Socket(chip, self._cables[device])

    def attach_serial(self, device: str, part: SerialPart) -> None:
        self._parts[device] = device
        self.serial_parts[device] = part

    def unplug(self, name: str) -> None:
        self._cables[device_named(name)].plugged = False

    def plug(self, name: str) -> None:
        """Also ends an injected failure."""
        self._cables[device_named(name)].plug()

    def inject(self, name: str, failure: Failure, seconds: float = math.inf) -> None:
        self._cables[device_named(name)].inject(failure, seconds)

    @property
    def led(self) -> tuple[float, ...]:
        """How brightly red, green and blue shine, from 0 to 1."""
        return tuple(self._duties.get(f"GPIO{pin}", 0.0) * self._has("led") for pin in LED_PINS)

    def wiring(self, configured: Wiring) -> Wiring:
        if self._configurable:
            return configured
        return Wiring(
            battery_cells=PACK_CELLS if self._parts.get("battery") == "ina219" else None,
            bridge=SERIAL_PATHS["bridge"] if "bridge" in self._parts else OFF,
            bridge_battery_cells=0 if "battery" in self._parts else PACK_CELLS,
            button_pin=BUTTON_PIN if "button" in self._parts else None,
            led_pins=LED_PINS if "led" in self._parts else None,
        )

    def glob(self, pattern: str) -> Sequence[str]:
        return sorted(path for path in self._files() if fnmatch(path, pattern))

    def read_text(self, path: str) -> str:
        if (text := self._files().get(path)) is None:
            raise _missing(path)
        if path.endswith("/temp"):
            self._cables["thermal"].require()
        return text

    def free_bytes(self, folder: Path) -> int:
        self._cables["disk"].require()
        return self.world.free_bytes

    def i2c(self, bus: int) -> I2cBus:
        if bus != 1:
            raise _missing(f"/dev/i2c-{bus}")
        return Bus(self.sockets)

    def usb_serials(self) -> Sequence[UsbSerial]:
        ports = {"gps": (0x1546, "u-blox GNSS receiver"), "bridge": (0x1A86, "USB Serial")}
        return [UsbSerial(SERIAL_PATHS[name], *ports[name]) for name in ports if self._has(name)]

    def serial(self, path: str, baud: int) -> PtySerial:
        for device, part in self.serial_parts.items():
            if SERIAL_PATHS[device] == path and self._has(device):
                cable = self._cables[device]
                if self._serial_power_ups[device] != cable.power_ups:
                    self._serial_power_ups[device] = cable.power_ups
                    part.reset()
                return PtySerial(part, cable, baud)
        raise _missing(path)

    def capture(self, path: str) -> Capture:
        from hw.emulated import camera

        readable = self._parts.get("camera") == "usb-camera"
        return camera.Capture(self.world, self._cables["camera"], readable=readable)

    def pipe(self, command: Sequence[str]) -> Pipe:
        from hw.emulated import camera

        if command[0] not in _CAMERA_PROGRAMS or self._parts.get("camera") != _CAMERA_PROGRAMS[command[0]]:
            raise _missing(command[0])
        return camera.MjpegProgram(self.world, self._cables["camera"], command)

    def pin_factory(self) -> Any:
        from hw.emulated import pins

        return pins.pin_factory(self.world, BUTTON_PIN, self._cables["button"], self._duties)

    def look(self, real: Look) -> Look:
        world = self.world
        return lambda frame, now: (
            (world.faces, world.recognising) if world.image is None else real(frame, now)
        )

    def _has(self, device: str) -> bool:
        return device in self._parts and self._cables[device].plugged

    def _files(self) -> dict[str, str]:
        files = {"/proc/device-tree/model": "Raspberry Pi 4 Model B (emulated)\0"}
        if self._has("thermal"):
            files["/sys/class/thermal/thermal_zone0/type"] = "cpu-thermal\n"
            files["/sys/class/thermal/thermal_zone0/temp"] = f"{round(self.world.celsius * 1000)}\n"
        if self._has("camera"):
            files["/sys/class/video4linux/video0/name"] = _CAMERAS[self._parts["camera"]] + "\n"
            if self._parts["camera"] == "usb-camera":
                files["/dev/v4l/by-id/usb-Emulated_Camera-video-index0"] = ""
        return files


def _missing(path: str) -> OSError:
    return FileNotFoundError(errno.ENOENT, os.strerror(errno.ENOENT), path)
