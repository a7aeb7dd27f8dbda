"""The [time] table."""

from datetime import time
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from pydantic import Field, field_validator

from potato.core.config.section import Section


class TimeConfig(Section):
    zone: str = Field(default="", description="A time zone such as Europe/Oslo. Empty is the system's.")
    quiet_from: time = Field(default=time(22), description="When quiet hours begin.")
    quiet_until: time = Field(default=time(7), description="When quiet hours end.")
    trust_system: bool = Field(
        default=False, description="Believe the system's clock even without NTP or an RTC."
    )

    @field_validator("zone")
    @classmethod
    def _known_zone(cls, zone: str) -> str:
        try:
            return zone and ZoneInfo(zone).key
        except (ZoneInfoNotFoundError, OSError):
            raise ValueError("it should be a time zone such as Europe/Oslo") from None
