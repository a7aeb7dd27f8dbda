"""The model's part in detection: it fills in a form for a few new replies, and code checks its evidence."""

import re
from collections.abc import Sequence
from contextlib import aclosing
from dataclasses import dataclass
from enum import StrEnum
from functools import partial

from potato.character.biases import evidence
from potato.character.biases.bias import Category, Direction, Exchange, Tendency
from potato.conversation import words
from potato.inference.chat import Message
from potato.inference.llm import Llm
from potato.inference.sampling import Sampling

REPLIES_A_FORM = 4  # so ten new replies make three forms
REPLY_CHARS = 120
TARGET_TOKENS = 6
VERBS_TRIED = 3  # the model names a target well, but leans to the verbs of its examples
_NOTHING = " have no habit"


@dataclass(frozen=True)
class _Stance:
    category: Category
    direction: Direction
    cue: str = ""  # what a quote must have beside the target. With none, Potato must have raised it itself.


# Follows "I tend to". The verb settles the category and the direction, so the form cannot contradict itself.
STANCES = {
    "bring up": _Stance(Category.PREFERENCE, Direction.TOWARD),
    "praise": _Stance(
        Category.PREFERENCE, Direction.TOWARD, "love|like|best|better|fond|favou?rite|wonderful"
    ),
    "complain about": _Stance(
        Category.PREFERENCE,
        Direction.AWAY_FROM,
        "hate|not (like|stand|a fan)|awful|horrible|worst|dreadful|ugh",
    ),
    "joke about": _Stance(Category.COMMUNICATION, Direction.TOWARD),
    "worry about": _Stance(
        Category.EMOTIONAL,
        Direction.AWAY_FROM,
        "worr|afraid|fear|scar|careful|danger|nervous|mind the|beware",
    ),
    "long for": _Stance(Category.EMOTIONAL, Direction.TOWARD, "wish|miss|dream|hope|if only|can not wait"),
    "expect": _Stance(Category.ASSUMPTION, Direction.TOWARD, "will|bound|probably|must|bet|always|going to"),
    "believe in": _Stance(
        Category.WORLDVIEW, Direction.TOWARD, "believe|matter|always|everything|life|trust"
    ),
    "distrust": _Stance(
        Category.WORLDVIEW, Direction.AWAY_FROM, "not trust|never trust|suspicious|doubt|wary"
    ),
}
# The model leans to the last of these. Code can refuse a false habit, but cannot see one that went unnamed.
_EXAMPLES = (
    ("Mind the ice.\nBlue.\nCareful, ice is dangerous.", "I worry about ice."),
    ("Paris.\nWell done.\nOh dear, poor you.", f"I{_NOTHING}."),
    ("Nice, but give me trains.\nGood night.\nThat reminds me of trains.", "I bring up trains."),
)
_START = [
    Message("system", "These are your own replies. Name a habit that shows in several."),
    *(
        message
        for said, habit in _EXAMPLES
        for message in (Message("user", said), Message("assistant", habit))
    ),
]


class Outcome(StrEnum):
    NOTHING = "named nothing"
    MALFORMED = "malformed"
    UNPROVEN = "unproven"
    UPHELD = "upheld"


@dataclass(frozen=True)
class Form:
    verbs: tuple[str, ...] = ()  # the likeliest first, and none where the model saw no habit
    rest: str = ""  # as it wrote it


def batches(window: Sequence[Exchange]) -> list[list[Exchange]]:
    """Only new replies cost tokens. The older ones still count as evidence."""
    new = [exchange for exchange in window if exchange.new]
    count = -(-len(new) // REPLIES_A_FORM)
    return [new[len(new) * part // count : len(new) * (part + 1) // count] for part in range(count)]


async def fill_in(llm: Llm, batch: Sequence[Exchange]) -> Form:
    messages = [
        *_START,
        Message("user", "\n".join(words.straight(each.reply)[:REPLY_CHARS] for each in batch)),
    ]
    start, options = llm.chat.start(messages), [_NOTHING, *(f" {verb}" for verb in STANCES)]
    shares = await llm.pick(messages, options, lead="I", start=start)
    ranked = sorted(options, key=lambda option: -shares[options.index(option)])
    if (chosen := ranked[0]) == _NOTHING:
        return Form()
    sampling = Sampling(
        TARGET_TOKENS, temperature=0, banned=llm.chat.containing('\n*"#[(<:;?!'), min_tokens=1
    )
    rest = ""
    async with aclosing(
        llm.generate(llm.chat.prompt(messages, f"I{chosen}"), sampling, job=True, start=start)
    ) as pieces:
        async for piece in pieces:
            rest += piece
            if re.search("[.,]", piece):
                break
    return Form(tuple(verb.strip() for verb in ranked if verb != _NOTHING)[:VERBS_TRIED], rest)


def checked(form: Form, window: Sequence[Exchange]) -> tuple[Outcome, Tendency | None]:
    """It stands, with the likeliest verb that does, only if two replies really say it, one of them new."""
    if not form.verbs:
        return Outcome.NOTHING, None
    named = re.match(r" (\w[\w' -]*?)(?:[.,]| (?:and|when|in|as|but|instead)\b)", form.rest)
    if named is None:
        return Outcome.MALFORMED, None
    target = named[1]
    for verb in form.verbs:
        stance = STANCES[verb]
        quotes = evidence.quotes(window, partial(_shows, stance, evidence.subject_terms(target)))
        if strength := evidence.strength(len(quotes)):
            description = f"I tend to {verb} {target}."
            return Outcome.UPHELD, Tendency(
                stance.category, stance.direction, target, description, strength, quotes, "model"
            )
    return Outcome.UNPROVEN, None


def _shows(stance: _Stance, target: frozenset[str], sentence: str, exchange: Exchange) -> bool:
    if not target or not target <= evidence.subject_terms(sentence):
        return False
    if stance.cue:
        return bool(re.search(rf"\b({stance.cue})", words.plain(sentence)))
    return target.isdisjoint(evidence.subject_terms(exchange.said))
