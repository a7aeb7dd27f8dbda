"""The check that each of the model's sentences passes before it is spoken. It needs no model."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from enum import StrEnum

from potato.conversation import words
from potato.core.feelings import Mood


class Flaw(StrEnum):
    ASSISTANT_TALK = "assistant talk"
    TABOO = "taboo"
    EXCLAIMING = "exclaiming"
    HEDGING = "hedging"
    FALSE_PROMISE = "false promise"
    INVENTION = "invention"
    FALSE_MOOD = "false mood"
    REPETITION = "repetition"
    VETOED = "vetoed"  # by a mechanism that shaped the reply


_ASSISTANT = re.compile(
    r"\b(?:(?:how|what) (?:else )?(?:can|may|could) i (?:help|assist|do for|be of)"
    r"|(?:happy|glad|here|ready|pleased|designed|programmed|trained|delighted)"
    r" to (?:help|assist|provide|answer|be of)"
    r"|(?:not|am) equipped|assist(?:ant|ance|ing)?\b|i (?:do |sincerely )?apologi[sz]e"
    r"|(?:my|sincere) apologies"
    r"|sorry for (?:the|any) (?:confusion|inconvenience|misunderstanding)"
    r"|thanks? (?:you )?for (?:your (?:patience|understanding|question|feedback)|sharing|reaching)"
    r"|(?:please|just) let me know|let me know (?:if|how|what)|feel free to|do not hesitate"
    r"|anything else (?:i|you)|hope (?:this|that) helps"
    r"|(?:great|excellent) question|(?:an?|your) (?:\w+ )?(?:ai|artificial intelligence|chatbot)\b"
    r"|language model|smollm|hugging face"
    r"|i (?:do not|can not) (?:\w+ )?(?:have|feel|experience)"
    r" (?:\w+ )?(?:feelings|emotions|opinions|preferences|experiences|access|the (?:ability|capability)))"
)
_HEDGE = re.compile(
    r"\b(?:maybe|perhaps|possibly|probably|might|it seems|i (?:think|guess|suppose|believe)|sort of|kind of"
    r"|not sure|it depends)\b"
)
_PROMISE = re.compile(
    r"\b(?:i (?:will|shall|can|could|have|am going to|just)|let me|shall i|(?:want|like) me to) (?:\w+ )?"
    r"(?:remind|wake|set|call|ring|text|send|sent|email|order|book|buy|bring|fetch|cook|bake|check"
    r"|look (?:it |that )?(?:up|into)|search"
    r"|turn|switch|play|let you know|(?:make|get|find) you|come (?:with|over|along)|pick|drive|clean|water"
    r"|feed|schedule|add)(?:ed)?\b"
)
_RECOLLECTION = re.compile(
    r"\b(?:you (?:once |have |had )?(?:told me|said|mentioned)|i (?:remember|recall)|last time (?:we|you)"
    r"|remember when"
    r"|i (?:have |once |just )?(?:met|visited|went|ate|watched|read|saw|tasted|tried|been to|bought|cooked"
    r"|grew up|used to))\b"
)
_CALM = re.compile(
    r"\bi (?:am|feel)(?: \w+){0,2}?"
    r" (?:fine|great|good|calm|happy|okay|ok|well|relaxed|content|all? ?right|safe|better)\b"
)
_SCARED = re.compile(
    r"\bi (?:am|feel)(?: (?!not)\w+){0,2}?"
    r" (?:scared|terrified|frightened|anxious|nervous|uneasy|sad|lonely|shaken|shaking)\b"
)
# What these begin often turns out flawed, so they wait for their full stop.
_SUSPECT = re.compile(
    r"\b(?:sorry|as an?|i am (?:here|happy|glad|just|not|an?)|i (?:can|will|have|do not|hope)|thanks?|please"
    r"|let me|how can|is there|if you|of course)\b"
)


def is_assistant_talk(text: str) -> bool:
    return bool(_ASSISTANT.search(words.plain(text)))


def is_suspect(start: str) -> bool:
    return bool(_SUSPECT.search(words.plain(start)))


@dataclass(frozen=True)
class SentenceCheck:
    mood: Mood = Mood.CALM
    taboo: Sequence[str] = ()
    earlier_replies: Sequence[str] = ()
    # Set where the subject is the person's life: any name or number that is not in this text is made up.
    known: str | None = None

    def flaw(self, sentence: str, before: str = "") -> Flaw | None:
        """`before` is the reply so far."""
        said = words.plain(sentence)
        hedges = len(_HEDGE.findall(said))
        flaws = {
            Flaw.ASSISTANT_TALK: _ASSISTANT.search(said),
            Flaw.TABOO: any(f" {words.plain(phrase)} " in f" {said} " for phrase in self.taboo),
            Flaw.EXCLAIMING: "!!" in sentence or ("!" in sentence and before.count("!") >= 2),
            Flaw.HEDGING: hedges >= 2 or (hedges and hedges + len(_HEDGE.findall(words.plain(before))) >= 3),
            Flaw.FALSE_PROMISE: _PROMISE.search(said),
            Flaw.INVENTION: _RECOLLECTION.search(said) or self._invents(sentence),
            Flaw.FALSE_MOOD: (_SCARED if self.mood is Mood.CALM else _CALM).search(said),
            Flaw.REPETITION: self._repeats(said, before),
        }
        return next((flaw for flaw, found in flaws.items() if found), None)

    def _invents(self, sentence: str) -> bool:
        if any(
            map(words.is_someone, re.findall(r"\bmy (?:own )?(?!friend|mate|pal)(\w+)", sentence.lower()))
        ):
            return True  # it has taken the person's sister for its own
        if self.known is None:
            return False
        known = set(map(words.term, words.tokens(self.known)))
        particulars = re.findall(r"(?<= )[A-Z][a-z]+|\d+", sentence)
        return any(words.term(word.lower()) not in known for word in particulars)

    def _repeats(self, said: str, before: str) -> bool:
        now = said.split()
        earlier = (
            words.plain(each).split()
            for reply in (*self.earlier_replies, before)
            for each in words.sentences(reply)
        )
        return len(now) >= 4 and any(SequenceMatcher(None, now, each).ratio() >= 0.8 for each in earlier)
