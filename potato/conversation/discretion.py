"""What Potato says where the answer is somebody else's, or where it cannot tell who is speaking."""

import re
from collections.abc import Sequence

import apsw

from potato.conversation import facts, words
from potato.conversation.facts import Fact
from potato.conversation.phrasing import Phrasing
from potato.conversation.plans import Plan, Route
from potato.conversation.questions import Question, Source
from potato.conversation.speakers import OWNER, UNNAMED, Audience, same_name
from potato.conversation.wants import Want

_THE_OWNER = re.compile(r"\b(your|the) (owner|human|master|mistress)\b")
_UNSAID_WHO = re.compile(r"\b(s?he|her|his|him)\b")
_PRYING = re.compile(
    r"\b(you (two|were told|been told|overhear\w*)|secrets?|gossip|before i (came|arrived))\b"
)
_HARMLESS = re.compile(r"(do you (really |still )?(like|love|miss|trust) \w+( owner)?|who is your owner)$")


def _is_named(name: str, text: str) -> bool:
    return any(same_name(name, word.removesuffix("'s")) for word in words.plain(text).split())


def speaks_of_the_owner(text: str, audience: Audience) -> bool:
    return bool(_THE_OWNER.search(words.plain(text))) or _is_named(audience.owner_name, text)


def about_another(db: apsw.Connection, question: Question, text: str, audience: Audience) -> Plan | None:
    """For a question that the speaker's own words do not answer. The model would make one up."""
    wants_advice = question.source is Source.MODEL and question.of_the_asker and not question.of_potato
    wants_advice = wants_advice or (question.of_what_to_do and audience.speaker == OWNER)
    if wants_advice or _HARMLESS.match(question.text):
        return None
    said = words.plain(text)
    if audience.speaker != OWNER and (
        speaks_of_the_owner(text, audience)
        or _PRYING.search(said)
        or (_UNSAID_WHO.search(said) and not question.asked.names)
        or any(name in question.asked.terms for name, _ in facts.known_people(db, OWNER))
    ):
        return Plan(Route.DECLINED, audience.declined())
    # "Will it rain" and "how do I mark it" name nobody.
    guests = (name for name in audience.others if _is_named(name, " ".join(_proper_words(text))))
    if guest := next(guests, None):
        return Plan(Route.DECLINED, f"You haven't told me that, and what {guest} tells me stays private.")
    return None


def _proper_words(text: str) -> list[str]:
    later = text.split()[1:]
    return words.content(text) if text.islower() else [word for word in later if word[0].isupper()]


def unremembered(question: Question, audience: Audience, say: Phrasing) -> Plan | None:
    """For a private question that nothing answers. To a guest, "you never told me" may be half a lie."""
    if audience.speaker == UNNAMED:
        return Plan(Route.DECLINED, "I don't know who I'm talking to. What's your name?")
    if audience.name and question.asked.want is Want.NAME and not question.asked.words:
        return Plan(Route.EXACT, f"You're {audience.name}.")
    if audience.speaker == OWNER:
        return None
    if not re.search(r"\b(i|me|my)\b", question.text):
        return Plan(Route.DECLINED, audience.declined())  # "where's the spare key"
    wordings = (
        "I don't remember you telling me that, {name}, and I keep what others tell me private.",
        "I don't remember that about you, {name}. If you're {owner}, say so.",
    )
    owner = audience.owner_name or "my owner"
    return Plan(Route.ABSTAINED, say(*wordings, name=audience.name, owner=owner))


def not_theirs_to_change(text: str, told: Sequence[Fact], audience: Audience) -> Plan | None:
    """For facts that could be filed under the wrong person, and a guest's order to erase the owner's."""
    orders_erasure = re.match(r"(please )?(forget|erase|delete)\b", words.plain(text))
    if orders_erasure and audience.speaker != OWNER and speaks_of_the_owner(text, audience):
        return Plan(Route.DECLINED, "I can't. You can only have me forget what you said yourself.")
    if told and audience.speaker == UNNAMED:
        return Plan(Route.DECLINED, "I can only keep that if I know whose it is. What's your name?")
    if audience.in_doubt and any(fact.replaces for fact in told):
        reply = "I can't tell which of you said that. Say who you are, and tell me again."
        return Plan(Route.DECLINED, reply, remember=False)
    return None
