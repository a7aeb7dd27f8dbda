import json
from datetime import UTC, datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hw import nmea
from hw.driver import BadRecording, DeviceError
from hw.emulated.cable import Failure
from hw.emulated.gps import sentence
from hw.gps import BAUDS
from hw.readings import Fix, NoFix
from tests.hw.bench import Bench

RMC = "GNRMC,101500.00,A,5955.1000,N,01045.3000,E,10.0,,010327,,,A"
GGA = "GPGGA,101501.00,3352.0000,S,07030.0000,W,1,08,1.1,59.9,M,23.7,M,,"


def logs(data_dir):
    found = sorted((data_dir / "gps").glob("*.log"))
    assert found
    return [(log, json.loads(log.with_name(log.stem + ".expected.json").read_text())) for log in found]


def place(fix):
    return fix and pytest.approx({"lat": fix.lat, "lon": fix.lon}, abs=1e-5)


def test_every_real_receivers_log_agrees_with_gpsd(data_dir):
    for log, expected in logs(data_dir):
        summary = nmea.read_log(log)
        assert abs(summary.fixes - expected["fixes"]) <= 2, log.name
        assert expected["last_fix"] == place(summary.last_fix), log.name


def test_every_real_log_also_gets_through_the_serial_port_and_the_driver(data_dir):
    for log, expected in logs(data_dir):
        bench = Bench("gps")
        bench.world.play_nmea(log.read_bytes())
        bench.world.has_fix = False  # so that any fix is the log's own
        gps = bench.device("gps")
        fixes = [reading for reading in bench.poll(gps, 90) if isinstance(reading, Fix)]
        gps.close()
        assert expected["last_fix"] == place(fixes[-1] if fixes else None), log.name


def test_place_speed_and_date():
    fix = nmea.report(RMC, 7.0).fix
    assert (fix.t, fix.lat, fix.lon, fix.speed_m_s) == pytest.approx((7, 59.918333, 10.755, 5.144444))
    assert fix.utc == datetime(2027, 3, 1, 10, 15, tzinfo=UTC)
    assert place(nmea.report(GGA, 0).fix) == {"lat": -33.866667, "lon": -70.5}


@pytest.mark.parametrize(
    ("text", "lat", "lon"),
    [
        ("BDRMC,101500,A,555.5,N,30.0,W,,,010327,,", 5.925, -0.5),
        ("GBGGA,,5955,N,01045,E,4,12", 59.916667, 10.75),
        ("GARMC,235960.000,A,5955.123456789,N,17959.99,E,0,0,311216", 59.918724, 179.999833),
    ],
)
def test_receivers_differ_in_talker_padding_and_fields(text, lat, lon):
    assert place(nmea.summarise(sentence(text)).last_fix) == {"lat": lat, "lon": lon}


@pytest.mark.parametrize(
    "text",
    [
        "GNRMC,101500.00,V,0000.0000,N,00000.0000,E,0.0,,010327,,,N",
        "GNRMC,101500.00,A,0000.0000,N,00000.0000,E,0.0,,010327,,,A",
        RMC.replace(",A,", ",V,"),
        RMC[:-1] + "N",
        RMC.replace("5955.1", "9155.1"),
        RMC.replace("5955.1", "5975.1"),
        RMC.replace(",N,", ",,"),
        RMC.replace("GNRMC", "PGRMC"),
        GGA.replace(",W,1,", ",W,0,"),
    ],
)
def test_what_is_not_a_fix(text):
    summary = nmea.summarise(b"\xff" * 300 + sentence(text))
    assert (summary.sentences, summary.fixes, summary.last_fix) == (1, 0, None)


def test_a_sentence_with_a_wrong_or_missing_checksum_is_dropped():
    assert nmea.Framer().feed(sentence(RMC).replace(b"5955", b"5956") + f"${RMC}\r\n".encode()) == []


junk = st.lists(st.binary(max_size=400) | st.sampled_from([b"$", b"*", b"$GNRMC,1", b"$" + b"A" * 999])).map(
    b"".join
)


@given(st.lists(junk, min_size=1, max_size=4), st.integers(1, 300))
def test_the_next_good_sentence_is_found_after_any_bytes_in_bounded_memory(noises, read_size):
    stream = b"".join(noise + sentence(RMC) for noise in noises)
    framer, found = nmea.Framer(), []
    for start in range(0, len(stream), read_size):
        found += framer.feed(stream[start : start + read_size])
        assert len(framer.pending) <= nmea.MAX_SENTENCE_BYTES + 3
    assert found.count(RMC) == len(noises)


field = st.text("0123456789.-+eENSWAVnaif _", max_size=40) | st.sampled_from(["nan", "inf", ".", "9" * 99])


@given(
    st.sampled_from([RMC, GGA]), st.dictionaries(st.integers(1, 12), field, max_size=3), st.integers(1, 15)
)
def test_no_field_can_raise_or_give_an_impossible_fix(text, changes, kept):
    fields = [changes.get(n, old) for n, old in enumerate(text.split(","))][:kept]
    if fix := nmea.summarise(sentence(",".join(fields))).last_fix:
        assert abs(fix.lat) <= 90 and abs(fix.lon) <= 180 and 0 <= (fix.speed_m_s or 0) < 6000


def test_files_that_are_no_log_say_why(tmp_path, monkeypatch):
    path = tmp_path / "gps.log"
    with pytest.raises(BadRecording, match="No such file"):
        nmea.read_log(path)
    path.write_text(sentence(RMC).decode(), encoding="utf-16")
    with pytest.raises(BadRecording, match="no NMEA sentence"):
        nmea.read_log(path)
    monkeypatch.setattr(nmea, "MAX_LOG_BYTES", 1 << 20)
    path.write_bytes(bytes(2 << 20))
    with pytest.raises(BadRecording, match="over 1 MB"):
        nmea.read_log(path)


@pytest.mark.parametrize("baud", BAUDS)
def test_the_baud_rate_is_detected(baud):
    bench = Bench("gps")
    bench.board.serial_parts["gps"].baud = baud
    bench.world.move(-33.9, 151.2, 12.0)
    fix = bench.poll(bench.device("gps"), 17)[0]
    assert (fix.lat, fix.lon, fix.speed_m_s) == pytest.approx((-33.9, 151.2, 12.0), abs=1e-3)


def test_an_unknown_baud_rate_is_told_from_a_dead_wire():
    bench = Bench("gps")
    bench.board.serial_parts["gps"].baud = 460_800
    with pytest.raises(DeviceError, match="sends no NMEA at 9600"):
        bench.poll(bench.device("gps"), 20)
    bench.board.inject("gps", Failure.SILENT)
    with pytest.raises(DeviceError, match="Nothing arrives"):
        bench.poll(bench.device("gps"), 20)


def test_a_receiver_that_wakes_with_noise_and_no_fix_reports_no_fix():
    bench = Bench("gps")
    bench.world.play_nmea(b"\xff" * 40 + sentence("GNRMC,,V,0000.0000,N,00000.0000,E,,,,,,N"))
    assert [type(reading) for reading in bench.poll(bench.device("gps"), 1.5)] == [NoFix]


def test_a_receiver_that_sends_only_gga_still_gives_its_place():
    bench = Bench("gps")
    bench.world.play_nmea(sentence(GGA))
    (fix,) = bench.poll(bench.device("gps"), 1.5)
    assert (fix.lon, fix.speed_m_s) == (-70.5, None)
