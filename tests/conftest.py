"""Every test gets its own home and config, the small profile, and the shared cache of models."""

import os
from pathlib import Path

import pytest
from hypothesis import settings

from potato.core.paths import Paths
from tests.support import THREADS

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def models_dir():
    return Paths.find(env={**os.environ, "POTATO_ROOT": os.devnull}).models


@pytest.fixture(autouse=True)
def paths(tmp_path_factory, monkeypatch, models_dir):
    for name in list(os.environ):
        if name.startswith(("POTATO_", "NOTIFY_SOCKET", "WATCHDOG_")) and not name.startswith("POTATO_TEST_"):
            monkeypatch.delenv(name)
    folder = tmp_path_factory.mktemp("robot")
    monkeypatch.setenv("POTATO_HOME", str(folder / "home"))
    monkeypatch.setenv("POTATO_CONFIG", str(folder / "config.toml"))
    monkeypatch.setenv("POTATO_MODELS_DIR", str(models_dir))
    monkeypatch.setenv("POTATO_MODELS__PROFILE", "small")
    monkeypatch.setenv("POTATO_MODELS__THREADS", str(THREADS))
    return Paths.find()


@pytest.fixture(scope="session")
def data_dir():
    """Public recordings, which are not part of the project."""
    folder = Path(os.environ.get("POTATO_TEST_DATA") or Path(__file__).parents[2] / "shared/data").resolve()
    if not folder.is_dir():
        (pytest.fail if os.environ.get("CI") else pytest.skip)(
            f"no test data in {folder}: set POTATO_TEST_DATA"
        )
    return folder
