"""Python environments with the pinned packages: the checkout's .venv and the service's alike."""

import os
import sys
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from deploy import llama, packages
from deploy.board import find_board
from deploy.steps import SetupError, Steps, say

UV = "uv==0.13.15"
LGPIO = "lgpio==0.2.2.0"


def user_cache() -> Path:
    return Path(os.environ.get("XDG_CACHE_HOME") or "~/.cache").expanduser() / "potato"


@dataclass(frozen=True)
class Toolbox:
    """pip and uv, in an environment of their own in the cache."""

    steps: Steps
    cache: Path

    def uv(self, *arguments: str | Path, env: Mapping[str, str] | None = None) -> None:
        self.steps.run(self._tool("uv"), *arguments, env=env)

    def create(self, venv: Path, env: Mapping[str, str] | None = None) -> None:
        """On an installed Python where there is one. On JetPack 6 there is not, and uv fetches one."""
        choice = ("--python", ">=3.11", "--python-preference", "system", "--no-project")
        self.uv("venv", "--quiet", "--clear", *choice, venv, env=env)

    def add_gpio(self, venv: Path, env: Mapping[str, str] | None = None) -> None:
        """lgpio has no wheel for Python 3.13, so on a Pi with that it is compiled."""
        if find_board().is_pi and not any(venv.glob("lib/*/site-packages/lgpio.py")):
            try:
                packages.install_missing(self.steps, packages.TO_BUILD_LGPIO)
                self.uv("pip", "install", "--python", venv / "bin/python", LGPIO, env=env)
            except SetupError:
                say("lgpio could not be built. All will work but a button or LED on the Pi's own pins.")

    def llama_wheel(self, build: llama.Build) -> Path:
        return build.cached(self.cache) or llama.compile_wheel(
            self.steps, build, self._tool("python"), self.cache
        )

    def _tool(self, name: str) -> Path:
        tools = self.cache / "tools" / UV.replace("==", "-")
        programs = tools / "bin"
        if not self.steps.dry_run and not all((programs / each).exists() for each in ("python", "uv")):
            self.steps.begin("Installing uv")
            self.steps.run(sys.executable, "-m", "venv", "--clear", tools)
            self.steps.run(programs / "python", "-m", "pip", "install", "--quiet", UV)
        return programs / name
