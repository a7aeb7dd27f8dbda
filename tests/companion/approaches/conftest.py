import asyncio

import pytest

from potato.runtime.parts.sleep import Sleep


@pytest.fixture(autouse=True)
def sleepless(monkeypatch):
    """The nights in these lives only pass, and their backups would take most of the time."""
    monkeypatch.setattr(Sleep, "start", lambda _: asyncio.sleep(0))
