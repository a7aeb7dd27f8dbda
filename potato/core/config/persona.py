"""The [persona] table."""

from pydantic import Field

from potato.core.config.section import Section


class PersonaConfig(Section):
    name: str = Field(default="Potato", min_length=1, max_length=40, description="The robot's name.")
    owner: str = Field(default="", max_length=40, description="The owner's name.")
