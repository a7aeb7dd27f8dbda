"""Cameras: USB through OpenCV, and CSI through the board's own program. Frames are never kept."""

from collections.abc import Sequence
from typing import Protocol

import cv2
import numpy as np
from cv2.typing import MatLike

from hw.board import Board, Capture, Pipe
from hw.driver import Absent, DeviceError, Silence
from hw.faces import Look, brightness
from hw.mjpeg import Splitter
from hw.readings import Sense, Sight

WIDTH_PX, HEIGHT_PX = 640, 480
WARM_UP_S = 0.9  # the first frames are black while the exposure settles, and that is not darkness

# Five frames a second, though one is used: at a lower rate the exposures grow long and blur.
PROGRAMS = {
    "pi": f"rpicam-vid -t 0 -n --verbose=0 --codec mjpeg --width {WIDTH_PX} --height {HEIGHT_PX}"
    " --framerate 5 --flush -o -",
    "jetson": "gst-launch-1.0 -q nvarguscamerasrc ! video/x-raw(memory:NVMM),width=1280,height=720,"
    f"framerate=5/1 ! nvvidconv ! video/x-raw,format=I420,width={WIDTH_PX},height=360 ! jpegenc ! fdsink",
}
_PACKAGES = {"pi": "rpicam-apps-lite", "jetson": "gstreamer1.0-tools gstreamer1.0-plugins-good"}
_TURNS = {90: cv2.ROTATE_90_CLOCKWISE, 180: cv2.ROTATE_180, 270: cv2.ROTATE_90_COUNTERCLOCKWISE}


class Source(Protocol):
    name: str

    def open(self, now: float) -> None: ...

    def latest(self, now: float) -> MatLike | None: ...

    def close(self) -> None: ...


class UsbSource:
    def __init__(self, board: Board, path: str) -> None:
        self.name = "USB camera"
        self._board = board
        self._path = path
        self._capture: Capture | None = None

    def open(self, now: float) -> None:
        self._capture = self._board.capture(self._path)
        if not self._capture.isOpened():
            raise DeviceError(
                f"The camera {self._path} cannot be opened.",
                "Check its cable, that this user is in the video group, and that nothing else is using it.",
            )
        self._capture.set(cv2.CAP_PROP_FRAME_WIDTH, WIDTH_PX)
        self._capture.set(cv2.CAP_PROP_FRAME_HEIGHT, HEIGHT_PX)
        self._capture.set(cv2.CAP_PROP_BUFFERSIZE, 1)
        self._worked = False

    def latest(self, now: float) -> MatLike:
        assert self._capture
        if self._capture.grab():  # that frame has waited in the buffer since the last poll
            read, frame = self._capture.read()
            if read:
                self._worked = True
                return frame
        if self._worked:
            raise DeviceError("The camera has stopped giving frames.", "Check its cable and its power.")
        raise DeviceError(
            f"The camera {self._path} opens, but every read fails.",
            'A ribbon-cable camera needs devices.camera = "pi" or "jetson". For USB, try another port.',
        )

    def close(self) -> None:
        if self._capture:
            self._capture.release()


class CsiSource:
    """OpenCV's wheels cannot read these: a Pi's needs libcamera and a Jetson's needs GStreamer."""

    def __init__(self, board: Board, kind: str) -> None:
        self.name = f"{kind.capitalize()} CSI camera"
        self._board = board
        self._kind = kind
        self._command = PROGRAMS[kind].split()
        self._pipe: Pipe | None = None

    def open(self, now: float) -> None:
        try:
            self._pipe = self._board.pipe(self._command)
        except FileNotFoundError:
            raise DeviceError(
                f"{self._command[0]} is not installed.", f"Run: sudo apt install {_PACKAGES[self._kind]}"
            ) from None
        self._splitter = Splitter()
        self._silence = Silence(now, 10.0)

    def latest(self, now: float) -> MatLike | None:
        assert self._pipe
        hint = "With the power off, reseat both ends of the ribbon cable."
        try:
            jpegs = self._splitter.feed(self._pipe.read())
        except EOFError as ending:
            raise Absent(f"{self._command[0]} ended: {str(ending) or 'it gave no reason'}", hint) from None
        frame = cv2.imdecode(np.frombuffer(jpegs[-1], np.uint8), cv2.IMREAD_COLOR) if jpegs else None
        if self._silence.too_long(now, heard=frame is not None):
            raise DeviceError(f"{self._command[0]} runs, but gives no frames.", hint)
        return frame

    def close(self) -> None:
        if self._pipe:
            self._pipe.close()


class Camera:
    senses = (Sense.SIGHT,)
    interval_s = 1.0

    def __init__(self, source: Source, look: Look, rotation_deg: int) -> None:
        self.name = source.name
        self._source = source
        self._look = look
        self._turn = _TURNS.get(rotation_deg)

    def open(self, now: float) -> None:
        self._source.open(now)
        self._first_frame_at: float | None = None

    def poll(self, now: float) -> Sequence[Sight]:
        if (frame := self._source.latest(now)) is None:
            return ()
        if self._first_frame_at is None:
            self._first_frame_at = now
        if now - self._first_frame_at < WARM_UP_S:
            return ()
        if self._turn is not None:
            frame = cv2.rotate(frame, self._turn)
        return (Sight(now, brightness(frame), *self._look(frame, now)),)

    def close(self) -> None:
        self._source.close()
