"""Pulling back into character: the full prompt, its short form for a turn, and a rewrite."""

from __future__ import annotations

import re
from collections.abc import Sequence
from contextlib import aclosing
from typing import TYPE_CHECKING

from potato.character.gravity import check
from potato.character.gravity.check import Issue, Spoken
from potato.conversation import drift, words
from potato.conversation.drift import Flaw
from potato.conversation.phrasing import listed
from potato.core.config.persona import PersonaConfig
from potato.inference.chat import Message
from potato.voice.cleaner import pieces

if TYPE_CHECKING:
    from potato.inference.llm import Llm

HEADING = "GRAVITY CHECK TRIGGERED"
NOTHING_LEFT = "Go on, I'm all eyes."
REWRITTEN_WORDS = 45  # a longer text is only trimmed: the model would lose most of it
# None names the fault, since a small model takes up whatever it is told to avoid.
_REMEDIES: dict[str, str] = {
    Flaw.HEDGING: "says it straight",
    Flaw.EXCLAIMING: "is deadpan",
    check.LENGTH: "is brief",
    check.MARKUP: "speaks plainly",
}
_FRIENDLY = "is warm and plain-spoken"
_REWRITES = {
    "The train departs at 6. Arriving early is advised.": "The train's at 6, so get there early for once.",
    "Regular exercise is beneficial for sleep.": "Exercise helps you sleep, says the one with no legs.",
    "That information is not available to me.": "No idea, I'm only a vegetable.",
}


def prompt(persona: PersonaConfig, issues: Sequence[Issue]) -> str:
    lines = [HEADING, "", f"You are {persona.name}, and you have drifted out of character."]
    lines += [f"Purpose: to {persona.purpose}.", f"Values: {listed(persona.values) or 'none are set'}."]
    lines += [f"Voice: {persona.tone}.", "Found:", *(f"- {issue}" for issue in issues)]
    return "\n".join([*lines, f"Go on as {persona.name}, who {_REMEDIES.get(issues[0].kind, _FRIENDLY)}."])


def short_form(persona: PersonaConfig, kind: str) -> str:
    """The turn puts the name and the voice around it. The purpose and values are at the prompt's start."""
    return f"{persona.name} {_REMEDIES.get(kind, _FRIENDLY)}."


def trimmed(text: str, persona: PersonaConfig) -> str:
    """What the text says, less its drift. It may be nothing."""
    kept = []
    for sentence in words.sentences(text):
        clauses = re.split(r"(?<=[,;:]) ", " ".join(piece.text for piece in pieces(sentence)))
        sound = " ".join(each for each in clauses if not _servile_or_taboo(each, persona))
        if sound != " ".join(clauses):
            sound = re.sub(r"^(?:and|but|so) ", "", sound, flags=re.I) if len(sound.split()) > 3 else ""
        if sound and not _servile_or_taboo(sound, persona):
            kept.append(words.capitalised(re.sub(r"[!?]*![!?]*$|[,;:]$", ".", sound)))
    return " ".join(kept)


def unhedged(gist: str) -> str:
    """Code cannot tell which doubt was meant, so it keeps the sentences that come before too many."""
    kept = ""
    for sentence in words.sentences(gist):
        if not drift.out_of_character(sentence, kept):
            kept = f"{kept} {sentence}".strip()
    return kept


async def rewritten(llm: Llm, gist: str, persona: PersonaConfig) -> str:
    """The gist in Potato's voice, or nothing where the model drifted or changed what it says."""
    from potato.inference.sampling import Sampling

    who = (
        f"Say each message again as {persona.name}, a talking potato: brief, {persona.tone}. Keep its facts."
    )
    messages = [Message("system", who)]
    for plain, voiced in _REWRITES.items():
        messages += [Message("user", plain), Message("assistant", voiced)]
    tokens = llm.chat.prompt([*messages, Message("user", gist)])
    for temperature in (0.3, 0.7):
        sampling = Sampling(len(llm.chat.tokens(gist)) + 20, temperature, min_p=0.1)
        async with aclosing(llm.generate(tokens, sampling, job=True)) as stream:
            written = "".join([piece async for piece in stream])
        text = " ".join(piece.text for piece in pieces(written, [persona.name]))
        if (
            text.endswith((".", "?", "!"))
            and _faithful(text, gist)
            and not check.issues([Spoken(text)], persona.taboo)
        ):
            return text
    return ""


def _servile_or_taboo(text: str, persona: PersonaConfig) -> bool:
    return bool({Flaw.ASSISTANT_TALK, Flaw.TABOO} & drift.out_of_character(text, taboo=persona.taboo).keys())


def _faithful(text: str, gist: str) -> bool:
    """The same names and numbers, and at least a third of what else it spoke of."""

    def particulars(of: str) -> set[str]:
        return set(re.findall(r"\d+|(?<=[a-z,] )[A-Z][a-z]+", of))

    before = words.terms(gist)
    same = all(each in text for each in particulars(gist)) and all(each in gist for each in particulars(text))
    return same and 3 * len(before & words.terms(text)) >= len(before)
