import numpy as np
import pytest
import soundfile
import soxr

from potato.bench.latency.word_errors import error_rate, recordings
from potato.core.errors import BadInput
from potato.inference import shelf
from potato.inference.catalogue import Role
from potato.voice.endpointing import utterances
from potato.voice.recognition import SpeechDetector
from potato.voice.sensing import frames_of, read_wav, transcribe_file
from tests.support import config

pytestmark = pytest.mark.model


@pytest.fixture
def transcript(models_dir):
    model = shelf.locate(Role.HEARING, config().models, models_dir)
    return lambda path: transcribe_file(path, lambda: model)["transcript"]


def test_real_voices_are_understood_and_noise_gives_no_words(transcript, data_dir):
    pairs = [(said, transcript(wav)) for wav, said in recordings(data_dir / "speech").items()]
    assert error_rate(pairs) < 0.08
    assert [heard for said, heard in pairs if not said] == ["", ""]


def test_half_a_second_of_room_tone_anywhere_in_real_speech_does_not_end_it(data_dir):
    speech = read_wav(data_dir / "speech/librivox_0870.wav")
    pause = 0.001 * np.random.default_rng(0).standard_normal(8_000, np.float32)
    for at in range(16_000, len(speech) - 16_000, 4_000):
        frames = SpeechDetector().frames(np.concatenate([speech[:at], pause, speech[at:]]))
        assert len(list(utterances(frames, config().hearing.pause_s))) == 1, at


def test_eight_bits_and_48_khz_stereo_are_transcribed(transcript, wav, voice):
    sound = voice("What time is it?")
    stereo = np.stack([soxr.resample(sound, 16_000, 48_000)] * 2, axis=1)
    assert transcript(wav(sound, subtype="PCM_U8")) == transcript(wav(stereo, 48_000)) == "What time is it?"


def test_a_file_that_was_cut_off_gives_the_words_that_it_has(transcript, wav, voice):
    first = voice("What time is it?")
    path = wav(np.concatenate([first, voice("The garden is warm.")]))
    path.write_bytes(path.read_bytes()[: 44 + 2 * len(first) + 1])
    assert transcript(path) == "What time is it?"


@pytest.mark.parametrize(("kept", "cause"), [(0, "is empty"), (20, "not a whole WAV"), (44, "no sound")])
def test_a_file_with_no_sound_in_it_is_refused(wav, kept, cause):
    path = wav(np.zeros(100))
    path.write_bytes(path.read_bytes()[:kept])
    with pytest.raises(BadInput, match=cause):
        frames_of(path, 0)


def test_an_hour_is_refused(tmp_path):
    soundfile.write(tmp_path / "hour.wav", np.zeros(3600 * 8000, np.int16), 8000, "PCM_U8")
    with pytest.raises(BadInput, match=r"60\.0 minutes"):
        read_wav(tmp_path / "hour.wav")
