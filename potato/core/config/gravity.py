"""The [gravity] table."""

from potato.core.config.section import Section


class GravityConfig(Section):
    pass
