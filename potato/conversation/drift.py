"""The check that each of the model's sentences passes before it is spoken. It needs no model."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from enum import StrEnum

from potato.conversation import words
from potato.conversation.servility import formula_in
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


OUT_OF_CHARACTER = (Flaw.ASSISTANT_TALK, Flaw.TABOO, Flaw.EXCLAIMING, Flaw.HEDGING)
HEDGES_IN_A_SENTENCE, HEDGES_IN_A_REPLY, EXCLAMATIONS_IN_A_REPLY = 2, 3, 3

_HEDGE = re.compile(
    r"\b(?:maybe|perhaps|possibly|probably|potentially|presumably|arguably|conceivably|apparently|somewhat"
    r"|(?<!my )(?<!your )might(?! as well)|(?:it|that|this|there|you|they) may|could be"
    r"|(?:it|that) (?:seems|appears)|it is possible|it depends"
    r"|i (?:think|guess|suppose|believe|suspect|imagine)(?! (?:of|about|in|so)\b)"
    r"|(?:am|is|are|was|it|i|just|maybe) (?:sort|kind) of(?! you\b)|not (?:\w+ )?(?:sure|certain)|hard to say"
    r"|to some (?:extent|degree)|more or less)\b"
)
_PILE = re.compile(r"![\s?]*!|‼")
_PROMISE = re.compile(
    r"\b(?:i (?:will|shall|can|could|have|am going to|just)|let me|shall i|(?:want|like) me to) (?:try to "
    r"|\w+ )?"
    r"(?:remind|wake|set|call|ring|text|send|sent|email|order|book|buy|bring|fetch|cook|bake|check"
    r"|look (?:it |that )?(?:up|into)|search"
    r"|turn|switch|play|let you know|(?:make|get|find) you|come (?:with|over|along)|pick|drive|clean|water"
    r"|feed|schedule|add|fix|troubleshoot|reset|refund|cancel|(?:have|take) a look"
    r"|(?!keep |remember )\w+ (?:it|that|this) for you)(?:ed)?\b"
)
_RECOLLECTION = re.compile(
    r"\b(?:you (?:once |have |had )?(?:told me|said|mentioned)|i (?:remember|recall)|last time (?:we|you)"
    r"|remember when"
    r"|i (?:have |once |just )?(?:met|visited|went|ate|watched|read|saw|tasted|tried|been to|bought|cooked"
    r"|heard(?! you)|grew up|was born|used to))\b"
)
_OWNED = re.compile(r"\bmy (?:(?:own|little|big|dear|old|favou?rite) )?+(?!friend|mate|pal|name)(\w+)")
_CLAIMED = re.compile(r"\b([A-Z][a-z]+), my \w")  # "Whitby, my home town", where the person named it
# It has none of these, or else only code can read them.
_NOT_ITS_TO_TELL_OF = ("knee", "toe", "leg", "legs", "foot", "feet", "arm", "arms", "battery", "screen")
_COARSE = re.compile(
    r"\b(?:\w*(?:fuck|shit)\w*|(?:bitch|bastard|cunt|slut|whore|wank|twat|nigg(?:er|a)|fagg)\w*"
    r"|(?:ass|arse)holes?|dickheads?|retard(?:s|ed)?|piss\w*|porn\w*|rap(?:ed?|ist))\b"
)
_GEOGRAPHY = re.compile(r"\b(?:city|town|village|place|capital|island|part|corner) (?:in|of) [A-Z][a-z]+")
_CALM = re.compile(
    r"\bi (?:am|feel)(?: \w+){0,2}?"
    r" (?:fine|great|good|calm|happy|okay|ok|well|relaxed|content|all? ?right|safe|better)\b"
)
_SCARED = re.compile(
    r"\bi (?:am|feel)(?: (?!not)\w+){0,2}?"
    r" (?:scared|terrified|frightened|anxious|nervous|uneasy|sad|lonely|shaken|shaking)\b"
)
_UNEASE = ("uneasy", "nervous", "anxious", "worried")
_FEAR = (*_UNEASE, "afraid", "scared", "frightened")
_TERROR = (*_FEAR, "terrified")
_TRUE_OF = {Mood.UNEASY: _UNEASE, Mood.AFRAID: _FEAR, Mood.TERRIFIED: _TERROR}
_DENIED = re.compile(
    rf"\bi (?:am not|am no longer|do not feel)(?: \w+){{0,2}}? ({'|'.join(_TERROR)})\b(?! of)"
)
_STALLING = re.compile(r"\b(?:you (?:say|ask|mean|wonder)|eh|huh|ah|oh|hm+|well)\b", re.I)
# What these begin often turns out flawed, so they wait for their full stop.
_SUSPECT = re.compile(
    r"\b(?:sorry|as an?|i am (?:here|happy|glad|just|not|an?)|i (?:can|will|have|do not|hope)|thanks?|please"
    r"|let me|how can|(?:can|may) i|is there|if you|should you|of course|certainly|unfortunately|i understand"
    r"|i (?:am|was)(?: \w+)?$|^(?:\w+ )?my(?: \w+)?$)\b"
)


def is_assistant_talk(text: str) -> bool:
    return any(map(formula_in, words.sentences(text)))


def out_of_character(sentence: str, before: str = "", taboo: Sequence[str] = ()) -> dict[Flaw, str]:
    """Each way in which a sentence leaves the persona, with the words at fault. `before` led up to it."""
    hedges, coarse = _HEDGE.findall(words.plain(sentence)), _COARSE.search(words.plain(sentence))
    piles = piled_up(f"{before} {sentence}")
    found = {
        Flaw.ASSISTANT_TALK: formula_in(sentence),
        Flaw.TABOO: next((phrase for phrase in taboo if _holds(sentence, phrase)), coarse and coarse[0]),
        Flaw.EXCLAIMING: "!!" if _PILE.search(sentence) else "!" in sentence and piles.get(Flaw.EXCLAIMING),
        Flaw.HEDGING: ", ".join(hedges)
        if len(hedges) >= HEDGES_IN_A_SENTENCE
        else hedges and piles.get(Flaw.HEDGING),
    }
    return {flaw: its_words for flaw, its_words in found.items() if its_words}


def piled_up(reply: str) -> dict[Flaw, str]:
    """What is harmless once, and drift where a reply is full of it."""
    hedges, marks = _HEDGE.findall(words.plain(reply)), reply.count("!")
    piles = {Flaw.EXCLAIMING: " ".join("!" * min(marks, 9))} if marks >= EXCLAMATIONS_IN_A_REPLY else {}
    return piles | ({Flaw.HEDGING: ", ".join(hedges[:9])} if len(hedges) >= HEDGES_IN_A_REPLY else {})


def _holds(sentence: str, phrase: str) -> bool:
    """Whole words in any letter case. A phrase of no words, such as an emoji, is looked for as it is."""
    wanted = words.plain(phrase)
    if not wanted:
        return phrase in sentence
    return bool(re.search(rf"\b{re.escape(wanted)}(?:e?s)?\b", words.plain(sentence)))


def is_suspect(start: str) -> bool:
    return bool(_SUSPECT.search(words.plain(start)))


@dataclass(frozen=True)
class SentenceCheck:
    mood: Mood = Mood.CALM
    taboo: Sequence[str] = ()
    earlier_replies: Sequence[str] = ()
    # Set where the subject is the person's life: any name or number that is not in this text is made up.
    known: str | None = None
    answering: str = ""  # the person's remark
    not_there: str = ""  # the owner's name, where a guest is speaking
    name: str = ""  # its own, by which it sometimes speaks of itself
    asked: str = ""  # the person's question

    def flaw(self, sentence: str, before: str = "") -> Flaw | None:
        """`before` is the reply so far."""
        said = words.plain(sentence)
        flaws: dict[Flaw, object] = {
            **out_of_character(sentence, before, self.taboo),
            Flaw.FALSE_PROMISE: _PROMISE.search(said),
            Flaw.INVENTION: _RECOLLECTION.search(said) or self._invents(sentence),
            Flaw.FALSE_MOOD: self._belies_its_mood(said),
            Flaw.REPETITION: self._repeats(said, before),
        }
        return next((flaw for flaw, found in flaws.items() if found), None)

    def only_echoes(self, reply: str) -> bool:
        """Whether it just hands the question back, as "A spider, you say?" does. That is no answer yet."""
        own = {words.term(word) for word in words.content(_STALLING.sub("", reply))}
        return reply.endswith("?") and bool(own) and own <= words.terms(self.asked)

    def _belies_its_mood(self, said: str) -> bool:
        if self.name:
            said = re.sub(rf"\b{re.escape(words.plain(self.name))} (?:is|feels)\b", "i am", said)
        if self.mood is Mood.CALM:
            return bool(_SCARED.search(said))
        denied = _DENIED.search(said)
        return bool(_CALM.search(said) or (denied and denied[1] in _TRUE_OF[self.mood]))

    def _invents(self, sentence: str) -> bool:
        theirs = {*_OWNED.findall(self.answering.lower()), *_NOT_ITS_TO_TELL_OF}
        if any(words.is_someone(each) or each in theirs for each in _OWNED.findall(sentence.lower())):
            return True  # it has taken the person's sister, or their bicycle, for its own
        if any(each in self.answering.split(" ", 1)[-1] for each in _CLAIMED.findall(sentence)):
            return True
        if self.not_there and re.search(rf"(?:^|, ){re.escape(self.not_there)}[,.?]", sentence):
            return True
        if self.known is None:
            return False
        known = set(map(words.term, words.tokens(self.known)))
        particulars = re.findall(r"(?<= )[A-Z][a-z]+|\d+", _GEOGRAPHY.sub("", sentence))
        return any(words.term(word.lower()) not in known for word in particulars)

    def _repeats(self, said: str, before: str) -> bool:
        now = said.split()
        earlier = (
            words.plain(each).split()
            for reply in (*self.earlier_replies, before)
            for each in words.sentences(reply)
        )
        return len(now) >= 4 and any(SequenceMatcher(None, now, each).ratio() >= 0.8 for each in earlier)
