"""A rut: the model copies the frame of its own replies, and then goes on copying it for days."""

import re
from collections import Counter
from collections.abc import Sequence

Frame = tuple[str, ...]
TIMES, AMONG = 3, 5  # a reply and two of the four before it
START, END = "^", "$"


def frames(reply: str) -> set[Frame]:
    """Its first two words, its last two, and every run of three, in any order."""
    said = [START, *re.findall(r"[\w']+", reply.replace("’", "'").lower()), END]
    runs = zip(said, said[1:], said[2:], strict=False)
    return {run if START in run or END in run else tuple(sorted(run)) for run in runs}


def worn(replies: Sequence[str]) -> set[Frame]:
    counts = Counter(frame for reply in replies for frame in frames(reply))
    return {frame for frame, count in counts.items() if count >= TIMES}


def of_the_last(replies: Sequence[str]) -> set[Frame]:
    return worn(replies[-AMONG:]) & frames(replies[-1]) if replies else set()


def to_rest(replies: Sequence[str], said: str) -> set[str]:
    """For each worn frame a word that breaks it, as the model would write it.

    The person's own words are spared. So is a pet subject, which is for the Bias Log to find.
    """
    subjects = re.findall(r"\bthe (\w+)", " ".join(replies).lower())
    spared, rested = {*re.findall(r"\w+", said.lower()), *subjects}, set()
    for frame in worn(replies):
        if frame[0] == START:
            rested.add(frame[1].partition("'")[0].capitalize())
        elif own := [word for word in reversed(frame) if word.isalpha() and word not in spared]:
            longest = max(own, key=len)
            rested |= {f" {longest}"} if len(longest) > 2 and longest not in ("the", "you", "not") else set()
    return rested - {"Yes", "No", "The"}  # an answer may need these
