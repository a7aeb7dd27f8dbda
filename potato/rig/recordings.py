"""The files that steps name. Each is read once, before anything is played."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from hw import nmea
from hw.driver import BadRecording
from hw.readings import Fix, Sight
from potato.core.errors import BadInput
from potato.rig.imu_file import read_imu

if TYPE_CHECKING:
    from cv2.typing import MatLike

T = TypeVar("T")


@dataclass(frozen=True)
class Log:
    data: bytes
    fixes: tuple[Fix, ...]  # one for each fix time


@dataclass(frozen=True)
class Photo:
    frame: "MatLike"
    seen: Sight


class Recordings:
    """Each attribute takes a path, and raises BadInput."""

    def __init__(self) -> None:
        self.imu = cache(read_imu)
        self.nmea = _reader(_read_log)
        self.image = _reader(_read_photo)


def _reader(read: Callable[[Path], T]) -> Callable[[Path], T]:
    @cache
    def checked(path: Path) -> T:
        try:
            return read(path)
        except BadRecording as error:
            raise BadInput(str(error), error.hint) from None

    return checked


def _read_log(path: Path) -> Log:
    nmea.read_log(path)  # refuses what is too long, or not NMEA
    data = path.read_bytes()
    fixes: list[Fix] = []
    fix_time = None
    for sentence in nmea.Framer().feed(data):
        if (said := nmea.report(sentence, 0.0)) and said.fix:
            if not fixes or said.time_of_day != fix_time:
                fixes.append(said.fix)
            elif said.fix.speed_m_s is not None:
                fixes[-1] = said.fix
            fix_time = said.time_of_day
    return Log(data, tuple(fixes))


def _read_photo(path: Path) -> Photo:
    from hw.images import inspect_image, load_image

    return Photo(load_image(path), inspect_image(path))
