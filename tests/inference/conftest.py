import pytest

from tests.inference import toy


@pytest.fixture(scope="session")
def toy_model(tmp_path_factory):
    return toy.gguf_in(tmp_path_factory.mktemp("toy"))
