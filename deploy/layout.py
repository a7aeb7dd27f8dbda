"""Where an installed robot lies, and how to act as its user. potato.core.paths agrees with this."""

import os
from dataclasses import dataclass
from pathlib import Path

USER = "potato"
SYSTEM_PATH = "/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin"
_PASSED_ON = ("POTATO_", "HF_HUB_", "HF_ENDPOINT", "HF_TOKEN", "SSL_CERT_", "LANG", "LC_", "TERM", "NO_COLOR")


@dataclass(frozen=True)
class Layout:
    root: Path

    @property
    def is_live(self) -> bool:
        """False for a trial or an image, whose services are not this machine's."""
        return self.root == Path("/")

    @property
    def program(self) -> Path:
        return self.root / "opt/potato"

    @property
    def releases(self) -> Path:
        return self.program / "releases"

    @property
    def current(self) -> Path:
        return self.program / "current"

    @property
    def potato(self) -> Path:
        return self.current / "bin/potato"

    @property
    def cache(self) -> Path:
        return self.root / "var/cache/potato"

    @property
    def home(self) -> Path:
        return self.root / "var/lib/potato"

    @property
    def agents(self) -> Path:
        return self.home / "agents"

    @property
    def private(self) -> Path:
        """For files on their way in or out, and the stores as they were before an update."""
        return self.home / "private"

    @property
    def config(self) -> Path:
        return self.root / "etc/potato/config.toml"

    @property
    def units(self) -> Path:
        return self.root / "etc/systemd/system"

    def user_environment(self) -> dict[str, str]:
        passed = {
            name: value
            for name, value in os.environ.items()
            if name.startswith(_PASSED_ON) or name.lower().endswith("_proxy")
        }
        return passed | {"POTATO_ROOT": str(self.root), "HOME": str(self.home), "PATH": SYSTEM_PATH}

    def as_user(self) -> list[str]:
        """What goes before a command, run in `user_environment`, to make it the service's user's."""
        entry = next((row for row in self._table("passwd") if row[0] == USER), None)
        if entry and os.geteuid() == int(entry[2]):
            return []
        if entry and os.geteuid() == 0:
            groups = [entry[3], *(row[2] for row in self._table("group") if USER in row[3].split(","))]
            return ["setpriv", f"--reuid={entry[2]}", f"--regid={entry[3]}", f"--groups={','.join(groups)}"]
        kept = ",".join(name for name in self.user_environment() if name != "PATH")
        return ["sudo", f"--user={USER}", f"--preserve-env={kept}", "--"]

    def user_ids(self) -> str:
        """As chown takes them."""
        return next((f"{row[2]}:{row[3]}" for row in self._table("passwd") if row[0] == USER), USER)

    def _table(self, name: str) -> list[list[str]]:
        table = self.root / "etc" / name
        rows = [line.split(":") for line in table.read_text().splitlines()] if table.exists() else []
        return [row for row in rows if len(row) >= 4]
