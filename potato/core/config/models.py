"""The [models] table."""

from typing import Literal

from pydantic import Field

from potato.core.config.section import Section


class ModelsConfig(Section):
    profile: Literal["standard", "small"] = Field(
        default="standard", description="standard for a Pi 5 or a Jetson, small for a Pi 4."
    )
