"""The [soul] table."""

from potato.core.config.section import Section


class SoulConfig(Section):
    pass
