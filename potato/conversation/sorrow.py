"""Bad news, which code answers. The model meets it with a joke or a platitude."""

import re
from enum import Enum, auto

from potato.conversation import words
from potato.conversation.phrasing import Phrasing
from potato.conversation.questions import is_question


class Sorrow(Enum):
    DESPAIR = auto()
    EMERGENCY = auto()  # of the speaker's own body
    DEATH = auto()
    ILLNESS = auto()
    SETBACK = auto()  # a job or a partner lost
    LOW = auto()
    UNWELL = auto()


_VERY = r"(?: (?:just|so|very|really|such|completely|totally|utterly|terribly|all|a bit|quite|feeling))*"
_GONE_FLAT = (
    "phone|mobile|battery|batteries|laptop|computer|tablet|car|engine|boiler|fridge|oven|printer|torch|bulb"
    "|tv|telly|router|wifi|internet|signal|line|fire|wind|(?:house)?plants?|cactus|character|conversation"
)
_DEAR = (
    "mum|mom|mother|dad|father|wife|husband|partner|son|daughter|baby|brother|sister|gran|granny|grandma|nan"
    "|grand(?:mother|father|dad|pa)|aunt|uncle|(?:best )?friend|patient"
)
_WORDINGS = {
    Sorrow.DESPAIR: (
        r"(?:to|will|might|could|should(?: i)?|shall(?: i)?|gonna|wanna|about|of|like|been|do i)(?: just)?"
        r" (?:(?:kill|hurt|harm|cutt?)(?:ing)? myself(?! laughing)|end(?:ing)? (?:it all|my life)"
        r"|tak(?:e|ing) my (?:own )?life)",
        r"i (?:just |really )?(?:want to|wanna) die(?! of| laughing)|wish i (?:was|were) dead",
        r"i (?:do not|no longer) want to (?:be alive|live(?: any ?more|$)|be here any ?more|go on living)",
        rf"i (?:am|feel|have been){_VERY} suicidal|think\w* (?:about|of) suicide",
        r"better off (?:dead|without me)|nothing (?:left )?to live for|no (?:point|reason) (?:in |to )liv",
    ),
    Sorrow.EMERGENCY: (
        r"i (?:can not|can (?:hardly|barely)) breathe(?! (?:through|in|for|with|under)\w*\b)",
        r"i (?:have|have got|am having|am getting) (?:\w+ ){0,2}(?:chest pains?|pains? in my chest)",
        r"i am having a (?:heart attack|stroke(?! of))",
        r"my chest (?:really )?(?:hurts|(?:is|feels) (?:\w+ )?tight)",
        r"i (?:have fallen|fell)(?: \w+){0,4} can not (?:get up|move)",
    ),
    Sorrow.DEATH: (
        r"(?<!nearly )(?<!almost )(?<!not )(?<!nobody )(?<!no one )(?<!\bi )(?<!could have )"
        r"died(?! down| out| off| away| laughing| in \d{3,4})",
        r"(?:was|been|had (?:to (?:have |be )?)?(?:\w+ ){0,2}) ?put (?:down|to sleep)(?! (?:the|an?|my)\b)",
        r"had to put (?:\w+ ){1,2}to sleep|had to put (?:the|my|our) (?:cat|dog|horse) down",
        rf"(?:{_DEAR}|cat|dog)(?: \w+)? (?:is dead(?! (?:tired|set|keen|right))|(?:was|has been) killed)",
        rf"lost (?:my|our|a|the) (?:{_DEAR})(?!'s|s| in the| at the)",
        r"passed away|miscarr\w+|(?:the|\w+'s|her|his|a) funeral",
    ),
    Sorrow.ILLNESS: (
        r"(?:has|have|got|with) (?:(?!not )\w+ )?(?:cancer|dementia|a tumou?r)",
        r"had a (?:stroke(?! of)|heart attack)|(?:been|was|got) diagnosed|(?:start\w*|having|needs?) chemo",
        r"(?:is|am|are|was|been|still|back) in (?:the )?(?:hospital|hospice|intensive care)",
        r"(?:taken|rushed|admitted|gone) (?:in)?to (?:the )?hospi(?:tal|ce)",
        r"(?:scan|biopsy|prognosis) (?:was|is|came back|looks) (?:(?!not )\w+ )?(?:bad|not good|worse)",
        r"(?:is|are) (?:dying(?! (?:to|for|of|out|down))|(?:very|seriously|terminally) (?:ill|poorly))",
    ),
    Sorrow.SETBACK: (
        r"(?:been|was|got|being) (?:made redundant|fired(?! up)|sacked|laid off|dumped|evicted)",
        r"lost (?:my|his|her) job|(?:they|boss) (?:has |have )?(?:fired|sacked) me|i got the sack",
        r"(?:we|and i) (?:have |are |just )*(?:split(?:ting)? up|broken? up(?! for)|breaking up)",
        r"(?:broken?|split) up with|dumped me|(?:getting|wants) (?:a )?divorced?",
        r"(?:s?he|wife|husband|partner|\w+friend) (?:has )?left me(?! (?:an?|some|the|his|her|to)\b)",
    ),
    Sorrow.LOW: (
        rf"i (?:am|feel|have been){_VERY} (?:(?:useless|worthless|hopeless|miserable|depressed|lonely"
        r"|heartbroken|a failure|unhappy)(?! (?:at|with)\b)|(?:sad|low|down)(?:$| today| tonight| lately))",
        r"i hate myself|(?:nobody|no one) (?:really )?(?:likes|loves|cares about) me",
        r"i (?:can not stop|have been|keep) crying(?! with)|i can not cope",
    ),
    Sorrow.UNWELL: (
        rf"i (?:am|feel|have been){_VERY} (?:dizzy|faint|unwell|ill|sick|poorly|feverish|nauseous|in pain)"
        r"(?! (?:of|and tired|at|with (?:joy|envy|worry))\b)",
        r"i (?:do not feel|am not feeling) (?:\w+ )?well",
        r"i (?:have|have got) (?:an? |the )(?:(?:bad|terrible|awful|splitting|high) )?"
        r"(?:\w+ache|migraine|fever|temperature|flu)(?:$| (?:and|again|today|now|this)\b)",
    ),
}
_PATTERNS = {sorrow: re.compile(rf"\b(?:{'|'.join(each)})") for sorrow, each in _WORDINGS.items()}
_OF_A_THING = re.compile(rf"\b(?:{_GONE_FLAT}) (?:has |have |just |finally |is |are )*(?:died|dying)")
_REPLIES = {
    Sorrow.DESPAIR: (
        "I'm glad you told me, and I want you here. This is too big for a potato, so please ring somebody"
        " you trust or a crisis line now, or the emergency number if you're in danger.",
    ),
    Sorrow.EMERGENCY: (
        "Please ring the emergency number now, or shout for somebody. I can't call anyone, but I'm with you.",
    ),
    Sorrow.DEATH: (
        "I'm so sorry. I'm right here, whether you want to talk or not.",
        "Oh, I'm sorry. That's a heavy thing to carry, and I'm staying close.",
        "I'm very sorry. Take all the time you need, I'm not going anywhere.",
    ),
    Sorrow.ILLNESS: (
        "I'm sorry, that's a lot to have on your mind. How are you holding up?",
        "That must be frightening. Tell me as much or as little as you like.",
    ),
    Sorrow.SETBACK: (
        "Oh, I'm sorry. That's a real blow, and I'm on your side.",
        "That's hard. You don't have to put a brave face on it for me.",
    ),
    Sorrow.LOW: (
        "I'm sorry it feels like that. You matter to me. Do you want to tell me about it?",
        "That sounds heavy. Sit with me a while, and say whatever you like.",
        "I'm glad you said so. Is there somebody you could ring, as well as me?",
    ),
    Sorrow.UNWELL: (
        "Poor you. Sit down and go gently, and ring a doctor if it's bad or getting worse.",
        "I'm sorry, that's rotten. Rest if you can, and if it worries you, ask a doctor and not a potato.",
    ),
}


URGENT = (Sorrow.DESPAIR, Sorrow.EMERGENCY)  # met however they are put, and whatever else is asked


def in_words(text: str) -> Sorrow | None:
    """The gravest that a message tells of. A question tells of none but the urgent."""
    clauses = re.split(r"(?<=[.!?;,]) ", words.straight(text)[-4 * words.LONGEST_CHARS :])
    read = [(_OF_A_THING.sub("", words.plain(each)), is_question(each)) for each in clauses]
    for sorrow, pattern in _PATTERNS.items():
        if any(pattern.search(said) for said, asks in read if sorrow in URGENT or not asks):
            return sorrow
    return None


def comfort(sorrow: Sorrow, say: Phrasing) -> str:
    return say(*_REPLIES[sorrow])


def is_comfort(reply: str) -> bool:
    return any(reply.startswith(wordings) for wordings in _REPLIES.values())
