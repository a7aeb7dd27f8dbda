"""What drivers report. Units are SI, and `t` is seconds on the host's monotonic clock."""

from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum

Vector = tuple[float, float, float]


class Sense(StrEnum):
    MOTION = "motion"
    LIGHT = "light"
    PLACE = "place"
    SIGHT = "sight"
    BATTERY = "battery"
    HEAT = "heat"
    DISK = "disk"
    BUTTON = "button"


@dataclass(frozen=True, slots=True)
class Motion:
    t: float
    accel_m_s2: Vector  # includes gravity
    gyro_rad_s: Vector | None = None


@dataclass(frozen=True, slots=True)
class Light:
    t: float
    lux: float
    rough: bool = False  # from a photoresistor, so a real lux meter is preferred


@dataclass(frozen=True, slots=True)
class Fix:
    t: float
    lat: float
    lon: float
    speed_m_s: float | None = None
    utc: datetime | None = None  # as the receiver states it, which may be a week rollover out


@dataclass(frozen=True, slots=True)
class NoFix:
    """The receiver is talking but does not know where it is."""

    t: float


@dataclass(frozen=True, slots=True)
class Sight:
    t: float
    brightness: float  # 0 to 1
    faces: tuple[str | None, ...] = ()  # an enrolled person's name, or None for a face that matches nobody
    recognising: bool = False  # recognition works and somebody is enrolled


@dataclass(frozen=True, slots=True)
class Battery:
    t: float
    percent: float
    charging: bool = False
    volts: float | None = None


@dataclass(frozen=True, slots=True)
class Temperature:
    t: float
    celsius: float


@dataclass(frozen=True, slots=True)
class Disk:
    t: float
    free_bytes: int


@dataclass(frozen=True, slots=True)
class Button:
    t: float
    pressed: bool


Reading = Motion | Light | Fix | NoFix | Sight | Battery | Temperature | Disk | Button
