import os
import sys

import cv2
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from hw import mjpeg
from hw.board import RealBoard
from hw.camera import Camera, CsiSource, UsbSource
from hw.driver import DeviceError
from hw.emulated.cable import Failure
from tests.hw.bench import Bench
from tests.support import wait_until

NOISE = np.random.default_rng(1).integers(0, 256, (24, 32, 3), np.uint8)
JPEG = cv2.imencode(".jpg", NOISE)[1].tobytes()


@pytest.mark.parametrize("kind", ["usb-camera", "pi-camera", "jetson-camera"])
def test_each_kind_is_found_and_keeps_seeing_the_light(kind):
    bench = Bench(kind)
    camera = bench.device("camera")
    assert bench.poll(camera, 8)[-1].brightness == pytest.approx(0.5, abs=0.02)
    bench.world.lux = 0
    assert bench.poll(camera, 2)[-1].brightness == 0


def test_a_stream_that_stalls_is_a_fault():
    bench = Bench("pi-camera")
    bench.board.inject("camera", Failure.SILENT)
    with pytest.raises(DeviceError, match="rpicam-vid runs, but gives no frames"):
        bench.poll(bench.device("camera"), 15)


def test_a_camera_mounted_on_its_side_is_turned_upright():
    bench, seen = Bench("usb-camera"), []
    bench.world.image = NOISE
    camera = Camera(
        UsbSource(bench.board, "/dev/video0"), lambda frame, now: (seen.append(frame) or (), False), 90
    )
    camera.open(0)
    camera.poll(0)
    camera.poll(1)
    assert np.array_equal(seen, [np.rot90(NOISE, -1)])


def test_a_real_child_process_gives_frames_and_then_its_last_complaint(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    source = CsiSource(RealBoard(), "pi")
    with pytest.raises(DeviceError, match="rpicam-vid is not installed"):
        source.open(0)
    program = tmp_path / "rpicam-vid"
    program.write_text(
        f"#!{sys.executable}\nimport sys\nsys.stderr.write('chatter\\n' * 50_000)\n"
        f"sys.stdout.buffer.write({JPEG!r} * 3)\nsys.exit('ERROR: camera timed out')\n"
    )
    program.chmod(0o755)
    source.open(0)
    frames = []
    with pytest.raises(DeviceError, match="rpicam-vid ended: ERROR: camera timed out"):
        wait_until(lambda: frames.append(source.latest(0)))
    source.close()
    assert any(frame is not None and frame.shape == NOISE.shape for frame in frames)


def test_closing_ends_a_program_that_ignores_being_asked():
    stubborn = (
        "import os, signal; signal.signal(15, signal.SIG_IGN); print(os.getpid(), flush=True); signal.pause()"
    )
    pipe = RealBoard().pipe([sys.executable, "-c", stubborn])
    pid = int(wait_until(pipe.read))
    pipe.close()
    with pytest.raises(ProcessLookupError):
        os.kill(pid, 0)


piece = st.binary(max_size=200) | st.sampled_from(
    [b"\xff", b"\xff\xd8", b"\xff\xd8\xff", b"\xff\xd9", JPEG[:700]]
)


@given(st.lists(st.lists(piece).map(b"".join), min_size=1, max_size=4), st.integers(1, 2000))
def test_the_next_good_frame_is_found_after_any_bytes_however_they_are_split(noises, read_size):
    stream = b"".join(noise + JPEG for noise in noises)
    splitter = mjpeg.Splitter()
    reads = (stream[start : start + read_size] for start in range(0, len(stream), read_size))
    assert [frame for data in reads for frame in splitter.feed(data)].count(JPEG) == len(noises)


def test_a_frame_that_never_ends_takes_bounded_memory():
    splitter = mjpeg.Splitter()
    splitter.feed(JPEG[:700])
    for _ in range(100):
        assert splitter.feed(bytes(100_000)) == []
        assert len(splitter.pending) <= mjpeg.MAX_FRAME_BYTES
    assert splitter.feed(JPEG) == [JPEG]
