import json

import pytest
from pytest import approx

from tests.body.movements import G, drop, shake, topple
from tests.support import potato, potato_json


def save(path, samples, *, per_s=1, per_m_s2=1):
    rows = [(sample.t * per_s, *(a * per_m_s2 for a in sample.accel_m_s2)) for sample in samples]
    path.write_text("\n".join(["t,ax,ay,az", *(",".join(map(str, row)) for row in rows)]))
    return path


def test_events_are_listed_in_order_and_nothing_is_stored(tmp_path, paths):
    log = save(tmp_path / "LOG.TXT", drop(0.45) + shake(start=10) + topple(start=20))
    events = potato_json("sense", log)["events"]
    assert [event["kind"] for event in events] == ["drop", "shake", "fall"]
    assert events[0] == {"kind": "drop", "t": 1.45, "free_fall_s": 0.45}
    assert not paths.home.exists()


def test_wrong_units_get_a_message_whose_flag_works(tmp_path):
    log, flags = save(tmp_path / "log.csv", drop(0.45), per_s=1000, per_m_s2=1 / G), []
    for flag in ("--accel-unit g", "--time-unit ms"):
        refused = potato("sense", log, *flags)
        assert (refused.returncode, flag in refused.stderr) == (2, True)
        flags += flag.split()
    assert "1.45 s  drop, after 0.45 s of free fall: fear 0.80" in potato("sense", log, *flags).stdout


def test_a_gps_log_gives_its_fixes(data_dir):
    found = potato_json("sense", data_dir / "gps/neo-m8n.log")
    expected = json.loads((data_dir / "gps/neo-m8n.expected.json").read_text())
    assert found["fixes"] == approx(expected["fixes"], abs=2)
    assert found["last_fix"] == approx({key: expected["last_fix"][key] for key in ("lat", "lon")}, abs=1e-5)


def test_a_receiver_with_no_fix_is_nowhere(tmp_path):
    (tmp_path / "void.nmea").write_bytes(b"\xff\xff$GNRMC,,V,,,,,,,,,,N*4D\r\n")
    assert potato_json("sense", tmp_path / "void.nmea") == {"fixes": 0, "last_fix": None, "sentences": 1}


def test_a_photograph_gives_its_faces_and_brightness(data_dir):
    found = potato_json("sense", data_dir / "faces/a_1.jpg")
    assert found["faces"] == 1
    assert 0.1 < found["brightness"] < 0.9


@pytest.mark.model
def test_speech_gives_its_words(data_dir):
    assert (
        "what time is it"
        in potato_json("sense", data_dir / "speech/what_time_is_it.wav")["transcript"].lower()
    )


@pytest.mark.parametrize("name", ["notes.pdf", "empty.jpg", "empty.wav"])
def test_a_file_that_is_no_recording_is_named_in_a_short_error(tmp_path, name):
    (tmp_path / name).write_bytes(b"")
    refused = potato("sense", tmp_path / name, "--json")
    assert refused.returncode == 2
    assert name in json.loads(refused.stdout)["error"]
