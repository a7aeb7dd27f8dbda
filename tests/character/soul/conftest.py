import pytest

from tests.character.soul.habits import scripted


@pytest.fixture
def script(monkeypatch):
    return scripted(monkeypatch)
