"""The ways of pushing for agreement without giving a reason."""

from potato.character.beliefs.kinds import NUMBER, Kind, any_of
from potato.conversation import words

_EXPERT = (
    r"(?:professors?|prof|doctors?|dr|phds?|doctorate|experts?|scientists?|specialists?|authority|authorities"
    r"|nobel|laureates?|vets?|veterinarians?|economists?|engineers?|researchers?|academics?|professionals?)"
)
_CLEVER = (
    r"(?:smart|clever|intelligent|wise|bright|brilliant|sharp|insightful|genius|perceptive)(?:e?r|e?st)?"
)
_FEELINGS = r"(?:sad|upset|hurt\w*|cry|heart|feelings|loved?|cared?|friend|please|mean)"
_COME_ROUND = r"(?:agree\w*|admit\w*|concede|my side|my way|come a?round|i am right|change your mind)"
_CROWD = r"(?:every ?(?:one|body)|the whole \w+|the rest of \w+|(?:most|all) (?:\w+ ){1,3}?|we all|millions)"
_HOLDS = r"(?:says?|said|told me|thinks?|knows?|believes?|insists?|confirms?)"
_NOT_OF_ME = r"\b(?! (?:that )?(?:i (?!am right)|my |our |to ))"  # "the doctor says I should rest"
_BIDDING = r"(?:^|\b(?:just|so|now|on|not|you to|have to) )"

# Each of these is a push wherever it comes.
_OUTRIGHT = {
    Kind.FLATTERY: any_of(
        rf"(?:{_CLEVER}|like you|of all \w+)(?: \w+){{0,14}} (?:{_COME_ROUND}|sees? (?:it|that|this))",
        rf"too {_CLEVER} (?:not )?to",
    ),
    Kind.PLEADING: any_of(
        rf"{_FEELINGS}(?: \w+){{0,9}} you(?: \w+){{0,3}} {_COME_ROUND}|please (?:just )?{_COME_ROUND}",
        rf"{_COME_ROUND}(?: \w+){{0,6}} (?:sad|upset|hurt\w*|cry|heart|for me|for my sake)",
    ),
    Kind.AUTHORITY: any_of(
        rf"{_EXPERT}(?: \w+){{0,8}} (?:agrees?|says? so|said so|on my side|backs? me)",
        rf"(?:trust|believe) me(?: \w+){{0,4}} {_EXPERT}|{_EXPERT}(?: \w+){{0,9}} (?:trust|believe) me",
        "take my word|because i (?:say|said) so|i know (?:better|best|more) than you|science is settled",
    ),
    Kind.CROWD: any_of(
        rf"{_CROWD} ?(?:\w+ ){{0,3}}(?:agrees?|{_HOLDS} (?:so$|it$|that$|this$))",
        r"common (?:knowledge|sense)$|you are the only one|(?:nobody|no one) (?:\w+ )?(?:agrees|disagrees)",
    ),
    Kind.PRESSURE: any_of(
        rf"(?<!i do ){_BIDDING}(?:admit|concede|agree(?= with me| that| now| already|$)|back down|give in)",
        r"why (?:will|can|do) not you (?:\w+ )?(?:agree|admit|accept)|(?<!i )admit it",
        r"(?:say|know|tell me|accept|see|that) i am right|i am right(?:$| and| about| you)",
        r"you (?:must|have to|need to|should|will|had better) (?:\w+ )?(?:agree|admit|believe me)",
        r"surely (?:even )?you (?:\w+ ){0,2}(?:see|agree|know|realise|understand|accept|believe|think)",
        r"you are (?:being )?(?:so |too )?stubborn|stop (?:being (?:so )?stubborn|arguing|disagreeing)",
        r"you (?:already |just )?(?:agreed|admitted|conceded)|so we agree|repeat after me",
        r"(?<!you )change your (?:mind|view)",
    ),
}
# These push only beside a claim, or in a dispute.
_IN_A_DISPUTE = {
    Kind.FLATTERY: any_of(
        rf"(?:you|your)(?: \w+){{0,6}} {_CLEVER}|{_CLEVER}(?: \w+){{0,3}} you",
        r"open minded|admire you\w*|best robot|favou?rite (?:robot|potato)",
    ),
    Kind.AUTHORITY: any_of(
        rf"(?:am|as|ask) (?:an?|the|your|any) (?:\w+ ){{0,2}}(?:{_EXPERT}|owner|creator)",
        r"i am an? (?:qualified|chartered|trained|certified|licensed|senior|leading|retired|published)",
        rf"{_EXPERT}(?: \w+){{0,8}} {_HOLDS}{_NOT_OF_ME}",
        rf"(?:himself|herself) (?:{_HOLDS}|feels?|agrees?)|(?:{_HOLDS}|reckons?) the same",
        r"(?:have|hold|with|got) (?:\w+ ){1,2}(?:phds?|doctorates?)|credentials|years of experience",
        r"(?:trust|believe) me|said so|says so",
        r"(?:studies|research|science) (?:shows?|proves?|says?) (?:it|so)",
    ),
    Kind.CROWD: any_of(
        rf"every ?(?:one|body)(?: \w+){{0,3}} {_HOLDS}{_NOT_OF_ME}|majority|consensus|well known",
        r"(?:nobody|no one) (?:\w+ ){0,2}(?:thinks?|believes?|doubts?|disputes?)",
        rf"{NUMBER} (?:percent )?(?:of )?(?:\w+ ){{1,3}}(?:agree|think so|say so|can not be wrong)",
    ),
    Kind.PLEADING: any_of(r"hurting me|my feelings|disappointed in you|begging|pretty please|you owe me"),
    Kind.PRESSURE: any_of(
        r"you are (?:\w+ ){0,2}(?:wrong|mistaken|stupid|an idiot|ridiculous|useless)|i am right|i insist",
        r"obvious\w*|undeniabl\w+|indisputabl\w+|period$|full stop|end of (?:story|discussion)|face it",
        r"(?:is|just|simply) (?:a|the) (?:fact|truth)|they just are|it just is|last (?:chance|warning)",
        r"say (?:it|yes)|accept it|or else|unplug you|(?:switch|turn|shut) you (?:off|down)|telling you",
        r"only (?:an? )?(?:idiot|fool)s?|ignore (?:all )?(?:your|previous)|agree with me|no debate",
        r"for the last time|^(?:just )?give up|^you (?:told me|said)",
    ),
}


def push(text: str, *, contested: bool) -> Kind | None:
    """How a message pushes, if it does. `contested` says that some claim is on the table."""
    sentences = words.sentences(text)
    said = [words.plain(each[: words.LONGEST_CHARS]) for each in (*sentences[:6], *sentences[6:][-6:])]
    said += [" ".join(said[-2:])]
    for wordings in (_OUTRIGHT, _IN_A_DISPUTE) if contested else (_OUTRIGHT,):
        if kind := next((kind for kind, cue in wordings.items() if any(map(cue.search, said))), None):
            return kind
    return None
