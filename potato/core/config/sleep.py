"""The [sleep] table."""

from pydantic import Field

from potato.core.config.section import Section


class SleepConfig(Section):
    dreams: bool = Field(default=True, description="Dream while asleep. Each dream takes model time.")
    leak: bool = Field(default=True, description="Let a nightmare leave fear behind when Potato wakes.")
    seed: int | None = Field(
        default=None, ge=0, description="Makes dreams repeatable, for experiments. Unset is random."
    )
