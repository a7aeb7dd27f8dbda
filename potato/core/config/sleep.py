"""The sleep settings."""

from potato.core.config.section import Section


class SleepConfig(Section):
    pass
