"""Where an utterance begins, pauses and ends. Time here is a count of frames."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import Enum, auto
from typing import TYPE_CHECKING

from potato.voice.card import HEARING_RATE_HZ

if TYPE_CHECKING:
    from potato.voice.sounds import Samples

FRAME_SAMPLES = 512
FRAME_S = FRAME_SAMPLES / HEARING_RATE_HZ
LONGEST_S = 20.0

STARTS_AT, LASTS_AT = 0.5, 0.35  # Silero's own thresholds
PAUSE_FRAMES = 3  # long enough to start transcribing on a guess
_SURE_AT, _LEAST_SURE_FRAMES = 0.7, 3  # less is a knock or a rustle, which Whisper would turn into words
_LATE_FRAMES, _ABOVE_PAUSE = 9, 4.0  # Silero can be this late to notice that speech has resumed
_FRAMES_BEFORE = 12  # Silero is late for a soft first sound


@dataclass(frozen=True, slots=True)
class Frame:
    samples: Samples
    speech: float  # Silero's probability


@dataclass(frozen=True)
class Utterance:
    frames: list[Frame]
    voiced_s: float
    length_s: float  # from its first voiced frame until it was ended

    @property
    def is_speech(self) -> bool:
        return sum(frame.speech >= _SURE_AT for frame in self.frames) >= _LEAST_SURE_FRAMES


class Turning(Enum):
    BEGAN = auto()
    PAUSED = auto()
    RESUMED = auto()
    ENDED = auto()
    OVERRAN = auto()


class Endpointer:
    """After ENDED or OVERRAN, `take` the utterance."""

    def __init__(self, pause_s: float) -> None:
        self._end_frames = round(pause_s / FRAME_S)
        self._before: deque[Frame] = deque(maxlen=_FRAMES_BEFORE)
        self._frames: list[Frame] = []
        self._voiced = self._quiet = 0

    @property
    def under_way(self) -> bool:
        return bool(self._frames)

    def feed(self, frame: Frame, *, held: bool = False) -> Turning | None:
        """While the button is `held`, no pause is long enough."""
        if not self._frames and frame.speech < STARTS_AT:
            self._before.append(frame)
            return None
        self._frames.append(frame)
        paused, voiced = self._quiet >= PAUSE_FRAMES, frame.speech >= LASTS_AT
        self._voiced += voiced
        self._quiet = 0 if voiced else self._quiet + 1
        if voiced and paused:
            return Turning.RESUMED
        if self._quiet >= self._end_frames and not held and not self._may_be_going_on():
            return Turning.ENDED
        if len(self._frames) * FRAME_S >= LONGEST_S:
            return Turning.OVERRAN
        if self._quiet == PAUSE_FRAMES:
            return Turning.PAUSED
        return Turning.BEGAN if len(self._frames) == 1 else None

    def _may_be_going_on(self) -> bool:
        """Whether the pause has just given way to a sound, which Silero has not yet had time to judge."""
        if self._quiet >= self._end_frames + _LATE_FRAMES:
            return False
        levels = [float(frame.samples.std()) for frame in self._frames[-self._quiet :]]
        return max(levels[-3:]) > _ABOVE_PAUSE * max(1e-4, sorted(levels)[len(levels) // 4])

    def so_far(self) -> Utterance:
        """The same sound at a pause as at the end that it turns out to be."""
        kept = self._frames[: len(self._frames) - max(0, self._quiet - PAUSE_FRAMES)]
        return Utterance([*self._before, *kept], self._voiced * FRAME_S, len(self._frames) * FRAME_S)

    def take(self) -> Utterance:
        utterance = self.so_far()
        self._before.clear()
        self._before.extend(self._frames[len(self._frames) - self._quiet :])
        self._frames, self._voiced, self._quiet = [], 0, 0
        return utterance


def utterances(frames: Iterable[Frame], pause_s: float) -> Iterator[Utterance]:
    endpointer = Endpointer(pause_s)
    for frame in frames:
        ended = endpointer.feed(frame) in (Turning.ENDED, Turning.OVERRAN)
        if ended and (utterance := endpointer.take()).is_speech:
            yield utterance
    if (utterance := endpointer.take()).is_speech:
        yield utterance
