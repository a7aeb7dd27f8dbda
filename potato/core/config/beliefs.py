"""The [beliefs] table."""

from pydantic import Field

from potato.core.config.section import Section


class BeliefsConfig(Section):
    enabled: bool = Field(
        default=True, description="Form opinions from evidence, and hold them under pressure."
    )
