"""Photographs, read into the form of the camera's frames."""

import io
import warnings
from pathlib import Path

import cv2
import numpy as np
from cv2.typing import MatLike
from PIL import Image

from hw.driver import BadRecording, read_recording
from hw.faces import brightness, detector, shrunk
from hw.readings import Sight

MAX_FILE_BYTES = 50 << 20
MAX_PIXELS = 64_000_000
_KEPT_SIDE_PX = 1280


def load_image(path: Path) -> MatLike:
    """In BGR, turned as its EXIF says, and no larger than a detector can use."""
    data = read_recording(path, MAX_FILE_BYTES)
    damaged = BadRecording(f"{path} is not a picture, or is damaged.", "Save it as JPEG or PNG.")
    too_large = BadRecording(f"{path} has over {MAX_PIXELS // 10**6} megapixels.", "Save a smaller copy.")
    try:
        # OpenCV cannot tell a picture's size without unpacking it, and a small file can unpack to gigabytes.
        with warnings.catch_warnings(action="ignore"), Image.open(io.BytesIO(data)) as header:
            if header.width * header.height > MAX_PIXELS:
                raise too_large
        image = cv2.imdecode(np.frombuffer(data, np.uint8), cv2.IMREAD_COLOR)
    except Image.DecompressionBombError:
        raise too_large from None
    except (OSError, ValueError, cv2.error):
        raise damaged from None
    if image is None:
        raise damaged
    return shrunk(image, _KEPT_SIDE_PX)


def inspect_image(path: Path, detector_model: Path | None = None) -> Sight:
    image = load_image(path)
    return Sight(0.0, brightness(image), (None,) * detector(detector_model).count_in_photo(image))
