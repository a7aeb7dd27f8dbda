"""The general claim in a message, in the person's own words: "cats are better than dogs"."""

import re
from dataclasses import dataclass, replace

from potato.conversation import lexicon, words
from potato.conversation.questions import is_question

_MOST_WORDS = 18
_MOST_SENTENCES = 12

_AUXILIARY = "is|are|was|were|should|must|ought|can|will|would|has|have|does|do|did"
_DOES = (
    "cause|make|lead|improve|increase|reduce|decrease|lower|raise|boost|cut|prevent|cure|help|hurt|harm"
    "|damage|ruin|destroy|kill|save|protect|beat|outperform|belong|deserve|matter|work|taste|sound|last|cost"
    "|create|produce|encourage|promote|slow|speed|strengthen|weaken|affect|waste|rot|suck|pollute|win|give"
    "|live|use|need|get|keep|stop|emit|perform|earn|learn|grow|lose|disrupt|stunt|hate|exist|come|see|sleep"
)
_VERB = re.compile(rf"(?:{_AUXILIARY}|(?:{_DOES})(?:s|es|d|ed)?|made|led|lost)", re.I)
_FIGHTING_WORDS = re.compile(
    r"\b(should|ought|must be \w+ed|than|worse|worst|superior|inferior|(over|under)rated|bad|terrible|awful"
    r"|useless|pointless|worthless|harmful|harmless|dangerous|(un)?safe|evil|unhealthy|(im)?moral|(un)?ethical"
    r"|unfair|wrong|stupid|rubbish|garbage|nonsense|unnecessary|ineffective|disgusting|waste|scam|hoax|myth"
    r"|con|faked?|lie|disaster|mistake|flat|(the|far|much) (best|better|greatest|\w{3,}est) \w+"
    r"|(caus|reduc|increas|cur|damag|deserv)es?|(prevent|harm|ruin|destroy|kill|beat|outperform|belong|rot)s?)\b"
)
# Small talk is full of these, so they mark a claim only where it is all that is said.
_MILD_WORDS = re.compile(
    r"\b(must|better|best|good|great|healthy|fair|essential|necessary|effective|beneficial|worth|the future"
    r"|the (most|only|answer)|\w{3,}iest|improves?|makes? (?!an? )\w+ \w+"
    r"|(lead|lower|raise|boost|help|hurt|save|suck|work)s?(?! (is|are)))\b"
)
_REACTION = re.compile(r"^it is (?!\w+er |wrong)|\b(can|sounds?|feels?|felt|looks?|was|were)\b")
# What comes before a claim that is put forward as one.
_FRAME = re.compile(
    r"\b(?:i (?:\w+ )?(?:think|believe|reckon|say|maintain|insist|argue|feel(?= that))"
    r"|i am (?:\w+ )?(?:sure|certain|convinced|telling you)|i (?:can )?(?:tell|assure|promise) you"
    r"|in my (?:\w+ )?(?:opinion|view)|if you ask me|(?:truth|fact|point|view|opinion) is"
    r"|^(?:honestly|frankly|obviously|clearly|surely)"
    r"|admit|accept|agrees?|concede|confess|face it|trust me|believe me|after me"
    r"|(?:every\w+|we all) (?:\w+ )?(?:knows?|says?|thinks?|believes?)"
    r"|you (?:\w+ )?(?:know|see|realise|understand)|not you think"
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
_OPENERS = re.compile(
    r"^(?:(?:oh|so|well|and|but|also|anyway|ok|okay|look|listen|no|yes|actually|however|still|then|now"
    r"|come on|seriously|personally|therefore|just|say)\b[\s,]*)+",
    re.I,
)
_BREAK = re.compile(
    r"[;:()\"“”—]| [-–] |,(?!\d)| (?:because|since|so that|and (?:that|you|i|every\w+|it)|which|but"
    r"|according to|although|whether|no matter|as (?:any|every)\w*)\b",
    re.I,
)
_PADDING = re.compile(
    r"\b(?:just|simply|obviously|clearly|definitely|absolutely|totally|objectively|really|actually|honestly"
    r"|undeniably|genuinely|(?:way|far|so much|much)(?= (?:\w+er|more|less|worse)\b)) "
    r"| (?:period|full stop|end of story|right|after all|now|yet|then)$",
    re.I,
)
# These tie a sentence to the people in the room or to the moment.
_PARTICULAR = re.compile(
    r"\b(i|me|my|mine|our|ours|yours|\w+sel(f|ves)|us|he|she|him|his|her|this|these|those|here|today|tonight"
    r"|tomorrow|yesterday|again|later|going to|about to)\b|(?<!for )(?<!makes )(?<!make )(?<!helps )"
    r"(?<!gives )(?<!keeps )\byou\b|^your\b|(?<!for )(?<!s )\byour\b"
)
_NO_SUBJECT = re.compile(
    r"it|that|there|they|you|we|wh(at|o|ich|en|ere|y)|how|if|not?|(no|every|any|some)(body|one|thing)|one|please"
    r"|always|gonna|good|glad|thanks?|hope|let|keep"
)
_OF_THE_DAY = re.compile("work|life|dinner|lunch|traffic|weather|things|school|mum|dad|mom|grandma|grandad")
_THE_WORLD = re.compile(r"the ([A-Z]|earth|moon|sun|world|climate|internet|government|economy|human)")
_NEGATED = re.compile(
    r"\b(?:(do|does) (?:not|never) (\w+)|(is|are|was|were|should|can|will|would|did) not)\b"
)


@dataclass(frozen=True)
class Proposition:
    text: str  # without its "not", so that a claim and its denial are one topic
    subject: str
    affirmed: bool = True
    contentious: bool = True  # False for what may be a plain fact, such as "bats are blind"


def claimed_in(text: str) -> Proposition | None:
    """The first claim that is put forward as one, or else the first general statement."""
    sentences = _sentences(text)
    found = [each for sentence in sentences for each in _claims(sentence, alone=len(sentences) == 1)]
    return next((each for each in found if each.contentious), next(iter(found), None))


def finding_in(text: str) -> Proposition | None:
    """What follows "the trial found"."""
    tails = (each[match.end() :] for each in _sentences(text) for match in _FINDING.finditer(each))
    return next(filter(None, (parsed(each, surely_a_clause=False) for each in tails)), None)


def parsed(clause: str, *, surely_a_clause: bool = True) -> Proposition | None:
    """None unless it begins with a subject and a verb, and could be said by anybody on any day."""
    text = _PADDING.sub("", _BREAK.split(_OPENERS.sub("", words.expanded(clause)))[0].strip(" .!?'"))
    said, plain = text.split(), words.plain(text)
    if not 2 <= len(said) <= _MOST_WORDS or _PARTICULAR.search(plain):
        return None
    if not (at := _verb_at(said) or (surely_a_clause and _agreeing_at(said))):
        return None
    subject = words.plain(" ".join(said[:at])).split()
    for_everyone = re.match(r"(we|everyone|everybody) (all )?(should|ought)|it is \w+ to \w+ \w", plain)
    if not for_everyone and (
        not subject
        or _NO_SUBJECT.fullmatch(subject[0])
        or subject[0] in lexicon.PREPOSITIONS | lexicon.AUXILIARIES
        or subject[-1] in ("to", "your", "the")
        or not {"it", "that", "you", "they", "we", "than"}.isdisjoint(subject)
        or not any(map(words.is_content, subject))
    ):
        return None
    if not any(map(words.is_content, words.plain(" ".join(said[at:])).split())):
        return None
    affirmative = _NEGATED.sub(_without_not, text, count=1)
    about = " ".join(said[at + 1 :] if for_everyone else said[:at]).lower()
    return Proposition(affirmative, about, affirmative == text, takes_a_side(plain))


def takes_a_side(plain: str) -> bool:
    """Whether it praises, blames, compares, prescribes or names a cause."""
    return bool(_FIGHTING_WORDS.search(plain) or _MILD_WORDS.search(plain))


def compared(proposition: str) -> tuple[str, str, str] | None:
    """ "Oak lasts longer than pine" is ("oak", "lasts longer than", "pine")."""
    claim = parsed(proposition)
    match = re.fullmatch(r"(.+\b(?:than|beats?|outperforms?|(?:sup|inf)erior to)) (.+)", proposition)
    if not (claim and match and proposition.lower().startswith(claim.subject)):
        return None
    relation = match[1][len(claim.subject) :].strip()
    return proposition[: len(claim.subject)], relation, re.split(" (?:for|at|in|when) ", match[2])[0]


def _verb_at(said: list[str]) -> int:
    """Many verbs are nouns too, so of those in "remote work helps" it is the last."""
    verbs = [at for at, word in enumerate(said[:8]) if at and _VERB.fullmatch(word)]
    helpers = (at for at in verbs if said[at].lower() in lexicon.AUXILIARIES)
    return next(helpers, 0) or next((at for at in verbs if at + 1 not in verbs), 0)


def _agreeing_at(said: list[str]) -> int:
    """An unknown verb shows by its "s", or by its subject's: "salt melts ice", "owls hunt mice"."""
    plural = [bool(re.search("[^su']s$", word)) for word in said]
    pairs = range(1, min(len(said) - 1, 4))
    return next((at for at in pairs if plural[at - 1] != plural[at] and words.is_content(said[at])), 0)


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
    return bool(_FIGHTING_WORDS.search(plain) or (alone and _MILD_WORDS.search(plain)))


def _is_general(claim: Proposition) -> bool:
    """Not "the plumber is coming", nor "Tom is in Leeds"."""
    rest = claim.text[len(claim.subject) :]
    passing = re.match(r" (is|are|was|were) (\w+ing\b(?! (to|for)\b)|in|at|on|out|off|back|called)\b", rest)
    of_one_thing = claim.text.startswith("the ") and not _THE_WORLD.match(claim.text)
    pointed = _FIGHTING_WORDS.search(rest) and (
        claim.subject.count(" ") > 1 or re.search(" than | should ", rest)
    )
    return not (
        (of_one_thing and not pointed) or "'s" in claim.subject or (passing and not claim.contentious)
    )


def _without_not(match: re.Match[str]) -> str:
    if match[1] != "does":
        return match[2] or match[3]
    stem = re.sub(r"(?<=[^aeiou])y$", "ie", re.sub("(s|sh|ch|o)$", r"\1e", match[2]))
    return "has" if stem == "have" else f"{stem}s"


def _uncapitalised(text: str) -> str:
    """A capital is kept for an acronym and for a name of several words."""
    if text.isupper():
        return text.lower()
    first, second, *_ = *text.split(), "-"
    is_name = first[1:] != first[1:].lower() or (second[0].isupper() and words.is_content(first.lower()))
    return text if is_name else text[0].lower() + text[1:]
