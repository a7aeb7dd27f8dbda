"""Between the model and the mouth: whole, checked sentences pass, and the first one's clauses pass early."""

from collections.abc import Callable, Sequence

from potato.conversation import drift
from potato.conversation.drift import Flaw, SentenceCheck
from potato.voice.cleaner import Cleaner, Piece, pieces

FEWEST_WORDS = 4
LOST_THREAD = "no, I've lost my thread."


class Gate:
    def __init__(
        self,
        speak: Callable[[Piece], None],
        check: SentenceCheck,
        names: Sequence[str],
        hurry: Callable[[], bool] = bool,
    ) -> None:
        """`hurry` says whether the speech is about to run out of words."""
        self._speak, self._check, self._names, self._hurry = speak, check, names, hurry
        self.said = ""
        self.dropped: list[Flaw] = []
        self.begin(0)

    def say(self, text: str) -> None:
        """Words that code chose, which are cleaned and not checked."""
        for piece in pieces(text):
            self._release(piece)

    def begin(
        self, sentences: int, *, early: bool = True, vetoes: Sequence[Callable[[str], bool]] = ()
    ) -> None:
        """Take up to this many sentences from a new run of the model. Unless `early`, only whole.

        A veto is asked of each whole sentence, so with one nothing is spoken early.
        """
        self._early, self._vetoes = early and not vetoes, vetoes
        self._wanted = sentences
        self._cleaner = Cleaner(self._names)
        self._before = self.said
        self._sentence: list[Piece] = []
        self._released = 0

    def resume(self) -> None:
        """Take what completes the reply from a new run of the model, and only whole."""
        self._early, self._wanted, self._cleaner = False, 1, Cleaner(self._names)

    @property
    def hanging(self) -> bool:
        """Whether a sentence's start has been spoken, and its end has not."""
        return self._released > 0

    @property
    def unfinished(self) -> bool:
        """Whether what has been spoken needs more: half a sentence, or the question handed back."""
        return self.hanging or self._check.only_echoes(self.said)

    @property
    def full(self) -> bool:
        return self._wanted <= 0

    def feed(self, text: str) -> None:
        for piece in self._cleaner.feed(text):
            self._take(piece)

    def end(self, *, complete: bool) -> None:
        """Where the model was cut off, its unfinished sentence is dropped."""
        last = self._cleaner.finish()
        if last and not last[-1].ends_sentence:
            broken = last.pop()
            if complete:  # it only left out the full stop
                last.append(Piece(broken.text.rstrip(",;:") + ".", ends_sentence=True))
        for piece in last:
            self._take(piece)
        self._abandon()

    def close(self) -> None:
        """Once the model has had its last try."""
        if self.hanging:
            pause = "" if self.said.endswith(",") else "... "
            self._release(Piece(f"{pause}{LOST_THREAD}", ends_sentence=True))
        self._sentence, self._released = [], 0

    def _take(self, piece: Piece) -> None:
        if self.full:
            return
        self._sentence.append(piece)
        so_far = " ".join(each.text for each in self._sentence)
        vetoed = piece.ends_sentence and any(veto(so_far) for veto in self._vetoes)
        if flaw := Flaw.VETOED if vetoed else self._check.flaw(so_far, self._before):
            if flaw is Flaw.REPETITION and (self._released or not piece.ends_sentence):
                pass  # too late to stop, or too early to tell
            else:
                self.dropped.append(flaw)
                self._abandon()
                return
        # Speaking an unfinished sentence is a risk, taken only where the person would otherwise hear silence.
        needed = self._early and " " in so_far and (self._released or not self._before or self._hurry())
        held = " ".join(each.text for each in self._sentence[self._released :])
        if piece.ends_sentence or (needed and not flaw and not drift.is_suspect(held)):
            for waiting in self._sentence[self._released :]:
                self._release(waiting)
            self._released = len(self._sentence)
        if piece.ends_sentence:
            # "Oh dear." is not yet an answer
            if len(self.said.split()) >= FEWEST_WORDS and not self._check.only_echoes(self.said):
                self._wanted -= 1
            self._before, self._sentence, self._released = self.said, [], 0

    def _abandon(self) -> None:
        """What follows a dropped sentence leans on it, so the run ends here."""
        self._wanted, self._sentence = 0, self._sentence[: self._released]

    def _release(self, piece: Piece) -> None:
        self.said = f"{self.said} {piece.text}".strip()
        self._speak(piece)
