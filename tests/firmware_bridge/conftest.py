import os
import subprocess
import tty
from importlib.resources import files
from pathlib import Path

import pytest
import serial

from firmware_bridge.emulated import EmulatedFirmware
from firmware_bridge.host import Bridge
from firmware_bridge.protocol import BAUD


class SimulatedArduino:
    """The compiled firmware in simavr, with the stand-in's interface."""

    def __init__(self, build):
        self.lux, self.volts, self.pressed = None, None, False
        self.rgb = (0, 0, 0)
        self._reset = False
        answers, theirs = os.pipe()
        self._process = subprocess.Popen(
            [build / "simulator", build / "bridge.elf", str(theirs)],
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            pass_fds=[theirs],
            text=True,
        )
        os.close(theirs)
        self._answers = os.fdopen(answers)

    def reset(self):
        self._reset = True

    def exchange(self, received, now):
        # The circuit of docs/bridge.md, worked out apart from the host's own sums.
        light_mv = -1 if self.lux is None else 5000 * 10e3 / (10e3 + 15e3 * (10 / max(self.lux, 1e-9)) ** 0.7)
        battery_mv = -1 if self.volts is None else self.volts * 1000 * 10e3 / (10e3 + 20e3)
        numbers = " ".join(
            str(round(n)) for n in (now * 1000, light_mv, battery_mv, self.pressed, self._reset)
        )
        print(f"{numbers} :{received.hex()}", file=self._process.stdin, flush=True)
        self._reset = False
        duties, sent = self._answers.readline().split(":")
        self.rgb = tuple(map(int, duties.split()))
        return bytes.fromhex(sent)

    def close(self):
        self._process.communicate()
        self._answers.close()
        assert self._process.returncode == 0


class Bench:
    """The real driver and pyserial at one end of a pty, and a firmware at the other."""

    def __init__(self, board):
        self.board = board
        self.now = 0.0
        self.noise_to_board = self.noise_to_host = b""
        self._far, self._near = os.openpty()
        tty.setraw(self._near)
        os.set_blocking(self._far, False)
        self.host = Bridge(lambda: serial.Serial(os.ttyname(self._near), BAUD, timeout=0), cells=2)
        self.host.open(self.now)

    def run(self, seconds, host=True, board=True, step_s=0.05):
        readings = []
        for _ in range(round(seconds / step_s)):
            self.now += step_s
            if board:
                self._turn_the_board()
            if host:
                readings += self.host.poll(self.now)
        return readings

    def _turn_the_board(self):
        try:
            received = os.read(self._far, 4096)
        except BlockingIOError:
            received = b""
        os.write(
            self._far, self.noise_to_host + self.board.exchange(self.noise_to_board + received, self.now)
        )
        self.noise_to_board = self.noise_to_host = b""

    def colour(self):
        """The mood on show, or None for the fault pattern."""
        if isinstance(self.board, SimulatedArduino):
            return None if len(set(self.board.rgb)) == 1 else self.board.rgb
        led = self.board.led
        return led and (led.red, led.green, led.blue)

    def close(self):
        self.host.close()
        os.close(self._far)
        os.close(self._near)


@pytest.fixture(scope="session")
def firmware_build(tmp_path_factory):
    build = tmp_path_factory.mktemp("firmware")
    made = subprocess.run(
        ["make", "-C", str(files("firmware_bridge") / "firmware"), f"OUT={build}"],
        capture_output=True,
        text=True,
    )
    assert made.returncode == 0 and "warning" not in made.stderr, made.stderr
    source = Path(__file__).with_name("simulator.c")
    subprocess.run(
        ["cc", "-O1", "-I/usr/include/simavr", source, "-o", build / "simulator", "-lsimavr"], check=True
    )
    return build


@pytest.fixture
def real(firmware_build):
    bench = Bench(SimulatedArduino(firmware_build))
    yield bench
    bench.close()
    bench.board.close()


@pytest.fixture
def stand_in():
    bench = Bench(EmulatedFirmware())
    yield bench
    bench.close()


@pytest.fixture(params=["real", "stand_in"])
def bench(request):
    return request.getfixturevalue(request.param)
