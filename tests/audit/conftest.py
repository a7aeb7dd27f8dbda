from functools import cache

import pytest

from potato.inference import embedder


@pytest.fixture(scope="package")
def shared_embedder():
    real = embedder.Embedder

    @cache
    def load(path):
        loaded = real(path)
        embed = cache(loaded.embed)
        loaded.embed = lambda texts: embed(tuple(texts)).copy()
        return loaded

    yield load
    load.cache_clear()


@pytest.fixture(autouse=True)
def one_embedder(monkeypatch, shared_embedder):
    """Loading it, and embedding the same examples again, would take longer than most of these lives."""
    monkeypatch.setattr(embedder, "Embedder", shared_embedder)
