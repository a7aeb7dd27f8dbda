from dataclasses import asdict

import pytest

from hw.board import RealBoard
from hw.driver import Absent, DeviceError
from hw.emulated.imu import Mpu6050
from hw.emulated.light import Bh1750
from hw.i2c import header_bus
from hw.probe import has_robot_hardware
from hw.wiring import Wiring
from potato.core.config import Config
from potato.core.config.devices import DevicesConfig
from potato.core.errors import BadInput
from potato.core.validation import checked
from tests.hw.bench import Bench


class Stranger:
    """Some other maker's chip, which answers every read with one byte."""

    def __init__(self, byte):
        self.read = lambda length: bytes([byte]) * length
        self.power_on = self.write = lambda *data: None


@pytest.mark.parametrize(
    ("slot", "address", "byte", "allowed"),
    [
        pytest.param("imu", 0x68, 0x00, [b"\x75"], id="a DS3231 clock"),
        pytest.param("imu", 0x6A, 0xD4, [b"\x0f"], id="an L3GD20 gyroscope"),
        pytest.param("light", 0x23, 0xFF, [], id="a PCF8574 port expander"),
        pytest.param("light", 0x10, 0x0A, [b"\x07"], id="a PA1010D receiver"),
        pytest.param("battery", 0x40, 0x11, [b"\x00"], id="a PCA9685 servo driver"),
        pytest.param("battery", 0x36, 0x00, [b"\x08"], id="an AS5600 angle sensor"),
    ],
)
def test_another_chip_at_a_known_address_is_at_most_asked_for_one_register(slot, address, byte, allowed):
    bench = Bench("thermal")
    bench.board.attach_chip(slot, address, Stranger(byte))
    with pytest.raises(Absent, match=f"The chip at {address:#x}"):
        bench.poll(bench.device(slot), 1)
    assert bench.board.sockets[address].written == allowed


def test_chips_are_found_at_their_second_addresses_beside_a_clock():
    bench = Bench("thermal")
    bench.board.attach_chip("imu", 0x68, Stranger(0x00))
    bench.board.attach_chip("imu", 0x69, Mpu6050(bench.world))
    bench.board.attach_chip("light", 0x5C, Bh1750(bench.world))
    assert bench.poll(bench.device("imu"), 1)
    assert bench.poll(bench.device("light"), 1)


@pytest.mark.parametrize(("identity", "settings"), [(0x70, {}), (0x98, {}), (0x72, {"imu_id": 0x72})])
def test_a_board_sold_as_an_mpu6050_works_under_another_id(identity, settings):
    bench = Bench("mpu6050", **settings)
    bench.board.sockets[0x68].chip.identity = identity
    assert bench.poll(bench.device("imu"), 1)[-1].accel_m_s2[2] == pytest.approx(9.8, abs=0.1)


def test_an_unknown_id_is_named_with_the_key_that_accepts_it():
    bench = Bench("mpu6050")
    bench.board.sockets[0x68].chip.identity = 0x72
    with pytest.raises(DeviceError, match="ID 0x72") as caught:
        bench.poll(bench.device("imu"), 1)
    assert "devices.imu_id = 0x72" in caught.value.hint
    assert not isinstance(caught.value, Absent)
    assert bench.board.sockets[0x68].written == [b"\x75"]


def test_a_pinned_part_is_the_only_one_looked_for():
    bench = Bench("mpu6050", imu="lsm6ds", imu_address=0x6B)
    with pytest.raises(Absent, match="No answer at 0x6b on bus 1"):
        bench.poll(bench.device("imu"), 1)
    assert bench.board.sockets[0x68].written == []


def test_an_ina219_is_not_believed_until_the_cells_are_given():
    bench = Bench("ina219", battery="auto")
    with pytest.raises(Absent, match="There is an INA219") as caught:
        bench.poll(bench.device("battery"), 1)
    assert "battery_cells" in caught.value.hint


def test_an_unrecognised_serial_port_is_never_opened():
    bench = Bench("bridge", gps="auto")
    bench.board.serial = lambda path, baud: pytest.fail(f"{path} was opened")
    assert len(bench.board.usb_serials()) == 1
    with pytest.raises(Absent):
        bench.poll(bench.device("gps"), 1)


@pytest.mark.parametrize(
    ("parts", "found"),
    [
        (["thermal", "disk"], False),
        (["lsm6dsox"], True),
        (["bh1750"], True),
        (["gps"], True),
        (["pi-camera"], True),
    ],
)
def test_what_counts_as_robot_hardware(parts, found):
    assert has_robot_hardware(Bench(*parts).board, Wiring()) == found


def computer(root, files):
    for name, text in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text)
    return RealBoard(root)


def test_a_laptop_is_no_robot_and_its_buses_are_left_alone(tmp_path):
    board = computer(tmp_path, {"dev/v4l/by-id/usb-Webcam-video-index0": "", "dev/i2c-1": ""})
    board.i2c = lambda bus: pytest.fail("a laptop's bus was opened")
    board.usb_serials = list
    assert not has_robot_hardware(board, Wiring())
    assert has_robot_hardware(board, Wiring(camera="usb"))


@pytest.mark.parametrize(
    ("model", "bus"),
    [
        ("Raspberry Pi 5 Model B Rev 1.0", 1),
        ("NVIDIA Jetson Nano Developer Kit", 1),
        ("NVIDIA Jetson Orin Nano Developer Kit", 7),
        ("NVIDIA Jetson Xavier NX Developer Kit", 8),
        ("Pine64 Pinebook Pro", None),
    ],
)
def test_the_headers_bus_follows_the_model(tmp_path, model, bus):
    assert header_bus(computer(tmp_path, {"proc/device-tree/model": model + "\0"})) == bus


def test_a_pi_with_i2c_turned_off_is_told_how_to_turn_it_on(tmp_path):
    bench = Bench("thermal")
    bench.board = computer(tmp_path, {"proc/device-tree/model": "Raspberry Pi 4 Model B"})
    with pytest.raises(Absent, match="no I²C bus 1") as caught:
        bench.poll(bench.device("imu"), 1)
    assert "raspi-config" in caught.value.hint


def test_the_config_and_the_wiring_have_the_same_keys_and_defaults():
    assert dict(DevicesConfig()) == asdict(Wiring())


def test_the_config_takes_what_an_owner_would_write():
    devices = DevicesConfig.model_validate({"imu": "MPU6050", "imu_address": "0x69", "camera": False})
    assert (devices.imu, devices.imu_address, devices.camera) == ("mpu6050", 0x69, "off")


@pytest.mark.parametrize(
    ("table", "named"),
    [
        ({"gps": "ttyAMA0"}, "gps"),
        ({"bridge": "auto"}, "bridge"),
        ({"button_pin": 2}, "button_pin"),
        ({"button_pin": 22, "led_pins": [22, 23, 24]}, "led_pins"),
        ({"light_address": 0x23}, "light_address"),
        ({"gps": "/dev/ttyUSB0", "bridge": "/dev/ttyUSB0"}, "different ports"),
    ],
)
def test_wiring_that_cannot_be_is_refused(table, named):
    with pytest.raises(BadInput) as caught:
        checked(Config, {"devices": table}, "config.toml")
    assert named in str(caught.value) + caught.value.hint
