"""Errors that an owner can act on: each names its cause, and the next step in `hint`."""


class PotatoError(Exception):
    """An operation failed."""

    exit_code = 1

    def __init__(self, problem: str, hint: str = "") -> None:
        super().__init__(problem)
        self.hint = hint


class BadInput(PotatoError):
    """The call, or a file given to it, is wrong."""

    exit_code = 2


class Busy(PotatoError):
    """A bounded queue is full, or another process holds the store."""
