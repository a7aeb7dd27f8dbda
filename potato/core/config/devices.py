"""The [devices] table. Its keys are the fields of hw.wiring.Wiring."""

from typing import Annotated, Literal, Self

from pydantic import BeforeValidator, Field, ValidationInfo, field_validator, model_validator

from potato.core.config.section import Section


def _hex_too(value: object) -> object:
    """Addresses and IDs are written as 0x68, in the environment as well as in TOML."""
    return int(value, 16) if isinstance(value, str) and value.lower().startswith("0x") else value


def _choice(value: object) -> object:
    """Chips are printed in capitals, and `camera = false` plainly means off."""
    if isinstance(value, bool):
        return "auto" if value else "off"
    return value.lower() if isinstance(value, str) and not value.startswith("/") else value


Choice = BeforeValidator(_choice)
Address = Annotated[int, Field(ge=0x08, le=0x77), BeforeValidator(_hex_too)]
Identity = Annotated[int, Field(ge=0x00, le=0xFF), BeforeValidator(_hex_too)]
Pin = Annotated[int, Field(ge=4, le=27)]  # 0 to 3 are the I²C buses


class DevicesConfig(Section):
    i2c_bus: int | None = Field(
        default=None, ge=0, description="The N of /dev/i2c-N. Unset is the header's bus on a Pi or Jetson."
    )
    imu: Annotated[Literal["auto", "off", "mpu6050", "lsm6ds"], Choice] = Field(
        default="auto", description="The motion sensor's family. A part named here is a fault when missing."
    )
    imu_address: Address | None = Field(default=None, description="Its I²C address, to probe no other.")
    imu_id: Identity | None = Field(
        default=None, description="An unknown ID to accept as an MPU6050's, as clones have."
    )
    light: Annotated[Literal["auto", "off", "bh1750", "veml7700"], Choice] = Field(
        default="auto", description="The light sensor."
    )
    light_address: Address | None = Field(default=None, description="Its I²C address, to probe no other.")
    battery: Annotated[Literal["auto", "off", "max17048", "ina219"], Choice] = Field(
        default="auto", description="The battery gauge."
    )
    battery_address: Address | None = Field(default=None, description="Its I²C address, to probe no other.")
    battery_cells: int | None = Field(
        default=None, ge=1, le=6, description="Lithium cells in series. An INA219 is not used without it."
    )
    battery_shunt_reversed: bool = Field(
        default=False, description="Set it if an INA219 says that it is charging while it runs down."
    )
    gps: Annotated[str, Choice] = Field(
        default="auto", description="A serial port such as /dev/ttyAMA0, off, or auto for a USB receiver."
    )
    gps_baud: int | None = Field(default=None, ge=1200, le=921_600, description="Unset, it is detected.")
    camera: Annotated[str, Choice] = Field(
        default="auto", description="auto, off, usb, pi or jetson (CSI), or a device such as /dev/video2."
    )
    camera_rotation: int = Field(
        default=0,
        ge=0,
        le=270,
        multiple_of=90,
        description="Degrees clockwise that make its picture upright.",
    )
    thermal: Annotated[Literal["auto", "off"], Choice] = Field(
        default="auto", description="Whether the board's temperature is felt."
    )
    disk: Annotated[Literal["auto", "off"], Choice] = Field(
        default="auto", description="Whether free disk space is felt."
    )
    bridge: Annotated[str, Choice] = Field(
        default="off", description="The firmware bridge's serial port, best one in /dev/serial/by-id."
    )
    bridge_battery_cells: int = Field(
        default=0, ge=0, le=3, description="Lithium cells in series on the bridge's divider; 0 for none."
    )
    bridge_full_scale_v: float = Field(
        default=15.0, gt=0, le=60, description="The battery volts that put 5 V on the bridge's pin."
    )
    button_pin: Pin | None = Field(default=None, description="The GPIO number of the push-to-talk button.")
    led_pins: tuple[Pin, Pin, Pin] | None = Field(
        default=None, description="The GPIO numbers of the mood LED's red, green and blue."
    )
    led_common_anode: bool = Field(default=False, description="Set it if the LED's long leg goes to 3.3 V.")

    @field_validator("gps", "camera", "bridge")
    @classmethod
    def _word_or_path(cls, value: str, info: ValidationInfo) -> str:
        words = {"gps": ("auto", "off"), "camera": ("auto", "off", "usb", "pi", "jetson"), "bridge": ("off",)}
        if value not in (allowed := words[str(info.field_name)]) and not value.startswith("/"):
            raise ValueError(f"it should be {', '.join(allowed)} or a path in /dev")
        return value

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        pins = [pin for pin in (self.button_pin, *(self.led_pins or ())) if pin is not None]
        if len(set(pins)) < len(pins):
            raise ValueError("button_pin and led_pins should all differ")
        if self.gps == self.bridge != "off":
            raise ValueError("gps and bridge should be different ports")
        for slot in ("imu", "light", "battery"):
            if getattr(self, f"{slot}_address") and getattr(self, slot) == "auto":
                raise ValueError(f"with {slot}_address, {slot} should name the chip that is there")
        return self
