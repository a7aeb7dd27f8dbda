"""The voice settings."""

from potato.core.config.section import Section


class VoiceConfig(Section):
    pass


class HearingConfig(Section):
    pass
