"""The real board's own calls, against what any Linux machine has."""

import os
import sys

import pytest

from hw.board import RealBoard
from hw.camera import UsbSource
from hw.driver import Absent, DeviceError
from hw.emulated.gps import sentence
from hw.gps import Gps
from hw.serial_port import open_port
from tests.support import wait_until


def test_a_receiver_on_a_terminal_is_read_held_exclusively_and_missed_when_it_goes():
    far_end, near_end = os.openpty()
    path = os.ttyname(near_end)
    gps = Gps(RealBoard(), path, None)
    gps.open(0)
    os.close(near_end)
    assert gps.poll(0) == []
    os.write(far_end, sentence("GPGGA,101501.00,3330.0000,S,07030.0000,W,1,08"))
    assert wait_until(lambda: gps.poll(0))[0].lat == -33.5
    with pytest.raises(DeviceError) as caught:
        open_port(RealBoard(), path, 9600)
    assert "Another program holds it" in caught.value.hint
    os.close(far_end)
    with pytest.raises(OSError):
        wait_until(lambda: gps.poll(0))
    gps.close()


def test_a_path_that_is_no_serial_port_says_so(tmp_path):
    path = tmp_path / "ttyUSB0"
    with pytest.raises(Absent, match="There is no serial port"):
        open_port(RealBoard(), str(path), 9600)
    path.touch()
    with pytest.raises(DeviceError) as caught:
        open_port(RealBoard(), str(path), 9600)
    assert "serial port" in caught.value.hint


def test_a_camera_that_will_not_open_is_one_error_and_no_chatter(tmp_path, capfd):
    with pytest.raises(DeviceError, match="cannot be opened"):
        UsbSource(RealBoard(), str(tmp_path / "video0")).open(0)
    assert capfd.readouterr().err == ""


def test_without_lgpio_the_pins_name_it(monkeypatch):
    monkeypatch.setitem(sys.modules, "lgpio", None)
    with pytest.raises(DeviceError, match="lgpio is not installed"):
        RealBoard().pin_factory()
