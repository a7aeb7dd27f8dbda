"""Text that is still arriving.

A reader is a generator that pauses whenever it looks past what has come. It cannot tell where one token
ended and the next began, so neither can its output.
"""

from collections.abc import Generator
from typing import TypeVar

T = TypeVar("T")
Waiting = Generator[None, None, T]


class Tape:
    def __init__(self) -> None:
        self._text = ""
        self._at = 0
        self._closed = False

    def extend(self, text: str) -> None:
        self._text = self._text[self._at :] + text
        self._at = 0

    def close(self) -> None:
        self._closed = True

    def skip(self, count: int) -> None:
        self._at += count

    def peek(self, offset: int = 0) -> Waiting[str]:
        """One character, or nothing past the end."""
        while self._at + offset >= len(self._text) and not self._closed:
            yield
        return self._text[self._at + offset : self._at + offset + 1]

    def starts(self, prefix: str) -> Waiting[bool]:
        for offset, char in enumerate(prefix):
            if (yield from self.peek(offset)).lower() != char:
                return False
        return True

    def run(self, char: str) -> Waiting[int]:
        """How many of this character come next."""
        count = 0
        while (yield from self.peek(count)) == char:
            count += 1
        return count

    def span(self, offset: int, closer: str, limit: int) -> Waiting[tuple[str, bool]]:
        """The text from `offset` to `closer`, the line's end or `limit`, and whether `closer` ended it."""
        while True:
            window = self._text[self._at + offset : self._at + offset + limit]
            line, newline, _ = window.partition("\n")
            body, closed, _ = line.partition(closer)
            if closed or newline or len(window) == limit or self._closed:
                return body, bool(closed)
            yield

    def skip_past(self, marker: str) -> Waiting[None]:
        while (yield from self.peek()) and not (yield from self.starts(marker)):
            self.skip(1)
        self.skip(len(marker))
