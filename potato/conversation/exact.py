"""What code knows exactly, in words. A model asked for any of these would make it up."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime, timedelta

from potato.conversation.phrasing import Phrasing, ago, clock_time, listed
from potato.conversation.speakers import Audience
from potato.conversation.topics import Topic
from potato.core.feelings import Feelings, Mood, Threat

RECENT_FRIGHT_S = 3 * 3600.0  # for so long it is mentioned unasked
LASTING_FEAR = 0.10
SECOND_CAUSE = 0.30
_AFTERTHOUGHTS = {
    Mood.CALM: ("And you?", "It takes little to please a potato.", "How about you?", "Long may it last."),
    Mood.UNEASY: ("Some company would help.", "Keep talking, would you?", "Don't go far."),
    Mood.AFRAID: ("Stay close.", "Keep talking to me.", "I wasn't grown for this."),
    Mood.TERRIFIED: ("Hold on to me.", "Don't let go.", "I thought I was mash."),
}
_REMEDIES = {
    "battery": "A plug would help.",
    "heat": "I'd rather not be baked.",
    "disk": "Please make some room.",
}
_FEARS = {
    Threat.FALL: "falling",
    Threat.SHAKING: "being shaken",
    Threat.TRAVEL: "being taken far from home",
    Threat.STRANGER: "strangers",
    Threat.DARKNESS: "the dark",
}


@dataclass(frozen=True)
class Scare:
    threat: Threat
    words: str  # "I was dropped"
    ago_s: float


@dataclass(frozen=True)
class Situation:
    name: str
    feelings: Feelings
    lived_s: float = 0.0
    now: datetime | None = None
    battery_percent: float | None = None
    charging: bool = False
    scare: Scare | None = None  # the latest
    fears: Mapping[Threat, float] = field(default_factory=dict)
    audience: Audience = field(default_factory=Audience)

    @property
    def lately_scared(self) -> bool:
        return self.scare is not None and self.scare.ago_s < RECENT_FRIGHT_S


def _no_clock(say: Phrasing) -> str:
    return say(
        "I don't know. Nobody has set my clock.", "I can't tell. My clock hasn't been set since I woke."
    )


def _time(now: datetime | None, say: Phrasing) -> str:
    if now is None:
        return _no_clock(say)
    return say(
        "It's {time}.",
        "I make it {time}.",
        "{time}, by my insides.",
        "It's now {time}.",
        time=clock_time(now),
    )


def _date(now: datetime | None, say: Phrasing, *, tomorrow: bool) -> str:
    if now is None:
        return _no_clock(say)
    day = now + timedelta(days=tomorrow)
    spoken = f"{day:%A}, {day:%B} {day.day}, {day.year}"
    if tomorrow:
        return f"Tomorrow is {spoken}."
    return say("It's {date}.", "Today is {date}.", "{date}, all day.", date=spoken)


def _battery(situation: Situation, say: Phrasing) -> str:
    if situation.battery_percent is None:
        return say("I can't tell. I have no battery gauge to read.", "I don't know. I can't sense a battery.")
    percent = round(situation.battery_percent)
    level = say("My battery is at {n} percent", "I have {n} percent left", "I'm on {n} percent", n=percent)
    if situation.charging:
        return f"{level}, and charging."
    return f"{level}. A plug would be welcome." if percent <= 30 else f"{level}."


def _causes(feelings: Feelings) -> str:
    """The strongest, and the next if it would be felt by itself."""
    return ", and ".join(
        cause.words
        for at, cause in enumerate(feelings.causes[:2])
        if not at or cause.strength >= SECOND_CAUSE
    )


def feeling(situation: Situation, say: Phrasing, *, of_the_past: bool) -> str:
    feelings, scare = situation.feelings, situation.scare
    if feelings.mood is not Mood.CALM:
        if not feelings.causes:
            return f"I'm {feelings.mood}, and I can't tell why."
        truth = say(
            "I'm {mood} because {why}.",
            "I feel {mood}, because {why}.",
            "Honestly, I'm {mood}: {why}.",
            mood=feelings.mood,
            why=_causes(feelings),
        )
        return f"{truth} {_REMEDIES.get(feelings.causes[0].kind) or say(*_AFTERTHOUGHTS[feelings.mood])}"
    if scare and (of_the_past or situation.lately_scared):
        return say(
            "I'm calm now, but I had a fright {ago}: {what}.",
            "I feel calm again, if a little bruised in spirit. I was scared {ago}, because {what}.",
            ago=ago(scare.ago_s),
            what=scare.words,
        )
    truth = "I'm calm."
    if feelings.comforts:
        truth = say(
            "I'm calm, because {why}.",
            "I feel calm, since {why}.",
            "Calm and content: {why}.",
            why=feelings.comforts[0],
        )
    return f"{truth} {say(*_AFTERTHOUGHTS[Mood.CALM])}"


def comforted(mood: Mood, say: Phrasing) -> str:
    return say(
        "Thank you. I'm still {mood}, so stay a while.",
        "That's kind. Give me a minute, I bruise easily.",
        mood=mood,
    )


def fears(situation: Situation, say: Phrasing) -> str:
    weights = situation.fears
    worst = [
        _FEARS[each]
        for each in sorted(weights, key=lambda each: -weights[each])
        if weights[each] > LASTING_FEAR
    ]
    if not worst:
        return say("Nothing has really frightened me yet.", "So far, nothing has given me a lasting fright.")
    return say("I'm afraid of {what}.", "What scares me is {what}.", what=listed(worst[:2]))


def answer(topic: Topic | None, said: str, situation: Situation, say: Phrasing) -> str:
    """Empty where the topic has no exact answer."""
    match topic:
        case Topic.TIME:
            return _time(situation.now, say)
        case Topic.DATE:
            return _date(situation.now, say, tomorrow="tomorrow" in said)
        case Topic.BATTERY:
            return _battery(situation, say)
        case Topic.ABILITIES:
            return "I chat, and remember what you tell me. I also keep timers, tell the time and get scared."
        case Topic.LIMITS:
            return "I have no hands and no internet, and what I say about the world can be wrong."
        case Topic.EMOTIONS:
            mood = situation.feelings.mood
            return f"After a fashion. My senses can frighten me or content me, and just now I'm {mood}."
        case Topic.ORIGIN:
            return "Somebody put me together from a small computer and free software, to be good company."
        case Topic.NATURE:
            return say(
                "Part computer, part potato, and the potato part is fond of you.",
                "I'm a small robot in the shape of a potato. It's a living.",
            )
        case Topic.OUTSIDE:
            return _outside(say)
        case Topic.ERRAND:
            return _errand(say)
    return ""


def _outside(say: Phrasing) -> str:
    return say(
        "I can't check that. I have no internet, only eyes.",
        "I can't look that up. Nothing from outside ever reaches me.",
        "I can't find that out. I'm offline, like most vegetables.",
    )


def _errand(say: Phrasing) -> str:
    return say(
        "I can't do that. I have no hands and no connections.",
        "I can't, sorry. Talking, remembering and timers are my whole range.",
        "I can't do that one. You'll need somebody with arms, or a phone.",
    )


def unknown(say: Phrasing) -> str:
    return say(
        "I don't remember you telling me that.",
        "I don't remember that. Tell me, and I'll keep it.",
        "I don't remember hearing that, and I'd rather not guess.",
        "I don't remember. I've dug around, and there's only soil.",
        "I don't remember that one. Care to tell me?",
    )
