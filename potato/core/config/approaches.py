"""The [approaches] table."""

from pydantic import Field

from potato.core.config.section import Section


class ApproachesConfig(Section):
    enabled: bool = Field(default=True, description="Let Potato speak first. Timers and faults always do.")
    rest_minutes: float = Field(
        default=30,
        ge=0,
        le=1440,
        description="The least time between two approaches. Each one left unanswered doubles it.",
    )
    be_quiet_hours: float = Field(
        default=4, gt=0, le=168, description='How long "be quiet" holds, unless the person says how long.'
    )
