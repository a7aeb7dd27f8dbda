"""The [body] table."""

from pydantic import Field

from potato.core.config.section import Section


class BodyConfig(Section):
    safe_fear_cap: float = Field(
        default=0.39,
        ge=0,
        le=1,
        description="The most fear, a drop apart, at home or in company. Below 0.40 it never makes a trauma.",
    )
    home_radius_m: float = Field(default=200, ge=20, le=5000, description="How far home reaches.")
    low_battery_percent: float = Field(
        default=20, ge=0, le=80, description="At this charge Potato says so and pauses its idle jobs."
    )
    critical_battery_percent: float = Field(
        default=3, ge=0, le=50, description="At this charge Potato saves its state and asks for a shutdown."
    )
    power_off: bool = Field(
        default=True, description="Let the service power the board off when the battery is critical."
    )
    hot_celsius: float = Field(default=80, ge=40, le=110, description="Above this, idle jobs pause.")
