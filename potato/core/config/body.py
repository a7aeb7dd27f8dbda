"""The body settings."""

from potato.core.config.section import Section


class BodyConfig(Section):
    pass
