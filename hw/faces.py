"""Finding faces: YuNet where its file is there, else the Haar cascades that come with OpenCV."""

from collections.abc import Callable, Sequence
from pathlib import Path

import cv2
from cv2.typing import MatLike

# Given a frame and the time: the faces, named as in Sight, and whether recognition is at work.
Look = Callable[[MatLike, float], tuple[tuple[str | None, ...], bool]]


def brightness(frame: MatLike) -> float:
    return cv2.mean(cv2.cvtColor(frame, cv2.COLOR_BGR2GRAY))[0] / 255


class Haar:
    def __init__(self) -> None:
        self._cascade = cv2.CascadeClassifier(
            str(Path(cv2.__file__).parent / "data/haarcascade_frontalface_alt2.xml")
        )

    def find(self, frame: MatLike) -> Sequence[Sequence[float]]:
        scale = min(1.0, 640 / max(frame.shape[:2]))
        small = cv2.resize(
            cv2.cvtColor(frame, cv2.COLOR_BGR2GRAY), None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA
        )
        return self._cascade.detectMultiScale(small, 1.1, 5)


def detector(model: Path | None) -> Haar:
    return Haar()
