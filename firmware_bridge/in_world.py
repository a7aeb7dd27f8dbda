"""The Arduino's stand-in, wired to an emulated board's world."""

from firmware_bridge.emulated import EmulatedFirmware
from firmware_bridge.protocol import BAUD
from hw.emulated.board import PACK_CELLS
from hw.emulated.world import World
from hw.lithium import cell_volts


class BridgeInWorld:
    """For `board.attach_serial("bridge", ...)`."""

    baud = BAUD

    def __init__(self, world: World) -> None:
        self.firmware = EmulatedFirmware()
        self._world = world

    def reset(self) -> None:
        self.firmware.reset()

    def exchange(self, received: bytes) -> bytes:
        world, firmware = self._world, self.firmware
        firmware.lux, firmware.pressed = world.lux, world.button
        firmware.volts = PACK_CELLS * cell_volts(world.battery_percent)
        return firmware.exchange(received, world.now())
