"""Where one identity keeps its things."""

import os
import re
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from potato.core.errors import BadInput

DEFAULT_AGENT = "potato"
INSTALLED_HOME = Path("var/lib/potato")
INSTALLED_CONFIG = Path("etc/potato/config.toml")
INSTALLED_UNIT = Path("etc/systemd/system/potato.service")


@dataclass(frozen=True)
class Paths:
    home: Path
    models: Path
    config: Path
    agent: str = DEFAULT_AGENT

    def __post_init__(self) -> None:
        if not re.fullmatch(r"[a-z0-9][a-z0-9_-]{0,31}", self.agent):
            raise BadInput(
                f"{self.agent!r} cannot name an identity.", "Use up to 32 small letters, digits, - and _."
            )

    @classmethod
    def find(cls, agent: str | None = None, env: Mapping[str, str] = os.environ) -> "Paths":
        """The environment's choice, else the installed service's places, else XDG's."""
        root = Path(env.get("POTATO_ROOT") or "/")
        if (root / INSTALLED_UNIT).exists():
            home, config = root / INSTALLED_HOME, root / INSTALLED_CONFIG
            models = home / "models"
        else:
            home = Path(env.get("XDG_DATA_HOME") or "~/.local/share") / "potato"
            config = Path(env.get("XDG_CONFIG_HOME") or "~/.config") / "potato/config.toml"
            models = Path(env.get("XDG_CACHE_HOME") or "~/.cache") / "potato/models"

        def chosen(variable: str, default: Path) -> Path:
            return Path(env.get(variable) or default).expanduser().absolute()

        return cls(
            chosen("POTATO_HOME", home),
            chosen("POTATO_MODELS_DIR", models),
            chosen("POTATO_CONFIG", config),
            (agent or DEFAULT_AGENT).lower(),
        )

    @property
    def state(self) -> Path:
        return self.home / "agents" / self.agent

    @property
    def store(self) -> Path:
        return self.state / "store.db"

    @property
    def backups(self) -> Path:
        return self.state / "backups"

    @property
    def cache(self) -> Path:
        """What can be made again, such as the model's saved prefix."""
        return self.state / "cache"

    @property
    def speech(self) -> Path:
        """Where WAV files go when there is no speaker."""
        return self.state / "speech"

    @property
    def soul(self) -> Path:
        return self.state / "SOUL.md"

    @property
    def socket(self) -> Path:
        return self.state / "socket"

    @property
    def lock(self) -> Path:
        return self.state / "lock"

    @property
    def token(self) -> Path:
        return self.state / "token"
