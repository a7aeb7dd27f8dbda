"""Being asked to keep quiet for a while, and being let off."""

import re
from dataclasses import dataclass
from datetime import datetime, time

from potato.conversation import words
from potato.conversation.phrasing import counted
from potato.core.timekeeper import DAY_S
from potato.voice.commands import Command, Order, parse

LONGEST_S = 7 * DAY_S
_PADDING = (
    r"(?:(?:please|just|now|oh|ok|okay|thanks|will you|(?:can|could|would) you|i (?:need|want) you to) )*"
)
_HUSH = re.compile(
    rf"{_PADDING}(?:(?:be|keep|stay) (?:quiet|silent)|quiet|hush|shush|shut up|pipe down|silence"
    r"|leave me (?:alone|be|in peace)"
    r"|(?:stop|do not|no more|quit) (?:talk|speak|chatter|interrupt|bother|disturb"
    r"|pester)(?:ing)?(?: to)?(?: me)?"
    r"|i (?:need|want) (?:some )?(?:peace(?: and quiet)?|quiet|silence|to concentrate))"
    r"(?: please| now)?(?P<how_long> (?:for|until|till|while|today|tonight|this|all|i am)\b.*?)?(?: please"
    r"| thanks)?"
)
_NOT_NOW = re.compile(rf"{_PADDING}(?:not (?:right )?now|i am busy|go away)(?: i am busy| please| thanks)?")
_LET_OFF = re.compile(
    rf"{_PADDING}(?:you (?:can|may) (?:talk|speak|chat)(?: to me| first)?(?: again| now)?"
    r"|(?:talk|speak) to me again"
    r"|(?:you can )?stop being (?:quiet|silent)|(?:no need|you do not (?:need|have)) to (?:be"
    r"|keep) quiet(?: any ?more| now)?)"
)


@dataclass(frozen=True)
class Hush:
    how_long: str  # their words for it, if any


def asked(text: str, name: str, *, just_spoke_first: bool) -> Hush | None:
    """A bare "stop" ends one reply, and means more only where Potato had spoken unasked."""
    said = _bare(text, name)
    if found := _HUSH.fullmatch(said):
        return Hush(found["how_long"] or "")
    rebuffed = _NOT_NOW.fullmatch(said) or parse(text, (name,)) == Command(Order.STOP)
    return Hush("") if just_spoke_first and rebuffed else None


def lets_off(text: str, name: str) -> bool:
    return bool(_LET_OFF.fullmatch(_bare(text, name))) or parse(text, (name,)) == Command(Order.UNMUTE)


def length_s(hush: Hush, now: datetime | None, usual_s: float) -> float:
    if not hush.how_long:
        return usual_s
    from potato.companion import when

    local = now and now.replace(tzinfo=None)
    if re.search(r"\b(?:today|tonight|(?:all|the) (?:day|evening|night)|until tomorrow$)", hush.how_long):
        return DAY_S if local is None else DAY_S - (local - datetime.combine(local, time())).total_seconds()
    try:
        found = when.find(
            when.in_figures(re.sub(r"\b(?:until|till)\b", "at", hush.how_long)), bare_length=True
        )
        if found and found.length_s is not None:
            return min(found.length_s, LONGEST_S)
        if found and local and re.match(r" (?:until|till)", hush.how_long):
            return min((found.moment(local, waking=False) - local).total_seconds(), LONGEST_S)
    except (ValueError, OverflowError):
        pass
    return usual_s


def promise(for_s: float) -> str:
    hours, minutes = divmod(max(1, round(for_s / 60)), 60)
    parts = [counted(number, unit) for number, unit in ((hours, "hour"), (minutes, "minute")) if number]
    return f"All right. For {' and '.join(parts)} I'll speak only when spoken to."


def _bare(text: str, name: str) -> str:
    """A long message is no such request."""
    if len(text) > 120:
        return ""
    return words.plain(words.unaddressed(text, name)).removesuffix(f" {name.lower()}")
