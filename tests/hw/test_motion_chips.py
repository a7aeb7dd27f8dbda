import math
from itertools import pairwise

import pytest

from hw.driver import DeviceError
from hw.emulated.cable import Failure
from hw.emulated.world import GRAVITY_M_S2
from hw.readings import Motion
from tests.hw.bench import DARK, Bench

CHIPS = ["mpu6050", "mpu6500", "lsm6ds3", "lsm6dsox"]


def running(chip):
    bench = Bench(chip)
    imu = bench.device("imu")
    bench.poll(imu, 1)
    return bench, imu


def in_g(sample):
    return math.hypot(*sample.accel_m_s2) / GRAVITY_M_S2


@pytest.mark.parametrize("chip", CHIPS)
def test_every_axis_arrives_in_si_units(chip):
    bench, imu = running(chip)
    bench.world.play_motion([Motion(t, (120.0, -30.0, 9.0), (-20.0, 0.5, 3.0)) for t in (0, 9)])
    sample = bench.poll(imu, 0.2)[-1]
    assert sample.accel_m_s2 == pytest.approx((120, -30, 9), abs=0.1)
    assert sample.gyro_rad_s == pytest.approx((-20, 0.5, 3), abs=0.03)


@pytest.mark.parametrize(
    ("chip", "fifo", "m_s2"),
    [
        ("mpu6050", "F800 0000 0000 0001 0002 0003", -9.807),
        ("lsm6ds3", "0100 0200 0300 0008 0000 0000", 9.801),
        ("lsm6dsox", "08 0100 0200 0300 10 0008 0000 0000", 9.801),
    ],
)
def test_bytes_from_the_datasheets_decode_without_the_stand_ins_help(chip, fifo, m_s2):
    bench, imu = running(chip)
    imu.poll(bench.clock.monotonic(), DARK)
    next(iter(bench.board.sockets.values())).chip.fifo[:] = bytes.fromhex(fifo)
    (sample,) = imu.poll(bench.clock.monotonic(), DARK)
    assert sample.accel_m_s2 == pytest.approx((m_s2, 0, 0), abs=0.001)


@pytest.mark.parametrize("chip", CHIPS)
def test_a_whole_fall_between_two_polls_is_not_lost(chip):
    bench, imu = running(chip)
    bench.world.drop(0.25)
    bench.clock.skip(0.33)
    samples = bench.poll(imu, 0.2)
    falling = [sample.t for sample in samples if in_g(sample) < 0.1]
    assert falling[-1] - falling[0] == pytest.approx(0.24, abs=0.011)
    assert max(map(in_g, samples)) > 8


@pytest.mark.parametrize("wait_s", [0, 0.004])
def test_a_synthetic_drop_is_exactly_as_long_as_asked_whenever_it_starts(wait_s):
    bench, imu = running("mpu6050")
    bench.clock.skip(wait_s)
    imu.poll(bench.clock.monotonic(), DARK)
    bench.world.drop(0.3)
    assert sum(in_g(sample) < 0.1 for sample in bench.poll(imu, 1)) == 30


@pytest.mark.parametrize("chip", CHIPS)
def test_an_overflow_is_counted_and_leaves_a_gap_but_no_scrambled_axes(chip):
    bench, imu = running(chip)
    stalled_at = bench.clock.monotonic()
    bench.clock.skip(8)
    samples = bench.poll(imu, 0.5)
    assert imu.overflows == 1
    assert samples[0].t > stalled_at + 7.9
    assert all(sample.accel_m_s2[2] == pytest.approx(GRAVITY_M_S2, abs=0.1) for sample in samples)


def test_an_lsm6ds3_read_that_begins_within_a_sample_finds_its_place():
    bench, imu = running("lsm6ds3")
    imu.poll(bench.clock.monotonic(), DARK)
    bench.board.sockets[0x6A].chip.fifo[:] = bytes(4)
    samples = bench.poll(imu, 0.2)
    assert samples
    assert all(sample.accel_m_s2[2] == pytest.approx(GRAVITY_M_S2, abs=0.1) for sample in samples)


@pytest.mark.parametrize("rate_error", [-0.06, 0.06])
def test_times_rise_and_keep_up_with_a_chip_whose_oscillator_is_off(rate_error):
    bench, imu = running("mpu6050")
    bench.board.sockets[0x68].chip.rate_error = rate_error
    times = [sample.t for sample in bench.poll(imu, 20)]
    assert all(0.008 < later - earlier < 0.012 for earlier, later in pairwise(times))
    assert times[-1] == pytest.approx(bench.clock.monotonic() - imu.interval_s, abs=0.04)


@pytest.mark.parametrize("chip", CHIPS)
@pytest.mark.parametrize("failure", [Failure.ERRORS, Failure.ZEROS, Failure.ONES, Failure.BROWNOUT])
@pytest.mark.parametrize("transfers_before", range(6))
def test_a_bus_that_fails_at_any_point_of_a_poll_gives_an_error_and_no_free_fall(
    chip, failure, transfers_before
):
    bench, imu = running(chip)
    socket = next(iter(bench.board.sockets.values()))
    transfer, countdown = socket.transfer, iter(range(transfers_before, -999, -1))

    def failing(message):
        if next(countdown) == 0:
            bench.board.inject("imu", failure)
        transfer(message)

    socket.transfer = failing
    samples = []
    with pytest.raises(DeviceError, match="on bus 1"):
        for _ in range(3):
            samples += bench.poll(imu, 0.05)
    assert all(in_g(sample) > 0.9 for sample in samples)
