"""The devices settings."""

from potato.core.config.section import Section


class DevicesConfig(Section):
    pass
