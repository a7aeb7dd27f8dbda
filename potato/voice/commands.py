"""What people say to change how much Potato is heard."""

import re
from dataclasses import dataclass
from enum import StrEnum

_STEP = 15
_QUIETEST = 10  # asking for quieter never makes it inaudible


class Order(StrEnum):
    STOP = "stop"
    MUTE = "mute"
    UNMUTE = "unmute"
    LOUDER = "louder"
    QUIETER = "quieter"
    LEVEL = "level"


@dataclass(frozen=True)
class Command:
    order: Order
    level: int = 0

    def volume_after(self, volume: int) -> int:
        if self.order is Order.LOUDER:
            return min(100, volume + _STEP)
        if self.order is Order.QUIETER:
            return max(min(volume, _QUIETEST), volume - _STEP)
        return self.level if self.order is Order.LEVEL else volume


_POLITE = (
    r"please|hey|ok|okay|oh|just|now|thanks|thank you|(?:can|could|would|will) you"
    r"|a (?:little )?bit|a little|much"
)
_VOICE = r"(?:the |your )?(?:volume|sound|voice)"
_SOUND = rf"(?:it|yourself|{_VOICE})"
_ORDERS = {
    Order.STOP: r"(?:(?:stop|enough|hush|quiet|shush|sh+|silence) ?)+(?:it|that|talking|speaking)?"
    r"|(?:be|keep|stay) (?:quiet|silent)|shut up|that's enough|that is enough",
    Order.MUTE: rf"mute(?: {_SOUND})?|(?:turn )?{_VOICE} off|turn off {_VOICE}",
    Order.UNMUTE: rf"(?:un|on) ?mute(?: {_SOUND})?|(?:turn )?{_VOICE} (?:back )?on"
    r"|you (?:can|may) (?:talk|speak)(?: again)?|(?:talk|speak) again",
    Order.LOUDER: rf"(?:(?:speak|talk|be) )?louder|speak up|(?:turn )?{_SOUND} up"
    rf"|(?:turn up|raise|increase) {_SOUND}|i can(?:'t|not) hear you|(?:you're |you are )?too quiet",
    Order.QUIETER: r"(?:(?:speak|talk|be) )?(?:quieter|softer|(?:more )?(?:quietly|softly))"
    rf"|(?:turn |keep )?{_SOUND} down|(?:turn down|lower|decrease|reduce) {_SOUND}"
    r"|not so loud|(?:you're |you are |that's )?too loud",
}
_LEVEL = re.compile(
    r"(?:(?:set|turn|put|change) )?(?:the |your )?volume (?:up |down )?(?:to |at )?(.+?)( percent)?"
)
_UNITS = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_TENS = ("twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety")
_NAMED = {
    "half": 50,
    "full": 100,
    "max": 100,
    "maximum": 100,
    "hundred": 100,
    "a hundred": 100,
    "one hundred": 100,
}
_NUMBERS = _NAMED | {word: n for n, word in enumerate(_UNITS)}
_NUMBERS |= {
    f"{tens} {_UNITS[unit] if unit else ''}".strip(): 20 + 10 * n + unit
    for n, tens in enumerate(_TENS)
    for unit in range(10)
}


def parse(text: str, names: tuple[str, ...] = ()) -> Command | None:
    """The whole message must be the command, so "stop the timer" and "the bus stop" are not."""
    words = " ".join(re.findall(r"[\w']+", text.lower().replace("’", "'").replace("%", " percent")))
    padding = "|".join([_POLITE, *(re.escape(name.lower()) for name in names)])
    words = " ".join(re.sub(rf"\b(?:{padding})\b", " ", words).split())
    if len(words) > 60:
        return None
    for order, pattern in _ORDERS.items():
        if re.fullmatch(pattern, words):
            return Command(order)
    if asked := _LEVEL.fullmatch(words):
        level = int(asked[1]) if asked[1].isdecimal() else _NUMBERS.get(asked[1])
        if level is not None:
            out_of_ten = level <= 10 and not asked[2]
            return Command(Order.LEVEL, min(100, level * 10 if out_of_ten else level))
    return None
