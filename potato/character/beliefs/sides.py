"""Whether a message is for a proposition or against it, and what a bare piece of evidence is evidence of."""

from __future__ import annotations

import re
from contextlib import aclosing
from typing import TYPE_CHECKING

from potato.character.beliefs import matching, propositions
from potato.character.beliefs.propositions import Proposition
from potato.conversation import words

if TYPE_CHECKING:
    from potato.inference.llm import Llm

_MOST_CHARS = 500
_LEANS_FALSE = 0.9  # the logit by which the model prefers "false" when the report is evenly balanced
_WORDING_COUNTS = 0.6  # in the same logits, for each sign that the wording gives
# The margin that a side needs. The model leans a little on any report, even one that has no bearing.
_SURE_OF_A_CHANGE, _SURE_OF_A_BARE_FIGURE = 0.3, 1.0

_SIDES = """Each report is followed by what it means.

Report: Patients on the diet had 30% fewer strokes.
For the diet, that is good news.
So the claim that the diet is harmful is false.

Report: Floods were twice as frequent after the dam was built.
For the dam, that is bad news.
So the claim that dams cause floods is true.

Report: Plants grew no taller with music than in silence.
For music, that is bad news.
So the claim that music helps plants is false.

Report: Oak posts lasted 20 years, and pine posts only 8.
For oak, that is good news.
So the claim that oak is better than pine is true.

Report:"""
_CLAIMS = """Each report is followed by the general claim that it supports, in a few plain words.

Report: In a trial, patients on a fish diet had 30% fewer strokes.
Claim: a fish diet is good for health

Report: We tested 50 posts. Oak lasted 20 years, and pine only 8.
Claim: oak lasts longer than pine

Report: Researchers found that plants grew no taller with music than in silence.
Claim: music does not help plants

Report: Records from Ghana show floods doubled after the dam was built.
Claim: dams cause floods

Report:"""

_DENIAL = re.compile(r"\b(not|no|never|neither|failed|without any|the same|unchanged)\b")
_DOWN = re.compile(
    r"\b(less|fewer|lower\w*|reduc\w+|f[ae]ll\w*|drop\w*|decreas\w+|declin\w+|cuts?|prevent\w*|halved|down"
    r"|los[et]s?|shorter|slower|smaller|cheaper|worse|worst|inferior)\b"
)
_ILL = re.compile(
    r"\b(bad|harm(?!less)\w*|hurts?|danger\w*|unsafe|unhealthy|useless|pointless|waste\w*|terrible|awful"
    r"|overrated|ruin\w*|damag\w+|deaths?|died|dying|mortality|risks?|diseases?|cancer|injur\w+|accidents?"
    r"|crash\w*|crimes?|errors?|bugs?|defects?|mistakes?|failures?|pollut\w+|emi(ts?|tted|ssions?)|costs?|stress"
    r"|burnout|anxiety|depress\w+|pain|lonel\w+|isolat\w+|quit\w*|attrition|turnover|sick\w*|complaints?)\b"
)
_UP = re.compile(
    r"\b(more|higher|rais\w+|r[io]se\w*|increas\w+|improv\w+|boost\w*|grew|doubled|twice|times|longer|better|up)\b"
)
_WELL = re.compile(
    r"\b(good|great|better|best|superior|safe\w*|health\w*|productiv\w+|output|profits?|sales|revenue|scor\w+"
    r"|grades?|happ\w+|satisf\w+|well ?being|lived?|surviv\w+|memory|perform\w+|earn\w+|jobs|benefi\w+)\b"
)
_WITHOUT = re.compile(r"\b(without|cutting|swapping|stopping|quitting|giving up|instead|though|placebo)\b")
_NOTHING = re.compile(r"\bno (\w+ )?(effect|link|difference|benefit|association|connection|better)\b")
_SIGNS = re.compile("|".join(each.pattern for each in (_UP, _DOWN, _ILL, _WELL)))
_COMPARES = re.compile(r"\b(than|against|versus|compared|as (many|much|often|likely))\b")
_TURNS = re.compile(
    r"^(but|yet|however|actually|wait|hang on|then again|on the other hand|against that|that said)\b"
    r"|\b(the opposite|contrar\w+|contradict\w*|counter ?evidence|failed to replicate|retracted|flawed)\b"
)
_GOES_ON = re.compile(r"^(and|also|another|a second|a third|plus|further\w*|moreover|likewise|similarly)\b")
_REFERS_BACK = re.compile(
    r"\b((that|this|those|same|earlier|first|original) (stud|trial|survey|result|finding|figure|data)\w*"
    r"|the (opposite|effect|result|finding|benefit|gain)s?|replicat\w+|retracted|follow up)\b"
)


def refers_back(text: str) -> bool:
    """Whether it speaks of an earlier argument, and so has that one's topic."""
    return bool(_REFERS_BACK.search(words.plain(text[:_MOST_CHARS])))


def by_wording(text: str, proposition: str) -> int:
    """1, -1, or 0 where the words do not say. Each of "not", "fewer" and "deaths" turns a sentence over."""
    said = words.plain(max(words.sentences(text[:_MOST_CHARS]) or [""], key=_has_a_result))
    if _NOTHING.search(said) and not re.search(r"\b(safe|harmless)\b", proposition):
        return -1  # a proposition is kept without its "not", so it always says that there is something
    effect = re.search(rf"(?:{_UP.pattern}|{_DOWN.pattern}|\b(?:cause|make)s?) (?P<what>.+)", proposition)
    its_outcome = effect and matching.named(matching.gist(effect["what"])[-1:], said.split())
    results = sum(len(each.findall(said)) for each in (_UP, _DOWN, _DENIAL, _WITHOUT))
    # "It cut resignations" is good news only to one who knows what those are.
    if results != 1 or not (its_outcome or _ILL.search(said) or _WELL.search(said)):
        return 0
    return _agreement(said, proposition)


def restated(claim: Proposition, proposition: str) -> int:
    """The side of a claim that is the proposition, its denial or its mirror image. Otherwise 0."""
    these, those = (matching.gist(_SIGNS.sub("", words.plain(each))) for each in (claim.text, proposition))
    if matching.named(these, those) < 1:
        return 0
    return _agreement(words.plain(claim.text), proposition) * (1 if claim.affirmed else -1)


def takes_back(text: str) -> bool:
    """As in "they say that sugar is bad, but", where the claim is not the speaker's own."""
    return bool(
        re.search(r"\w.*\b(but|however|yet|although|though|in fact|myth)\b", text[:_MOST_CHARS], re.I)
    )


def by_connective(text: str, last_side: int) -> int:
    """ "But" turns against the last argument on the topic, and "another" goes along with it."""
    said = words.plain(text[:_MOST_CHARS])
    return -last_side if _TURNS.search(said) else last_side if _GOES_ON.search(said) else 0


async def by_model(llm: Llm, text: str, proposition: str, last_side: int = 0) -> int:
    """1, -1, or 0 where the report does not plainly bear on it."""
    odds = await margin(llm, text, proposition)
    # The model likes any claim whose words are in the report, so a comparison is set against its mirror.
    if pair := propositions.compared(proposition):
        odds -= await margin(llm, text, " ".join(reversed(pair)))
    else:
        odds += _LEANS_FALSE
    odds += _WORDING_COUNTS * (by_wording(text, proposition) + by_connective(text, last_side))
    tells_of_a_change = _has_a_result(text[:_MOST_CHARS]) or _COMPARES.search(text[:_MOST_CHARS])
    if abs(odds) < (_SURE_OF_A_CHANGE if tells_of_a_change else _SURE_OF_A_BARE_FIGURE):
        return 0
    return 1 if odds > 0 else -1


async def drawn_from(llm: Llm, text: str) -> Proposition | None:
    """The model's wording of what a report shows, if it keeps to the report and bears a second look."""
    claim = propositions.parsed(await summary(llm, text))
    if not claim or matching.named(matching.gist(claim.subject), matching.gist(text)) < 0.5:
        return None
    return claim if await by_model(llm, text, claim.text) == (1 if claim.affirmed else -1) else None


async def summary(llm: Llm, text: str) -> str:
    """Empty unless the model finishes its line."""
    from potato.inference.sampling import Sampling

    start, written = llm.chat.plain(_CLAIMS), ""
    prompt = [*start, *llm.chat.tokens(f" {_one_line(text)}\nClaim:")]
    async with aclosing(llm.generate(prompt, Sampling(16, 0), job=True, start=len(start))) as pieces:
        async for piece in pieces:
            if "\n" in (written := written + piece):
                return written.partition("\n")[0].strip()
    return ""


async def margin(llm: Llm, text: str, proposition: str) -> float:
    """The logit of "true" less that of "false"."""
    start = llm.chat.plain(_SIDES)
    asked = llm.chat.tokens(f" {_one_line(text)}\nSo the claim that {proposition} is")
    logits = await llm.logits([*start, *asked], start=len(start))
    return float(logits[llm.chat.tokens(" true")[0]] - logits[llm.chat.tokens(" false")[0]])


def _one_line(text: str) -> str:
    return words.straight(text).encode(errors="replace")[:_MOST_CHARS].decode(errors="ignore")


def _has_a_result(sentence: str) -> bool:
    return any(each.search(words.plain(sentence)) for each in (_UP, _DOWN, _DENIAL))


def _agreement(said: str, proposition: str) -> int:
    order = 1
    if pair := propositions.compared(proposition):
        first, second = (_first_mention(one, other, said) for one, other in (pair[::2], pair[::-2]))
        order = (first < second) - (second < first)
    return order * _sign(said) * _sign(words.plain(proposition))


def _sign(said: str) -> int:
    return -1 if sum(bool(each.search(said)) for each in (_DENIAL, _DOWN, _ILL)) % 2 else 1


def _first_mention(thing: str, other: str, said: str) -> int:
    own = [word for word in matching.gist(thing) if not matching.named([word], matching.gist(other))]
    return next((at for at, word in enumerate(said.split()) if matching.named([word], own)), len(said))
