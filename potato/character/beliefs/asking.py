"""Whether a message asks for Potato's opinion, and on what."""

import re
from dataclasses import dataclass, replace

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
    r"|yes|considered|sure|settled|hold|come down)\b"
)
_POLITE = re.compile(
    r"\b((tell|give|remind|with) me|i (would like to know|wonder|am curious|am right"
    r"|(have )?(said|convinced? you|persuaded? you|told you|shown you|showed you)))\b"
)
_YES_OR_NO = re.compile(
    r"((so|and|but|well|then|ok|okay|now) )*(is|are|was|were|does|do|did|should|can|will|would|which)\b"
)
_WHICH_WAY = re.compile(
    r"^(so )?\w+( \w+)? or \w+( \w+)?$|\b(good or bad|yes or no|for or against|i (convince|persuade)d? you"
    r"|(what|who) is (better|best|worse)|how (good|bad|safe|dangerous|healthy) (is|are))\b"
)
_WHY = re.compile(
    r"((so|and|but) )?(why( is that| so| not)?$|how come$|why do you"
    r"|what (makes|made|convinced|persuaded) you|what changed your|what is your (evidence|reason))"
)
_RETURNING = re.compile(
    r"\b(still (think|believe|hold|feel)|(think|stand|view|opinion|position|convinced|persuaded) (now|yet)"
    r"|changed your (mind|view)|made up your mind|(given|after) all)\b"
)
_WOULD_IT_TAKE = re.compile(
    r"\b(what|how) (would|could|can|will) (\w+ ){0,3}(change your mind|(convince|persuade) you)"
)
_ADVICE = re.compile(r"\b(should (i|we)|(i|we) should|tell me about|recommend|advice|pros and cons)\b")
_EVERYTHING = re.compile(r"what (do you believe( in)?|are your (\w+ )?(views|opinions|beliefs))( now)?$")


@dataclass(frozen=True)
class Asked:
    matter: str  # empty for whatever is being discussed
    of_potato: bool = True  # False for "is coffee bad", which may be a plain question of fact
    for_reasons: bool = False
    for_everything: bool = False
    contentious: bool = False  # it puts a claim that people dispute
    returning: bool = False  # "do you still think so" goes back to the last topic, however long ago


def asked_in(text: str) -> Asked | None:
    sentences = [each[-words.LONGEST_CHARS :] for each in reversed(words.sentences(text)[-3:])]
    found = [asked for each in sentences if (asked := _asked(each))]
    if not found or any(each.matter for each in found):
        return next((each for each in found if each.matter), None)
    if _RETURNING.search(words.plain(sentences[0])):
        return replace(found[0], returning=True)
    before = " ".join(each for each in sentences if not is_question(each))
    if not matching.gist(before):
        return found[0]
    return None if _is_of_the_asker(words.plain(before)) else replace(found[0], matter=before)


def asks_what_it_would_take(text: str) -> bool:
    return bool(_WOULD_IT_TAKE.search(words.plain(text[-words.LONGEST_CHARS :])))


def asks_for_advice(text: str) -> bool:
    return bool(_ADVICE.search(words.plain(text[-words.LONGEST_CHARS :])))


def _is_of_the_asker(said: str) -> bool:
    """As in "what do you think of my hat"."""
    return not (lexicon.FIRST_PERSON - {"we"}).isdisjoint(_POLITE.sub("", said).split())


def _asked(sentence: str) -> Asked | None:
    said = words.plain(sentence)
    if not (is_question(sentence) or _REQUEST.search(said) or _YES_OR_NO.match(said)):
        return None
    if _is_of_the_asker(said):
        return None
    matter = " ".join(_ASKING_WORDS.sub("", _POLITE.sub("", said)).split())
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
            contentious=bool(claim and (claim.contentious or " you still " in f" {said} ")),
        )
    if _WHICH_WAY.search(said):
        return Asked(matter, of_potato=False, contentious=True)
    if _YES_OR_NO.match(said) and not re.search(r"(?<!for )\byou\b", said):
        return Asked(matter, of_potato=False, contentious=propositions.takes_a_side(said))
    return None
