"""The [approaches] table."""

from potato.core.config.section import Section


class ApproachesConfig(Section):
    pass
