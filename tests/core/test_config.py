import pytest

from potato.core.config.loading import load_config
from potato.core.errors import BadInput


def load(tmp_path, content=b"", **env):
    path = tmp_path / "config.toml"
    path.write_bytes(content)
    return load_config(path, env)


def test_a_missing_file_gives_the_defaults(tmp_path):
    assert load_config(tmp_path / "none.toml", {}).models.profile == "standard"


def test_a_file_saved_by_notepad_reads_the_same(tmp_path):
    assert load(tmp_path, '\ufeff[persona]\r\nowner = "Åse"\r\n'.encode()).persona.owner == "Åse"


def test_the_environment_wins_over_the_file(tmp_path):
    config = load(
        tmp_path,
        b"[http]\nport = 1\nenabled = true",
        POTATO_HTTP__PORT="2",
        POTATO_HTTP__NAMES='["spud"]',
        POTATO_PERSONA__OWNER="007",
    )
    assert (config.http.port, config.http.enabled, config.http.names) == (2, True, ("spud",))
    assert config.persona.owner == "007"


@pytest.mark.parametrize(
    ("content", "problem", "hint"),
    [
        (b'[models]\nprofil = "small"', "models.profil", "models.profile"),
        (b'[modles]\nprofile = "small"', "modles", "models"),
        (b'profile = "small"', "profile", "models.profile"),
        (b'[models]\nProfile = "small"', "models.Profile", "models.profile"),
        (b"[http]\nport = 70000", "http.port cannot be 70000: .* 65535", ""),
        (b'[models]\nprofile = "huge"', "'standard' or 'small'", ""),
        (b'[time]\nzone = "Mars/Olympus"', "time.zone .* Europe/Oslo", ""),
        (b"models = 3", "table", ""),
        (b"[models]\nprofile = small", "line 2", ""),
        ("[models]".encode("utf-16"), "UTF-8", ""),
        pytest.param(b"a = " + b"[" * 5000, "nested|TOML", "", id="nested"),
        pytest.param(b"#" * 2_000_000, "larger than 1 MB", "", id="huge"),
    ],
)
def test_a_mistake_is_named(tmp_path, content, problem, hint):
    with pytest.raises(BadInput, match=problem) as refusal:
        load(tmp_path, content)
    assert hint in refusal.value.hint


def test_a_bad_variable_is_named(tmp_path):
    with pytest.raises(BadInput, match="POTATO_HTTP__PROT") as refusal:
        load(tmp_path, POTATO_HTTP__PROT="2")
    assert "http.port" in refusal.value.hint
