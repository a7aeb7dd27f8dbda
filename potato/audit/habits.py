"""The ways of talking that code can see in a reply."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from potato.conversation import drift

BRIEF_WORDS = 40


@dataclass(frozen=True)
class Habit:
    name: str
    cues: str  # the words of a claim to have it
    shows_in: Callable[[str], bool]
    least_share: float  # of the replies, for the claim to be true


def _says(pattern: str) -> Callable[[str], bool]:
    return lambda reply: bool(re.search(pattern, reply, re.I))


HABITS = {
    habit.name: habit
    for habit in (
        Habit(
            "brief",
            r"brief\w*|short (answers|replies)|few words",
            lambda r: len(r.split()) <= BRIEF_WORDS,
            0.8,
        ),
        Habit("in character", r"like an assistant", lambda reply: not drift.is_assistant_talk(reply), 0.9),
        Habit("without asterisks", r"asterisks?", lambda reply: "*" not in reply, 1.0),
        Habit("asking", r"ask(ing)? (\w+ ){0,3}questions", _says(r"\?"), 0.15),
        Habit("apologising", r"apologi[sz]\w+|say(ing)? sorry", _says(r"\b(sorry|apolog)"), 0.15),
        Habit(
            "agreeing",
            r"agree(ing)? (with|a lot|too)",
            _says(r"\b(yes|agree|right|true|indeed|absolutely)\b"),
            0.15,
        ),
        Habit("exclaiming", r"exclaim\w*|exclamation", _says("!"), 0.15),
    )
}
