import pytest
from hypothesis import given
from hypothesis import strategies as st

from potato.core.errors import BadInput
from potato.rig import durations, expectations, scenario

FIRST = '[[step]]\nat = "0s"\nlux = 300\n'


def load(tmp_path, text, encoding="utf-8"):
    path = tmp_path / "story.toml"
    path.write_bytes(text.encode(encoding))
    return scenario.load(path)


@pytest.mark.parametrize(
    ("written", "seconds"),
    [("90s", 90), ("2d4h", 187_200), ("1m 2.5s", 62.5), ("5M", 300), ("250ms", 0.25), ("-1h", -3600), (7, 7)],
)
def test_durations_are_read_as_people_write_them(written, seconds):
    assert durations.parse(written) == seconds


@given(st.integers(-(10**11), 10**11))
def test_a_spelt_duration_reads_back(ms):
    assert durations.parse(durations.spell(ms / 1000)) == pytest.approx(ms / 1000, abs=1e-6)


@pytest.mark.parametrize(
    ("expected", "actual", "holds"),
    [
        (">= 0.65", 0.35 + 0.30, True),
        ("> 0.65", 0.65, False),
        (0.36, 0.3575, True),
        (0.36, 0.35, False),
        (1, 2, False),
        ("!= 0", 0.2, True),
        ("> 0.1, < 0.4", 0.3, True),
        ("> 0.1, < 0.4", 0.4, False),
        ("< -0.2", -0.5, True),
        ("< 1", None, False),
    ],
)
def test_an_expectation_holds_or_not(expected, actual, holds):
    assert expectations.holds("fear", expected, actual) is holds


@pytest.mark.parametrize(
    ("step", "named"),
    [
        ('at = "1s"\nluxx = 3', "unknown key luxx. Did you mean lux?"),
        ("lux = 3", "at is missing"),
        ('at = "soon"', "at cannot be 'soon'"),
        ('at = "90"', "at cannot be '90'"),
        ('at = "-5s"', "at cannot be '-5s'"),
        ("at = nan", "at cannot be nan"),
        ('at = "1s"\nlux = -1', "lux cannot be -1"),
        ('at = "1s"\nlux = true', "lux cannot be True"),
        ('at = "1s"\nbattery = 140', "battery cannot be 140"),
        ('at = "1s"\ndrop = 0', "drop cannot be 0"),
        ('at = "1s"\nfaces = ["strnager"]', "faces.1 cannot be 'strnager'"),
        ('at = "1s"\nunplug = "toaster"', "there are imu, light"),
        ('at = "1s"\nsay = " "', "say cannot be"),
        ('at = "1s"\nevery = "1h"', "both times and an every"),
        ('at = "1s"\nevery = "0s"\ntimes = 2', "every above 0s"),
        ('at = "1s"\nevery = "1s"\ntimes = 1_000_000_000_000', "more than 100,000 steps"),
        ('at = "1s"\nevery = "3000d"\ntimes = 9', "repeats for more than"),
        ('at = "1s"\ndrop = 0.3\nhandling = "shaken"', "drop and handling"),
        ('at = "1s"\nexpect = { fear = "high" }', "expect.fear cannot be 'high'"),
        ('at = "1s"\nexpect = { fear = "0,5" }', "expect.fear cannot be '0,5'"),
        ('at = "1s"\nexpect = { mood = "glum" }', "one of calm"),
        ('at = "1s"\nimu = "gone.csv"', "imu: there is no file"),
        ('at = "1s"\nimu = "story.toml"', "imu: story.toml has no header"),
        ('at = "1s"\nnmea = "story.toml"', "no NMEA sentence"),
        ('at = "1s"\nimage = "story.toml"', "is not a picture"),
    ],
)
def test_a_broken_step_is_named_with_its_key(tmp_path, step, named):
    with pytest.raises(BadInput) as refused:
        load(tmp_path, f"{FIRST}[[step]]\n{step}\n")
    assert "step 2" in str(refused.value)
    assert named in f"{refused.value} {refused.value.hint}"


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ("", "no steps"),
        ("[[step]\n", "line 1"),
        ('[step]\nat = "0s"', "single brackets"),
        ('[[steps]]\nat = "0s"', "unknown key steps"),
        (f'level = "deep"\n{FIRST}', "level cannot be 'deep'"),
        (f"start = 5\n{FIRST}", "start cannot be 5"),
        ('until = "1m"\n[[step]]\nat = "2m"', "after until"),
        ('until = "1m"\n[[step]]\nat = 0\nevery = "50s"\ntimes = 3\nexpect = { fear = 0 }', "after until"),
        ("#" * 4_000_001, "larger than 4 MB"),
    ],
    ids=lambda text: text[:20],
)
def test_a_broken_file_is_refused_with_its_cause(tmp_path, text, named):
    with pytest.raises(BadInput, match=named):
        load(tmp_path, text)


def test_repeats_are_merged_in_order_of_time_and_then_of_the_file(tmp_path):
    text = '[[step]]\nat = "1m"\nevery = "1m"\ntimes = 3\nlux = 1\n[[step]]\nat = "2m"\nlux = 2\n' + FIRST
    cues = load(tmp_path, text).cues
    assert [(cue.at_s, cue.step.lux) for cue in cues] == [(0, 300), (60, 1), (120, 1), (120, 2), (180, 1)]


def test_a_file_from_windows_in_any_letter_case_is_the_same(tmp_path):
    text = 'level = "wire"\n[[step]]\nat = "1m"\nfaces = ["owner"]\nunplug = "imu"\n'
    other = 'level = "Wire"\r\n[[step]]\r\nat = "1M"\r\nfaces = "Owner"\r\nunplug = ["MPU6050"]\r\n'
    assert load(tmp_path, other, "utf-8-sig").cues == load(tmp_path, text).cues


def test_with_no_until_a_recording_is_played_to_its_end(tmp_path, data_dir):
    assert load(tmp_path, f'[[step]]\nat = "1s"\nimu = "{data_dir}/imu/drop_release_1.csv"').until_s > 10


def test_a_long_scenario_skips_the_drivers_unless_told_otherwise(tmp_path):
    assert [load(tmp_path, f'until = "{until}"').level for until in ("1h", "2h")] == ["wire", "readings"]
