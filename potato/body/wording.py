"""How Potato puts its own feelings. Each phrase can follow "because"."""

from dataclasses import dataclass

from potato.core.feelings import Threat


@dataclass(frozen=True)
class Words:
    now: str
    past: str


TUMBLE = Words("I fell over", "I fell over")
SHAKING = Words("I am being shaken", "I was shaken")
STRANGER = Words("there is someone here I don't know", "I saw someone I didn't know")
DARKNESS = Words("it is dark", "it was dark")
FORGOTTEN = "something frightened me"
NIGHTMARE = "I had a nightmare"

ACCOMPANIED = "you are here"
ESCORTED = "I am out with you"
AT_HOME = "I am at home"
BRIGHT = "it is bright"

BATTERY_LOW = "My battery is getting low. Could you plug me in?"
BATTERY_CRITICAL = "My battery is almost empty. I need to shut down, unless you plug me in."
TOO_HOT = "I am getting too hot, so I will rest for a while."

_REMINDERS = {
    Threat.FALL: "falling",
    Threat.SHAKING: "being shaken",
    Threat.TRAVEL: "a frightening trip",
    Threat.STRANGER: "a stranger who frightened me",
    Threat.DARKNESS: "being frightened in the dark",
}

WARY = {
    Threat.FALL: "Careful, please. I have fallen before.",
    Threat.SHAKING: "Gently, please. I still don't like being shaken.",
    Threat.TRAVEL: "Trips still make me a little wary.",
    Threat.STRANGER: "I am still a little wary of new faces.",
    Threat.DARKNESS: "I still don't much like the dark.",
}


def drop(free_fall_s: float) -> Words:
    words = f"I was dropped, and fell for {free_fall_s:.1f} seconds"
    return Words(words, words)


def travel(away_m: float, speed_m_s: float) -> Words:
    far = f"{away_m / 1000:.0f} kilometres" if away_m >= 1500 else f"{round(away_m, -2):.0f} metres"
    where = f"{far} from home" + (" and moving fast" if speed_m_s >= 8 else "")
    return Words(f"I am {where}", f"I was {where}")


def dread(threat: Threat) -> Words:
    cue = "being picked up" if threat is Threat.FALL else "this"
    return Words(f"{cue} reminds me of {_REMINDERS[threat]}", f"I was reminded of {_REMINDERS[threat]}")
