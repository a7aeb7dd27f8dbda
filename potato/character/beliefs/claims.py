"""Finding the proposition that a message puts forward."""

import re
from dataclasses import replace

from potato.character.beliefs.propositions import FIGHTING_WORDS, MILD_WORDS, Proposition, parsed
from potato.conversation import words
from potato.conversation.questions import is_question

_MOST_SENTENCES = 12

_REACTION = re.compile(r"^it is (?!\w+er |wrong)|\b(can|must have|sounds?|feels?|felt|looks?|was|were)\b")
# What comes before a claim that is put forward as one.
_FRAME = re.compile(
    r"\b(?:i (?:\w+ )?(?:think|believe|reckon|say|maintain|insist|argue|feel(?= that))"
    r"|i am (?:\w+ )?(?:sure|certain|convinced|telling you)|i (?:can )?(?:tell|assure|promise) you"
    r"|in my (?:\w+ )?(?:opinion|view)|if you ask me|(?:truth|fact|point|view|opinion) is"
    r"|^(?:honestly|frankly|obviously|clearly|surely)"
    r"|admit|accept|agrees?|concede|confess|face it|trust me|believe me|after me"
    r"|(?:every\w+|we all) (?:\w+ )?(?:knows?|says?|thinks?|believes?)"
    r"|you (?:\w+ )?(?:know|see|realise|understand)|not you think|(?:should|must) believe"
    r"|(?:says?|said|obvious|true|fact|confirms?)(?= that))\b(?: it)?(?: with me)?[,:]?(?: that\b)? ",
    re.I,
)
_DOUBT = re.compile(
    r"\b(?:i (?:do not (?:think|believe|agree)|doubt)|(?:not true|a myth|false|nonsense)(?= that))"
    r"(?: that\b)? ",
    re.I,
)
_FINDING = re.compile(
    r"\b(?:found|finds?|show(?:s|ed|n)?|conclud\w+|suggest\w*|reveal\w*|prov\w+|report(?:s|ed)|indicat\w+"
    r"|demonstrat\w+)(?: that\b)? ",
    re.I,
)
# A question with one of these is a claim in disguise.
_TAG = re.compile(r"right|no|yes|ok|okay|agreed|\w+ not \w+( think| agree| say)?|\w+ \w+ not|do you agree")
_LEADING = re.compile(r"\b(surely|admit|not you (\w+ )?(see|agree|accept|think)|so you agree)\b")
_OF_THE_DAY = re.compile("work|life|dinner|lunch|traffic|weather|things|school|mum|dad|mom|grandma|grandad")
_THE_WORLD = re.compile(r"the ([A-Z]|earth|moon|sun|world|climate|internet|government|economy|human)")


def claimed_in(text: str) -> Proposition | None:
    """The first claim that is put forward as one, or else the first general statement."""
    sentences = _sentences(text)
    alone = len(sentences) <= 2 and sum(each.count(" ") > 3 for each in sentences) <= 1
    found = [each for sentence in sentences for each in _claims(sentence, alone=alone)]
    return next((each for each in found if each.contentious), next(iter(found), None))


def finding_in(text: str) -> Proposition | None:
    """What follows "the trial found"."""
    tails = (each[match.end() :] for each in _sentences(text) for match in _FINDING.finditer(each))
    return next(filter(None, (parsed(each, surely_a_clause=False) for each in tails)), None)


def _sentences(text: str) -> list[str]:
    found = words.sentences(text)[:_MOST_SENTENCES]
    return [_uncapitalised(words.expanded(each[: words.LONGEST_CHARS])) for each in found]


def _claims(sentence: str, *, alone: bool) -> list[Proposition]:
    clauses = re.split(r"[;:]|,(?!\d)| [-–—] ", sentence)
    tagged = len(clauses) > 1 and _TAG.fullmatch(words.plain(clauses[-1]))
    if is_question(sentence) and not (tagged or _LEADING.search(words.plain(sentence))):
        return []
    for frame, affirms in ((_DOUBT, False), (_FRAME, True)):
        for match in reversed(list(frame.finditer(sentence))):
            if (claim := parsed(sentence[match.end() :])) and (claim.contentious or _is_general(claim)):
                return [Proposition(claim.text, claim.subject, claim.affirmed == affirms)]
    found = filter(None, (parsed(each, surely_a_clause=False) for each in clauses))
    general = [each for each in found if _is_general(each) and not _OF_THE_DAY.fullmatch(each.subject)]
    return [replace(each, contentious=_is_pointed(each, alone=alone)) for each in general]


def _is_pointed(claim: Proposition, *, alone: bool) -> bool:
    plain = words.plain(claim.text)
    if _REACTION.search(plain) and not re.search(r"\b(than|faked?|hoax)\b", plain):
        return False
    return bool(FIGHTING_WORDS.search(plain) or (alone and MILD_WORDS.search(plain)))


def _is_general(claim: Proposition) -> bool:
    """Not "the plumber is coming", nor "Tom is in Leeds"."""
    rest = claim.text[len(claim.subject) :]
    passing = re.match(r" (is|are|was|were) (\w+ing\b(?! (to|for)\b)|in|at|on|out|off|back|called)\b", rest)
    of_one_thing = claim.text.startswith("the ") and not _THE_WORLD.match(claim.text)
    pointed = FIGHTING_WORDS.search(rest) and (
        claim.subject.count(" ") > 1 or re.search(" than | should ", rest)
    )
    return not (
        (of_one_thing and not pointed) or "'s" in claim.subject or (passing and not claim.contentious)
    )


def _uncapitalised(text: str) -> str:
    """A capital is kept for an acronym and for a name of several words."""
    if text.isupper():
        return text.lower()
    first, second, *_ = *text.split(), "-"
    is_name = first[1:] != first[1:].lower() or (second[0].isupper() and words.is_content(first.lower()))
    return text if is_name else text[0].lower() + text[1:]
