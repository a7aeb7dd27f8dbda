"""Hearing a recording instead of a microphone."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import soundfile

from potato.core.config.voice import HearingConfig
from potato.core.errors import BadInput
from potato.voice.card import HEARING_RATE_HZ
from potato.voice.endpointing import Frame, utterances
from potato.voice.recognition import SpeechDetector, Transcriber
from potato.voice.sounds import Samples, Sound

LONGEST_FILE_S = 300
_RATES_HZ = range(4_000, 384_001)


def read_wav(path: Path) -> Samples:
    """In mono at the rate of hearing. A file that was cut off gives the sound that it still has."""
    try:
        with path.open("rb") as file, soundfile.SoundFile(file) as wav:
            if wav.samplerate not in _RATES_HZ:
                raise BadInput(
                    f"{path} claims {wav.samplerate:,} samples a second.", "Record it at 16 or 48 kHz."
                )
            if (seconds := wav.frames / wav.samplerate) > LONGEST_FILE_S:
                raise BadInput(
                    f"{path} is {seconds / 60:.1f} minutes long.",
                    f"Cut it to {LONGEST_FILE_S // 60} minutes or less.",
                )
            blocks = [block.mean(axis=1) for block in wav.blocks(16_384, dtype="float32", always_2d=True)]
            rate_hz = wav.samplerate
    except OSError as error:
        raise BadInput(f"{path} cannot be read: {error.strerror}.", "Check the path.") from error
    except soundfile.LibsndfileError as error:
        cause = "is empty" if path.stat().st_size == 0 else f"is not a whole WAV file: {error.error_string}"
        raise BadInput(f"{path} {cause.rstrip('.')}.", "Record it again, or export it as WAV.") from error
    if not blocks:
        raise BadInput(f"{path} has a header but no sound.", "Record it again.")
    return Sound(np.nan_to_num(np.concatenate(blocks)).clip(-1, 1), rate_hz).at(HEARING_RATE_HZ)


def frames_of(wav: Path, silence_s: float) -> list[Frame]:
    return SpeechDetector().frames(np.pad(read_wav(wav), (0, round(silence_s * HEARING_RATE_HZ))))


def transcribe_file(wav: Path, model: Callable[[], Path]) -> dict[str, Any]:
    """What the ears would make of a file. Whisper is loaded only if there is speech in it."""
    samples = read_wav(wav)
    found = list(utterances(SpeechDetector().frames(samples), HearingConfig().pause_s))
    texts = []
    if found:
        whisper = Transcriber(model(), threads=min(4, len(os.sched_getaffinity(0))))
        texts = [whisper.transcribe(utterance.frames) for utterance in found]
    return {"transcript": " ".join(filter(None, texts)), "seconds": round(len(samples) / HEARING_RATE_HZ, 2)}
