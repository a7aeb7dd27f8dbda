"""Between the model and the mouth: whole, checked sentences pass, and the first one's clauses pass early."""

from collections.abc import Callable, Sequence

from potato.conversation import drift
from potato.conversation.drift import Flaw, SentenceCheck
from potato.voice.cleaner import Cleaner, Piece, pieces

FEWEST_WORDS = 4
LOST_THREAD = "well, never mind."


class Gate:
    def __init__(self, speak: Callable[[Piece], None], check: SentenceCheck, names: Sequence[str]) -> None:
        self._speak, self._check, self._names = speak, check, names
        self.said = ""
        self.dropped: list[Flaw] = []
        self.begin(0)

    def say(self, text: str) -> None:
        """Words that code chose, which are cleaned and not checked."""
        for piece in pieces(text):
            self._release(piece)

    def begin(self, sentences: int) -> None:
        """Take up to this many sentences from a new run of the model."""
        self._wanted = sentences
        self._cleaner = Cleaner(self._names)
        self._before = self.said
        self._sentence: list[Piece] = []
        self._released = 0

    @property
    def full(self) -> bool:
        return self._wanted <= 0

    def feed(self, text: str) -> None:
        for piece in self._cleaner.feed(text):
            self._take(piece)

    def end(self, *, complete: bool) -> None:
        """Where the model was cut off, its unfinished sentence is dropped."""
        for piece in self._cleaner.finish():
            self._take(piece)
        if complete and self._released < len(self._sentence):  # it only left out the full stop
            self._take(Piece(self._sentence.pop().text.rstrip(",;:") + ".", ends_sentence=True))
        self._abandon()

    def _take(self, piece: Piece) -> None:
        if self.full:
            return
        self._sentence.append(piece)
        so_far = " ".join(each.text for each in self._sentence)
        if flaw := self._check.flaw(so_far, self._before):
            if flaw is Flaw.REPETITION and (self._released or not piece.ends_sentence):
                pass  # too late to stop, or too early to tell
            else:
                self.dropped.append(flaw)
                self._abandon()
                return
        # Only the first words are worth the risk. After them, speech that is playing hides the wait.
        if piece.ends_sentence or (
            not self._before and not flaw and (self._released or not drift.is_suspect(so_far))
        ):
            for waiting in self._sentence[self._released :]:
                self._release(waiting)
            self._released = len(self._sentence)
        if piece.ends_sentence:
            if len(self.said.split()) >= FEWEST_WORDS:  # "Oh dear." is not yet an answer
                self._wanted -= 1
            self._before, self._sentence, self._released = self.said, [], 0

    def _abandon(self) -> None:
        """What follows a dropped sentence leans on it, so the run ends here."""
        if self._released:
            self._release(Piece(LOST_THREAD, ends_sentence=True))
        self._wanted, self._sentence, self._released = 0, [], 0

    def _release(self, piece: Piece) -> None:
        self.said = f"{self.said} {piece.text}".strip()
        self._speak(piece)
