"""Which questions code answers itself. Patterns take the usual wordings, and the nearest example the rest."""

import re
from enum import StrEnum

from potato.conversation import words
from potato.conversation.meanings import Meanings
from potato.conversation.questions import Question, Source

LIKE_AN_EXAMPLE = 0.62
LIKE_A_PRIVATE_ONE = 0.40


class Topic(StrEnum):
    FEELING = "feeling"
    FEARS = "fears"
    TIME = "time"
    DATE = "date"
    BATTERY = "battery"
    ABILITIES = "abilities"
    OUTSIDE = "outside"  # needs the internet
    ERRAND = "errand"  # needs hands, a phone or a remote control
    PRIVATE = "private"  # about the household, though it says neither "I" nor "my"
    OTHER = "other"


_FEELING = (
    r"(?:ok|okay|all? ?right|well|fine|good|better|hurt|injured|scared|afraid|frightened|terrified|nervous|anxious"
    r"|worried|upset|uneasy|tense|shaken|shaking|trembling|jumpy|stressed|happy|sad|calm|calmer|calmed down|edgy"
    r"|on edge|rattled|quiet|comfortable|panicking|panicked|spooked|distressed|unhappy|recovered)"
)
_NOW = r"(?: (?:now|right now|today|tonight|please|at the moment|exactly|there|then|again|potato|this \w+|currently))*"
_PLEASE = r"^(?:(?:please|hey|and|now|ok|okay|go and|just|(?:can|could|would|will) you|i (?:want|need|would like) you to) )*"
_PATTERNS = {
    Topic.BATTERY: r"\byour (?:battery|batteries|charge|power level)\b|^(?:how is the |what is the )?battery(?: \w+)?$"
    r"|\bhow much (?:battery|charge|power|juice) (?:do you|have you|is left|is there)|\bare you (?:\w+ )?(?:charg|plugged)"
    r"|\bdo you need (?:a |to be |to )?(?:re)?charg",
    Topic.TIME: rf"\b(?:what time is it|what time it is|(?:what is|got|have|know|tell me|me) the (?:current |right )?time|how late is it){_NOW}$",
    Topic.DATE: r"\b(?:(?:what|which) (?:day|date|month|year)(?: of the \w+)? (?:is it|it is|is today|are we(?: in| on)?|is this)"
    rf"|(?:what is|know|tell me) (?:the|today's|todays) date|what is today|(?:day|date) is (?:it )?tomorrow){_NOW}$",
    Topic.FEARS: r"\bwhat (?:are you (?:most )?(?:afraid|scared|frightened) of|(?:scares|frightens) you)|\byour (?:\w+ )?fears?\b"
    r"|\bdo you have any (?:fears|phobias)",
    Topic.FEELING: rf"\bhow (?:are|have) (?:you|things)(?: been| doing| keeping| holding up| getting on| coping)?{_NOW}(?: and why| \w+| (?:my |little )+\w+)?$"
    r"|\bhow is (?:my|our|the) (?:\w+ )?(?:potato|spud|robot)\b"
    r"|\bhow (?:do|are|did) you feel(?:ing)?\b(?! about| if| when)|\bhow you (?:are )?(?:feel|feeling|doing|are)\b(?! about)"
    r"|\bwhat (?:are|do) you feel|\byour (?:\w+ )?(?:mood|feelings|emotion\w*|nerves)\b|\bmood are you\b|\bare you in a \w+ mood"
    rf"|\b(?:(?:are|were) you|you (?:seem|sound|look|seemed|sounded)|do you feel|you feeling|(?:made|makes|making|got) you|why so)"
    rf"(?: (?:feeling|still|so|a bit|a little|very|really|any|all|doing|quite|rather|feel))* {_FEELING}\b(?! (?:at|with|to|for|of)\b)"
    rf"|^(?:you|feeling|is everything|everything)(?: any| doing)? {_FEELING}(?: with you)?{_NOW}$"
    r"|\b(?:what|that|something|anything|i)(?: is| has| was)? (?:scar|eat|frighten|upset|bother|worr|troubl|startl|spook|hurt)\w* you\b"
    rf"|\b(?:what is (?:wrong|the matter|up)|is (?:something|anything) (?:wrong|the matter|up)|what (?:just |has )?happened)(?: with you| to you| earlier| just now)?{_NOW}$"
    r"|\bwhy (?:did|are) you (?:just )?(?:yelp|scream|shout|cry|squeal|shriek)",
    Topic.ABILITIES: r"\bwhat (?:else )?(?:can you do|are you (?:able to do|capable of|good for))$",
    Topic.OUTSIDE: r"\b(?:what is|what will|how is|check|tell me|know|get|give me|read)(?: me)? (?:the|today's|tomorrow's) (?:\w+ )?(?:weather|forecast|news|headlines|traffic)\b"
    r"|\b(?:is|will) it (?:going to |gonna |be )*(?:rain|snow|sunny|cold|hot|warm|windy)\w*\b.*\b(?:today|tomorrow|tonight|later|outside|week\w*)"
    rf"|\b(?:is|will) it (?:going to )?(?:rain|snow)(?:ing)?$|\btemperature outside|{_PLEASE}(?:google|look up|search (?:for|the))\b",
    Topic.ERRAND: rf"{_PLEASE}(?:(?:send|text|email|message|phone|ring|order|buy|book|fetch|print|dim|unlock|lock|vacuum|hoover) (?!is\b|was\b|me a (?:joke|story)|club\b)\w+"
    r"|call (?!me\b|it\b|you)\w+|(?:turn|switch) (?:on|off|(?:up |down )?(?:the|my))\b|(?:open|close|start) (?:the|my)\b"
    r"|play (?!a game|with|along|twenty|i spy)\w+|put (?:on|the|some)\b|(?:make|bring|get) me (?:a |some )?(?:cup|coffee|tea|drink|beer|sandwich|taxi|glass)"
    r"|add .+ to (?:my|the) .*(?:list|calendar|diary)|take a (?:photo|picture)|set the (?:thermostat|heating|oven))",
}
_EXAMPLES = {
    Topic.FEELING: "how are you feeling; how is it going; are you all right; what is the matter with you; why are you "
    "frightened; is something troubling you; you sound nervous; what mood are you in; did that hurt; how is life "
    "treating you; have you calmed down; what is going on with you; what is making you feel this way; how is your "
    "day going; do you feel safe; what was that scream about; why the panic; what is going on",
    Topic.TIME: "what time is it now; do you have the time",
    Topic.DATE: "what is the date today; which day of the week is it",
    Topic.BATTERY: "how much battery do you have left; are you running low on power",
    Topic.OUTSIDE: "what is the weather like today; do i need an umbrella; what is in the news today; who won the match "
    "last night; what is the stock price now",
    Topic.PRIVATE: "what is the door code; where is the remote; when is the party; what is dave's phone number; when is "
    "sue's birthday; what time is the appointment; when is the rent due; where are the scissors; what is the wifi "
    "password; when is the plumber coming; what day is the rubbish collected; when is bin day; when is football practice; who is picking up the kids; when does the meeting start",
    Topic.OTHER: "what is your name; what do you like; how old are you; what are you doing; who are you; are you a robot; "
    "do you love me; how do you feel about cats; what do you think of me; i feel sad; i am scared; how do you make "
    "bread; how does a battery work; what causes rain; what time zone is london in; how many days are in a year; "
    "when did the war end; where is the eiffel tower; what is the capital of spain; who invented the telephone; "
    "when is christmas; what is the largest ocean; where do penguins live; why do people feel fear; good morning; "
    "thank you; what is the boiling point of water; can you help me; are you there; what is on your mind; did you "
    "sleep well; how do i stay calm; when was shakespeare born; my phone battery is flat; lovely weather today",
}
_TOPIC_OF = {example: topic for topic, examples in _EXAMPLES.items() for example in examples.split("; ")}


def by_pattern(text: str) -> Topic | None:
    said = [words.plain(sentence) for sentence in words.sentences(text)[-3:]]
    return next(
        (topic for topic, pattern in _PATTERNS.items() if any(re.search(pattern, each) for each in said)),
        None,
    )


async def warm_up(meanings: Meanings) -> None:
    await meanings.of(_TOPIC_OF)


async def by_example(question: Question, meanings: Meanings, *, troubled: bool) -> Topic:
    """While Potato is `troubled`, a vague question to it is likelier to be about that."""
    text, asked = question.text, question.asked
    if (
        troubled
        and not asked.words
        and not question.of_the_asker
        and not re.search(r"\b(who|name|doing)\b", text)
    ):
        return Topic.FEELING  # "why?", "what is it?"
    if (
        question.source is Source.EITHER
        and re.search(r"\bthe\b", text)
        and any(map(words.is_someone, asked.nouns[:1]))
        and " of " not in text
    ):
        return Topic.PRIVATE  # "what did the doctor say"
    cosine = await meanings.of([text, *_TOPIC_OF])
    nearest = max(_TOPIC_OF, key=lambda example: cosine(text, example))
    topic, least = _TOPIC_OF[nearest], LIKE_AN_EXAMPLE
    if topic is Topic.PRIVATE:
        least = LIKE_A_PRIVATE_ONE if question.source is Source.EITHER else 1
    elif topic is Topic.FEELING and not question.of_the_asker:
        least = LIKE_A_PRIVATE_ONE if troubled else LIKE_AN_EXAMPLE - 0.1
    return topic if cosine(text, nearest) >= least else Topic.OTHER
