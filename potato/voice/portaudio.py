"""Real speakers and microphones, through sounddevice."""

import queue
import re
import threading
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar

import numpy as np
import soxr
from numpy.typing import NDArray

from potato.voice.card import HEARING_RATE_HZ, AudioDevice, Rescanned, SoundError
from potato.voice.sounds import SPEECH_RATE_HZ, Samples

S = TypeVar("S", "_Speaker", "_Microphone")

_CARDS = Path("/proc/asound/cards")
_CARD_NUMBER = re.compile(r"\s*\((?:plug)?hw:\d+,(\d+)\)")
_BLOCK_S = 0.016
_BACKLOG_S = 4.0
_STALL_S = 2.0
_PLUG_IN = "Plug it in, and check that this user is in the `audio` group."


def steady_name(name: str) -> str:
    """Without the card's number, which changes from boot to boot."""
    return _CARD_NUMBER.sub(lambda found: "" if found[1] == "0" else f" #{found[1]}", name)


class PortAudio:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._streams: list[_Speaker | _Microphone] = []
        self._cards: str | None = None

    def devices(self) -> list[AudioDevice]:
        with self._lock:
            return [
                AudioDevice(steady_name(d["name"]), d["max_input_channels"] > 0, d["max_output_channels"] > 0)
                for d in self._scan().query_devices()
            ]

    def speaker(self, name: str) -> "_Speaker":
        return self._open(_Speaker, "speaker", "output", name, SPEECH_RATE_HZ)

    def microphone(self, name: str) -> "_Microphone":
        return self._open(_Microphone, "microphone", "input", name, HEARING_RATE_HZ)

    def _scan(self) -> Any:
        """PortAudio lists devices only as it starts, and restarting it ends every stream."""
        try:
            import sounddevice
        except OSError as error:
            raise SoundError(
                "PortAudio is not installed.", "Run `sudo apt install libportaudio2`."
            ) from error
        cards = _CARDS.read_text() if _CARDS.exists() else ""
        self._streams = [stream for stream in self._streams if not stream.closed]
        if not self._streams or cards != self._cards:
            for stream in self._streams:
                stream.close()
            sounddevice._terminate()
            sounddevice._initialize()
            self._cards = cards
        return sounddevice

    def _open(
        self, make: Callable[[Any, Any, int, int], S], role: str, direction: str, name: str, best_hz: int
    ) -> S:
        with self._lock:
            library = self._scan()
            channels = f"max_{direction}_channels"
            present = [device for device in library.query_devices() if device[channels] > 0]
            wanted = steady_name(name).casefold()
            named = [device for device in present if wanted in steady_name(device["name"]).casefold()]
            if not named:
                others = ", ".join(steady_name(device["name"]) for device in present)
                if others:
                    raise SoundError(
                        f"No {role} is called {name!r}.", f"Plug it in, or choose from: {others}."
                    )
                raise SoundError(f"No {role} was found.", _PLUG_IN)
            # With no name, a default that needs a desktop's sound server gives way to the cards themselves.
            named.sort(key=lambda device: steady_name(device["name"]).casefold() != (wanted or "default"))
            for device in named:
                for rate_hz in dict.fromkeys((best_hz, 48_000, int(device["default_samplerate"]), 44_100)):
                    for count in dict.fromkeys((1, min(2, device[channels]), device[channels])):
                        try:
                            stream = make(library, device, rate_hz, count)
                        except library.PortAudioError as error:
                            refusal = error.args[0]
                        else:
                            self._streams.append(stream)
                            return stream
            raise SoundError(
                f"The {role} {steady_name(named[0]['name'])!r} will not open: {refusal}.",
                "Another program may hold it, or it may need a sound server. See `potato audio list`.",
            )


class _Speaker:
    def __init__(self, library: Any, device: Any, rate_hz: int, channels: int) -> None:
        self.name, self.rate_hz, self.closed = steady_name(device["name"]), rate_hz, False
        self._failure = library.PortAudioError
        self._channels = channels
        self._lock = threading.Lock()
        self._stream = library.OutputStream(rate_hz, 0, device["index"], channels, "int16", latency=0.1)
        self._stream.start()
        self.latency_s = float(self._stream.latency)

    def write(self, mono: NDArray[np.int16]) -> None:
        with self._lock:
            if self.closed:
                raise Rescanned("The list of sound cards changed.")
            try:
                self._stream.write(np.repeat(mono[:, None], self._channels, axis=1))
            except self._failure as error:
                raise SoundError(f"The speaker {self.name!r} stopped: {error.args[0]}.", _PLUG_IN) from error

    def close(self) -> None:
        with self._lock:
            if not self.closed:
                self.closed = True
                self._stream.close()


class _Microphone:
    def __init__(self, library: Any, device: Any, rate_hz: int, channels: int) -> None:
        self.name, self.closed = steady_name(device["name"]), False
        self._blocks: queue.Queue[NDArray[np.int16]] = queue.Queue(round(_BACKLOG_S / _BLOCK_S))
        self._resampler = soxr.ResampleStream(rate_hz, HEARING_RATE_HZ, 1, quality="LQ")  # the least delay
        self._lock = threading.Lock()
        self._stream = library.InputStream(
            rate_hz, round(_BLOCK_S * rate_hz), device["index"], channels, "int16", 0.1, callback=self._take
        )
        self._stream.start()

    def _take(self, block: NDArray[np.int16], *_: object) -> None:
        # Waiting makes a real card drop what it cannot keep, and holds back a device that has no pace.
        while not self.closed:
            with suppress(queue.Full):
                return self._blocks.put(block.copy(), timeout=0.05)

    def read(self) -> Samples:
        try:
            block = self._blocks.get(timeout=_STALL_S)
        except queue.Empty:
            raise SoundError(f"The microphone {self.name!r} stopped delivering sound.", _PLUG_IN) from None
        mono = block.mean(axis=1, dtype=np.float32) / 32_768
        return np.asarray(self._resampler.resample_chunk(mono), np.float32)

    def close(self) -> None:
        with self._lock:
            if not self.closed:
                self.closed = True
                self._stream.close()
