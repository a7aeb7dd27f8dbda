"""Tests that take `bench` hold the compiled firmware and its stand-in to the same behaviour."""

import random

import pytest

from firmware_bridge.emulated import EmulatedFirmware
from firmware_bridge.protocol import Encoder, Led
from hw.driver import DeviceError, Lamp
from hw.readings import Battery, Button, Light

AMBER = (255, 90, 0)


def of(kind, readings):
    return [reading for reading in readings if isinstance(reading, kind)]


@pytest.mark.parametrize("lux", [0, 2, 10, 300])
def test_light_and_battery_reach_the_host(bench, lux):
    bench.board.lux, bench.board.volts = lux, 7.5
    readings = bench.run(1.2)
    light, battery = of(Light, readings)[-1], of(Battery, readings)[-1]
    assert light.rough and light.lux == pytest.approx(lux, rel=0.03)
    assert battery.volts == pytest.approx(7.5, abs=0.03)
    assert battery.percent == pytest.approx(50, abs=3)


@pytest.mark.parametrize("volts", [None, 0.0, 3.7])
def test_a_bare_pin_an_empty_socket_or_the_wrong_pack_is_not_darkness_or_a_flat_battery(bench, volts):
    bench.board.volts = volts
    assert [type(reading) for reading in bench.run(6)] == [Button]


def test_a_press_and_a_release_each_arrive_once_and_at_once(bench):
    bench.run(0.6)
    for pressed in (True, False):
        bench.board.pressed = pressed
        assert [button.pressed for button in of(Button, bench.run(0.1))] == [pressed]
        assert of(Button, bench.run(1)) == []


def test_a_bouncing_contact_is_no_press(real):
    real.run(0.2)
    readings = []
    for flip in range(20):
        real.board.pressed = flip % 2 == 0
        readings += real.run(0.004, step_s=0.004)
    assert of(Button, readings + real.run(0.2)) == []


def test_the_mood_stays_lit_while_the_host_lives(bench):
    assert isinstance(bench.host, Lamp)
    bench.host.show(AMBER, pulsing=False)
    bench.run(0.2)
    for _ in range(10):
        bench.run(0.5)
        assert bench.colour() == AMBER


def test_a_pulsing_mood_swells_and_fades(real):
    real.host.show((200, 0, 0), pulsing=True)
    real.run(0.2)
    seen = [real.run(0.05) or real.board.rgb for _ in range(21)]
    assert min(seen) < (20, 0, 0) and (180, 0, 0) < max(seen) <= (200, 0, 0)


def test_two_seconds_without_the_host_is_a_fault_until_it_returns(bench):
    bench.run(0.2)
    bench.host.show(AMBER, pulsing=False)
    bench.run(0.05)
    bench.run(1.9, host=False)
    assert bench.colour() == AMBER
    bench.run(0.2, host=False)
    assert bench.colour() is None
    bench.run(0.1)
    assert bench.colour() == AMBER


def test_the_fault_pattern_blinks_and_outlasts_the_firmwares_16_bit_clock(real):
    real.host.show(AMBER, pulsing=False)
    real.run(0.2)
    real.run(2.1, host=False)
    seen = {real.run(0.2, host=False, step_s=0.2) or real.board.rgb for _ in range(335)}
    assert seen == {(0, 0, 0), (128, 128, 128)}


def test_after_a_reset_the_colour_and_the_readings_come_back(bench):
    bench.board.lux = 50
    bench.host.show(AMBER, pulsing=False)
    bench.run(1.2)
    bench.board.reset()
    assert of(Light, bench.run(0.15))
    assert bench.colour() == AMBER


def test_a_host_that_starts_late_greets_a_running_board(bench):
    bench.board.lux = 50
    bench.run(1, host=False)
    bench.host.close()
    bench.host.open(bench.now)
    assert of(Light, bench.run(0.7))


def test_the_first_frame_after_garbage_counts_in_both_directions(bench):
    chance = random.Random(1)
    bench.run(0.2)
    for turn in range(1, 41):
        damaged = bytearray(Encoder().frame(Led(1, 2, 3, pulsing=False)))
        damaged[chance.randrange(1, len(damaged) - 1)] ^= 1 << chance.randrange(8)
        colour = (turn, 0, 255 - turn)
        bench.host.show(colour, pulsing=False)
        bench.run(0.05)
        bench.noise_to_board = chance.randbytes(chance.randrange(200))
        bench.noise_to_host = chance.randbytes(chance.randrange(200))
        bench.board.pressed = turn % 2 == 1
        assert [button.pressed for button in of(Button, bench.run(0.1))] == [bench.board.pressed]
        assert bench.colour() == colour
        bench.noise_to_board = bytes(damaged)
        bench.run(0.05, host=False)
        assert bench.colour() == colour


def test_the_bootloader_gets_time_but_a_board_without_the_firmware_is_named(stand_in):
    stand_in.run(4, board=False)
    with pytest.raises(DeviceError, match="does not answer") as error:
        stand_in.run(1.2, board=False)
    assert "firmware" in error.value.hint


def test_a_board_that_stops_is_reported(stand_in):
    stand_in.run(1)
    with pytest.raises(DeviceError, match="gone quiet"):
        stand_in.run(2.1, board=False)


def test_another_protocol_version_is_refused_with_the_fix(stand_in):
    stand_in.board = EmulatedFirmware(version=9)
    with pytest.raises(DeviceError, match="protocol 9") as error:
        stand_in.run(0.1)
    assert "Flash" in error.value.hint
