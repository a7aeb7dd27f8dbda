"""What is connected where. The fields are the keys of the [devices] table, which describes them."""

from dataclasses import dataclass

AUTO = "auto"
OFF = "off"


@dataclass(frozen=True)
class Wiring:
    i2c_bus: int | None = None
    imu: str = AUTO
    imu_address: int | None = None
    imu_id: int | None = None
    light: str = AUTO
    light_address: int | None = None
    battery: str = AUTO
    battery_address: int | None = None
    battery_cells: int | None = None
    battery_shunt_reversed: bool = False
    gps: str = AUTO
    gps_baud: int | None = None
    camera: str = AUTO
    camera_rotation: int = 0
    thermal: str = AUTO
    disk: str = AUTO
    bridge: str = OFF
    bridge_battery_cells: int = 0
    bridge_full_scale_v: float = 15.0
    button_pin: int | None = None
    led_pins: tuple[int, int, int] | None = None
    led_common_anode: bool = False
