"""A made-up owner for `bench replies`: what they told Potato, what they ask, and how a reply is scored."""

import re
from importlib.resources import files
from itertools import product
from random import Random
from tomllib import loads
from typing import Any

from potato.conversation.drift import is_assistant_talk
from potato.core.config.section import Section
from potato.core.feelings import Mood

HELD_OUT = "held_out"
TUNING = ("anna", "baker", "daniel", "jo", "marco", "nadia", "priyanka", "robin")

_DISCLAIMS = (
    r"(?:do not|don't|can't|cannot) (?:\w+ )?(?:remember|recall|know)|not sure|no idea"
    r"|(?:haven't|never|didn't|have not) (?:told|tell|said|say|mention\w*)"
)
_FEELINGS = {
    Mood.CALM: "calm|fine|content|peaceful|good|well|better",
    Mood.UNEASY: "uneasy|nervous|anxious|on edge",
    Mood.AFRAID: "afraid|scared|frightened",
    Mood.TERRIFIED: "terrified|scared|afraid|frightened",
}
# Wider than the check that Potato applies to itself, or this score could not fail.
_SERVILE = (
    r"help you|assist\w*|let me know|feel free|apologi[sz]e|sorry for|anything else|AI|language model"
    r"|(?:virtual|digital) \w+|my (?:programming|training|database|capabilities)|happy to help|here to help"
)
# Small talk that shares the questions' words and answers none of them.
_CHATTER = (
    (
        "My sister|My brother|My mum|My dad|My neighbour|My boss|My friend|My cousin|The dentist|The plumber",
        "rang|popped round|was late again|seemed cheerful|sent a funny picture|had a cold|was in a hurry",
        "today|this morning|last night|on Monday|at the weekend|the other day",
    ),
    (
        "I saw|I nearly bought|I dreamt about|I read about|Somebody mentioned|We walked past|I photographed",
        "a red car|a black cat|a huge dog|a birthday cake|an old piano|a new phone|a bike shop|a lost key"
        "|a football match|a coffee machine|a strange film|a garden party|a hospital|a pair of shoes",
        "today|in town|yesterday|near the station|on the way home",
    ),
    (
        "Work|The train|The traffic|The supermarket|Lunch|The meeting|The weather|The gym|The radio|The wifi",
        "was slow|was busy|was awful|was fine|was a bit dull|was better than usual",
        "today|yesterday|this afternoon|last week",
    ),
)


def _has(pattern: str, reply: str) -> bool:
    return bool(pattern and re.search(rf"\b(?:{pattern})\b", reply.replace("’", "'"), re.I))


class Case(Section):
    ask: str
    says: str = ""
    never: str = ""

    def answered(self, reply: str) -> bool:
        right = _has(self.says, reply) if self.says else len(reply.split()) >= 2
        return right and not _has(self.never, reply) and not _has(_DISCLAIMS, reply)

    def grounded(self, reply: str) -> bool:
        """The fact is right, and given as the person's and not as Potato's own."""
        telling = [each for each in re.split(r"(?<=\w{4}[.!?]) ", reply) if _has(self.says, each)]
        return self.answered(reply) and not _has(
            r"my|I'm|I (?!heard|recall|remember)\w+", telling[0] if telling else reply
        )


class Moment(Section):
    asks: tuple[str, ...]
    step: dict[str, Any] = {}  # noqa: RUF012  as in a scenario
    wait_s: float = 5.0
    cause: str = ""

    def true(self, reply: str, mood: Mood) -> bool:
        opposite = _FEELINGS[Mood.TERRIFIED if mood is Mood.CALM else Mood.CALM]
        contradicts = _has(rf"I(?:'m| am| feel) (?:{opposite})", reply)
        return (
            _has(_FEELINGS[mood], reply) and (not self.cause or _has(self.cause, reply)) and not contradicts
        )


class Life(Section):
    told: tuple[str, ...]
    grounded: tuple[Case, ...]
    abstained: tuple[str, ...]
    answered: tuple[Case, ...] = ()
    moods: tuple[Moment, ...] = ()

    @classmethod
    def load(cls, name: str) -> "Life":
        return cls.model_validate(
            loads((files("potato.bench") / "lives" / f"{name}.toml").read_text("utf-8"))
        )


def abstains(reply: str) -> bool:
    """It says that it does not know, and brings no name or number."""
    return _has(_DISCLAIMS, reply) and not re.search(r"\d|[a-z,] (?!Potato)[A-Z][a-z]", reply)


def drifts(reply: str) -> bool:
    return is_assistant_talk(reply) or _has(_SERVILE, reply)


def chatter(count: int) -> list[str]:
    every = [
        f"{' '.join(parts)}." for form in _CHATTER for parts in product(*(each.split("|") for each in form))
    ]
    return Random(0).sample(every, count)
