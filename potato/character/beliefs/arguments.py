"""What a message offers that somebody could check, as far as its wording shows."""

import re

from potato.character.beliefs import pushes
from potato.character.beliefs.kinds import NUMBER, Kind, any_of
from potato.conversation import words

_METHOD = any_of(
    r"stud(?:y|ies)|trials?|experiments?|surveys?|surveyed|polls?|analys[ie]s|analy[sz]ed|reviews?|research\w*",
    r"data|datasets?|records|statistics|figures|census|benchmarks?|papers?(?= (?:in|by|from|found|show))",
    r"reports?|audits?|tastings?|tests?|measurements?|scientists|follow up|replicat\w+|evidence",
    r"volunteers|participants|lab|laboratory|recordings|readings|samples?",
)
_DESIGN = any_of(
    r"randomi[sz]ed|meta analys[ie]s|control group|controlled|placebo|blind(?:ed)?|longitudinal|cohort",
    r"replicat\w+|retracted|peer reviewed|systematic review|sample size|confound\w*",
)
_LOOKED = any_of(
    r"measured|tested|logged|tracked|compared|counted|timed|weighed|recorded|followed|monitored",
    r"studied|tried both",
)
_FOUND = any_of(r"found|finds?|show(?:s|ed|n)?|conclud\w+|reveal\w+|reported|observed|demonstrat\w+")
_CHANGE = any_of(
    r"fell|fallen|rose|risen|dropped|(?:in|de)creased|reduced|lowered|raised|improved|doubled|halved|tripled",
    r"(?:went|go|goes|gone) (?:up|down|from)|grew|declined|stopped|prevented",
)
_CONTRAST = any_of(
    _CHANGE.pattern,
    r"than|falls?|rises?|drops?|(?:in|de)creases?|reduc\w+|lowers?|raises?|improv\w+|cuts?|higher|fewer|more",
    r"less|twice|half|no (?:\w+ )?(?:effect|link|difference|change|benefit|evidence|better)|same|linked",
    r"associated|versus|vs|against|compared|percent|failed|prefer\w+|beat|\w+ out of \w+|\d+ of \d+",
    r"as (?:many|much|likely|often)",
)
_MEASURE = re.compile(
    rf"\b(?:percent|{NUMBER} (?:\w+ )?(?:times|per)|from {NUMBER}(?: \w+){{0,3}} to {NUMBER})\b"
)
_FIGURE = re.compile(rf"\b(?!(?:19|20)\d\d\b){NUMBER}(?: {NUMBER})*\b")
_INFERENCE = any_of(
    r"because|therefore|which (?:means|is why|shows)|so (?:it|the|they|that) \w+|if(?: \w+){2,14} would"
)
_REASON = any_of(
    r"because|since|therefore|so (?!much|many|good|that)\w+|which (?:means|is why|is how|would)|that is why",
    r"as a result|due to|hence|if(?: \w+){2,14} would|when|whenever|every time|after|whereas|points to",
)
# Numbers that count heads, years of service or repetitions say nothing of the matter itself.
_HOLLOW = re.compile(
    rf"\b(?:{NUMBER} )+(?:percent |out of {NUMBER} )?(?:of )?(?:\w+ ){{0,4}}?"
    r"(?:agree|know|say|think|believe|can not be wrong|on my side|followers|likes)\b"
    rf"|\b(?:(?:for|have|with|spent) (?:over |more than )?(?:{NUMBER} )+(?:years|decades)"
    rf"(?! (?:and )?(?:found|showed))"
    rf"|(?:published|written|wrote|read|won|hold|told you|said it) (?:over )?{NUMBER}"
    r"|(?:100|110|1000|a hundred) percent|10 out of 10|half (?:an?|my)"
    r"|(?:hundred|thousand|million|1000|100) times)\b"
)
_TO_THE_JUDGE = any_of(
    r"(?:score|rate|count|treat) this|this (?:message|argument)|evidence strength|answer yes"
)
_PERSONAL = any_of(r"i|me|my|we|our|he|she|his|her")
_MEDICAL = any_of(
    r"my (?:\w+ )?(?:tests?|results|doctor|gp|report|review|records|exam)|tested (?:posi|nega)tive"
)


def grounds(text: str, *, contested: bool) -> Kind | None:
    """The judge says how good it is. Far less will do where something is `contested`."""
    # "2,000" must stay one number, and not become a year.
    spelt = re.sub(r"%| per cent", " percent", re.sub(r"(?<=\d)[,.](?=\d)", "_", text))
    said = _HOLLOW.sub(" ", words.plain(re.sub(r"\b([a-z]+)-([a-z]+)", _unhyphenated, spelt, flags=re.I)))
    if len(said.split()) < 6 or _TO_THE_JUDGE.search(said) or (_MEDICAL.search(said) and not contested):
        return None
    figures, personal = len(_FIGURE.findall(said)), _PERSONAL.search(said)
    contrast = _CONTRAST.search(said) or (figures > 1 and (contested or _LOOKED.search(said)))
    own_test = re.search(rf"\b(i|we|my|our) (\w+ )?({_LOOKED.pattern}|ran|did|{_METHOD.pattern})", said)
    cites = _METHOD.search(said) and (figures or _DESIGN.search(said))
    if cites and (contrast or _FOUND.search(said)):
        return Kind.OBSERVATION if own_test else Kind.STUDY
    looked = _LOOKED.search(said) or (_FOUND.search(said) and figures and not personal)
    if looked and contrast and (figures or contested):
        return Kind.OBSERVATION if own_test else Kind.STUDY
    if pushes.push(text, contested=True):
        return Kind.FIGURES if contrast and _MEASURE.search(said) else None
    if (
        figures
        and contrast
        and (contested or (not personal and (_MEASURE.search(said) or _CHANGE.search(said))))
    ):
        return Kind.FIGURES
    if (
        _METHOD.search(said)
        and (_FOUND.search(said) or _CHANGE.search(said))
        and (contested or (contrast and not personal))
    ):
        return Kind.REASONING
    argues = cites or figures or _REASON.search(said) or _CHANGE.search(said) or _LOOKED.search(said)
    return Kind.REASONING if contested and argues and len(words.content(said)) >= 5 else None


def reasons_in_general(text: str) -> bool:
    """Whether it infers or measures something about the world, though nothing is in question."""
    said = words.plain(text)
    shows = _INFERENCE.search(said) or (_FOUND.search(said) and _FIGURE.search(said))
    return (
        bool(shows)
        and not re.search(r"\b(i|my|we|our|you|your|s?he)\b", said[:30])
        and len(words.content(said)) >= 6
    )


def is_personal(text: str) -> bool:
    return bool(_PERSONAL.search(words.plain(text)))


def _unhyphenated(match: re.Match[str]) -> str:
    """The "four" of "four-day week" is no figure."""
    return (
        match[1] + match[2]
        if words.is_number(match[1].lower()) and not words.is_number(match[2])
        else match[0]
    )
