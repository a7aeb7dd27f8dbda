"""Scripted words in place of the language model's, Piper's and Whisper's. All that uses them is real."""

import re
from contextlib import nullcontext
from itertools import cycle

from potato.inference.chat import Chat
from potato.runtime.parts.models import Models
from potato.voice import recognition, sounds, synthesis
from tests.character.guarding import distrust_the_model


class Words:
    """A vocabulary with a token for each word that it meets."""

    def __init__(self):
        self.pieces, self.control, self.start = [], {}, []
        self._tokens = {}

    def tokenize(self, text):
        return [self._tokens.setdefault(word, len(self._tokens)) for word in re.findall(r"\s*\S+", text)]


class ScriptedLlm:
    def __init__(self, replies):
        self.chat = Chat(Words(), lambda messages, _: "".join(f"{m['content']}\n" for m in messages))
        self._replies = cycle(replies)

    async def generate(self, prompt, sampling, *, job=False, start=0):
        if not job:
            yield next(self._replies)

    async def pick(self, messages, options, lead="", *, start=0):
        return [1 / len(options)] * len(options)

    def cached(self, tokens):
        return len(tokens)

    def person_first(self):
        return nullcontext()

    async def prefill(self, *_, **__):
        pass

    keep_prefix = shorten = wipe = prefill


class Voice:
    def __init__(self, *_):
        pass

    def render(self, text, pace=1.0):
        return sounds.tone(440)


class Transcriber:
    def __init__(self, *_):
        pass

    def transcribe(self, frames, **_):
        return "Potato, what time is it?"


def with_scripted_models(monkeypatch, *replies):
    scripted = ScriptedLlm(replies)

    async def llm(self):
        return scripted

    distrust_the_model(monkeypatch)
    monkeypatch.setattr(Models, "llm", llm)
    monkeypatch.setattr(synthesis, "Synthesiser", Voice)
    monkeypatch.setattr(recognition, "Transcriber", Transcriber)
