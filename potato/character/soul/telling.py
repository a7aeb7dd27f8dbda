"""What Potato says to its owner about its soul, and what it takes for an answer."""

import re

from potato.character.soul.amendments import Amendment

_KEPT = "That is part of me now, unless you tell me to undo the change."
_WAITING = "It waits for your yes, so tell me to keep the change, or to undo the change."
_ANSWER = re.compile(
    r"(?:(?:yes|no|ok|okay|please|oh|all right|go on|you can|you may) )*"
    r"(?:(?P<keep>keep|approve|accept)|undo|revert|reject) (?:the|that|your|this) (?:last )?"
    r"(?:change|amendment)(?: please| then)?"
)


def notice(amendment: Amendment, *, hold: bool) -> str:
    return f"I've noticed a change in myself. {amendment.text} {_WAITING if hold else _KEPT}"


def was_heard(news: str, spoken: str) -> bool:
    """Speech can be cut short, so it is the end that must have been said."""
    return _bare(news.rpartition(". ")[2]) in _bare(spoken)


def keeps(text: str) -> bool | None:
    """Whether these words keep an amendment or undo it. A bare yes might answer anything, so does neither."""
    answer = _ANSWER.fullmatch(_bare(text)) if len(text) < 100 else None
    return bool(answer["keep"]) if answer else None


def file_news(*, deleted: bool) -> str:
    if deleted:
        return "My soul file was deleted. I wrote it again from memory, and I haven't changed."
    return (
        "Someone edited my soul file. I kept their copy beside it and wrote mine again, so I haven't changed."
    )


def _bare(text: str) -> str:
    return " ".join(re.findall(r"\w+", text.lower()))
