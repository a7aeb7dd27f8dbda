"""Text to sound, through Piper."""

import json
from pathlib import Path

import numpy as np
import onnxruntime
from piper import PiperConfig, PiperVoice, SynthesisConfig

from potato.core.errors import PotatoError
from potato.voice.exiting import exit_lock
from potato.voice.sounds import AUDIBLE, Sound, silence

_PAUSE_S = dict.fromkeys(".!?", 0.18) | dict.fromkeys(",;:—", 0.1)
_LONGEST_PAUSE_S = 0.22  # Piper may dwell on a comma for over half a second
_EDGE_S = 0.015


class Synthesiser:
    def __init__(self, model: Path, threads: int) -> None:
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = threads
        options.add_session_config_entry("session.intra_op.allow_spinning", "0")  # the LLM wants the cores
        options.enable_cpu_mem_arena = False  # an arena keeps the memory of the longest sentence for ever
        options.enable_mem_pattern = False  # a plan is kept for each length of input, and memory creeps up
        self._running = exit_lock()
        try:
            config = PiperConfig.from_dict(json.loads(Path(f"{model}.json").read_bytes()))
            with self._running:
                session = onnxruntime.InferenceSession(model, options, providers=["CPUExecutionProvider"])
        except Exception as error:  # onnxruntime's errors share no narrower base
            raise PotatoError(
                f"{model} and its .json are not a Piper voice ({type(error).__name__}).",
                "Check models.voice, or run `potato models pull`.",
            ) from error
        self._voice = PiperVoice(session, config)
        self.render("Hello.")  # the first call loads espeak's dictionary

    def render(self, text: str, pace: float = 1.0) -> Sound:
        """One sentence or less. It starts at once and ends with the pause that its punctuation asks for."""
        rate_hz = self._voice.config.sample_rate
        phonemes: list[str] = []
        for part in self._voice.phonemize(text):
            if phonemes:  # espeak ends a sentence at "Dr."
                phonemes[-1:] = [" "] if phonemes[-1] == "." else [phonemes[-1], " "]
            phonemes += part
        pause = silence(_PAUSE_S.get(text.rstrip("\"')")[-1:], 0.0) / pace, rate_hz)
        if not phonemes:
            return pause
        settings = SynthesisConfig(length_scale=self._voice.config.length_scale / pace)
        with self._running:
            samples = np.asarray(
                self._voice.phoneme_ids_to_audio(self._voice.phonemes_to_ids(phonemes), settings)
            )
        loud = np.flatnonzero(np.abs(samples) > AUDIBLE)
        if not len(loud):
            return pause
        edge, longest = round(_EDGE_S * rate_hz), round(_LONGEST_PAUSE_S * rate_hz / pace)
        runs = np.split(loud, np.flatnonzero(np.diff(loud) > longest) + 1)
        kept = [
            samples[max(0, run[0] - edge) : run[-1] + (edge if run is runs[-1] else longest)] for run in runs
        ]
        return Sound(np.concatenate([*kept, pause.samples]), rate_hz)
