"""What a person wants of timers and reminders."""

import re
from dataclasses import dataclass, replace
from enum import Enum, auto

from potato.companion import when
from potato.companion.when import When
from potato.conversation import words
from potato.conversation.questions import is_question

_NOUN = r"\b(?:timers?|reminders?|alarms?|countdowns?)\b"
_POLITE = (
    r"^(?:(?:please|hey|and|also|now|ok|okay|oh|so|just|actually|no|go ahead and|(?:can|could|would|will) you"
    r"|i(?:'d| would)? (?:want|need|like)(?: you to)?|(?:can|could) i (?:have|get))[ ,]+)*"
)
_CANCEL = re.compile(
    rf"{_POLITE}(?:cancel|stop|delete|remove|clear|scrap|kill|forget|never mind|turn off"
    rf"|switch off)\b(.*{_NOUN}.*)",
    re.I,
)
_LIST = re.compile(
    rf"\b(?:what|which|list|show|any|how many|check)\b(?: \w+){{0,3}} {_NOUN}(?! (?:code|password|clock))"
    rf"|\bwhen\b.* {_NOUN}"
    r"|\bhow (?:long|much \w+)\b(?: is| is there| have i got| do i have)?"
    rf" (?:left|remaining|to go)\b(?! (?:until|till|before|in)\b)|\bhow (?:long|much)\b.* {_NOUN}"
    rf"|^(?:is|do i have|have i|did i|did you) .*{_NOUN}(?: set| running| on| going)?\W*$",
    re.I,
)
_REMIND = re.compile(
    r"\b(?:remind (?:me|us)|wake me(?: up)?|don'?t let me forget"
    r"|(?:tell me|let me know|nudge me|ping me)(?= (?:in|after|at|when) \S*\d))",
    re.I,
)
_SET = re.compile(
    rf"{_POLITE}(?:(?:set|start|make|create|put|add|give me)(?: me| up| on)?"
    rf" (?:an?other |an? |the |my )?(?P<name>(?:[\w.:]+ ){{0,5}}?)"
    rf"|(?:an? )?(?P<length>\d[\w.:]* (?:[\w.:]+ ){{0,4}}?)|an? "
    rf"|(?=\w+ (?:for |at |in )?\d))(?P<noun>{_NOUN})|{_POLITE}(?:time|count down) (?=\d)",
    re.I,
)
_REPEATING = re.compile(
    r"\b(?:every (?:\w+day|day|morning|night|evening|week|month|hour|\d+ \w+)|daily"
    r"|each (?:day|morning|night))\b",
    re.I,
)


class Act(Enum):
    SET = auto()
    REPEAT = auto()
    LIST = auto()
    CANCEL = auto()


@dataclass(frozen=True)
class Request:
    act: Act
    label: str = ""  # "to call Mum", "for the pasta". In a CANCEL, the words that pick one.
    when: When | None = None
    waking: bool = False
    is_timer: bool = False


def parse(text: str) -> Request | None:
    if len(text) > words.LONGEST_CHARS or not re.search(
        rf"{_NOUN}|\b(remind|wake|forget|time|count|how|me)\b", text, re.I
    ):
        return None
    sentences = words.sentences(when.in_figures(words.straight(text)))
    return next(
        filter(None, (_parse(each.rstrip(".!?")) for each in [*sentences, " ".join(sentences)])), None
    )


def completed(request: Request, answer: str) -> Request | None:
    """The request, where `answer` is a short reply to Potato's "when?" or "which one?"."""
    if len(answer.split()) > 7 or len(answer) > words.LONGEST_CHARS or is_question(answer):
        return None
    answer = when.in_figures(words.straight(answer)).rstrip(".!")
    if request.act is Act.CANCEL:
        return replace(request, label=re.sub(r"\b1$", "", answer))
    found = when.find(answer, bare_length=True) or (
        None if request.is_timer else when.find(f"at {answer}", bare_length=True)
    )
    return replace(request, when=found) if found else None


def _parse(text: str) -> Request | None:
    if cancel := _CANCEL.match(text):
        return Request(Act.CANCEL, cancel[1])
    setting, reminding = _SET.match(text), _REMIND.search(text)
    if reminding and re.search(
        r"\b(you|they|it|that|did|didn't|to)\s*$",
        re.sub(_POLITE, "", text[: reminding.start()], flags=re.I),
        re.I,
    ):
        reminding = None  # "you remind me of my aunt"
    if not (setting or reminding):
        return Request(Act.LIST) if _LIST.search(text) else None
    is_timer = setting is not None and not re.match("remind|alarm", setting["noun"] or "", re.I)
    if reminding and not setting:
        text = f"{re.sub(_POLITE, '', text[: reminding.start()], flags=re.I)} {text[reminding.end() :]}"
        if re.match(
            r"\s*(again )?(of |about )?(what|where|when(?! \d)|who|which|how|why|whether|if)\b",
            text.lstrip(" ,"),
            re.I,
        ):
            return None  # a question for its memory
    waking = bool(re.search("wake|alarm", (reminding or setting or [""])[0], re.I))
    if _REPEATING.search(text):
        return Request(Act.REPEAT)
    found = when.find(text, bare_length=setting is not None and (setting["noun"] or "").lower() != "reminder")
    if found is None and setting:
        found = when.find(re.sub(r"\b(reminder) for (?=\d+ [a-z]{3})", r"\1 in ", text), bare_length=False)
    label = _label(found.rest if found else text, named=setting is not None)
    if reminding and not setting and found is None and not waking and not label.startswith("to "):
        return None  # "remind me of my brother's name"
    return Request(Act.SET, label, found, waking, is_timer)


def _label(rest: str, *, named: bool) -> str:
    rest = re.sub(r"\b(please|for me|thanks|thank you|will you|would you)\b", "", rest, flags=re.I)
    rest = " ".join(rest.replace(",", " ").split())
    if purpose := re.search(r"\b(?:to remind me )?((?:to|that|about|for|of|called|named) \S.*)", rest, re.I):
        return re.sub(r"^(?:called|named) ", "for ", re.sub("^of ", "about ", purpose[1]))
    name = re.search(rf"\b(?:an?|the|my) (?!new |quick )([a-z]+) {_NOUN}", rest, re.I) if named else None
    return f"for the {name[1]}" if name else ""
