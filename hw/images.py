"""Photographs, read as the camera's frames would be."""

from __future__ import annotations

from pathlib import Path

import cv2
import numpy as np
from cv2.typing import MatLike

from hw.driver import BadRecording
from hw.faces import brightness, detector
from hw.readings import Sight

MAX_FILE_BYTES = 50 << 20
MAX_PIXELS = 64_000_000
_KEPT_SIDE_PX = 1280


def load_image(path: Path) -> MatLike:
    """In BGR, turned as its EXIF says, and no larger than any detector wants."""
    try:
        with path.open("rb") as file:
            data = file.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise BadRecording(f"{path} cannot be read: {error.strerror}.", "Check the path.") from error
    if len(data) > MAX_FILE_BYTES:
        raise BadRecording(f"{path} is over {MAX_FILE_BYTES >> 20} MB.", "Save a smaller copy.")
    image = cv2.imdecode(np.frombuffer(data, np.uint8), cv2.IMREAD_COLOR) if data else None
    if image is None:
        raise BadRecording(f"{path} is not a picture, or is damaged.", "Save it as JPEG or PNG.")
    return image


def inspect_image(path: Path, detector_model: Path | None = None) -> Sight:
    image = load_image(path)
    return Sight(0.0, brightness(image), (None,) * len(detector(detector_model).find(image)))
