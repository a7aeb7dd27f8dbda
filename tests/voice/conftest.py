"""The real Piper, Silero and Whisper, loaded once, in a running robot that sits in an emulated room."""

import asyncio
import ctypes
import json
from functools import cache

import pytest
import soundfile

from potato.bench.room import Room
from potato.core.paths import Paths
from potato.core.virtual_time import VirtualClock
from potato.inference import shelf
from potato.inference.catalogue import Role
from potato.runtime.robot import Robot
from potato.voice import recognition, synthesis
from tests.support import START, config


@pytest.fixture(scope="session")
def whisper():
    shared = cache(recognition.Transcriber)
    yield shared
    shared.cache_clear()


@pytest.fixture(scope="session")
def piper(tmp_path_factory, models_dir):
    """Without its randomness, so that Whisper hears the same thing every time."""
    real = shelf.locate(Role.VOICE, config().models, models_dir)
    settings = json.loads(real.with_suffix(".onnx.json").read_bytes())
    settings["inference"] |= {"noise_scale": 0.0, "noise_w": 0.0}
    steady = tmp_path_factory.mktemp("voice") / real.name
    steady.symlink_to(real)
    steady.with_suffix(".onnx.json").write_text(json.dumps(settings))
    return synthesis.Synthesiser(steady, threads=2)


@pytest.fixture(scope="session")
def voice(piper):
    return cache(lambda text: piper.render(text).at(16_000))


@pytest.fixture
def wav(voice, tmp_path):
    def write(sound, rate_hz=16_000, **options):
        path = tmp_path / f"{len(list(tmp_path.iterdir()))}.wav"
        soundfile.write(path, voice(sound) if isinstance(sound, str) else sound, rate_hz, **options)
        return path

    return write


@pytest.fixture
def talking(piper, whisper, monkeypatch):
    """Runs `story(robot)`, or `story(robot, room)` given a room's options.

    The language model is left out, so these stories ask only what code can answer.
    """
    monkeypatch.setattr(synthesis, "Synthesiser", lambda *_: piper)
    monkeypatch.setattr(recognition, "Transcriber", whisper)

    def run(story, *, room=None, card=None, settings=None, clock=None, **options):
        clock = clock or VirtualClock(START)
        tables = {"models": {"llm": "absent.gguf"}} | (settings or {})
        robot = Robot(config(**tables), Paths.find(), clock, **options)
        places = [] if room is None else [(card or Room)(clock, **room)]
        if places:
            robot.mouth.outlets.card = places[0]

        async def main():
            async with robot.running():
                return await story(robot, *places)

        return clock.run(main()) if isinstance(clock, VirtualClock) else asyncio.run(main())

    return run


@pytest.fixture
def alsa(tmp_path, monkeypatch):
    """Gives ALSA this configuration and no other, so no test touches a real card."""
    path = tmp_path / "alsa.conf"
    monkeypatch.setenv("ALSA_CONFIG_PATH", str(path))

    def configure(text):
        # As on a board with no sound server, there is a default that will not open. PortAudio aborts without.
        path.write_text(
            text if "pcm.default" in text else text + 'pcm.default { type plug; slave.pcm "absent" }'
        )
        ctypes.CDLL("libasound.so.2").snd_config_update_free_global()

    configure("")
    return configure
