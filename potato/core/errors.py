"""Errors that an owner can act on: each names its cause, and the next step in `hint`."""

import errno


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


def explained(error: BaseException) -> PotatoError:
    """Any exception as a line or two for the owner."""
    if isinstance(error, PotatoError):
        return error
    if isinstance(error, OSError) and error.strerror:
        place = f"{error.filename}: " if error.filename else ""
        full = error.errno in (errno.ENOSPC, errno.EDQUOT)
        hint = "The disk is full: free some space." if full else "Check the path and its permissions."
        return PotatoError(f"{place}{error.strerror}.", hint)
    return PotatoError(
        f"Unexpected {type(error).__name__}: {error}",
        "This is a bug: POTATO_LOG__LEVEL=debug shows where. Report it with `potato doctor --bundle`.",
    )
