"""Finding faces: YuNet where its file is there, else the Haar cascades that come with OpenCV."""

from collections.abc import Callable, Iterator
from functools import cached_property
from pathlib import Path
from typing import Protocol

import cv2
import numpy as np
from cv2.typing import MatLike

from hw.driver import DeviceError

# Given a frame and the time: the faces, named as in Sight, and whether recognition is at work.
Look = Callable[[MatLike, float], tuple[tuple[str | None, ...], bool]]

# x, y, width and height in the frame's pixels. YuNet adds five landmarks and a score.
Face = MatLike

LIVE_SIDE_PX, PHOTO_SIDE_PX = 320, 640
VOTES = 9  # overlapping hits that make a face: clutter gets a handful, and a face some dozens
TILTS_DEG = (25, -25)


class Detector(Protocol):
    def find(self, frame: MatLike) -> list[Face]:
        """Cheap enough to run all day."""

    def count_in_photo(self, photo: MatLike) -> int:
        """With time to spare."""


def brightness(frame: MatLike) -> float:
    return cv2.mean(cv2.cvtColor(frame, cv2.COLOR_BGR2GRAY))[0] / 255


def shrunk(frame: MatLike, side_px: int) -> MatLike:
    height, width = frame.shape[:2]
    scale = min(1.0, side_px / max(height, width))
    size = max(1, round(width * scale)), max(1, round(height * scale))
    return cv2.resize(frame, size, interpolation=cv2.INTER_AREA)


def detector(model: Path | None) -> Detector:
    cv2.setNumThreads(1)  # the other cores are the language model's
    return YuNet(model) if model else Haar()


def unloadable(model: Path) -> DeviceError:
    return DeviceError(f"OpenCV cannot load {model.name}.", "Delete it, and run: potato models pull")


class YuNet:
    def __init__(self, model: Path) -> None:
        try:
            self._net = cv2.FaceDetectorYN.create(str(model), "", (320, 320), score_threshold=0.8)
        except cv2.error as error:
            raise unloadable(model) from error

    def find(self, frame: MatLike, side_px: int = LIVE_SIDE_PX) -> list[Face]:
        small = shrunk(frame, side_px)
        self._net.setInputSize(small.shape[1::-1])
        faces = self._net.detect(small)[1]
        to_frame = np.array([frame.shape[1] / small.shape[1]] * 14 + [1], np.float32)  # all but the score
        return [] if faces is None else list(faces * to_frame)

    def count_in_photo(self, photo: MatLike) -> int:
        return len(self.find(photo, PHOTO_SIDE_PX) or self.find(photo))  # it misses very large faces


class Haar:
    def __init__(self) -> None:
        self._frontal = _cascade("frontalface_alt2")

    def find(self, frame: MatLike) -> list[Face]:
        grey = _grey(frame, LIVE_SIDE_PX)
        return [box * (frame.shape[1] / grey.shape[1]) for box in _boxes(self._frontal, grey)]

    def count_in_photo(self, photo: MatLike) -> int:
        return next(filter(None, self._counts(photo)), 0)

    def _counts(self, photo: MatLike) -> Iterator[int]:
        """A cascade knows only whole, upright faces, so the photo is offered to it in several ways."""
        yield len(_boxes(self._frontal, _grey(photo, PHOTO_SIDE_PX)))
        yield len(self.find(photo))
        grey = _grey(photo, LIVE_SIDE_PX)
        height, width = grey.shape
        for tilt_deg in TILTS_DEG:
            turn = cv2.getRotationMatrix2D((width / 2, height / 2), tilt_deg, 0.85)
            tilted = cv2.warpAffine(grey, turn, (width, height), borderMode=cv2.BORDER_REPLICATE)
            yield len(_boxes(self._frontal, tilted))
        for facing in (grey, cv2.flip(grey, 1)):
            yield len(_boxes(self._profile, facing))
        margin = min(height, width) // 3  # for a face that fills the picture, or that its edge cuts
        yield len(_boxes(self._frontal, np.pad(grey, margin, "mean")))

    @cached_property
    def _profile(self) -> cv2.CascadeClassifier:
        return _cascade("profileface")


def _cascade(name: str) -> cv2.CascadeClassifier:
    return cv2.CascadeClassifier(str(Path(cv2.__file__).with_name("data") / f"haarcascade_{name}.xml"))


def _grey(frame: MatLike, side_px: int) -> MatLike:
    """With its contrast raised, as a cascade passes over the flat patches that a dim room is made of."""
    grey = cv2.cvtColor(shrunk(frame, side_px), cv2.COLOR_BGR2GRAY)
    gain = min(max(55 / max(float(grey.std()), 1), 1), 8)
    return grey if gain == 1 else cv2.addWeighted(grey, gain, grey, 0, 128 - gain * float(grey.mean()))


def _boxes(cascade: cv2.CascadeClassifier, grey: MatLike) -> list[Face]:
    return [np.asarray(box, np.float32) for box in cascade.detectMultiScale(grey, 1.1, VOTES)]
