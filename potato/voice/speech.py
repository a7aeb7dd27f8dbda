"""One thing being said, whose words may still be on their way."""

from __future__ import annotations

import asyncio
from collections import deque
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from potato.core.errors import PotatoError
from potato.core.feelings import Mood
from potato.voice.pieces import Piece

PACE = {Mood.CALM: 1.0, Mood.UNEASY: 1.06, Mood.AFRAID: 1.15, Mood.TERRIFIED: 1.28}

_LETTERS_PER_S = 15  # of speech
# The wait for the first sound grows with its length, but it must last until the model has written more.
_OPENING_LETTERS = 16
_MADE_PER_S = 30  # the letters that Piper can safely be given for each second of sound still queued
_MOST_LETTERS = 160  # Piper's memory grows with the length of what it is given
_SYNTHESIS_S = 0.35  # left for making the next sound before the queue runs dry
_WRITING_S = 0.9  # the model's time for a phrase, and Piper's


def opening(pieces: Iterable[Piece], letters: float = _OPENING_LETTERS) -> list[Piece]:
    """The first pieces of one sentence, until they hold so many letters."""
    taken: list[Piece] = []
    for piece in pieces:
        taken.append(piece)
        letters -= len(piece.text) + 1
        if piece.ends_sentence or letters < 0:
            break
    return taken


def joined(pieces: Iterable[Piece]) -> str:
    return " ".join(piece.text for piece in pieces)


class Speech:
    """The writer uses `add`, `running_dry`, `take_turns` and `finish`, and the mouth the rest."""

    def __init__(self) -> None:
        self.cut = False
        self.text = ""  # all that was added
        self.file: Path | None = None  # where it went, if not to a speaker
        self.problem: PotatoError | None = None  # why it was shown and not heard
        self._waiting: deque[Piece] = deque()
        self._sounds: list[tuple[str, float, float]] = []
        self._complete = False
        self._started = False
        self._changed = asyncio.Event()
        self._piper_rests = asyncio.Event()
        self._piper_rests.set()
        self._spoken: asyncio.Future[str] = asyncio.get_running_loop().create_future()

    def add(self, piece: Piece) -> None:
        if not self.cut:
            self.text = f"{self.text} {piece.text}".lstrip()
            self._waiting.append(piece)
            self._changed.set()
            if not self._started and len(self.text) >= _OPENING_LETTERS:
                self._piper_rests.clear()

    @property
    def running_dry(self) -> bool:
        """Whether holding words back any longer would leave a gap in what the speaker plays."""
        _, starts_at, seconds = self._sounds[-1] if self._sounds else ("", 0.0, 0.0)
        if self._started and not seconds and self._piper_rests.is_set():  # nothing goes to a speaker
            return False
        queued_s = max(0.0, starts_at + seconds - asyncio.get_running_loop().time())
        return queued_s + len(joined(self._waiting)) / _LETTERS_PER_S < _WRITING_S + _SYNTHESIS_S

    async def take_turns(self) -> None:
        """Wait while Piper works on these words: it and the model are slower together than in turn."""
        await self._piper_rests.wait()

    async def finish(self) -> str:
        """Wait until it has been said, and return the words that really were."""
        self._complete = True
        self._changed.set()
        return await asyncio.shield(self._spoken)

    def sounds(self, text: str, starts_at: float, seconds: float) -> None:
        self._sounds.append((text, starts_at, seconds))
        self._piper_rests.set()

    def end(self) -> None:
        if not self._spoken.done():
            self._spoken.set_result(self.text)

    def cut_short(self) -> None:
        """Keep only the words that have left the speaker, reckoned by their share of the letters."""
        if self._spoken.done():
            return
        now = asyncio.get_running_loop().time()
        said: list[str] = []
        for text, starts_at, seconds in self._sounds:
            share = (now - starts_at) / seconds if seconds else 1.0
            said += f"{text} "[: max(0, round(share * (len(text) + 1)))].rpartition(" ")[0].split()
        self.cut = True
        self._piper_rests.set()
        self._spoken.set_result(" ".join(said))

    async def written(self) -> None:
        """Let the rest of the words come, with no sound made of them."""
        self._started = True
        self._piper_rests.set()
        while not self._complete:
            await self._change()

    async def has_words(self) -> bool:
        while not self._waiting and not self._complete:
            await self._change()
        return bool(self._waiting)

    async def next_words(self, queued_s: float) -> str:
        """As much of a sentence as there is time for, since Piper's intonation is best on a whole one."""
        loop = asyncio.get_running_loop()
        dry_at = loop.time() + queued_s
        if self._started:
            with suppress(TimeoutError):
                async with asyncio.timeout_at(dry_at - _SYNTHESIS_S):
                    while not self._complete and not any(piece.ends_sentence for piece in self._waiting):
                        await self._change()
        while not self._complete and len(self.text) < _OPENING_LETTERS:
            await self._change()
        affordable = _MADE_PER_S * max(0.0, dry_at - loop.time()) if self._started else 0
        self._started = True
        self._piper_rests.clear()
        taken = opening(self._waiting, min(_MOST_LETTERS, _OPENING_LETTERS + affordable))
        return joined([self._waiting.popleft() for _ in taken])

    async def _change(self) -> None:
        self._changed.clear()
        await self._changed.wait()
