"""Every setting, by table. `loading` reads them from the file and the environment."""

from collections.abc import Mapping

from pydantic import Field

from potato.core.config.approaches import ApproachesConfig
from potato.core.config.beliefs import BeliefsConfig
from potato.core.config.body import BodyConfig
from potato.core.config.devices import DevicesConfig
from potato.core.config.gravity import GravityConfig
from potato.core.config.memory import BackupConfig, MemoryConfig, TraumaConfig
from potato.core.config.models import ModelsConfig
from potato.core.config.persona import PersonaConfig
from potato.core.config.section import Section
from potato.core.config.service import HttpConfig, LogConfig
from potato.core.config.sleep import SleepConfig
from potato.core.config.soul import SoulConfig
from potato.core.config.time import TimeConfig
from potato.core.config.voice import HearingConfig, VoiceConfig


class Config(Section):
    persona: PersonaConfig = Field(default_factory=PersonaConfig)
    models: ModelsConfig = Field(default_factory=ModelsConfig)
    time: TimeConfig = Field(default_factory=TimeConfig)
    devices: DevicesConfig = Field(default_factory=DevicesConfig)
    body: BodyConfig = Field(default_factory=BodyConfig)
    voice: VoiceConfig = Field(default_factory=VoiceConfig)
    hearing: HearingConfig = Field(default_factory=HearingConfig)
    memory: MemoryConfig = Field(default_factory=MemoryConfig)
    trauma: TraumaConfig = Field(default_factory=TraumaConfig)
    sleep: SleepConfig = Field(default_factory=SleepConfig)
    beliefs: BeliefsConfig = Field(default_factory=BeliefsConfig)
    soul: SoulConfig = Field(default_factory=SoulConfig)
    gravity: GravityConfig = Field(default_factory=GravityConfig)
    approaches: ApproachesConfig = Field(default_factory=ApproachesConfig)
    backup: BackupConfig = Field(default_factory=BackupConfig)
    http: HttpConfig = Field(default_factory=HttpConfig)
    log: LogConfig = Field(default_factory=LogConfig)

    def but(self, **tables: Mapping[str, object]) -> "Config":
        """A copy with these keys changed, as in `config.but(sleep={"dreams": False})`."""
        changed = {name: getattr(self, name).model_copy(update=keys) for name, keys in tables.items()}
        return self.model_copy(update=changed)
