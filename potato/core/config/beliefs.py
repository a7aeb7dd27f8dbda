"""The [beliefs] table."""

from potato.core.config.section import Section


class BeliefsConfig(Section):
    pass
