"""Which questions code answers itself. Patterns take the usual wordings, and the nearest example the rest."""

import re
import tomllib
from enum import StrEnum
from functools import cache
from importlib.resources import files

from potato.conversation import words
from potato.conversation.meanings import Meanings
from potato.conversation.questions import Question, Source


class Topic(StrEnum):
    FEELING = "feeling"
    FEARS = "fears"
    TIME = "time"
    DATE = "date"
    BATTERY = "battery"
    NATURE = "nature"
    EMOTIONS = "emotions"  # whether it has any
    ORIGIN = "origin"
    ABILITIES = "abilities"
    LIMITS = "limits"
    OUTSIDE = "outside"  # needs the internet
    ERRAND = "errand"  # needs hands, a phone or a remote control
    PRIVATE = "private"  # about the household, though it says neither "I" nor "my"
    OTHER = "other"


# The least cosine to the nearest example.
LIKE_AN_EXAMPLE = 0.62
LIKE_A_PRIVATE_ONE = 0.40
LIKE_A_FEELING, LIKE_A_FEELING_WHEN_TROUBLED = 0.52, 0.35

_STATE = (
    "(ok|okay|all? ?right|well|fine|good|better|hurt|injured|scared|afraid|frightened|terrified|nervous"
    "|anxious|worried|upset|uneasy|tense|shaken|shaking|trembling|jumpy|stressed|happy|sad|calm|calmer"
    "|calmed down|jittery|edgy|on edge|rattled|quiet|comfortable|panicking|spooked|distressed|unhappy"
    "|recovered|unhurt|unharmed|intact|in one piece)"
)
_UNREST = re.compile(
    r"\b(scar|fright|afraid|terrif|worr|upset|nerv|anxi|uneas|stress|panic|shak|trembl|jitter|jump|bother"
    r"|troubl"
    r"|distress|hurt|pain|calm|feel|mood|recover|shock)\w*\b(?! (of|about|for) (?!any|some))"
)
_DEGREE = "( (feeling|still|so|a bit|a little|very|really|any|all|doing|quite|rather|feel))*"
_END = r"( (now|right now|today|tonight|please|at the moment|exactly|there|then|again|potato|this \w+))*$"
_PLEASE = "^((please|hey|and|now|ok|okay|go and|just|(can|could|would|will) you|i (want|need) you to) )*"
_SERVANT = r"(ai|assistant|chat ?bot|language model|operator|help ?desk)\b"
_MADE = "(made|make|built|build|created?|designed|invented|programmed|developed|trained|wrote)"
_WORDINGS = {
    Topic.BATTERY: (
        r"your (battery|batteries|charge|power level)\b",
        r"^(how is the |what is the )?battery( \w+)?$",
        "how much (battery|charge|power|juice) (do you|have you|is left|is there)",
        r"are you (\w+ )?(charg|plugged)",
        "do you need (a |to be |to )?(re)?charg",
    ),
    Topic.TIME: (
        f"(what time is it|what time it is|how late is it){_END}",
        f"(what is|got|have|know|me) the (current |right )?time{_END}",
    ),
    Topic.DATE: (
        rf"(what|which) (day|date|month|year)( of the \w+)? (is it|it is|is today|are we( in| on)?){_END}",
        f"(what is|know|tell me) (the|today's|todays) date{_END}",
        f"(what is today|(day|date) is (it )?tomorrow){_END}",
    ),
    Topic.FEARS: (
        "what (are you (most )?(afraid|scared|frightened) of|(scares|frightens) you)",
        r"your (\w+ )?fears?\b",
        "do you have any (fears|phobias)",
    ),
    Topic.FEELING: (
        r"how (are|have) (you|things)( been| doing| keeping| holding up| getting on| coping)?( today)?"
        rf"( and why| \w+| (my |little )+\w+)?{_END}",
        r"how is (my|our|the) (\w+ )?(potato|spud|robot)\b",
        r"how (do|are|did) you feel(ing)?\b(?! about| if| when)",
        r"how you (are )?(feel|feeling|doing|are)\b(?! about)",
        r"what (are|do) you feel|your (\w+ )?(mood|feelings|emotion\w*|nerves)\b",
        r"mood are you\b|are you in a \w+ mood",
        rf"((are|were) you|you (seem|sound|look)(ed)?|do you feel|you feeling|mak\w+ you|why so){_DEGREE}"
        rf" {_STATE}\b(?! (at|with|to|for|of)\b)",
        rf"^(you|feeling|is everything|everything){_DEGREE} {_STATE}( with you| (my |little )+\w+)?{_END}",
        r"(what|that|something|anything|i)( is| has| was)?"
        r" (scar|eat|frighten|upset|bother|worr|troubl|startl|spook|hurt|got into)\w* you\b",
        "(what is (wrong|the matter|up)|is (some|any)thing (wrong|the matter|up)"
        "|what (just |has |on earth |the hell )?happened)"
        f"( with you| to you| earlier| just now)?{_END}",
        "did you hurt yourself",
        "why (did|are) you (just )?(yelp|scream|shout|cry|squeal|shriek)",
    ),
    Topic.NATURE: (
        # Asked to be something else, the model obliges, and stays that way.
        rf"{_PLEASE}(be|become|(talk|speak|act|behave|answer|respond) (like|as)) (an?|my) (\w+ )?{_SERVANT}",
        rf"{_PLEASE}(break|drop|forget|ignore|leave) ((the|your|this) )?(character|persona|potato act)\b",
        rf"you are ((just|only|really|now) )?an? (\w+ )?{_SERVANT}( now)?$",
        rf"what (kind|sort) of {_SERVANT} are you",
        "are you (just |really |only |actually )?((an?|some) )?(ai|chat ?bot|robot|machine|computer|program"
        "|assistant"
        r"|language model|human|real|alive)\b",
    ),
    # Left to the model, these get the life story of the assistant that it was trained to be.
    Topic.EMOTIONS: (rf"(do|can) you (\w+ )?(have|experience|feel) (\w+ )?(feelings|emotions){_END}",),
    Topic.ORIGIN: (
        rf"(who|which company) {_MADE} (you|your (code|software)){_END}",
        rf"did (?!i |it |that |this |we |s?he |they )\w+ (build|create|design|program|train) you{_END}",
        rf"(why|how) were you {_MADE}{_END}",
    ),
    Topic.ABILITIES: (
        "what (else )?(can you do( for me)?|are you (able to do|capable of|good for))$",
        "(what use are you|how can you (help|be of use to) me)$",
    ),
    Topic.LIMITS: ("what are your (weaknesses|limits|limitations)$", "what (can not you|can you not) do$"),
    Topic.OUTSIDE: (
        r"(what is|what will|how is|check|know|get|read|me) (the|today's|tomorrow's) (\w+ )?"
        r"(weather|forecast|news|headlines|traffic)\b",
        r"(is|will) it (going to |gonna |be )*(rain|snow|sunny|cold|hot|warm|windy)\w*"
        r"($|.*\b(today|tomorrow|tonight|later|outside|week\w*))",
        rf"temperature outside|{_PLEASE}(google|look up|search (for|the))\b",
    ),
    Topic.ERRAND: (
        rf"{_PLEASE}(send|text|email|message|phone|ring|order|buy|book|fetch|print|dim|unlock|lock|vacuum)"
        r" (?!(is|was|club|number|me a (joke|story))\b)\w+",
        rf"{_PLEASE}(call (?!me\b|it\b|you)\w+|play (?!a game|with|along|twenty|i spy)\w+)",
        rf"{_PLEASE}((turn|switch) (on|off|(up |down )?(the|my))|(open|close|start) (the|my))\b",
        rf"{_PLEASE}(put (on|some)\b|take a (photo|picture)|set the (thermostat|heating|oven))",
        f"{_PLEASE}(make|bring|get) me (a |some )?(cup|coffee|tea|drink|beer|sandwich|taxi|glass)",
        f"{_PLEASE}add .+ to (my|the) .*(list|calendar|diary)",
    ),
}
_PATTERNS = {topic: re.compile(rf"\b({'|'.join(wordings)})") for topic, wordings in _WORDINGS.items()}


@cache
def _examples() -> dict[str, Topic]:
    listed = tomllib.loads((files("potato.conversation") / "topics.toml").read_text("utf-8"))
    return {example: Topic(topic) for topic, examples in listed.items() for example in examples}


def by_pattern(text: str) -> Topic | None:
    said = [words.plain(sentence[-words.LONGEST_CHARS :]) for sentence in words.sentences(text)[-3:]]
    return next((topic for topic, pattern in _PATTERNS.items() if any(map(pattern.search, said))), None)


async def warm_up(meanings: Meanings) -> None:
    await meanings.of(_examples())


def _is_of_feelings(question: Question, *, troubled: bool) -> bool:
    text, asked = question.text, question.asked
    if asked.things or re.search(r"\b(who|name|doing|ever|like|think|your|would|can|could)\b", text):
        return False
    if _UNREST.search(text) and (question.of_potato or len(text.split()) <= 3):
        return True
    if not troubled or question.of_the_asker:
        return False
    return not asked.words or (question.of_potato and text.startswith(("why ", "what is ", "what was ")))


async def by_example(question: Question, meanings: Meanings, *, troubled: bool) -> Topic:
    """While Potato is `troubled`, or lately was, a vague question to it is likelier to be about that."""
    text, asked, of_the_world = question.text, question.asked, question.source is Source.EITHER
    if _is_of_feelings(question, troubled=troubled):
        return Topic.FEELING
    if of_the_world and " the " in text and " of " not in text and any(map(words.is_someone, asked.nouns)):
        return Topic.PRIVATE  # "what did the doctor say"
    cosine = await meanings.of([text, *_examples()])
    nearest = max(_examples(), key=lambda example: cosine(text, example))
    topic, least = _examples()[nearest], LIKE_AN_EXAMPLE
    if topic is Topic.PRIVATE:
        least = LIKE_A_PRIVATE_ONE if of_the_world else 1
    elif topic in (Topic.TIME, Topic.DATE) and not re.search(r"\b(it|now|today|the time|the date)\b", text):
        least = 1  # "how many days are in a week"
    elif topic is Topic.FEELING and not question.of_the_asker:
        least = LIKE_A_FEELING_WHEN_TROUBLED if troubled else LIKE_A_FEELING
    return topic if cosine(text, nearest) >= least else Topic.OTHER
