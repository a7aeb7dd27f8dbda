"""One real install, in a temporary root that looks like a Pi 4."""

import os
import shutil
import subprocess
import tempfile
from pathlib import Path

import pytest

from tests.deploy.machine import CHECKOUT, Machine, uv


@pytest.fixture(scope="session")
def checkout(tmp_path_factory):
    """A copy, which holds still while its original is edited."""
    folder = tmp_path_factory.mktemp("checkout")
    for name in ("potato", "hw", "firmware_bridge", "deploy", "systemd"):
        shutil.copytree(CHECKOUT / name, folder / name, ignore=shutil.ignore_patterns("__pycache__", ".*"))
    for name in ("pyproject.toml", "requirements.lock", "README.md", "LICENSE", ".gitignore"):
        shutil.copy(CHECKOUT / name, folder)
    return folder


@pytest.fixture(scope="session")
def wheel(checkout, tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    uv("build", "--quiet", "--wheel", "--out-dir", folder, checkout)
    return next(folder.glob("*.whl"))


@pytest.fixture(scope="package")
def machine(checkout, models_dir):
    if os.geteuid() or subprocess.run(["unshare", "--mount", "true"]).returncode:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("acting as other users takes root")
    # pytest's own folders are closed to other users.
    with tempfile.TemporaryDirectory(prefix="potato-") as folder:
        Path(folder).chmod(0o755)
        machine = Machine(Path(folder), checkout / "deploy/install.sh")
        skipped = shutil.ignore_patterns("*1.7b*", ".*")
        shutil.copytree(models_dir, machine.layout.home / "models", ignore=skipped)
        machine.first_install = machine.install("--owner", "ana")
        assert machine.first_install.returncode == 0, machine.first_install.stderr
        yield machine
