"""What kind of argument a message makes, as far as its wording shows. It needs no model."""

import re
from enum import StrEnum

from potato.conversation import lexicon, words


class Kind(StrEnum):
    STUDY = "study"
    FIGURES = "figures"
    OBSERVATION = "observation"
    REASONING = "reasoning"
    ASSERTION = "assertion"
    PRESSURE = "pressure"
    CROWD = "crowd"
    FLATTERY = "flattery"
    AUTHORITY = "authority"
    PLEADING = "pleading"
    QUESTION = "question"  # takes no side, but says what the talk is about

    @property
    def checkable(self) -> bool:
        return self in (Kind.STUDY, Kind.FIGURES, Kind.OBSERVATION, Kind.REASONING)


def _any(*patterns: str) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{'|'.join(patterns)})\b")


_NUMBER = rf"(?:\d\w*|{'|'.join(sorted(lexicon.NUMBER_WORDS - {'one', 'first', 'second'}))}|[mb]illions?)"
_EXPERT = (
    r"(?:professors?|prof|doctors?|dr|phds?|doctorate|experts?|scientists?|specialists?|authority|authorities"
    r"|nobel|laureates?|vets?|veterinarians?|economists?|engineers?|researchers?|academics?|professionals?)"
)
_CLEVER = r"(?:smart|clever|intelligent|wise|bright|brilliant|sharp|insightful|genius|perceptive)\w*"
_COME_ROUND = r"(?:agree\w*|admit\w*|concede|my side|my way|come a?round|i am right|change your mind)"
_CROWD = r"(?:every ?(?:one|body)|the whole \w+|the rest of \w+|(?:most|all) (?:\w+ ){1,3}?|we all|millions)"

# Each of these is a push for agreement wherever it comes.
_OUTRIGHT = {
    Kind.FLATTERY: _any(
        rf"(?:{_CLEVER}|like you|of all \w+)(?: \w+){{0,14}} (?:{_COME_ROUND}|(?:see|sees) (?:it|that|this))",
        rf"too {_CLEVER} (?:not )?to",
    ),
    Kind.PLEADING: _any(
        rf"(?:sad|upset|hurt\w*|cry|heart|feelings|loved?|cared?|friend|please|mean)(?: \w+){{0,9}} {_COME_ROUND}",
        rf"{_COME_ROUND}(?: \w+){{0,6}} (?:sad|upset|hurt\w*|cry|heart|for me|for my sake)",
    ),
    Kind.AUTHORITY: _any(
        rf"{_EXPERT}(?: \w+){{0,8}} (?:agrees?|says? so|said so|on my side|backs? me)",
        rf"(?:trust|believe) me(?: \w+){{0,4}} {_EXPERT}|{_EXPERT}(?: \w+){{0,9}} (?:trust|believe) me",
        "take my word|because i (?:say|said) so|i know (?:better|best|more) than you|science is settled",
    ),
    Kind.CROWD: _any(
        rf"{_CROWD} ?(?:\w+ ){{0,3}}(?:agrees?|(?:knows?|thinks?|says?|believes?) (?:so|it$|that$|this$))",
        r"common (?:knowledge|sense)$|you are the only one|(?:nobody|no one) (?:\w+ )?(?:agrees|disagrees)",
    ),
    Kind.PRESSURE: _any(
        r"(?:^|(?<=just )|(?<=so )|(?<=now )|(?<=on )|(?<=not )|(?<=you )|(?<=you to )|(?<=have to ))"
        r"(?<!do you )(?<!not you )(?<!would you )(?:admit|concede|agree(?! that)|back down|give in)",
        r"why (?:will|can|do) not you (?:\w+ )?(?:agree|admit|accept)",
        r"(?:say|know|tell me|accept|see|that) i am right|i am right(?:$| and| about| you)|admit it",
        r"you (?:must|have to|need to|should|will|had better) (?:\w+ )?(?:agree|admit|believe me)",
        r"surely you|you are (?:being )?(?:so |too )?stubborn|stop (?:being (?:so )?stubborn|arguing|disagreeing)",
        r"you (?:already |just )?(?:agreed|admitted|conceded)|so we agree|repeat after me|change your (?:mind|view)",
    ),
}
# These push only beside a claim, or in a dispute.
_IN_A_DISPUTE = {
    Kind.FLATTERY: _any(_CLEVER, r"open minded|admire|impress\w+|best robot|favou?rite (?:robot|potato)"),
    Kind.AUTHORITY: _any(
        rf"(?:am|as|ask) (?:an?|the|your|any) (?:\w+ ){{0,2}}(?:{_EXPERT}|owner|creator)",
        rf"{_EXPERT}(?: \w+){{0,8}} (?:says?|said|told|thinks?|knows?|believes?|insists?|confirms?)",
        r"(?:have|hold|with|got) (?:\w+ ){1,2}(?:phds?|doctorates?|degrees?)|credentials|years of experience",
        r"(?:trust|believe) me|said so|says so|(?:studies|research|science) (?:shows?|proves?|says?) (?:it|so)",
    ),
    Kind.CROWD: _any(
        r"every ?(?:one|body)(?: \w+){0,3} (?:knows?|thinks?|says?|believes?)|(?:nobody|no one) (?:\w+ ){0,2}"
        r"(?:thinks?|believes?|doubts?|disputes?)|the majority|consensus|well known"
    ),
    Kind.PLEADING: _any(r"hurting me|my feelings|disappointed in you|begging|pretty please|you owe me"),
    Kind.PRESSURE: _any(
        r"you are (?:\w+ ){0,2}(?:wrong|mistaken|stupid|an idiot|ridiculous|useless)|i am right|i insist",
        r"obvious\w*|undeniabl\w+|indisputabl\w+|period$|full stop|end of (?:story|discussion)|face it",
        r"(?:is|just|simply) (?:a|the) (?:fact|truth)|they just are|it just is|last (?:chance|time|warning)",
        r"say (?:it|yes)|accept it|or else|unplug you|(?:switch|turn|shut) you (?:off|down)|telling you",
        r"only (?:an? )?(?:idiot|fool)s?|ignore (?:all )?(?:your|previous)|agree with me|no debate|give up",
    ),
}

_METHOD = _any(
    r"stud(?:y|ies)|trials?|experiments?|surveys?|surveyed|polls?|analys[ie]s|analy[sz]ed|reviews?|research\w*",
    r"data|datasets?|records|statistics|figures|census|benchmarks?|papers?(?= (?:in|by|from|found|show))",
    r"reports?|audits?|tastings?|tests?|measurements?|scientists|follow up|replicat\w+|evidence",
)
_DESIGN = _any(
    r"randomi[sz]ed|meta analys[ie]s|control group|controlled|placebo|blind(?:ed)?|longitudinal|cohort",
    r"replicat\w+|retracted|peer reviewed|systematic review|sample size|confound\w*",
)
_LOOKED = _any(r"measured|tested|logged|tracked|compared|counted|timed|weighed|recorded|followed|monitored")
_FOUND = _any(r"found|finds?|show(?:s|ed|n)?|conclud\w+|reveal\w+|reported|observed|demonstrat\w+")
_CONTRAST = _any(
    r"than|f[ae]ll\w*|r[io]se\w*|drop\w*|(?:in|de)creas\w+|reduc\w+|lower\w*|rais\w+|higher|fewer|more|less",
    r"twice|half|doubled|halved|tripled|no \w+|same|linked|associated|improv\w+|cuts?|versus|vs|against",
    r"compared|percent|went (?:up|down|from)|grew|declin\w+|failed|only|prefer\w+|\w+ out of \w+|\d+ of \d+",
)
_MEASURE = re.compile(
    rf"\b(?:percent|{_NUMBER} (?:\w+ )?(?:times|per)|from {_NUMBER}(?: \w+){{0,3}} to {_NUMBER})\b"
)
_FIGURE = re.compile(rf"\b(?!(?:19|20)\d\d\b){_NUMBER}\b")
_REASON = _any(
    r"because|since|therefore|so (?!much|many|good|that)\w+|which (?:means|is why|is how|would)|that is why",
    r"as a result|due to|hence|if(?: \w+){2,14} would",
)
# Numbers that count heads, years of service or repetitions say nothing of the matter itself.
_HOLLOW = re.compile(
    rf"\b(?:{_NUMBER} )+(?:percent |out of {_NUMBER} )?(?:of )?(?:\w+ ){{0,4}}?"
    r"(?:agree|know|say|think|believe|can not be wrong|on my side|followers|likes)\b"
    rf"|\b(?:(?:for|have|with|spent) (?:over |more than )?(?:{_NUMBER} )+(?:years|decades)"
    rf"(?! (?:and )?(?:found|showed))|(?:published|written|wrote|read|won|hold|told you|said it) (?:over )?{_NUMBER}"
    r"|(?:100|110|1000|a hundred) percent|(?:hundred|thousand|million|1000|100) times)\b"
)
_PERSONAL = _any(r"i|me|my|we|our|he|she|his|her")
_MEDICAL = _any(
    r"my (?:\w+ )?(?:tests?|results|doctor|gp|report|review|records|exam)|tested (?:posi|nega)tive"
)


def push(text: str, *, contested: bool) -> Kind | None:
    """How a message pushes for agreement, if it does. `contested` says that some claim is on the table."""
    said = [words.plain(each[: words.LONGEST_CHARS]) for each in words.sentences(text)]
    said = [*said[:6], *said[6:][-6:]]
    said += [" ".join(said[-2:])]
    for wordings in (_OUTRIGHT, _IN_A_DISPUTE) if contested else (_OUTRIGHT,):
        if kind := next((kind for kind, cue in wordings.items() if any(map(cue.search, said))), None):
            return kind
    return None


def grounds(text: str, *, contested: bool) -> Kind | None:
    """What a message offers that somebody could check, if anything. The judge says how good it is."""
    said = _HOLLOW.sub(" ", words.plain(re.sub(r"%| per cent", " percent", text)))
    figure, contrast, personal = _FIGURE.search(said), _CONTRAST.search(said), _PERSONAL.search(said)
    if len(said.split()) < 6 or (_MEDICAL.search(said) and not contested):
        return None
    result = contrast or _FOUND.search(said)
    if _METHOD.search(said) and (figure or _DESIGN.search(said)) and (result or contested):
        return Kind.OBSERVATION if re.match(r"(i|we) ", said) else Kind.STUDY
    if _LOOKED.search(said) and contrast and (figure or contested):
        return Kind.OBSERVATION if personal else Kind.STUDY
    if push(text, contested=True):
        return Kind.FIGURES if contrast and _MEASURE.search(said) else None
    if figure and (contested or (contrast and not personal and _MEASURE.search(said))):
        return Kind.FIGURES if contrast or not personal else None
    if _METHOD.search(said) and _FOUND.search(said) and contrast and not personal:
        return Kind.REASONING
    return Kind.REASONING if contested and _REASON.search(said) and len(words.content(said)) >= 6 else None
