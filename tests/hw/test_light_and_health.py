import pytest

from hw.board import RealBoard
from hw.disk import FreeDisk
from hw.driver import Absent, DeviceError
from hw.emulated.cable import Failure
from hw.thermal import Thermal
from tests.hw.bench import Bench


@pytest.mark.parametrize("chip", ["bh1750", "veml7700"])
@pytest.mark.parametrize("lux", [0, 3, 250, 20_000])
def test_lux_is_right_from_the_first_reading(chip, lux):
    bench = Bench(chip)
    bench.world.lux = lux
    assert bench.poll(bench.device("light"), 2)[0].lux == pytest.approx(lux, abs=0.5)


@pytest.mark.parametrize(
    ("chip", "slot", "answers", "field", "value"),
    [
        ("bh1750", "light", {None: "012C"}, "lux", 250),
        ("veml7700", "light", {0x04: "E803"}, "lux", 537.6),
        ("max17048", "battery", {0x02: "C800"}, "volts", 4.0),
        ("max17048", "battery", {0x04: "4B80"}, "percent", 75.5),
        ("max17048", "battery", {0x04: "6600"}, "percent", 100),
        ("ina219", "battery", {0x02: "39D2"}, "volts", 7.4),
        ("ina219", "battery", {0x01: "F63C"}, "charging", False),
    ],
)
def test_bytes_from_the_datasheets_decode_without_the_stand_ins_help(chip, slot, answers, field, value):
    bench = Bench(chip)
    stand_in = next(iter(bench.board.sockets.values())).chip
    read = stand_in.read
    stand_in.read = lambda n: bytes.fromhex(answers.get(getattr(stand_in, "_pointer", None), "")) or read(n)
    assert getattr(bench.poll(bench.device(slot), 2)[-1], field) == pytest.approx(value)


def test_a_bh1750_that_browns_out_is_restarted_and_never_reads_dark():
    bench = Bench("bh1750")
    light = bench.device("light")
    bench.poll(light, 2)
    bench.board.inject("light", Failure.BROWNOUT)
    assert {reading.lux for reading in bench.poll(light, 3)} == {300}


@pytest.mark.parametrize("chip", ["max17048", "ina219"])
@pytest.mark.parametrize(("percent", "charging"), [(0, False), (4, False), (28, True), (100, True)])
def test_charge_and_charging(chip, percent, charging):
    bench = Bench(chip)
    bench.world.battery_percent, bench.world.charging = percent, charging
    (reading,) = bench.poll(bench.device("battery"), 1)
    assert (reading.percent, reading.charging) == (pytest.approx(percent, abs=0.5), charging)


def test_a_reversed_shunt_is_put_right_in_the_config():
    bench = Bench("ina219", battery_cells=2, battery_shunt_reversed=True)
    assert bench.poll(bench.device("battery"), 1)[0].charging != bench.world.charging


def test_a_wrong_number_of_cells_is_a_fault_and_not_a_flat_battery():
    bench = Bench("ina219", battery_cells=4)
    gauge = bench.device("battery")
    assert bench.poll(gauge, 5) == []
    with pytest.raises(DeviceError, match=r"8\.20 V, which 4") as caught:
        bench.poll(gauge, 5)
    assert "battery_cells" in caught.value.hint


def test_the_hottest_real_zone_counts_and_offline_or_dummy_ones_do_not(tmp_path):
    zones = {"CPU-therm": "61500", "GPU-therm": "-256000", "PMIC-Die": "100000", "cv0": "", "soc": "48000"}
    with pytest.raises(Absent):
        Thermal(RealBoard(tmp_path))
    for n, (kind, temp) in enumerate(zones.items()):
        (zone := tmp_path / f"sys/class/thermal/thermal_zone{n}").mkdir(parents=True)
        (zone / "type").write_text(kind + "\n")
        (zone / "temp").write_text(temp + "\n")
    thermal = Thermal(RealBoard(tmp_path))
    thermal.open(0)
    assert thermal.poll(1)[0].celsius == 61.5


def test_free_space_is_that_of_the_home_even_before_it_exists(monkeypatch, tmp_path):
    asked = []
    usage = type("Usage", (), {"free": 123})
    monkeypatch.setattr("shutil.disk_usage", lambda path: asked.append(path) or usage)
    assert FreeDisk(RealBoard(), tmp_path / "not/yet").poll(0)[0].free_bytes == 123
    assert asked == [tmp_path]
