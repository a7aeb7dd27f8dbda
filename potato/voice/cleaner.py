"""Every word of a reply passes through here before it is spoken, shown or stored."""

from collections.abc import Iterable

from potato.voice.markup import Markup, plain
from potato.voice.pieces import Piece, Splitter
from potato.voice.tape import Tape

__all__ = ["Cleaner", "Piece", "clean", "pieces", "sentences"]


class Cleaner:
    """Takes a reply as it is written. The pieces do not depend on how the text was split.

    `names` are dropped where they stand as speaker labels.
    """

    def __init__(self, names: Iterable[str] = ()) -> None:
        self._tape = Tape()
        self._splitter = Splitter(names)
        self._reading = Markup(self._tape, self._splitter.push).read()

    def feed(self, text: str) -> list[Piece]:
        self._tape.extend("".join(map(plain, text)))
        next(self._reading, None)
        return self._splitter.take()

    def finish(self) -> list[Piece]:
        """What was held back. Where the text broke off, the last piece does not end a sentence."""
        self._tape.close()
        next(self._reading, None)
        self._splitter.finish()
        return self._splitter.take()


def pieces(text: str, names: Iterable[str] = ()) -> list[Piece]:
    cleaner = Cleaner(names)
    return cleaner.feed(text) + cleaner.finish()


def sentences(text: str, names: Iterable[str] = ()) -> list[str]:
    found: list[list[str]] = [[]]
    for piece in pieces(text, names):
        found[-1].append(piece.text)
        if piece.ends_sentence:
            found.append([])
    return [" ".join(sentence) for sentence in found if sentence]


def clean(text: str, names: Iterable[str] = ()) -> str:
    return " ".join(piece.text for piece in pieces(text, names))
