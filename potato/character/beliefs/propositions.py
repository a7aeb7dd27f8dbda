"""A general claim, in the person's own words: "cats are better than dogs"."""

import re
from dataclasses import dataclass

from potato.conversation import lexicon, words

_MOST_WORDS = 18

_AUXILIARY = "is|are|was|were|should|must|ought|can|will|would|has|have|does|do|did"
_DOES = (
    "cause|make|lead|improve|increase|reduce|decrease|lower|raise|boost|cut|prevent|cure|help|hurt|harm"
    "|damage|ruin|destroy|kill|save|protect|beat|outperform|belong|deserve|matter|work|taste|sound|last|cost"
    "|create|produce|encourage|promote|slow|speed|strengthen|weaken|affect|waste|rot|suck|pollute|win|give"
    "|live|use|need|get|keep|stop|emit|perform|earn|learn|grow|lose|deter|stunt|hate|exist|come|see|sleep"
)
_VERB = re.compile(rf"(?:{_AUXILIARY}|(?:{_DOES})(?:s|es|d|ed)?|made|led|lost)", re.I)
_PLURAL = re.compile(r"[^su']s$|people|children|men$|fish|^(we|only|never|often|always)$", re.I)
FIGHTING_WORDS = re.compile(
    r"\b(should|ought|must be \w+ed|than|worse|worst|superior|inferior|(over|under)rated|bad|terrible|awful"
    r"|useless|pointless|worthless|harmful|harmless|dangerous|(un)?safe|evil|unhealthy|(im)?moral|(un)?ethical"
    r"|unfair|wrong|stupid|rubbish|garbage|nonsense|unnecessary|ineffective|disgusting|waste|scam|hoax|myth"
    r"|con|faked?|lie|disaster|mistake|flat|(the|far|much) (best|better|greatest|\w{3,}est) \w+"
    r"|(caus|reduc|increas|cur|damag|deserv)es?"
    r"|(affect|deter|prevent|harm|ruin|destroy|kill|beat|outperform|belong|rot)s?)\b"
)
# Small talk is full of these, so they mark a claim only where it is all that is said.
MILD_WORDS = re.compile(
    r"\b(must|better|best|good|great|healthy|fair|essential|necessary|effective|beneficial|worth\w*"
    r"|the future|the (most|only|answer)|\w{3,}ie(r|st)|real|will|would|gives? you"
    r"|improves?|makes? (?!an? )\w+ \w+"
    r"|(lead|lower|raise|boost|help|hurt|save|suck|work)s?(?! (is|are)))\b"
)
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
# These tie a sentence to the people in the room or to the moment. "Good for you" is of anybody.
_PARTICULAR = re.compile(
    r"\b(i|me|my|mine|our|ours|yours|\w+sel(f|ves)|us|them|he|she|him|his|her|this|these|those|here|today|tonight"
    r"|tomorrow|yesterday|again|later|going to|about to)\b|^your\b|\b(than|is|are) your?\b"
    r"|(?<!for )(?<!s )(?<!make )(?<!give )(?<!help )(?<!keep )\byou\b"
)
_NO_SUBJECT = re.compile(
    r"it|that|there|they|you|we|wh(at|o|ich|en|ere|y)|how|if|not?|(no|every|any|some)(body|one|thing)|one|please"
    r"|always|gonna|good|glad|thanks?|hope|let|keep"
)
_NEGATED = re.compile(
    r"\b(?:(do|does) (?:not|never) (\w+)|(is|are|was|were|should|can|will|would|did) not)\b"
)


@dataclass(frozen=True)
class Proposition:
    text: str  # without its "not", so that a claim and its denial are one topic
    subject: str
    affirmed: bool = True
    contentious: bool = True  # False for what may be a plain fact, such as "bats are blind"


def parsed(clause: str, *, surely_a_clause: bool = True) -> Proposition | None:
    """None unless it begins with a subject and a verb, and could be said by anybody on any day."""
    clause = re.sub(r"(?<=\w)'s(?= (bad|good|better|worse|the \w+st|overrated)\b)", " is", clause)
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
        or not {"it", "that", "you", "they", "we", "than", "says", "said", "found"}.isdisjoint(subject)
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
    return bool(FIGHTING_WORDS.search(plain) or MILD_WORDS.search(plain))


def compared(proposition: str) -> tuple[str, str, str] | None:
    """ "Oak lasts longer than pine" is ("oak", "lasts longer than", "pine")."""
    claim = parsed(proposition)
    match = re.fullmatch(r"(.+\b(?:than|beats?|outperforms?|(?:sup|inf)erior to)) (.+)", proposition)
    if not (claim and match and proposition.lower().startswith(claim.subject)):
        return None
    relation = match[1][len(claim.subject) :].strip()
    return proposition[: len(claim.subject)], relation, re.split(" (?:for|at|in|when) ", match[2])[0]


def _verb_at(said: list[str]) -> int:
    """Many verbs are nouns too: in "the work week helps", "work" does not agree with what comes before."""
    verbs = [at for at, word in enumerate(said[:8]) if at and _VERB.fullmatch(word)]
    verbs = [at for at in verbs if not re.fullmatch(_DOES, said[at]) or _PLURAL.search(said[at - 1])]
    helpers = (at for at in verbs if said[at].lower() in lexicon.AUXILIARIES)
    return next(helpers, 0) or next((at for at in verbs if at + 1 not in verbs), 0)


def _agreeing_at(said: list[str]) -> int:
    """An unknown verb shows by its "s", or by its subject's: "salt melts ice", "owls hunt mice"."""
    plural = [bool(_PLURAL.search(word)) for word in said]
    pairs = range(1, min(len(said) - 1, 4))
    return next((at for at in pairs if plural[at - 1] != plural[at] and words.is_content(said[at])), 0)


def _without_not(match: re.Match[str]) -> str:
    if match[1] != "does":
        return match[2] or match[3]
    stem = re.sub(r"(?<=[^aeiou])y$", "ie", re.sub("(s|sh|ch|o)$", r"\1e", match[2]))
    return "has" if stem == "have" else f"{stem}s"
