"""Hearing while Potato speaks, and just after, with no echo cancellation to rely on."""

import math
import re
from collections import deque
from difflib import SequenceMatcher

from potato.voice.endpointing import FRAME_S, PAUSE_FRAMES, STARTS_AT, Frame

TAIL_S = 0.25  # the room still rings, and the microphone's buffer still holds the last word
_WINDOW_FRAMES = round(2.5 / FRAME_S)
_LOUDNESS_FRAMES = 8
_FADE = 0.98  # of the echo's estimate at each stretch passed over, so that one set too high is made again
_ABOVE_ECHO = 1.25  # a person as loud as the echo makes it 1.4 times as loud, and a quieter one is lost in it


def _letters(text: str) -> str:
    return " ".join(re.findall(r"\w+", text.lower()))


def resembles(heard: str, said: str) -> bool:
    """Whether what was heard is mostly made of what was said, allowing for Whisper's mistakes."""
    heard = _letters(heard)
    blocks = SequenceMatcher(None, heard, _letters(said[-400:]), autojunk=False).get_matching_blocks()
    return bool(heard) and sum(
        block.size for block in blocks if block.size >= min(4, len(heard))
    ) >= 0.7 * len(heard)


def is_echo(heard: str, said: str, gap_s: float, voiced_s: float) -> bool:
    """For a sound that began `gap_s` after the tail of Potato's own, as through a speaker that lags.

    A person who answers "Tea or coffee?" with "Coffee" leaves a gap first.
    """
    if gap_s < 2 * FRAME_S and voiced_s < 0.5:  # half a word, which Whisper would make anything of
        return True
    return (gap_s < 0.3 or (gap_s < 2 and len(heard.split()) >= 3)) and resembles(heard, said)


class Interruptions:
    """Picks the stretches of sound, during Potato's own speech, that may hold "Potato, stop"."""

    def __init__(self) -> None:
        self._window: deque[Frame] = deque(maxlen=_WINDOW_FRAMES)
        self._voiced = self._quiet = 0
        self._echo_by_volume: dict[int, float] = {}

    def feed(self, frame: Frame) -> None:
        self._window.append(frame)
        self._voiced += frame.speech >= STARTS_AT
        self._quiet = 0 if frame.speech >= STARTS_AT else self._quiet + 1

    def clear(self) -> None:
        self._window.clear()
        self._voiced = 0

    def worth_transcribing(self, volume: int) -> list[Frame] | None:
        """Whisper takes the cores from the reply, so it is spared what is no louder than the known echo."""
        voiced_s = self._voiced * FRAME_S
        if voiced_s < (0.25 if self._quiet >= PAUSE_FRAMES else 1.0):
            return None
        self._voiced, frames = 0, list(self._window)
        if _loudness(frames) > _ABOVE_ECHO * self._echo_by_volume.get(volume, 0.0):
            return frames
        self._echo_by_volume[volume] = _FADE * self._echo_by_volume.get(volume, 0.0)
        return None

    def was_echo(self, frames: list[Frame], volume: int) -> None:
        """The stretch may have ended on a person's first syllable, so the estimate rises only in steps."""
        known = self._echo_by_volume.get(volume) or math.inf
        self._echo_by_volume[volume] = min(_loudness(frames), _ABOVE_ECHO * known)


def _loudness(frames: list[Frame]) -> float:
    """Of the loudest quarter of a second."""
    powers = [float(frame.samples.var()) for frame in frames]
    return float(max(sum(powers[at : at + _LOUDNESS_FRAMES]) for at in range(len(powers))) ** 0.5)
