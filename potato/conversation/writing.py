"""The model's share of a reply."""

from __future__ import annotations

import re
from collections.abc import Awaitable, Callable, Sequence
from contextlib import aclosing

from potato.conversation import ruts, words
from potato.conversation.drift import Flaw
from potato.conversation.gate import FEWEST_WORDS, Gate
from potato.conversation.phrasing import Phrasing
from potato.conversation.plans import Plan, Route
from potato.conversation.prompt import Prompt

TOKENS_A_SENTENCE = 36
TEMPERATURE = 0.4
_MARKUP = '*[]#`<>_!"'  # its voice is deadpan, and one exclamation or quotation breeds more
# Steering the model off these costs nothing, while dropping a sentence costs a second try.
_SERVILE_STARTS = ("Sorry", "Sure", "Of", "Certainly", "Absol", "Let", "As", "Help")
_SERVILE = (
    "sorry apologize assist assistance assistant equipped advise AI help provide programmed pleasure entity"
    " problem worries issues concerns simulate capabilities certainly absolutely owner seems indeed"
    " fault artificial apology device"
)
_STOCK_PHRASES = (
    "I'm here to",
    " I'm here for you",
    "I'm a potato",
    " I'm just a potato",
    ", I'm a",
    " I'm a small",
    ", but I'm a",
    " to hear that",
)
_FALSE_STARTS = ("Pot", "Kn")  # its own name, read off a note; a knock-knock joke, which takes two
_ECHOING_STARTS = ("You", "Your", "Indeed", "And", "So", "Got", "Not", "N")  # the last two begin "Noted"
# The last is how it spells its way round the first.
_ITS_ONE_JOKE = (" potato", " potatoes", " humble", " vegetable", " tuber", " talking", " Potato", "oe")
_OF_VEGETABLES = re.compile("potato|spud|veg|tuber", re.I)
# Asked what it is, and barred from saying "potato", it falls back on "language model".
_OF_ITS_NATURE = re.compile(
    r"\b(?:ai|model|chatbot|software|program\w*|machine|robot|trained|developed|yourself|emotions|opinions"
    r"|limitations|assistant|(?:who|what) (?:are|made|built|created) you)\b",
    re.I,
)
JOKE_RESTS_REPLIES = 8
RUT_RESTS_REPLIES = 10
_YES_OR_NO = re.compile(
    r"^(?:(?:and|but|so|well) )?(?:is|are|am|was|were|do|does|did|have|has|can|could|will|would|should"
    r"|shall)\b"
)
_A_FAVOUR = re.compile(r"\b(?:can|could|would|will|may) (?:you|i)\b.*\b(?:help|hand|favou?r|tell|ask)", re.I)


def _may_be_denied(said: str) -> bool:
    last = said[-words.LONGEST_CHARS :]
    asks = last.rstrip().endswith("?") or _YES_OR_NO.search(words.plain(last))
    return bool(asks) and not _A_FAVOUR.search(last)


def _unwanted(said: str, plan: Plan, earlier: Sequence[str]) -> list[str]:
    """Tokens that this reply may not use."""
    unwanted = [*_SERVILE_STARTS, *(f" {word}" for word in _SERVILE.split()), *_FALSE_STARTS]
    asked, has_a_view_to_hold = plan.question, any(each.veto for each in plan.influences)
    if asked is None or asked.of_the_asker:
        unwanted.append("I")  # as the first word. Told some news, the model would sooner talk of itself,
    if asked is None:
        unwanted += _ECHOING_STARTS  # or else tell the person what they have just said
    if not has_a_view_to_hold and not _may_be_denied(said):
        unwanted.append("No")  # kept from "Sure", it would refuse everything, and then copy its own refusals
    openers = {"".join(re.findall(r"^\w+", reply)) for reply in earlier[-2:]}
    if len(earlier) >= 2 and len(openers) == 1:  # a third reply that began the same way would set a habit
        unwanted += openers - {"Yes", "No", "The"}
    unwanted += ruts.to_rest(earlier[-RUT_RESTS_REPLIES:], said)
    called_for = _OF_VEGETABLES.search(said) or _OF_ITS_NATURE.search(said)
    if not called_for and (plan.lead or any(map(_OF_VEGETABLES.search, earlier[-JOKE_RESTS_REPLIES:]))):
        unwanted += _ITS_ONE_JOKE
    return unwanted


async def write(
    prompt: Prompt,
    said: str,
    plan: Plan,
    gate: Gate,
    earlier: Sequence[str],
    go_on: Callable[[], Awaitable[bool]],
) -> None:
    """Stream the model through the gate. It gets a second try if the first left no whole answer.

    `go_on` is awaited between tokens, and ends the reply by returning False.
    """
    from potato.inference.sampling import Sampling

    llm = prompt.llm
    vetoes = [each.veto for each in plan.influences if each.veto]
    echo = () if plan.question else (said[-words.LONGEST_CHARS :],)
    avoided = tuple(llm.chat.tokens(reply) for reply in (*_STOCK_PHRASES, *earlier, *echo))
    unwanted = map(llm.chat.tokens, _unwanted(said, plan, earlier))
    banned = llm.chat.containing(_MARKUP) | {each[0] for each in unwanted if len(each) == 1}
    most = TOKENS_A_SENTENCE * (plan.sentences + 1)
    for attempt in range(2):
        if resumed := gate.unfinished:
            gate.resume()
        else:
            gate.begin(plan.sentences, early=not attempt, vetoes=vetoes)
            gate.feed(plan.lead)
        if not await go_on():
            return
        lead, written = gate.said if resumed else plan.lead, list[str]()
        sampling = Sampling(
            most,
            TEMPERATURE,
            min_p=0.1,
            avoid=avoided,
            banned=banned,
            first=llm.chat.containing(" ") if resumed else None,  # a spoken word cannot be added to
            min_tokens=2 if lead else 5,
        )
        async with aclosing(llm.generate(prompt.for_reply(said, plan.note, lead), sampling)) as stream:
            async for text in stream:
                written.append(text)
                gate.feed(text)
                if gate.full or not await go_on():
                    break
        gate.end(complete=len(written) < most - 4)  # a few tokens may have held only part of a character
        if gate.said and not gate.unfinished:
            if Flaw.VETOED in gate.dropped and len(gate.said.split()) < FEWEST_WORDS:
                gate.say(_offered(plan))  # "Well, yes." must not be left standing as the answer
            return
        # The same next word would lead to the same sentence.
        unspoken = (lead + "".join(written)).lstrip()[max(len(lead), len(gate.said)) :]
        banned |= frozenset(llm.chat.tokens(unspoken)[:1])
    gate.close()


def _offered(plan: Plan) -> str:
    return next((each.instead for each in plan.influences if each.instead), "")


def instead(plan: Plan, say: Phrasing) -> str:
    """For when the model gave nothing fit to say, or is not loaded."""
    if offered := _offered(plan):
        return offered
    if plan.route is Route.FACT:
        return say("Noted.", "I'll remember that.", "That's safe with me.")
    if plan.question:
        return say("You've stumped me. It doesn't take much.", "I wish I knew.", "That one's beyond me.")
    return say("I have no words, but I'm listening.", "Hm. Go on.", "Tell me more, I'm all eyes.")
