"""Potato's account of the last thing that it said. Every sentence follows from a row of the ledger."""

from collections.abc import Sequence
from dataclasses import dataclass
from textwrap import shorten

import apsw

from potato.audit import tally
from potato.conversation.phrasing import ago, listed
from potato.conversation.plans import Route
from potato.conversation.speakers import OWNER, UNNAMED
from potato.memory import ledger, memories
from potato.memory.ledger import Entry
from potato.memory.memories import Kind, Memory

QUOTED_CHARS = 110
SET_ANSWER = "That was a set answer to what you asked of me. I worked nothing out."
NOTHING_SAID = "I haven't said anything that I have a record of."
ERASED = "I can't tell you. That exchange has been erased."

_UNASKED = {
    ("reflex", "yelp"): "I was dropped. That was a reflex, with no thought in it.",
    ("reflex", "wary word"): "Something reminded me of an old fright.",
    ("reflex", "low battery"): "My battery gauge read low.",
    ("reflex", "critical battery"): "My battery gauge read almost empty.",
    ("reflex", "too hot"): "My board had become too hot.",
    ("timers", "rang"): "A timer came due.",
    ("timers", "rang late"): "A timer came due while I could not ring it.",
    ("nightmare", "told"): "I had a nightmare that I had not yet told. It was only a dream.",
    ("soul", "told"): "I tell my owner of a change to who I am before it is made.",
    ("approaches", "spoke"): "I chose to speak first.",
}
_ON_ITS_MIND = {
    "plan": "I remembered a plan, and wondered about it.",
    "feeling": "I remembered how things had been, and wondered about it.",
    "project": "I remembered something that was under way.",
    "fact": "I remembered something that I had been told.",
    "nightmare": "I had a nightmare on my mind.",
    "dream": "I had last night's dream on my mind.",
    "fear": "One of my fears was on my mind.",
    "question": "I had grown curious while I was idle.",
    "small talk": "It had been quiet for a while, so I picked a stock question.",
}
_ROUTES = {
    Route.INTENT: SET_ANSWER,
    Route.EXACT: "That was a set answer, filled in with what I know for certain.",
    Route.FEELING: "I read that off my own feelings, and I was {mood}.",
    Route.RECALLED: "That came from my memory.",
    Route.UNSURE: "That was the nearest memory I had, and I wasn't sure of it.",
    Route.ABSTAINED: "I found nothing in my memory that I could tell you, so I didn't guess.",
    Route.FACT: "You told me something about yourself, and I answered that.",
    Route.CHAT: "My language model made that up from your words and our recent talk.",
    Route.DECLINED: "That was somebody else's to tell, or I couldn't be sure who was asking.",
    Route.HELD: "That was my own stand on the matter.",
}
_CAUSES = {
    "fall": "a fall",
    "shaking": "being shaken",
    "travel": "being far from home",
    "stranger": "a stranger",
    "darkness": "the dark",
    "battery": "a low battery",
    "heat": "the heat",
    "disk": "a full disk",
    "dread": "an old fright",
    "nightmare": "a nightmare",
}
_INFLUENCES = {
    "biases": "A bias of mine went into it",
    "soul": "An amendment to my soul went into it",
    "beliefs": "A belief of mine went into it",
    "gravity": "I had been drifting out of character, and was reminded who I am",
}


@dataclass(frozen=True)
class Cited:
    mechanism: str
    id: int
    text: str  # empty where it has no words, or has lost them


@dataclass(frozen=True)
class Uttered:
    """A reply, or something said unasked."""

    entry: Entry
    said: Memory | None  # the words that it answered
    reply: str
    memories: Sequence[Memory]
    asides: Sequence[Entry] = ()


def last_reply(db: apsw.Connection) -> Uttered | None:
    if not (found := ledger.latest(db, 1, "replies")):
        return None
    [entry] = found
    said = next(iter(memories.by_id(db, [entry.detail["memory"]])), None)
    reply = db.execute("SELECT reply FROM turns WHERE memory_id = ?", (entry.detail["memory"],)).get
    asides = [
        each
        for each in tally.latest(db, [("nightmare", "told"), ("soul", "told")], 2)
        if said and said.lived_s <= each.lived_s <= entry.lived_s
    ]
    return Uttered(entry, said, reply or "", memories.by_id(db, entry.detail["recalled"]), asides)


def unasked_since(db: apsw.Connection, reply: Uttered | None) -> Uttered | None:
    for entry in tally.latest(db, _UNASKED, 1):
        if reply is None or (entry.id > reply.entry.id and entry not in reply.asides):
            return Uttered(entry, None, "", memories.by_id(db, entry.detail.get("memories", ())))
    return None


def mood_words(mood: str, causes: Sequence[str]) -> str:
    named = [_CAUSES.get(cause, cause) for cause in causes[:2]]
    return f"{mood}, because of {listed(named)}" if named and mood != "calm" else mood


def of_reply(uttered: Uttered, mood: str, cited: Sequence[Cited], asker: str, lived_s: float) -> str:
    """`mood` is how it felt then, in `mood_words`."""
    if uttered.said is None:
        return ERASED
    route = Route(uttered.entry.effect)
    sentences = [_ROUTES[route].format(mood=mood)]
    if route is Route.CHAT and not uttered.entry.detail.get("worded", True):
        sentences = ["My language model gave me nothing fit to say, so I used a stock phrase."]
    sentences += _quoted(uttered.memories, asker, lived_s)
    sentences += (_influence(each, asker) for each in cited)
    if route is Route.CHAT and not (uttered.memories or cited):
        sentences.append("I recalled no memory for it.")
    if route in (Route.CHAT, Route.FACT) and mood not in ("", "calm"):
        sentences.append(f"I was {mood}.")
    return " ".join([*sentences, *(_UNASKED[each.mechanism, each.effect] for each in uttered.asides)])


def of_unasked(uttered: Uttered, asker: str, lived_s: float) -> str:
    entry = uttered.entry
    on_its_mind = _ON_ITS_MIND.get(entry.detail.get("kind", ""), "")
    sentences = [_UNASKED[entry.mechanism, entry.effect], on_its_mind]
    return " ".join(filter(None, [*sentences, *_quoted(uttered.memories, asker, lived_s)]))


def quotation(memory: Memory) -> str:
    return f'"{shorten(memory.text, QUOTED_CHARS, placeholder=" ...")}"'


def _influence(cited: Cited, asker: str) -> str:
    if cited.mechanism == "beliefs" and not cited.text:
        return "I have no settled view on it, and only evidence would give me one."
    lead = _INFLUENCES.get(cited.mechanism, f"My {cited.mechanism} went into it")
    # A guest is not told the words: a bias or a belief may be about what the owner has said.
    return f"{lead}: {cited.text.rstrip('.')}." if cited.text and asker == OWNER else f"{lead}."


def _quoted(drawn_on: Sequence[Memory], asker: str, lived_s: float) -> list[str]:
    """The newest that this person may hear."""
    for memory in reversed(drawn_on):
        when = ago(lived_s - memory.lived_s)
        if memory.kind is not Kind.CONVERSATION:
            if asker == OWNER:
                own = "dream" if memory.kind is Kind.DREAM else "memory"
                return [f"I drew on my own {own} from {when}: {quotation(memory)}"]
        elif asker == OWNER or asker == memory.speaker != UNNAMED:
            who = "You" if memory.speaker == asker else memory.speaker.capitalize()
            return [f"{who} said, {when}: {quotation(memory)}"]
    return []
