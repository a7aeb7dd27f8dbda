"""The memory settings."""

from potato.core.config.section import Section


class MemoryConfig(Section):
    pass


class TraumaConfig(Section):
    pass


class BackupConfig(Section):
    pass
