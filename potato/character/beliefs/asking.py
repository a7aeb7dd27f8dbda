"""Whether a message asks for Potato's opinion, and on what."""

import re
from dataclasses import dataclass

from potato.character.beliefs import matching, propositions
from potato.conversation import lexicon, words
from potato.conversation.questions import is_question

_OPINION = (
    r"think\w*|thoughts?|believe|beliefs?|reckon|views?|opinions?|stance|position|verdict|take(?= on| now|$)"
    r"|stand|convinced|persuaded|conclu\w+|mind(?= about| on| yet| now| at all|$)|agree|accept|lean\w*|prefer"
    r"|feel(?= about)|make(?= of)|favou?r|support|recommend|landed|side"
)
_OF_POTATO = re.compile(
    rf"\b(your?\b.*\b({_OPINION})|(do|would) you (\w+ )?(like|say)|are you (for|against))\b|^thoughts"
)
_REQUEST = re.compile(r"\b(tell me|give me|sum up|summari[sz]e|remind me|state|explain)\b.{0,24}\byour?\b")
_ASKING_WORDS = re.compile(
    rf"\b({_OPINION}|like|changed?|made up|honest\w*|sum|summari[sz]e|remind|state|explain|give|given|heard"
    r"|regarding|topic|subject|matter|question|issue|debate|these days|nowadays|far|final|moment|balance"
    r"|considered|sure|settled|hold|come down)\b"
)
_POLITE = re.compile(
    r"\b((tell|give|remind|with) me|i (would like to know|wonder|am curious|have (said|told you)))\b"
)
_YES_OR_NO = re.compile(
    r"((so|and|but|well|then|ok|okay|now) )*(is|are|was|were|does|do|did|should|can|will|would|which)\b"
)
_WHY = re.compile(
    r"((so|and|but) )?(why( is that| so| not)?$|how come$|why do you|what (makes|made|convinced|persuaded) you"
    r"|what changed your|what is your (evidence|reason))"
)
_EVERYTHING = re.compile(r"what (do you believe( in)?|are your (\w+ )?(views|opinions|beliefs))( now)?$")


@dataclass(frozen=True)
class Asked:
    matter: str  # empty for whatever is being discussed
    of_potato: bool = True  # False for "is coffee bad", which may be a plain question of fact
    for_reasons: bool = False
    for_everything: bool = False
    contentious: bool = False  # it puts a claim that people dispute


def asked_in(text: str) -> Asked | None:
    sentences = (each[-words.LONGEST_CHARS :] for each in reversed(words.sentences(text)[-3:]))
    found = [asked for each in sentences if (asked := _asked(each))]
    return next((each for each in found if each.matter), next(iter(found), None))


def _asked(sentence: str) -> Asked | None:
    said = words.plain(sentence)
    if not (is_question(sentence) or _REQUEST.search(said) or _YES_OR_NO.match(said)):
        return None
    impersonal = _POLITE.sub("", said)
    if not (lexicon.FIRST_PERSON - {"we"}).isdisjoint(impersonal.split()):
        return None  # "what do you think of my hat"
    matter = " ".join(_ASKING_WORDS.sub("", impersonal).split())
    matter = matter if matching.gist(matter) else ""
    if _WHY.match(said):
        return Asked(matter, for_reasons=True)
    if _OF_POTATO.search(said):
        put = re.search(
            r"\byou (?:\w+ )?(?:think|believe|agree|reckon|say)(?: that)? (.+)", words.expanded(sentence)
        )
        claim = propositions.parsed(put[1]) if put else None
        return Asked(
            matter,
            for_everything=bool(_EVERYTHING.search(said)),
            contentious=bool(claim and claim.contentious),
        )
    if _YES_OR_NO.match(said) and not re.search(r"(?<!for )\byou\b", said):
        return Asked(matter, of_potato=False, contentious=propositions.takes_a_side(said))
    return None
