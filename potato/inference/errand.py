"""A request to evaluate tokens, which the loop can cut short while the model's thread works on it."""

import ctypes

from potato.inference.chat import Tokens


def shared_start(one: Tokens, other: Tokens) -> int:
    """How many leading tokens are the same."""
    pairs = enumerate(zip(one, other, strict=False))
    return next((index for index, (a, b) in pairs if a != b), min(len(one), len(other)))


class Errand:
    def __init__(self, tokens: Tokens) -> None:
        self.tokens = tuple(tokens)
        self.wanted = len(tokens)  # of the leading tokens
        self.abort = ctypes.create_string_buffer(2)  # read by llama.cpp in mid-batch
        self._batch = range(0)

    def next_batch(self, held: int, most: int) -> Tokens:
        self._batch = range(held, min(held + most, self.wanted))
        return self.tokens[held : self._batch.stop]

    def call_off(self) -> None:
        self.wanted = 0
        self.abort.value = b"\x01"

    def give_way(self, to: Tokens) -> None:
        """Go on only with what a newer prompt shares. An aborted batch is lost whole, so one that is mostly
        of use is let finish."""
        self.wanted = min(self.wanted, shared_start(self.tokens, to))
        batch = self._batch
        if batch and self.wanted - batch.start <= len(batch) / 2:
            self.call_off()
